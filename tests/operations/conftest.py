from tests.operations.tools import abc, cli, waits, world

__all__ = ["abc", "cli", "waits", "world"]
