"""Data that a call has from the code itself: its function's defaults, and a lambda's literals.

A deploy may change `cents: int = PRICE` or `lambda: refund(100)`, and an undo must still match what
its step did. So both are recorded beside the arguments. A replay passes a default's recorded value.
It cannot reach into a lambda, so there a new literal is a mismatch, and so is a new default of a
function that the lambda calls.

A default may also be a setting, such as an API key, an address or a timeout. That is not stored,
and the new code's is used. An object may have an address among its data, but one that holds a
credential is taken for a setting as a whole.
"""

import re
from collections.abc import Callable, Hashable
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from functools import lru_cache
from types import CodeType
from typing import Any

from saga.errors import DefinitionError
from saga.values.calls import DEFAULTS, Call
from saga.values.codecs import Codec
from saga.values.flow import literals_in
from saga.values.functions import defaults_left_by, is_lambda, unwrapped
from saga.values.masking import GUESSABLE, may_name_a_secret, stamp
from saga.values.matching import ABSENT, Comparison, Difference, tree_of
from saga.values.signatures import Signature, name_of, signature_of
from saga.values.trees import CLASS, MASK, MEMBER, RESOURCE, Unstorable, from_json, to_json

LITERALS = "$literals"

_LONGEST = 1024
_NO_TEXT = (CLASS, MEMBER, "$decimal", "$microseconds", "$datetime")
# These two go by the last word of a name, so that a `host_fee` is an amount.
_A_LOGIN = re.compile(r"(?:^|_)(?:auth|pw|pin|salt|sid|dsn)$", re.I)
_A_SETTING = re.compile(
    r"(?:^|_)(?:ur[il]|host|port|endpoint|timeout|retry|retries|backoff)(?:_m?s|_sec\w*)?$", re.I
)
_NOT_PLAIN = re.compile(r"[=@/\\]|(?=[a-z]*\d)[a-z\d]{12}|\b[sr]k[_-]", re.I)
"""Text that looks like an address, a path or a credential."""


def constants_of(call: Call) -> dict[str, Any]:
    """Give the marks to record."""
    given = {*call.labels, *(call.bound.labels if call.bound else ())}
    defaults = {k: tree for k, tree in _defaults(call.signature).items() if k not in given}
    lambdas = {str(at): fn for at, fn in enumerate(_functions(call)) if is_lambda(fn)}
    for fn in lambdas.values():
        for called, left in defaults_left_by(fn):
            trees = _defaults(signature_of(called))
            defaults |= {f"{called.__name__}.{k}": tree for k, tree in trees.items() if k in left}
    literals = {at: _literals(fn.__code__) for at, fn in lambdas.items()}
    marks = {DEFAULTS: defaults, LITERALS: {at: found for at, found in literals.items() if found}}
    return {mark: trees for mark, trees in marks.items() if trees}


def restore_constants(call: Call, recorded_text: str, load: Callable[[Any, Codec], Any]) -> None:
    """Give the call each default that has changed as a keyword, or raise a Difference."""
    if DEFAULTS not in recorded_text and LITERALS not in call.marks:
        return
    recorded, signature = from_json(recorded_text), call.signature
    left = signature.defaults.keys() - from_json(call.text).keys()
    for name, was in recorded.get(DEFAULTS, {}).items():
        if name.rpartition(".")[0] == name_of(call.fn):  # A lambda has given way to its function.
            name = name.rpartition(".")[2]
        if "." in name:  # It is of a function that a lambda calls.
            now = call.marks.get(DEFAULTS, {}).get(name, was)
            if _updated(was, now) != now:
                raise Difference(name, was, now)
        if name in left:
            now, classes = tree_of(default := signature.defaults[name])
            was = _updated(was, now)
            try:
                _compare(call, name, was, now, classes)
            except Difference:
                value = _recorded_value(was, default, signature.codec(call.fn, name), load)
                is_whole = value is not ABSENT and MASK.encode() not in to_json(was)
                if not (is_whole and name in signature.keywords):
                    if default is None:  # The function no longer has such a default.
                        continue
                    raise
                if type(was) is not str:  # A member is loaded by its name, whatever its value.
                    _compare(call, name, was, *tree_of(value))
                call.kwargs = call.kwargs | {name: value}
    for place, now in call.marks.get(LITERALS, {}).items():
        was = iter(recorded.get(LITERALS, {}).get(place, ()))
        if not all(each in was for each in now):  # in their order, though some may be gone
            how = "has other literals. To change what an undo passes, make it a named function"
            raise Difference("lambda", how=how)


def was_a_literal(value: Any, recorded: dict[str, Any]) -> bool:
    noted = {each for found in recorded.get(LITERALS, {}).values() for each in found}
    if type(value) is Decimal:  # It was made of a number, or of a text.
        return not noted.isdisjoint((str(value), _noted(str(value))))
    return type(value) in (int, float, str, bool) and _noted(value) in noted


def _noted(literal: Any) -> str:
    return stamp(ascii(literal)) if type(literal) is str else repr(literal)


def _compare(call: Call, name: str, was: Any, now: Any, classes: Any) -> None:
    codec = call.signature.codec(call.fn, name)
    Comparison(call.fn, codec, classes).compare(was, now, name)


def _recorded_value(was: Any, default: Any, codec: Codec, load: Callable[[Any, Codec], Any]) -> Any:
    if type(was) is str and isinstance(default, Enum):  # A label has become a member.
        return next((each for each in type(default) if each.value == was), default)
    with suppress(DefinitionError):
        return load(was, codec)
    return ABSENT


def _defaults(signature: Signature) -> dict[str, Any]:
    if signature.stored_defaults is None:
        found = {}
        for name, value in signature.defaults.items():
            if value is not None and isinstance(value, Hashable):  # A list or a dict is a cache.
                with suppress(Unstorable):
                    found[name] = _without_settings(name, tree_of(value, _LONGEST)[0])
        signature.stored_defaults = {name: tree for name, tree in found.items() if tree != MASK}
    return signature.stored_defaults


def is_a_setting(name: str, value: Any) -> bool:
    tree = value if type(value) in (str, int, float) else None
    try:
        return _without_settings(name, tree) is MASK
    except Unstorable:
        return True


def _without_settings(name: str, tree: Any) -> Any:
    """Put a mask in place of each setting. Raise for what holds a credential or a resource."""
    is_a_number = type(tree) in (int, float) or (type(tree) is dict and "$decimal" in tree)
    is_secret = GUESSABLE.search(name) if is_a_number else may_name_a_secret(name)
    if is_secret or _A_LOGIN.search(name) or name in (RESOURCE, "$bytes") or tree in (MASK, ABSENT):
        raise Unstorable
    if _A_SETTING.search(name) or (type(tree) is str and _NOT_PLAIN.search(tree)):
        return MASK
    if type(tree) is dict:
        return {k: it if k in _NO_TEXT else _without_settings(k, it) for k, it in tree.items()}
    return [_without_settings(name, each) for each in tree] if type(tree) is list else tree


def _updated(was: Any, now: Any) -> Any:
    """Give a recorded default the settings and the set of fields that the default has now.

    If it has both lost and gained a field, one may have been renamed, so it is left to differ.
    """
    if type(was) is type(now) is dict and (was.keys() <= now.keys() or was.keys() >= now.keys()):
        return {key: _updated(was[key], part) if key in was else part for key, part in now.items()}
    if type(was) is type(now) is list and len(was) == len(now):
        return [*map(_updated, was, now)]
    return now if was == MASK else was


def _functions(call: Call) -> list[Any]:
    return [[*unwrapped(fn)][-1] for fn in (call.fn, *call.functions)]


@lru_cache(maxsize=1024)
def _literals(code: CodeType) -> list[str]:
    """A text is recorded as a digest, or not at all if it may be a secret or a setting."""
    literals = literals_in(code)
    has_a_password = literals and GUESSABLE.search(repr((code.co_names, code.co_consts)))
    return [
        _noted(each)
        for each in literals
        if type(each) is not str or not (has_a_password or _NOT_PLAIN.search(each))
    ]
