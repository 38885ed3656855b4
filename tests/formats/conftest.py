from tests.operations.tools import cli

__all__ = ["cli"]
