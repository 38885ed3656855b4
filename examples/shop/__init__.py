"""A storefront and three services, each with a process and a database of its own.

Start it with `make shop`, and read storefront.py first.
"""
