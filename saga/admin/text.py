"""Text on its way to an operator, and from one."""

import json
import math
import re
import unicodedata
from decimal import Decimal
from typing import Any, NamedTuple

from saga.errors import DefinitionError
from saga.values.by_hand import DECIMAL
from saga.values.values import Values

# Python calls these unprintable, but they belong to the text. An ASCII letter needs none of them.
_PART_OF_THE_TEXT = re.compile(
    r"(\U0001f3f4[\U000e0061-\U000e007a]{4,6}\U000e007f"  # a region's flag, such as Scotland's
    r"|(?<=[^\0-\x7f\u200c-\u200f])[\u200c-\u200f\u3000])"  # joiners, as in emoji and Persian
)
_RESERVED_AS_INVISIBLE = re.compile(r"[\u2065\ufff0-\uffff\U000e0000-\U000e0fff]")


def escaped(text: str, keep: str = "") -> str:
    """Spell out unprintable characters, which could disguise an id or control a terminal."""
    if text.isprintable():
        return text
    parts = _PART_OF_THE_TEXT.split(text)
    parts[::2] = (
        "".join(c if c in keep or _is_visible(c) else ascii(c)[1:-1] for c in part)
        for part in parts[::2]
    )
    return "".join(parts)


def _is_visible(c: str) -> bool:
    if unicodedata.category(c) == "Cn":  # It may be newer than this Python, as many emoji are.
        return not _RESERVED_AS_INVISIBLE.match(c)
    return c.isprintable()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class Typed(NamedTuple):
    """JSON that a person typed, with a `Decimal` for each number that has a fraction."""

    data: Any


def stored(values: Values, value: Any, what: str) -> str:
    """Give the text of a value for a saga. A typed number is a float, unless that would round."""
    if not isinstance(value, Typed):
        return values.dump(value, what)

    def plain(found: re.Match[str]) -> str:
        number, as_float = found[1], repr(float(found[1]))
        if Decimal(as_float) != Decimal(number):
            return found[0]
        return number if "." in number else as_float

    return DECIMAL.sub(plain, values.dump(value.data, what))


def typed_json(text: str | bytes, what: str) -> Typed:
    """Read JSON that a person typed. It may hold an amount, so no number is rounded."""

    def whole(number: str) -> int:
        try:
            return int(number)
        except ValueError:  # Python limits the digits.
            raise OverflowError from None

    def exact(number: str) -> Decimal:
        if math.isinf(float(number)):
            raise OverflowError
        return Decimal(number)

    try:
        return Typed(json.loads(text, parse_float=exact, parse_int=whole))
    except ArithmeticError:  # Decimal's too, for an exponent that it cannot hold.
        raise DefinitionError(
            f"{what} holds a number that is too large or too small. Put it in double quotes."
        ) from None
    except (ValueError, RecursionError) as error:
        raise DefinitionError(
            f"{what} is not JSON: {error}. Text goes in double quotes, such as '\"yes\"',"
            " and the constants are true, false and null."
        ) from None
