"""The pytest plugin. Its one fixture is not async, so it suits any plugin that runs the test."""

import pytest

from saga.testing.sandbox import Sandbox


@pytest.fixture
def saga_sandbox() -> type[Sandbox]:
    """`async with saga_sandbox(checkout) as box:` runs sagas in memory, in virtual time."""
    return Sandbox
