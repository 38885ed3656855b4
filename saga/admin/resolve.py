"""Which answers a person may give for a stuck or paused saga, and the records they become."""

from msgspec.structs import replace

from saga.admin.status import next_calls, stuck_on
from saga.errors import DefinitionError
from saga.journal.fold import Fold
from saga.journal.records import UNSAFE_TO_REPEAT, Ended, Entered, Resolve, Undoing

_IN_FLIGHT = "is paused, but may have a call in flight. Its status says when that has ended."
_NO_NEXT = "is paused with no step or undo to call next: it waits, or has only its end left."
_UNSERVED = "is paused, and no live node serves it to work out its next call. Start one that does."


def answer(saga_id: str, fold: Fold, word: Resolve, *, end: Ended | None, served: bool) -> Resolve:
    """Check a person's answer against the calls that await one, and fill in its position."""

    def refuse(problem: str) -> DefinitionError:
        return DefinitionError(f"Saga {saga_id!r} {problem}", saga_id)

    is_for_signals = fold.unaccounted and word.answer == "undone" and not word.position
    if fold.end and not is_for_signals:
        raise refuse(f"has ended as {fold.end.state}, so there is nothing to resolve.")
    if fold.locked and (word.result is not None or word.note is not None):
        raise refuse(f"would get your words unencrypted. {fold.locked}")
    if fold.end and word.note in (each.note for each in fold.resolves):  # as if run twice
        raise refuse("has ended. If you have dealt with its unread signals, give a new note=.")
    if fold.end:
        return replace(word, answer="signals")
    if end:
        if served and not (fold.stuck or fold.held or fold.is_quiet):
            raise refuse(
                _IN_FLIGHT
                if fold.paused
                else "is not stuck, and a live node serves it. Cancel it, or let it finish."
            )
        if end == "done" and fold.unwinding and not fold.reversal:
            raise refuse("was told that it will never commit. End it as failed or cancelled.")
        return word

    open_to = questions(fold, served=served)
    if not (fold.stuck or fold.held or fold.paused):
        raise refuse(f"is {fold.state}, not stuck or paused, so there is nothing to resolve.")
    if not (open_to or fold.stuck or fold.held):
        raise refuse(_IN_FLIGHT if fold.owner else _NO_NEXT if served else _UNSERVED)
    if not open_to or fold.held:
        raise refuse(
            "has no undo or step to answer for, so only end= can close it. It is stuck on"
            f" {stuck_on(fold)}"
        )
    if not word.position and len(open_to) > 1:
        raise refuse(
            f"is {fold.state} at positions {', '.join(open_to)}. Choose one with position=."
        )
    position = word.position or next(iter(open_to))
    if position not in open_to:
        raise refuse(f"is {fold.state} at position {', '.join(open_to)}, not at {position}.")
    there = f"stuck on {stuck_on(fold)}"
    if fold.paused and position not in fold.stuck and position in (calls := next_calls(fold)):
        entered = fold.slot_at(position).entered
        call = f"the undo {entered.undo}" if calls[position] else f"step {entered.name}"
        there = f"paused before {call} (position {position})"
    if word.answer not in open_to[position]:
        needs = " or ".join(_SPELLING[answer] for answer in open_to[position])
        raise refuse(f"needs {needs}, since it is {there}")
    if not word.position and fold.rounds:  # It may be a repeat of an earlier round's answer.
        raise refuse(
            f"is in round {fold.round}, and {there}. If your answer is for this"
            f" one, give position= as {position}."
        )
    if not word.position and (earlier := _asked_before(fold, position, word)):
        raise refuse(
            f"was {fold.state} at position {earlier}, and is now {there}. If your"
            f" answer is for this one, give position= as {position}."
        )
    # If the saga doubts a person's refusal, a command that is merely run twice must not confirm it.
    refusals = [(each.position, each.note) for each in fold.resolves if each.answer == "refused"]
    if word.answer == "refused" and (position, word.note) in refusals:
        raise refuse(f"has that answer already, and is now {there}")
    if fold.locked and position not in fold.slots:
        raise refuse(f"cannot be answered for. {fold.locked}")
    return Resolve(word.at, word.answer, position, word.result, word.note)


def intent_for(fold: Fold, word: Resolve) -> Entered | Undoing | None:
    """Give the record that must come before an answer for a call that was never begun."""
    if word.answer == "end" or not fold.withholds(word.position):
        return None
    if word.answer == "undone":
        return Undoing(word.at, word.position)
    return replace(fold.slot_at(word.position).entered, at=word.at)


def children_in_the_way(fold: Fold, word: Resolve) -> list[str]:
    """Give the children that could still act after this answer, as far as the parent knows."""
    positions = [word.position] if word.position else questions(fold)
    calls = [by for at in positions for by in (at, f"{at}.undo")]
    families = map(fold.families.get, fold.families if word.answer == "end" else calls)
    links = (link for family in families if family for link in family.open.values())
    return [link.called.id for link in links if link.may_commit and not link.called.journal]


def _asked_before(fold: Fold, position: str, word: Resolve) -> str | None:
    """Find another call for which an answer with no position could be meant."""
    if fold.head and fold.head.format == 1:
        return None
    undo = word.answer == "undone"
    for at, slot in reversed(fold.slots.items()):
        if at != position and (slot.asked_of_undo if undo else slot.asked_of_step):
            return at
    return None


_SPELLING = {
    "undone": "the undo done by hand, and no result= or refused=",
    "result": "result=",
    "refused": "refused=True",
}


def questions(fold: Fold, *, served: bool = True) -> dict[str, tuple[str, ...]]:
    """Map each position that waits for a person to the answers that it can take."""
    asked: dict[str, tuple[str, ...]] = {}
    for position, stuck in fold.stuck.items():
        if stuck.cause in ("undo", "step", *UNSAFE_TO_REPEAT):
            undo = fold.slots[position].undo_begun
            asked[position] = ("undone",) if undo else ("result", "refused")
        elif stuck.cause == "body":
            asked.update(dict.fromkeys(fold.last_refusals, ("result",)))
        elif stuck.cause == "crashes":
            for at, slot in fold.slots.items():
                if slot.undo_begun and not slot.undone:
                    asked[at] = ("undone",)
                elif slot.outcome is None and slot.entered.mode in ("settled", "pivot"):
                    asked[at] = ("result", "refused")
    asked = {at: answers for at, answers in asked.items() if not fold.slots[at].resolve}
    # With no live node to serve it, any owner that it has is dead.
    if fold.paused and not (fold.owner and served):
        for at, undo in next_calls(fold).items():
            asked.setdefault(at, ("undone",) if undo else ("result", "refused"))
    return asked
