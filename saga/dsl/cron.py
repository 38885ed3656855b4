"""`Cron`: when a scheduled saga starts."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from typing import Literal
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError

from saga.dsl import policy
from saga.errors import DefinitionError

_NAMED = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}


@dataclass(frozen=True, init=False)
class Cron:
    """A schedule, as a line of Debian's cron in a time zone. A sixth field, in front, is seconds.

    After an outage, `missed` says whether the `"latest"` of the missed ticks runs, or `"all"`.
    """

    line: str
    tz: tzinfo
    missed: str

    def __init__(
        self, line: str, tz: str | tzinfo = "UTC", missed: Literal["latest", "all"] = "latest"
    ) -> None:
        line = " ".join(policy.text(line, "The cron line", 1000).lower().split())
        object.__setattr__(self, "line", _NAMED.get(line, line))
        object.__setattr__(self, "tz", _zone(tz))
        object.__setattr__(self, "missed", str(missed).strip().lower())
        if self.missed not in ("latest", "all"):
            raise DefinitionError(f"missed= is {missed!r}. Give 'latest' or 'all'.")
        try:
            next(self.ticks(after=0))
        except (CronSimError, StopIteration) as error:
            raise DefinitionError(
                f"The cron line {line!r} is wrong: {str(error).lower() or 'it never comes'}. Give"
                " the minute, hour, day, month and weekday, as in '0 2 * * *'."
            ) from None

    def __str__(self) -> str:
        return f"{self.line} in {self.tz}"

    def ticks(self, after: float) -> Iterator[datetime]:
        """Yield the times at which it is due, after this one in seconds since the epoch."""
        # cronsim keeps to Debian's rules for changes of the clocks only if it is given five fields.
        seconds = sorted(CronSim(self.line, datetime.fromtimestamp(0, UTC)).seconds)
        five_fields = " ".join(self.line.split()[-5:])
        for minute in CronSim(five_fields, datetime.fromtimestamp(after - 60, self.tz)):
            for second in seconds:
                if (moment := minute.timestamp() + second) > after:
                    after = moment
                    yield datetime.fromtimestamp(moment, self.tz)


def _zone(tz: object) -> tzinfo:
    if isinstance(tz, ZoneInfo) or tz is UTC:
        return tz
    name = policy.text(tz, "tz=", 200).strip().lower()
    if name == "utc":
        return UTC
    for known in available_timezones():
        if known.lower() == name:
            return ZoneInfo(known)
    raise DefinitionError(f"tz= is {tz!r}, which is no time zone. Give one like 'Europe/Paris'.")
