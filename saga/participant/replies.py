"""Results and refusals as the text that the barrier keeps for repeats."""

from collections.abc import Awaitable, Iterator
from typing import Any

from saga.errors import DefinitionError, Refused
from saga.values.codecs import codec_for
from saga.values.rebuilding import rebuild
from saga.values.trees import from_json
from saga.values.values import Values, unloadable

_values = Values()
_WHAT = "The result of the barrier's work"


def store_result(value: Any, returns: object) -> tuple[str, Any]:
    """The text, and the copy that a repeat will get, which the first caller gets too."""
    try:
        text = _values.store(value, codec_for(returns), _WHAT).text
        copy = load_result(text, returns)
        if copy != value:
            raise DefinitionError(
                f"{_WHAT}, a {type(value).__name__}, would not come back equal on a repeat."
            )
    except DefinitionError as error:
        if hasattr(value, "fetchall"):
            raise DefinitionError(
                f"{_WHAT} is a cursor, which cannot be kept for a repeat. The work is rolled back."
                " Return data, such as `db.execute(...).rowcount`, or None."
            ) from None
        parts = value if type(value) in (list, tuple) else [value]
        if callable(value) or any(isinstance(each, Awaitable | Iterator) for each in parts):
            raise DefinitionError(
                f"{_WHAT} has yet to be called, awaited or iterated, so its work has not run. It is"
                " rolled back. Do that inside the work."
            ) from None
        raise DefinitionError(
            f"{error} The work is rolled back. Return plain JSON, or name its type with `returns=`."
        ) from None
    return text, copy


def load_result(text: str, returns: object) -> Any:
    try:  # `legacy` also accepts a reply that version 0.1 stored, which names no class.
        return _values.load(from_json(text), codec_for(returns), legacy=True)
    except Exception as error:
        raise unloadable(_WHAT, error, "Name its type with `returns=`.") from None


def load_refusal(text: str | None) -> Refused:
    refusal = None if text is None else rebuild(text)
    if isinstance(refusal, Refused):
        return refusal
    return Refused("This request was refused, and the reason is no longer kept.")
