"""How a stored error names a class, and which loaded classes answer to that name.

Nothing is imported. To tell a class that is not loaded yet from one that a deploy has removed, its
module's file is read.
"""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from importlib.machinery import PathFinder
from importlib.util import find_spec
from itertools import chain
from types import ModuleType
from typing import Any
from weakref import WeakValueDictionary

from saga.values.functions import unwrapped
from saga.values.hints import closure_of, subclasses

STAND_IN = "_saga_stand_in"
_MAIN = "__main__:"

by_token: WeakValueDictionary[str, type] = WeakValueDictionary()
"""The classes that no name leads to, by a token that no other process gives out."""


@lru_cache(maxsize=1024)
def name_of(kind: type) -> str:
    """`module:Class`. For a class of the running script, `__main__:script:Class`."""
    module = kind.__module__
    if module in ("__main__", "__mp_main__"):
        path = getattr(sys.modules.get(module), "__file__", None) or ""
        module = _MAIN + os.path.splitext(os.path.basename(path))[0]
    elif module == "botocore.errorfactory":  # Only the holder of the class knows its service.
        for holder in subclasses(getattr(sys.modules[module], "BaseClientExceptions", kind)):
            if vars(holder).get(kind.__name__) is kind:
                return f"{module}:{holder.__name__}.{kind.__name__}"
    return f"{module}:{kind.__qualname__}"


def ancestry(kind: type) -> list[type]:
    return [each for each in kind.__mro__[:-1] if STAND_IN not in vars(each)]


@lru_cache(maxsize=1024)
def identify(kind: type) -> tuple[str, dict[str, Any]]:
    """Give a class's name, and what a later run must know beside that to find it."""
    name = name_of(kind)
    facts: dict[str, Any] = {"written": True} if is_written(name) else {}
    if at_home(name) is not kind:
        tokens = (token for token, known in [*by_token.items()] if known is kind)
        facts["token"] = token = next(tokens, os.urandom(8).hex())
        by_token[token] = kind
        if len(namesakes(name, kind.__bases__)) > 1:
            facts["twins"] = True
    return name, facts


def classes_near(fn: Any, args: tuple[Any, ...]) -> list[type]:
    """Give the classes that a function is given or closes over, which no name may lead to."""
    found = [*args, *(each for layer in unwrapped(fn) for each in closure_of(layer).values())]
    return [each for each in found if issubclass(type(each), type)]


def at_home(name: str) -> Any:
    """Give the class to which a name leads in its module, if that is loaded."""
    home, _, path = name.rpartition(":")
    homes = [home]
    # One process may run a file that another imports.
    main = getattr(sys.modules.get("__main__"), "__file__", None) or ""
    if home.startswith(_MAIN):
        stem = home.removeprefix(_MAIN)
        own = os.path.basename(main) == f"{stem}.py"
        imported = [] if own else [m for m in [*sys.modules] if m.rpartition(".")[2] == stem]
        homes = [*imported, "__main__"]
    elif home not in sys.modules and os.path.basename(main) == f"{home.rpartition('.')[2]}.py":
        homes = ["__main__"]
    for each in homes:
        found: Any = sys.modules.get(each)
        for part in path.split("."):
            found = _namespace(found).get(part)
        if issubclass(type(found), type):
            return found
    return None


def _namespace(owner: Any) -> Any:
    if issubclass(type(owner), ModuleType):  # `vars` would load a lazy module.
        return object.__getattribute__(owner, "__dict__")
    return vars(owner) if issubclass(type(owner), type) else {}


def namesakes(name: str, bases: tuple[type, ...]) -> list[type]:
    """Give the classes of a name that derive straight from one of these, the newest last."""
    short = name.rpartition(":")[2].rpartition(".")[2]
    children: Iterable[type] = chain.from_iterable(map(type.__subclasses__, bases))
    alike = dict.fromkeys(each for each in children if each.__name__ == short)
    return [each for each in alike if STAND_IN not in vars(each) and name in _names(each)]


def _names(kind: type) -> tuple[str, str]:
    """Give its name, and the one that format 1 gave it."""
    return name_of(kind), f"{kind.__module__}:{kind.__qualname__}"


def may_move(name: str) -> bool:
    """Whether a deploy could rename or move the class of this name."""
    package = re.split("[.:]", name)[0]
    return "<locals>" not in name and package not in (*sys.stdlib_module_names, "botocore", "saga")


@lru_cache(maxsize=1024)
def is_written(name: str) -> bool:
    """Whether the program's files define this class, whether or not they are loaded."""
    home, _, path = name.rpartition(":")
    first, *rest = home.removeprefix(_MAIN).split(".")
    if first in sys.stdlib_module_names:
        return False  # No deploy changes it.
    with suppress(Exception):  # Nothing was found, or it is no file.
        loaded = _namespace(sys.modules.get("__main__" if home.startswith(_MAIN) else home))
        loader, file = loaded.get("__loader__"), loaded.get("__file__")
        if not file or (home.startswith(_MAIN) and os.path.basename(file) != f"{first}.py"):
            spec: Any = _namespace(sys.modules.get(first)).get("__spec__") or find_spec(first)
            for part in rest:  # `find_spec` would import the packages on the way.
                spec = PathFinder.find_spec(part, [*spec.submodule_search_locations])
            loader, file = spec.loader, spec.origin
        word = re.escape(path.rpartition(".")[2])
        pattern = rf"class {word}\b|\n{word} = " if file.endswith(".py") else word
        return bool(re.search(pattern.encode(), loader.get_data(file)))
    return False
