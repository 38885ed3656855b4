"""What a program means, with no journal, time or concurrency. It shares no code with the product.

Crashes, failed writes and takeovers do not appear here, since they must change nothing. What a
race decides is given to it: how a child ended, who won, and which deadlines and keys ran out.
"""

from contextlib import suppress
from itertools import count

from tests.simulation.programs import (
    Finally,
    Nested,
    Race,
    Raise,
    Receive,
    Sleep,
    Step,
    Together,
    Try,
    walk,
)


class Failure(Exception):
    """Holds each error that the body might see here. Branches race, so there may be several."""


class Model:
    def __init__(self, scenario, answers, children=None, expired=(), winners=None):
        """`answers` replace the conduct of steps, and `expired` holds nested sagas' positions.

        `children` has a direct child's result, or a Failure for a step whose children failed.
        `winners` has each race that came to an end, with None if all of its branches failed.
        """
        self.positions = {}
        """The steps that may be called, and where."""
        self.sure, self.possible = set(), set()
        """The effects that must stay at the end, and those that may."""
        self.pivoted = False
        self._since_pivot = set()
        """The steps that were entered after the last pivot that returned."""
        self.result = self.errors = None
        self._answers, self._children, self._expired = answers, children or {}, expired
        self._out_of_time = 0
        self._winners = winners or {}
        self.given_up_early = []
        """The races that had no winner, though a branch was bound to return."""
        try:
            self.result = self._scope(scenario.body, "")
        except Failure as failure:
            self.errors = set(failure.args)
            if not self.pivoted:
                self._unwind(scenario.body)

    def _scope(self, block, path):
        return self._block(block, (f"{path}{number}" for number in count()))

    def _block(self, block, positions):
        return [self._item(item, positions) for item in block]

    def _item(self, item, positions):
        match item:
            case Raise(name):
                raise Failure(f"ValueError: {name}")
            case Try(body, handler):
                try:
                    return self._block(body, positions)
                except Failure:
                    return ["caught", self._block(handler, positions)]
            case Finally(body, cleanup):
                try:
                    return self._block(body, positions)
                finally:
                    self._item(cleanup, positions)
            case Step(stamped=True):
                next(positions), next(positions)
            case Sleep(until=True):
                next(positions)
        position = next(positions)
        match item:
            case Step():
                return self._step(item, position)
            case Sleep():
                return None
            case Receive(name, sent):
                if not sent:
                    raise Failure("TimeoutError")
                return f"signal {name}"
            case Nested(body) if position in self._expired:
                return self._expire(body, position)
            case Nested(body):
                began_after_pivot = self.pivoted
                try:
                    return self._scope(body, f"{position}.")
                except Failure:
                    if began_after_pivot or not self.pivoted:
                        self._unwind(body)
                    raise
            case Together(branches):
                return self._together(branches, position)
            case Race(branches):
                return self._race(branches, position)

    def _step(self, step, position):
        self.positions[step.name] = position
        self._since_pivot.add(step.name)
        conduct = self._answers.get(step.name, step.conduct.then)
        child = self._children.get(step.name)
        if isinstance(child, Failure) and self._answers.get(step.name) != "works":
            raise Failure(*child.args, *[f"Refused: {step.name}"] * (step.name in self._answers))
        if conduct == "works":
            if step.mode == "pivot" and self._out_of_time:
                raise Failure("TimeoutError")
            self.sure.add(step.name)
            self.possible.add(step.name)
            if step.mode == "pivot":
                self.pivoted, self._since_pivot = True, set()
            return child if step.is_saga == "await" else f"did {step.name}"
        if conduct == "refuses":
            raise Failure(f"Refused: {step.name}")
        if step.undo is None:
            self.possible.add(step.name)
        if conduct == "refuses after":
            raise Failure(f"Refused: {step.name}")
        timed_out = conduct in ("hangs", "late", "outlives its key")
        raise Failure("TimeoutError" if timed_out else f"ConnectionError: {step.name}")

    def _together(self, branches, position):
        results, errors = [], []
        for index, branch in enumerate(branches):
            try:
                results.append(self._scope(branch, f"{position}.{index}."))
            except Failure as failure:
                errors += failure.args
        if errors:
            self._cut_short(sum(branches, ()))
            raise Failure(*errors)
        return results

    def _race(self, branches, position):
        winner, results, errors = self._winners.get(position), {}, {}
        for index, branch in enumerate(branches):
            try:
                results[index] = self._scope(branch, f"{position}.{index}.")
            except Failure as failure:
                errors[index] = failure.args
            if index != winner:
                self._cut_short(branch)
        if winner in results:
            return [winner, results[winner]]
        if position not in self._winners:
            raise Failure("it was stopped")
        if winner is None and not all(_is_timer(branches[index]) for index in results):
            self.given_up_early.append(position)
        raise Failure(*sum(errors.values(), ()))

    def _expire(self, body, position):
        self._out_of_time += 1
        with suppress(Failure):
            self._scope(body, f"{position}.")
        self._out_of_time -= 1
        self._cut_short(body)
        raise Failure("TimeoutError")

    def _cut_short(self, block):
        self.sure -= {item.name for item in walk(block) if isinstance(item, Step)}
        self._unwind(block)

    def _unwind(self, block):
        undone = {item.name for item in walk(block) if isinstance(item, Step) and item.undo}
        self.sure -= undone & self._since_pivot
        self.possible -= undone & self._since_pivot


def _is_timer(branch):
    return len(branch) == 1 and isinstance(branch[0], Sleep) and not branch[0].until
