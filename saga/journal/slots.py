"""What the fold knows of one step and its undo."""

from msgspec import Struct

from saga.journal import records as r
from saga.opaque import often_set


class Displaced(Struct, gc=False):
    """What a person's answer took the place of. It comes back if the answer does not fit."""

    stuck: list[r.Stuck]
    pause: r.Pause | None
    refusal: r.Failed | None = None
    index: int = 0
    """Where the refusal stood in the history."""


@often_set
class Slot(Struct, gc=False):
    """All that is known of one position."""

    entered: r.Entered
    rank: int
    key_since: float
    """From when its service may have known its key: the step's, and later the undo's."""
    attempts: int = 1
    undo_begun: bool = False
    undo_attempts: int = 0
    undo_key_ways: int = 0
    undo_work: str = ""
    doubted: bool = False
    """An earlier attempt of the step may have had an effect."""
    had_effect: bool = False
    """An earlier attempt of the step was seen to have one."""
    unsent: bool = False
    """Each attempt of the step has ended, and none left a write in doubt."""
    error: str | None = None
    undo_error: str | None = None
    errors: int = 0
    """How many errors of its step and its undo are recorded."""
    erred_at: float = 0.0
    retry_at: float = 0.0
    uncalled: bool = False
    """It was entered only for a person's answer, and its step has had no attempt."""
    outcome: r.Done | r.Failed | r.Stopped | None = None
    undone: bool = False
    must_answer: bool = False
    """Its undo would miss a change that the step has made, so the step may not be given up."""
    may_outlive_key: bool = False
    """The one attempt that a person has asked for may be made past its `key_ttl`."""
    resolve: r.Resolve | None = None
    """A person's answer, which the machine has yet to act on."""
    displaced: Displaced | None = None
    late: str | None = None
    """What an attempt returned after a person had answered."""
    outcome_rank: int = 0
    asked_of_step: bool = False
    asked_of_undo: bool = False
    """These two say whether a person was ever asked to answer for it."""

    def note_question(self) -> None:
        if self.undo_begun:
            self.asked_of_undo = True
        else:
            self.asked_of_step = True

    @property
    def is_open(self) -> bool:
        """Whether its step or undo may get another attempt. Fixed code may go on from a stop."""
        answered = isinstance(self.outcome, r.Done | r.Failed)
        return not (self.undone if self.undo_begun else answered)

    @property
    def last_error(self) -> str | None:
        return self.undo_error if self.undo_begun else self.error

    @property
    def began(self) -> tuple[float, int]:
        """Children work in the order in which they get a lock, so such a step counts at its end."""
        return self.ended if self.locked_until else (self.entered.at, self.rank)

    @property
    def ended(self) -> tuple[float, int]:
        assert self.outcome is not None
        return self.locked_until or self.outcome.at, self.outcome_rank

    @property
    def locked_until(self) -> float:
        return self.outcome.locked_until if type(self.outcome) is r.Done else 0

    @property
    def is_refused(self) -> bool:
        return type(self.outcome) is r.Failed and self.outcome.refused

    @property
    def was_seen_to_act(self) -> bool:
        """Whether an attempt that gave no result is known to have had an effect."""
        return self.had_effect or (type(self.outcome) is r.Failed and self.outcome.after_effect)

    def left_effect(self, outcome: r.Outcome) -> bool:
        """Whether, with this outcome, there may be something to undo."""
        if self.entered.child:  # which has undone itself, unless it committed
            return type(outcome) is r.Done or (type(outcome) is r.Failed and outcome.after_effect)
        if type(outcome) is r.Failed and outcome.refused:
            return outcome.after_effect or (self.doubted and self.entered.mode == "plain")
        return type(outcome) is not r.Stopped or outcome.called
