"""What an attempt's code gives is not always its outcome: the library may have seen more."""

from saga.dsl.cleanup import Level
from saga.dsl.context import Current, reviewers
from saga.dsl.footprint import Footprint
from saga.dsl.outcomes import Raised
from saga.dsl.ports import Act
from saga.machine.commands import CutShort, Report, TimedOut
from saga.machine.endings import DeadEnd


def reviewed(current: Current, report: Report) -> Report:
    """Look again at an attempt that did not return, or that returned past a failed request."""
    if type(report) is CutShort:
        current.footprint.left_behind = True
    elif not current.footprint.legacy:
        error = report.error if isinstance(report, Raised | TimedOut) else None
        for review in reviewers:
            if verdict := review(current, error):
                return Raised(verdict)
    return report


def went_elsewhere(undo: Footprint, hosts: tuple[str, ...]) -> bool:
    """Whether an undo was skipped only at hosts to which its unanswered step never wrote."""
    is_skipped = undo.skipped and not (undo.ran or undo.may_skip or undo.legacy)
    return bool(is_skipped and hosts and undo.sent_to) and undo.sent_to.isdisjoint(hosts)


def check_stop(act: Act) -> None:
    """Stopping a pivot in cleanup would skip the rest of that, and passing it would commit."""
    is_cleanup = act.step.is_pivot and not act.scope.is_stopped(unwinding=True)
    if is_cleanup and act.cleanup_level is Level.CERTAIN:
        why = (
            f"it was stopped and must be undone, but its cleanup asks for the pivot {act.step}."
            " Deploy code that moves the pivot out of the cleanup, or has .settle() in its place."
        )
        raise DeadEnd(str(act.scope.body.mistake(why)))
