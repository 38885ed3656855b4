"""The ledger of schedules: what each one is, and how far it has got."""

from saga.journal.ledger import PREFIX, Ledger
from saga.journal.records import Entry, Ticked

NAME = f"{PREFIX}schedules"
LOG = f"{NAME}/0"


class Schedules(Ledger):
    entry_kinds = (Ticked,)

    def __init__(self) -> None:
        super().__init__()
        self.by_name: dict[str, Ticked] = {}

    def __len__(self) -> int:
        return len(self.by_name)

    def apply(self, entry: Ticked) -> None:
        self.by_name[entry.name] = entry

    def entries(self) -> list[Entry]:
        return [*self.by_name.values()]
