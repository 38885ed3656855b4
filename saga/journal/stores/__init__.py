"""The stores, and which one a URL names."""
