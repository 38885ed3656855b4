from tests.operations.tools import cli, waits

__all__ = ["cli", "waits"]
