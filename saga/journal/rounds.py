"""What the fold keeps of a saga that goes on in rounds.

A round ends in three writes, of which only the first decides anything:

1. `Continued` commits the round. From there the fold is that of the next round, which has no owner.
2. The finished round is copied to a log of its own, which is purged like any finished saga.
3. `Carried` takes the place of the saga's records, so its log is never longer than one round.

No node claims the next round before the third. Any node may do the last two (`admin/rounds.py`).

A position in a later round begins with the round's number, as in `2:0`. So keys, children's ids and
people's answers never pass from one round to another.
"""

import hashlib
import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from saga.journal.records import Continued, Head

OUTLASTS_A_ROUND = frozenset(
    {"length", "last", "dropped", "epoch", "rounds", "locked", "_phase"}
    | {"inbox", "passed_over", "signal_keys", "arrivals", "published"}
    | {"watchers", "awaited", "bids"}
)
"""The fields of the fold that the next round takes over. `admin/rounds.py` must carry each."""

ROUND_ID = re.compile(r"#round-\d+\Z")


class Rounds(Struct, gc=False):
    first: Head
    latest: Continued
    is_carried: bool = False
    """The log holds no record of an earlier round."""
    signal_keys: Sequence[tuple[str, str, float]] = ()

    @property
    def head(self) -> Head:
        """The present round's."""
        latest = self.latest
        names = "at", "name", "version", "args", "deadline", "starts", "forward_only", "secrets_at"
        # A saga that 0.1 began can continue only by new code, which follows the present rules.
        own = {name: getattr(latest, name) for name in names}
        return replace(self.first, format=2, **own)


def path_of(round: int) -> str:
    return f"{round}:" if round > 1 else ""


def round_at(position: str) -> int:
    number, colon, _ = position.partition(":")
    return int(number) if colon else 1


def round_id(saga_id: str, round: int) -> str:
    """Give the id of the log that keeps a finished round."""
    if len(encoded := saga_id.encode()) > 512:  # which might leave no room in an index
        saga_id = hashlib.sha256(encoded).hexdigest()
    return f"{saga_id}#round-{round}"
