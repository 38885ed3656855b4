"""Reads and writes ledgers by name. It compacts them, and follows those that have moved."""

from collections.abc import Callable
from typing import TypeVar

from saga.journal.clock import Clock
from saga.journal.fold import Fold
from saga.journal.ledger import Ledger, compaction
from saga.journal.records import Compacted, Entry
from saga.journal.saga_log import SagaLog
from saga.journal.store import Store
from saga.journal.writer import Writer

L = TypeVar("L", bound=Ledger)
T = TypeVar("T")


def name_in(ledger_id: str) -> str:
    return ledger_id.rpartition("/")[0]


class Ledgers:
    def __init__(self, store: Store, writer: Writer, clock: Clock) -> None:
        self._store, self._writer, self._clock = store, writer, clock
        self._moves: dict[str, int] = {}

    async def change(
        self, name: str, sort: type[L], decide: Callable[[L], tuple[Entry | None, T]]
    ) -> T:
        """Add the entry that `decide` gives, and once that is durable, give its other value.

        If it gives no entry, nothing shows that the ledger which it saw was up to date.
        """
        while True:
            answers: list[T] = []
            moves = self._moves.get(name, 0)

            def decision(fold: Fold, answers: list[T] = answers) -> Entry | None:
                answers.clear()
                if fold.moved:
                    return None
                entry, answer = decide(fold.ledger if isinstance(fold.ledger, sort) else sort())
                answers.append(answer)
                return entry

            if await (log := self._log(name)).write(decision):
                self._compact(log)
            if answers:
                return answers[0]
            await self._follow(name, moves, log.fold)

    async def add(self, name: str, entry: Entry) -> None:
        await self.change(name, Ledger, lambda _: (entry, None))

    def note(self, name: str, entry: Entry) -> None:
        """Add an entry that can be done without, if it is lost."""
        self._log(name).note(lambda fold: None if fold.moved else entry)

    async def look(self, name: str, sort: type[L], see: Callable[[L], T]) -> T:
        """Give what `see` makes of the ledger as it is now."""
        while True:
            moves = self._moves.get(name, 0)
            for row in await self._store.rows([f"{name}/{moves}"]):
                self._writer.log(row.id).refresh(row.length)
            seen = await self.change(name, sort, lambda ledger: (None, see(ledger)))
            if moves == self._moves.get(name, 0):
                return seen

    def _log(self, name: str) -> SagaLog:
        return self._writer.log(f"{name}/{self._moves.get(name, 0)}")

    def _compact(self, log: SagaLog) -> None:
        def compacted(fold: Fold) -> Compacted | None:
            return None if fold.moved else compaction(fold.ledger, fold.length, self._clock.now())

        if (ledger := log.fold.ledger) is not None and ledger.is_bloated:
            self._writer.log(log.id).note(compacted)

    async def _follow(self, name: str, moves: int, moved: Fold) -> None:
        """Whoever comes first begins the next log with the state that the last one ended in."""
        last = moved.last
        assert isinstance(last, Compacted)
        begun = Compacted(last.at, 1, last.entries)
        log = self._writer.log(f"{name}/{moves + 1}")
        await log.write(lambda fold: None if fold.length else begun)
        self._moves[name] = max(moves + 1, self._moves.get(name, 0))
