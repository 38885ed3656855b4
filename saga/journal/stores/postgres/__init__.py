"""The journal in PostgreSQL, for nodes on many machines."""
