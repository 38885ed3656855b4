"""Ledgers are not encrypted, so they know the key of a lock or a rate by its digest alone."""

import hashlib


def digest(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:32]
