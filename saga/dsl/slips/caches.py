"""Refuses a cache that would answer in place of a step's work, or hand on another step's key."""

from inspect import getattr_static
from typing import Any

from saga.dsl.actions import named_by
from saga.errors import DefinitionError
from saga.values.functions import code_of, unwrapped
from saga.values.signatures import name_of


def check_not_cached(fn: Any, *, has_effect: bool) -> None:
    """A step with no undo and no key may only be a lookup, which is safe to cache."""
    own = [*unwrapped(fn)]
    for cached in (it for it in (*own, *named_by(fn)) if getattr_static(it, "cache_clear", None)):
        names = {*code.co_names} if (code := code_of(cached)) else set()
        has_key = "request_key" in names or ("current" in names and names & {"key", "step_key"})
        if has_key or (has_effect and any(cached is each for each in own)):
            raise DefinitionError(
                f"{name_of(cached)} is cached, so another step's call with the same arguments would"
                " not be made. Take the cache off it, since a finished step is never repeated."
            )
