"""What outlives the processes: two banks, each a SQLite database, and the caller's notebook.

All times are `time.monotonic_ns()`, which every process on a machine shares.
"""

import json
import os
import sqlite3
import time
import uuid
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

from saga import Refused
from saga.participant import barrier

BANKS = ("north.db", "south.db")
SCHEMA = """
    PRAGMA synchronous = OFF;
    PRAGMA journal_mode = WAL;
    CREATE TABLE calls (at, saga, step, undo, key, fault, given, process);
    CREATE TABLE entries (at, saga, step, undo, receipt);
"""


class Call(NamedTuple):
    """A request that reached a bank, whatever came of it."""

    at: int
    saga: str
    step: str
    undo: bool
    key: str
    fault: str = ""
    given: str | None = None
    """The receipt that an undo was handed."""
    process: int = 0


class Entry(NamedTuple):
    """An effect: money moved by a step, or moved back by its undo."""

    at: int
    saga: str
    step: str
    undo: bool
    receipt: str


class Note(NamedTuple):
    """What the caller was told."""

    at: int
    saga: str
    word: str
    detail: Any = None


class Outside:
    """One process's connections. Close it before a fork."""

    def __init__(self, directory):
        self._notebook = directory / "notebook"
        self._banks = [
            sqlite3.connect(directory / name, timeout=60, isolation_level=None) for name in BANKS
        ]

    @classmethod
    def create(cls, directory):
        outside = cls(directory)
        outside._notebook.touch()
        for bank in outside._banks:
            bank.executescript(SCHEMA)
        return closing(outside)

    def close(self):
        for bank in self._banks:
            bank.close()

    def arrive(self, saga, step, undo, key, faults, given):
        """Record a call, and say what the bank will do to it."""
        fault = faults.on_call(self.count_calls(saga, step, undo)) if faults else ""
        call = Call(time.monotonic_ns(), saga, step, undo, key, fault, given, os.getpid())
        self._bank_of(step).execute("INSERT INTO calls VALUES (?, ?, ?, ?, ?, ?, ?, ?)", call)
        return fault

    def apply(self, saga, step, undo, key, *, refuse):
        """Move the money behind the barrier, and give the receipt."""
        bank = self._bank_of(step)

        def move():
            if refuse:
                raise Refused(step)
            entry = Entry(time.monotonic_ns(), saga, step, undo, uuid.uuid4().hex[:8])
            bank.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", entry)
            return entry.receipt

        return barrier(bank, key, move)

    def count_calls(self, saga, step, undo=False):
        query = "SELECT count(*) FROM calls WHERE saga = ? AND step = ? AND undo = ?"
        [(count,)] = self._bank_of(step).execute(query, (saga, step, undo))
        return count

    def note(self, saga, word, detail=None):
        line = json.dumps(Note(time.monotonic_ns(), saga, word, detail)) + "\n"
        with self._notebook.open("ab", buffering=0) as notebook:
            notebook.write(line.encode())

    def notes(self):
        *lines, _ = self._notebook.read_text().split("\n")
        return [Note(*json.loads(line)) for line in lines]

    def history(self):
        """List every call, entry and note, in order of time."""
        events = self.notes()
        for bank in self._banks:
            events += map(Call._make, bank.execute("SELECT * FROM calls"))
            events += map(Entry._make, bank.execute("SELECT * FROM entries"))
        return sorted(events, key=lambda event: event.at)

    @contextmanager
    def paused(self):
        """Keep every process out of the banks' transactions."""
        for bank in self._banks:
            bank.execute("BEGIN IMMEDIATE")
        try:
            yield
        finally:
            for bank in self._banks:
                bank.execute("ROLLBACK")

    def _bank_of(self, step):
        return self._banks[ord(step[-1]) % len(BANKS)]
