"""The pytest plugin. Its one fixture is not async, so it suits any plugin that runs the test."""

import sys

import pytest

from saga.testing.sandbox import Sandbox


@pytest.fixture
def saga_sandbox() -> type[Sandbox]:
    """`async with saga_sandbox(checkout) as box:` runs sagas in memory, in virtual time."""
    return Sandbox


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown() -> None:
    """Stop the sagas of a Django app's test, before its fixtures go."""
    if calls := sys.modules.get("saga.django.calls"):
        calls.end_test()
