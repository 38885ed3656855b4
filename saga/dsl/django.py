"""`django.db.connection` is a proxy, which leads each thread to a different connection."""

import sys
from typing import Any


def this_threads(db: Any) -> Any:
    """Give the connection behind Django's proxy, and anything else as it is."""
    django = sys.modules.get("django.db")
    return django.connections[db.alias] if django and db is django.connection else db
