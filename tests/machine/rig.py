"""Drives a machine by hand: the journal is a list, time is a number, and there is no event loop."""

from random import Random

from saga.journal import records as r
from saga.journal.fold import Fold
from saga.journal.store import FORMAT
from saga.machine.commands import Invoke
from saga.machine.machine import Machine
from saga.machine.operation import Draft
from saga.machine.replay import Run
from saga.values.recorder import Recorder
from saga.values.values import Values


class Places:
    """A limiter that is either open or shut."""

    open = True

    def admit(self, position, action, fold, undo):
        return self.open

    def vacate(self, position):
        pass


class Rig:
    def __init__(self, saga, *args, deadline=None):
        self.now = 0.0
        self.places = Places()
        self.calls = {}
        """The commands to invoke that have not been reported on, by position."""
        self.saga = saga
        definition, call = saga.definition, Values().saga_call(saga.fn, args, {})
        head = r.Head(0, *definition.kind, call.text, deadline, None, definition.forward_only)
        head.format = FORMAT
        self.journal = [head]
        self.machine = None
        self.take_over()
        self.machine.begin(call)

    @property
    def fold(self):
        return Fold.of(self.journal)

    def take_over(self):
        """Claim the saga for a new machine on another node."""
        if self.machine:
            self.machine.close()
        epoch = self.fold.epoch + 1
        self.journal.append(r.Claim(self.now, f"node {epoch}", epoch))
        self.calls.clear()
        self._known = len(self.journal)
        self._draft = []
        self.machine = Machine(
            f"node {epoch}",
            Run(self.saga, Recorder(Values(), self.saga.fn, "x"), 1000, None),
            Draft("x", self.fold, self.places, Random(epoch)),
        )

    def propose(self, *amendments, took=0):
        """Draft a write, after these records of others on this node. The body `took` so long."""
        for record in amendments:
            self.machine.fold.apply(record)
        self.machine.advance(self.now, amendments)
        self.now += took
        self._draft = [*amendments, *self.machine.propose(self.now)]
        return self._draft

    def append(self):
        """Compare and append, and give the commands. None means that the write lost."""
        if len(self.journal) > self._known:
            self._known = len(self.journal)
            return self.machine.lost(self.fold)
        self.journal += self._draft
        self._known = len(self.journal)
        commands = self.machine.landed(self.now)
        self.calls |= {each.current.position: each for each in commands if type(each) is Invoke}
        return commands

    def write(self, *amendments):
        """Make one write, and name the kinds of its records, or give None if it lost."""
        kinds = [type(record).__name__ for record in self.propose(*amendments)]
        return None if self.append() is None else kinds

    def finish(self, position, report):
        del self.calls[position]
        self.machine.finished(position, report)
