import pytest

from saga import saga, step
from tests.world import World


@pytest.fixture
def world():
    return World()


@pytest.fixture
def abc(world):
    """Three steps, each with an undo."""

    @saga
    async def abc() -> list[str]:
        return [await step(world.do, name).undo(world.undo, name) for name in "abc"]

    return abc
