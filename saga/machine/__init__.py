"""What one saga does next, with no I/O. Begin at `machine.py`."""
