"""Durations, counts and retry policies, checked where they are written."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from saga.environment import SYSTEM
from saga.errors import DefinitionError

Duration = float | timedelta

LONGEST = timedelta(days=36_525).total_seconds()
MOST_TAGS = 20
MOST_TURNS = 100_000


def seconds(duration: object, what: str) -> float:
    if isinstance(duration, timedelta):
        duration = duration.total_seconds()
    if isinstance(duration, bool) or not isinstance(duration, int | float):
        raise DefinitionError(f"{what} is {duration!r}. Give a number of seconds, or a timedelta.")
    if not 0 <= duration <= LONGEST:
        raise DefinitionError(
            f"{what} is {duration!r} seconds. Give a duration from zero to a hundred years."
        )
    return float(duration)


def seconds_left(duration: object, what: str) -> float:
    """Read the length of a wait. A negative one is a wait that is already over."""
    if isinstance(duration, timedelta):
        duration = duration.total_seconds()
    return 0.0 if isinstance(duration, int | float) and duration < 0 else seconds(duration, what)


def optional_seconds(duration: object, what: str) -> float | None:
    return None if duration is None or duration == math.inf else seconds(duration, what)


def moment(at: object, what: str) -> float:
    if not isinstance(at, datetime):
        raise DefinitionError(f"{what} was given {at!r}. Give an aware datetime.")
    if at.utcoffset() is None:
        raise DefinitionError(
            f"{what} was given {at}, which has no time zone, so each node could read it as"
            " another moment. Give an aware datetime, such as one with tzinfo=UTC."
        )
    return at.timestamp()


def start(at: datetime) -> float:
    timestamp = moment(at, "at=")
    if not 1970 < at.year < 2200:
        raise DefinitionError(f"at= is in the year {at.year}. Give one from 1971 to 2199.")
    return timestamp


def count(number: object, what: str) -> int:
    if isinstance(number, bool) or not isinstance(number, int) or number < 1:
        raise DefinitionError(f"{what} is {number!r}. Give a whole number, 1 or more.")
    return number


_count = count  # for where a parameter has that name


def optional_count(number: object, what: str) -> int | None:
    return None if number is None else count(number, what)


def text(value: object, what: str, longest: int) -> str:
    """Check a name, an id or a label. These are stored as they are, so every store must take it."""
    if not isinstance(value, str):
        raise DefinitionError(f"{what} is of type {type(value).__name__}. Give a string.")
    if len(value) > longest:
        raise DefinitionError(f"{what} has {len(value)} characters. Give at most {longest}.")
    if not value.strip():
        raise DefinitionError(f"{what} is empty. Give some text that identifies it.")
    if not value.isprintable() and any(c == "\0" or "\ud800" <= c <= "\udfff" for c in value):
        raise DefinitionError(f"{what} {value!r} holds a NUL or a lone surrogate. Remove it.")
    return str.__str__(value)


def tags(given: object, what: str = "tags=") -> dict[str, str]:
    if not isinstance(given, Mapping):
        raise DefinitionError(f'{what} is {given!r}. Give a dict, such as {{"customer": "c1"}}.')
    if len(given) > MOST_TAGS:
        raise DefinitionError(f"{what} has {len(given)} tags. Give at most {MOST_TAGS}.")
    checked = {text(k, "A tag's name", 200): text(v, f"Tag {k!r}", 200) for k, v in given.items()}
    for name in checked:
        if "=" in name:
            raise DefinitionError(f"A tag's name is {name!r}. Give one with no = in it.")
    return checked


@dataclass(frozen=True, init=False)
class Retry:
    """How many attempts a call gets, and the jittered backoff that doubles from first to cap."""

    attempts: int
    first: float
    cap: float

    def __init__(self, attempts: int = 5, first: Duration = 0.1, cap: Duration = 60) -> None:
        object.__setattr__(self, "attempts", count(attempts, "Retry's attempts"))
        object.__setattr__(self, "first", seconds(first, "Retry's first delay"))
        object.__setattr__(self, "cap", seconds(cap, "Retry's cap"))

    def delay(self, attempt: int, random: Random = SYSTEM.random) -> float:
        """How long to wait after this attempt failed."""
        longest = min(self.cap, self.first * 2.0 ** min(attempt - 1, 100))
        return random.uniform(longest / 2, longest)


def check_first_retry(retry: Retry, key_ttl: float | None) -> None:
    first = min(retry.first, retry.cap)
    if key_ttl is not None and retry.attempts > 1 and first >= key_ttl:
        raise DefinitionError(
            f"The first retry would come after up to {first:g} seconds, but key_ttl is {key_ttl:g},"
            " and no call is repeated once its service may have forgotten the key. Retry sooner,"
            " or raise key_ttl= if the service remembers keys for longer."
        )


@dataclass(frozen=True, init=False)
class Rate:
    """At most `count` attempts in any `per` seconds, over all nodes. A `key` shares it."""

    count: int
    per: float
    key: str | None

    def __init__(self, count: int, per: Duration = 1, key: str | None = None) -> None:
        object.__setattr__(self, "count", _count(count, "Rate's count"))
        object.__setattr__(self, "per", seconds(per, "Rate's per"))
        object.__setattr__(self, "key", None if key is None else text(key, "Rate's key", 512))
        if not self.per or self.count > MOST_TURNS:
            raise DefinitionError(
                f"A rate is up to {MOST_TURNS:,} attempts, in a period of more than zero seconds."
            )


def retry_policy(retry: object, what: str) -> Retry:
    if not isinstance(retry, Retry):
        raise DefinitionError(f"{what} is {retry!r}. Give a policy, such as Retry(attempts=3).")
    return retry
