"""Small tools that tests of every part share."""

import asyncio
import inspect
import os
import shutil

import pytest


def require(program, install, *, also_in=()):
    """Find a program. Where it is missing, skip with its install command; in CI, fail."""
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, also_in)])
    if found := shutil.which(program, path=path):
        return found
    message = f"{program} is missing: {install}"
    if os.environ.get("CI") == "true":
        pytest.fail(message)
    pytest.skip(message)


async def until(condition, timeout=30):
    """Wait for a condition, sync or async, that sends no event, and return its value."""
    async with asyncio.timeout(timeout):
        while True:
            value = condition()
            if inspect.isawaitable(value):
                value = await value
            if value:
                return value
            await asyncio.sleep(0.005)
