"""One saga's page: what it waits for, what can be done, and what has happened."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, islice

from starlette.datastructures import QueryParams

from saga.admin.display import Display, error_text, plain
from saga.admin.resolve import questions
from saga.admin.stats import is_unserved, served_by
from saga.admin.status import (
    absent,
    awaits_check,
    children_of,
    keyed_by,
    parent_of,
    pause_of,
    turns_of,
)
from saga.dashboard.actions import situation
from saga.dashboard.timeline import LANES, timeline_of
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.journal.remains import listed, remains_of
from saga.journal.rounds import round_id
from saga.journal.slots import Slot
from saga.journal.store import Node

MOST_QUESTIONS = 10
MOST_EVENTS = 40


@dataclass(frozen=True)
class Question:
    slot: Slot
    answers: tuple[str, ...]


@dataclass(frozen=True)
class Event:
    at: float
    text: str
    value: str | None = None
    """Stored JSON text."""


class Detail:
    """What the templates show of one saga."""

    def __init__(
        self,
        id: str,
        fold: Fold,
        records: list[r.Record],
        nodes: list[Node],
        now: float,
        asked: QueryParams,
    ) -> None:
        if fold.head is None or fold.purged:
            raise absent(id, fold)
        records = [*_unpacked(records)]
        names = {node.id: node.name for node in nodes}
        self.unserved = is_unserved(fold.row(id), served_by(nodes))
        answerable = {} if fold.held else questions(fold, served=not self.unserved)
        open_to = [Question(fold.slot_at(at), answers) for at, answers in answerable.items()]
        self.display = Display(fold)
        events = list(islice(_events(records, names, self.display), MOST_EVENTS + 1))
        self.id = id
        self.keyed_by = keyed_by(id, fold)
        self.round_before = fold.rounds and round_id(self.keyed_by, fold.round - 1)
        self.fold = fold
        self.pause = pause_of(id, fold)
        self.unchecked = [each for each in fold.resolves if awaits_check(fold, each)]
        self.owner = fold.owner and names.get(fold.owner, fold.owner)
        self.parent = parent_of(fold)
        self.children_of = partial(children_of, fold)
        families = () if fold.end else fold.families.values()
        self.awaited_children = [child for family in families for child in family.open]
        self.remains = listed(remains_of(fold))
        self.turns = turns_of(fold)
        self.situation = situation(fold)
        self.stuck = list(islice(fold.stuck.values(), MOST_QUESTIONS))
        self.questions = open_to[:MOST_QUESTIONS]
        self.more_stuck = max(0, len(fold.stuck) - MOST_QUESTIONS, len(open_to) - MOST_QUESTIONS)
        opened = set(asked.getlist("open")[:LANES])
        self.timeline = timeline_of(fold, records, now, asked.get("page", ""), opened)
        self.events = events[:MOST_EVENTS][::-1]
        self.earlier_events = len(events) > MOST_EVENTS


_ANSWERS = {
    "undone": "did the undo of position {}",
    "result": "gave the result of position {}",
    "refused": "said that position {} had no effect",
    "end": "ended it",
    "signals": "dealt with its unread signals",
}


def _unpacked(records: Sequence[r.Record]) -> Iterator[r.Record]:
    for record in records:
        yield from _unpacked(record.records) if type(record) is r.Carried else (record,)


def _events(records: list[r.Record], names: dict[str, str], display: Display) -> Iterator[Event]:
    """What concerns the saga as a whole, last first."""
    claims = (record for record in records if isinstance(record, r.Claim))
    # A node claims a saga again after each long wait. Only a change of node is worth showing.
    moves = {next(run).epoch for _, run in groupby(claims, lambda claim: claim.node)}
    for record in reversed(records):
        if type(record) in (r.Entered, r.Done, r.Undoing, r.Undone):
            continue  # Most of a long log, and each `case` that fails takes time.
        at = record.at
        match record:
            case r.Head():
                yield Event(at, "Started")
            case r.Claim() if record.epoch in moves:
                yield Event(at, f"Taken up by node {names.get(record.node, record.node)}")
            case r.Marker():
                yield Event(at, "Cancelled" if record.reason == "cancel" else "The deadline passed")
            case r.Continued():
                yield Event(at, f"Began round {record.round:,}")
                return
            case r.LateCancel():
                yield Event(at, "Cancelled after its pivot, so it will begin no further round")
            case r.Abort():
                cause = error_text(record.error)
                yield Event(at, f"Aborted: {cause}" if cause else "Aborted")
            case r.Stuck(cause="misfit"):
                yield Event(at, plain(record.why))
            case r.Stuck():
                where = record.position and f" at position {record.position}"
                yield Event(at, f"Stuck{where}: {plain(record.why)}")
            case r.Signal():
                yield Event(at, f"Got the signal {record.name}", display.sent(record))
            case r.Resolve():
                note = f": {display.shown(record.note)}" if record.note else ""
                did = _ANSWERS[record.answer].format(record.position)
                yield Event(at, f"A person {did}{note}", display.sent(record))
            case r.Late():
                late = f"The step at position {record.position} returned after a person's answer"
                yield Event(at, late, record.result)
            case r.Retried():
                yield Event(at, "A person asked for a retry")
            case r.Pause():
                yield Event(at, f"A person {'paused' if record.paused else 'resumed'} it")
            case r.Hold():
                held = "Held after a loss of writes" if record.loss else "Imported, and held"
                yield Event(at, held if record.held else "Confirmed, and no longer held")
            case r.End():
                yield Event(at, f"Ended as {record.state}")
