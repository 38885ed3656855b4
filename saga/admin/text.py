"""Text on its way to an operator, and from one."""

import json
import math
from decimal import Decimal
from typing import Any

from saga.errors import DefinitionError


def escaped(text: str, keep: str = "") -> str:
    """Spell out unprintable characters, which could disguise an id or control a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)


def typed_json(text: str | bytes, what: str) -> Any:
    """Read JSON that a person typed. It may hold an amount, so no number is rounded."""

    def whole(number: str) -> int:
        try:
            return int(number)
        except ValueError:  # Python limits the digits.
            raise OverflowError from None

    def exact(number: str) -> float:
        if math.isinf(float(number)):
            raise OverflowError
        if Decimal(repr(float(number))) != Decimal(number):
            raise DefinitionError(
                f"{what} holds {number}, which a float would round. Put it in double quotes."
            )
        return float(number)

    try:
        return json.loads(text, parse_float=exact, parse_int=whole)
    except ArithmeticError:  # Decimal's too, for an exponent that it cannot hold.
        raise DefinitionError(
            f"{what} holds a number that is too large or too small. Put it in double quotes."
        ) from None
    except (ValueError, RecursionError) as error:
        raise DefinitionError(
            f"{what} is not JSON: {error}. Text goes in double quotes, such as '\"yes\"',"
            " and the constants are true, false and null."
        ) from None
