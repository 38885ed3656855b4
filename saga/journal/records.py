"""The records of a saga's log. Each is one line of JSON, and `at` is by the store's clock.

Fields named in `PRIVATE` may hold users' data, as JSON text, and are what encryption covers.
"""

import math
from typing import Literal, Self

from msgspec import Struct

PRIVATE = frozenset({"args", "undo_args", "result", "error", "value", "note", "why"})

Ended = Literal["done", "failed", "cancelled"]
Mode = Literal["plain", "settled", "pivot", "builtin"]
Cause = Literal[
    "undo", "step", "expired", "disputed", "unkeyed", "copy",  # at a position
    "misfit", "child", "waiting", "signal",  # likewise
    "code", "body", "crashes",  # of the whole saga
]  # fmt: skip
UNSAFE_TO_REPEAT: tuple[Cause, ...] = ("expired", "disputed", "unkeyed", "copy", "child")
"""A call that is stuck on one of these gets no further attempt until a person asks for one."""
How = Literal["await", "start", "transaction", "join"]
Tidings = Literal["running", "left", "stopping", "done", "failed", "cancelled"]
Span = tuple[float, float]
"""From one time until another."""

Slices = tuple[tuple[int, int], ...]


class Record(Struct, tag_field="is", tag=str.lower, omit_defaults=True, gc=False):
    at: float

    def __deepcopy__(self, _: object) -> Self:
        return self  # It never changes once it is folded.


# Who runs it


class Head(Record):
    name: str
    version: str
    args: str
    deadline: float | None = None
    caller: str | None = None
    forward_only: bool = False
    from_step: bool = False
    """All that format 1 kept of a parent."""
    trace: str | None = None
    format: int = 1
    """The format in which the saga began."""
    called_by: str | None = None
    """The key of the step or undo that started it."""
    detached: bool = False
    awaited: bool = False
    """It works in the place of a step that waits for it, so no cap on sagas holds it back."""
    lenders: tuple[str, ...] = ()
    """The sagas and branches that wait for it and may have keys to lend, nearest first."""
    under_lock: bool = False
    """An ancestor had asked for a key, on which its branches may rely."""
    settles: bool = False
    """Its parent cannot give it up, so its steps that have no undo are settled."""
    tags: dict[str, str] | None = None
    starts: float | None = None
    """None of its body runs before then, unless it is cancelled."""
    own_deadline: bool = False
    """The call gave it its deadline, or lifted that, so it holds for all of its rounds."""
    namespace: str | None = None
    """If its id comes from another saga's, that one's namespace. Else its own name serves."""
    needed_by: Span | None = None
    """When its parent needs its end, to meet a deadline, and when that will have cancelled it."""
    keyless_undo: bool = False
    """An undo runs it, and has not read the key of its step, so cannot have passed that in."""
    secrets_at: Slices = ()
    """The slices of `args` that hold secrets of its parent."""

    @property
    def is_timed(self) -> bool:
        return self.deadline is not None or self.needed_by is not None

    @property
    def ends_by(self) -> float:
        """When its own deadline, or an ancestor's, will have stopped it."""
        return min(self.deadline or math.inf, self.needed_by[1] if self.needed_by else math.inf)


class Claim(Record):
    node: str
    epoch: int
    alerts: bool = False
    """The node has an `on_stuck`."""


class Release(Record):
    """The owner lets go in good order. The saga next needs a machine at `wake`."""

    wake: float | None = None
    queue: str = ""
    """It is stuck on this function, and waits for a turn among the others that are."""
    turn: float | None = None
    """When it wants that turn even though the function still fails for the others."""
    backoffs: dict[str, float] | None = None
    """By position, when each stuck call is to be tried next, whatever wakes the saga sooner."""


# Intents: each is on disk before the call that it announces


class Entered(Record):
    position: str
    name: str
    args: str = "{}"
    undo: str | None = None
    undo_args: str = "{}"
    mode: Mode = "plain"
    signal: str = ""
    wake: float | None = None
    function: str | None = None
    undo_function: str | None = None
    """These two are full names, which tell a function from others of its name."""
    child: Literal["await", "start"] | None = None
    """The step is a saga."""
    cleanup: bool = False
    """A `finally` or the like entered it after the saga had turned back, or it is their receive."""
    key_ways: int = 0
    """Here and in `Undoing`: the ways in which its code makes the keys of its HTTP requests."""


class Deadline(Record):
    """The nested saga at this position has begun, and has until `due`."""

    position: str
    due: float


class Again(Record):
    position: str
    attempt: int
    afterwards: bool = False
    """Here and in `Undoing`: the attempt was not announced, and is recorded for how it ended."""


class Undoing(Record):
    position: str
    attempt: int = 1
    afterwards: bool = False
    key_ways: int = 0


class Withheld(Record):
    """A paused saga would begin this step or undo next.

    A person may be doing it by hand, so it can be answered for until the resume, whatever stops it.
    """

    position: str
    name: str
    value: str | None = None
    """The `Entered` that a step would get. An undo has none."""
    pivot: bool = False


class Called(Record):
    """A step or an undo is about to start or join a saga."""

    by: str
    """Its position, with `.undo` after that for an undo."""
    id: str
    name: str
    version: str
    args: str
    """A digest of the work that is asked for."""
    how: How = "await"
    nth: int = 0
    """How often the attempt had asked for the same work before."""
    keyed: bool = False
    """The attempt had read its key by then."""
    journal: str | None = None
    """The saga's journal, if that is not its parent's."""


class Bid(Record):
    """The `lock` at this position is about to ask for the keys that have these digests."""

    position: str
    keys: tuple[str, ...]
    limit: int = 1
    branch: str = ""
    """The position of the branch that is to have them, if not the saga as a whole."""


# What came of them


class Erred(Record):
    """An attempt of a step or an undo failed, and another may follow."""

    position: str
    error: str
    failed_by: tuple[str, ...] | None = None
    """The children that made it fail, if it may have had a service do the work of any others."""
    until: float = 0.0
    """When the next attempt is planned."""
    unsent: bool = False
    """Neither this attempt of a step nor an earlier one left a write in doubt."""


class Acted(Record):
    """An attempt of a step was seen to have an effect, though it gave no result."""

    position: str


class Done(Record):
    position: str
    result: str = "null"
    signals: tuple[str, ...] = ()
    """The keys of the signals that it consumed."""
    barrier: bool = False
    """Here and in a step's other outcomes: its keys went only to barriers, which forget none."""
    unsent: bool = False
    """No barrier may know of the step: it had nothing to send, or a person gave its result."""
    locked_until: float = 0
    """The latest that it has `Heard` of its children."""
    sent_to: tuple[str, ...] = ()
    """Here and in its other outcomes: the hosts that its writes may have reached."""
    work: str = ""
    """A digest of its writes' keys, if its code made them up and so may give them to another."""


class Failed(Record):
    position: str
    error: str
    refused: bool = False
    after_effect: bool = False
    """It was refused, but only after the step had been seen to have an effect."""
    barrier: bool = False
    repeated: bool = False
    """Here and in `Stopped`: a repeat wrote with no key, and an undo takes back only one write."""
    sent_to: tuple[str, ...] = ()


class Stopped(Record):
    """It was given up, or never begun, because the saga or its branch may go no further."""

    position: str
    called: bool = False
    barrier: bool = False
    repeated: bool = False
    sent_to: tuple[str, ...] = ()


class Expired(Record):
    """The nested saga at this position has passed its deadline, and is to be undone."""

    position: str


class Undone(Record):
    position: str
    work: str = ""
    """As in `Done`."""


class Unread(Record):
    """The `receive` at this position was taken back, so its signal is in the inbox again."""

    position: str


class Late(Record):
    """An attempt of a step returned after a person had answered for it. It is not the outcome."""

    position: str
    result: str


class Booked(Record):
    """The next attempt at this position waits for a turn of its rate, which is due `until`."""

    position: str
    name: str
    until: float
    delay: float = 0
    """That of the rate's ledger, when it booked."""
    ledger: str = ""
    gap: float = 0
    """How much of the line it takes up."""


class Unwound(Record):
    """What is at this position, or inside it, is given up while the saga goes on."""

    position: str


class Lent(Record):
    """A child of the scope at this position is about to ask for these keys."""

    scope: str
    keys: tuple[str, ...]
    is_step: bool = False
    """It is itself a step of that scope, and was not called by one."""


class Passed(Record):
    """This branch has ended, so its siblings may have the keys that it took."""

    branch: str


class Vacated(Record):
    """The ledgers have dropped these dead bids."""

    bids: tuple[int, ...]


class Published(Record):
    name: str
    value: str
    secrets_at: Slices = ()
    """Those of `value` that hold secrets, which a later round would not know for such."""


class Abort(Record):
    error: str | None = None
    where: str | None = None


class Reversal(Record):
    """The records before this one are copies, from a committed saga whose undos are to run."""

    of: str
    args: str
    """The keys that the original held as it committed, each with its limit."""
    round: int = 1
    """The original's last, whose number its positions begin with."""


class Stuck(Record):
    """A call for a person. With no position it concerns the whole saga.

    With the cause "misfit" it takes back the result that a person has just given for that position,
    and the saga is stuck on what it was before.
    """

    cause: Cause
    why: str
    position: str = ""
    hangs: bool = False
    """The trouble is an attempt that has not ended."""


class Alerted(Record):
    """An `on_stuck` has been told of the last `Stuck`."""


class Unstuck(Record):
    """What held up the whole saga is gone."""


class End(Record):
    state: Ended
    result: str = "null"


class Continued(Record):
    """The commit of one round, and the beginning of the next. `rounds.py` has the theory."""

    round: int
    name: str
    version: str
    args: str
    deadline: float | None = None
    starts: float | None = None
    forward_only: bool = False
    must_finish: bool = False
    work: tuple[str, ...] = ()
    """The latest digests in `Done.work`, of this round and earlier ones."""
    secrets_at: Slices = ()
    """The slices of `args` that hold secrets of the round before."""


class Carried(Record):
    """It takes the place of all earlier records, and folds as its own `records` do."""

    length: int
    records: list["AnyRecord"]
    epoch: int = 0
    signal_keys: list[tuple[str, str, float]] = []
    """The name, the key and the time of signals that earlier rounds have read."""
    passed_over: frozenset[tuple[str, str]] = frozenset()
    round_of: str | None = None
    """Set if the log is no saga, but keeps a finished round of the one with this id."""


# News, which anyone may write


class Marker(Record):
    reason: Literal["deadline", "cancel"]


class LateCancel(Record):
    """A cancel that came after the pivot. It ends the saga in place of any further round.

    One that came while a pause withheld the pivot becomes a marker, if that is not answered for.
    """


class Signal(Record):
    name: str
    key: str
    value: str
    drawn: bool = False
    """Its sender gave no key, so no one can repeat this one."""


class Resolve(Record):
    """A person's word on a stuck undo or step, on the whole saga, or on its unread signals."""

    answer: Literal["undone", "result", "refused", "end", "signals"]
    position: str = ""
    result: str | None = None
    note: str | None = None


class Retried(Record):
    """A person asks for the next attempt now, or when it is `due`."""

    due: float | None = None
    overrides: tuple[Cause, ...] = UNSAFE_TO_REPEAT
    """The troubles in spite of which it is to be made."""
    positions: tuple[str, ...] | None = None
    """The calls that are meant, if not all."""


class Pause(Record):
    """A person stops the saga from starting any call and from ending, or lets it go on."""

    paused: bool
    due: float | None = None
    """When it is to go on, if not at once."""


class Hold(Record):
    """The saga may have got further than its log says, and may not run until a person confirms."""

    held: bool
    loss: str = ""
    """Why the journal may have lost writes. Empty if the saga was imported."""


class Heard(Record):
    """How it stands with a saga that was `Called`.

    `running` and `stopping` mean that it will report its end. `left`: no one waits for it now.
    """

    by: str
    id: str
    state: Tidings
    own: bool = True
    """That call started it, and did not only join it."""
    remains: tuple[str, ...] = ()
    """What it has left behind, though it did not commit."""
    outage: bool = False
    """It failed after one of its steps gave no answer."""
    by_hand: bool = False
    """A person ended it."""
    locked_until: float = 0
    """When it ended, if it or a descendant took a lock."""


class Awaited(Record):
    """The call with this key waits for the saga."""

    by: str
    in_its_place: bool = False
    """It holds a place meanwhile."""
    wants_report: bool = False


class Reported(Record):
    """All who wanted a report of its end have it."""


class Granted(Record):
    """These bids hold the key, and others may be waiting for it."""

    key: str
    bids: tuple[int, ...]


class Deadlocked(Record):
    """This bid is to give way, since each of these sagas waits for the next."""

    bid: int
    cycle: tuple[str, ...]


class Reversed(Record):
    """The saga with this id runs its undos, or is about to."""

    by: str


class Purged(Record):
    """The tombstone that stands for all of a finished saga's records."""

    name: str
    version: str
    created: float
    state: Ended
    length: int


# The entries of ledgers


class Queued(Record):
    """A bid asks for a key. Here and below, `saga` may also name a branch of one."""

    key: str
    saga: str
    bid: int
    limit: int = 1
    ancestors: tuple[str, ...] = ()
    holds: bool = False
    """It is known to hold the key already, as when a ledger is rebuilt."""
    has_waited: bool = False
    late: Span | None = None
    """While it would hardly meet its deadline any more, so that others may go first."""
    overlaps: tuple[str, ...] = ()
    """Some that held the key beside it, beyond the limit. It is kept for a compacted ledger."""


class Left(Record):
    key: str
    saga: str
    bid: int


class Told(Record):
    """The holder's own log says that these bids were granted."""

    key: str
    saga: str
    bids: tuple[int, ...]


class Paced(Record):
    """A call has taken a turn of a rate, or has booked one."""

    count: int
    """How many turns to remember."""
    until: float | None = None
    line: float = 0
    undo_line: float = 0
    """These two are the times that the next step, and the next undo, would book."""
    delay: float = 0
    """How far undos have put back the steps' bookings, in all."""
    unused: float | None = None
    """The `until` of an earlier turn that ran out before its call, and so does not count."""


class Ticked(Record):
    """A saga's schedule, and the node that declared it last. Both are empty once it is removed."""

    name: str
    schedule: str
    node: str
    through: float
    """No tick up to this time is left to start."""
    skipped: int = 0
    doubted: float = 0.0
    """Up to this time, the journal that it was imported from may have started its ticks."""
    moved_at: float = 0.0
    """Its `through` when that journal was retired. A person's confirm takes it back there."""


Entry = Queued | Left | Told | Paced | Ticked


class Compacted(Record):
    """It stands for all of a ledger's earlier records."""

    length: int
    entries: list[Entry]
    moved: bool = False
    """The ledger goes on under its next id."""


NEWS = frozenset(
    {Marker, Signal, Resolve, Retried, Pause, Hold, Heard, Awaited, Granted, Deadlocked, Lent}
    | {Alerted}  # or it would hide the mail before it
)
"""What others write to a saga, and its owner must hear of."""
NOTABLE = NEWS | {Published, Continued, Abort, Stuck, End, Unwound, Passed, Purged}
"""What someone who waits for a saga must hear of, besides a pivot."""

Outcome = Done | Failed | Stopped | Undone
AnyRecord = (
    Head
    | Claim
    | Release
    | Entered
    | Deadline
    | Expired
    | Again
    | Undoing
    | Erred
    | Acted
    | Outcome
    | Late
    | Published
    | Continued
    | Carried
    | LateCancel
    | Unread
    | Abort
    | Stuck
    | Alerted
    | Unstuck
    | End
    | Marker
    | Signal
    | Resolve
    | Retried
    | Pause
    | Withheld
    | Hold
    | Called
    | Heard
    | Awaited
    | Reported
    | Reversal
    | Reversed
    | Bid
    | Booked
    | Unwound
    | Lent
    | Passed
    | Vacated
    | Granted
    | Deadlocked
    | Entry
    | Compacted
    | Purged
)
