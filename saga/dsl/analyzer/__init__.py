"""Finds mistakes in a saga's body from its source, when it is declared. See `rules.py`."""
