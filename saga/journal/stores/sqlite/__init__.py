"""The journal in a SQLite file, for any number of processes on one machine."""
