"""Runs sagas on a node: the driver and its calls, claims, callers and the close."""
