"""Finds the app's code from `MODULE:NAME`."""

import importlib
import inspect
import os
import sys
import traceback
from collections.abc import Iterable
from contextlib import AbstractAsyncContextManager, AbstractContextManager, AsyncExitStack
from functools import reduce
from typing import Any

from saga.dsl.declare import Saga
from saga.errors import DefinitionError, SagaError
from saga.runtime.runtime import Runtime

Code = Runtime | list[Saga[..., Any]]

_FORMS = "a Runtime, a saga, a list of sagas, or a function or context manager that gives one"


def load(target: str) -> object:
    """Import it, looking first in the current directory."""
    module_name, _, name = (part.strip() for part in target.partition(":"))
    if module_name.endswith(".py"):
        module_name = os.path.relpath(module_name[:-3]).replace(os.sep, ".")
    if not name or not all(module_name.split(".")):
        raise DefinitionError(
            f"{target!r} is not MODULE:NAME. Name a module under the current directory and, in it,"
            f" {_FORMS}. For example, shop.app:runtime."
        )
    sys.path.insert(0, os.getcwd())
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(
            f"{error.name}."
        ):
            raise DefinitionError(
                f"There is no module {module_name} in {os.getcwd()} or among installed packages."
                " Run this from the app's directory."
            ) from None
        raise _failure(f"Importing {module_name}", error) from None
    try:
        return reduce(getattr, name.removesuffix("()").split("."), module)
    except AttributeError:
        known = [key for key, value in vars(module).items() if isinstance(value, Saga | Runtime)]
        hint = f"It has {', '.join(known)}." if known else f"Name {_FORMS}."
        raise DefinitionError(f"{module_name} has no {name}. {hint}") from None


async def unwrap(target: str, found: Any, stack: AsyncExitStack) -> Code:
    """Call, await and enter what was found until it gives sagas. A Runtime is not entered."""
    try:
        while not isinstance(found, Runtime):
            if isinstance(found, Saga):
                return [found]
            if isinstance(found, AbstractAsyncContextManager):
                found = await stack.enter_async_context(found)
            elif isinstance(found, AbstractContextManager):
                found = stack.enter_context(found)
            elif inspect.isawaitable(found):
                found = await found
            elif callable(found):
                found = found()
            else:
                return _sagas(target, found)
    except SagaError:
        raise
    except (Exception, SystemExit) as error:
        raise _failure(target, error) from None
    return found


def _sagas(target: str, found: object) -> list[Saga[..., Any]]:
    sagas = list(found) if isinstance(found, Iterable) else []
    if not sagas or not all(isinstance(saga, Saga) for saga in sagas):
        raise DefinitionError(
            f"{target} gives a value of type {type(found).__name__}, where it should be {_FORMS}."
        )
    return sagas


def _failure(what: str, error: BaseException) -> DefinitionError:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames[1:] if frame.filename.startswith(os.getcwd())]
    place = f" at {os.path.relpath(own[-1].filename)}:{own[-1].lineno}" if own else ""
    return DefinitionError(f"{what} failed{place} with {type(error).__name__}: {error}")
