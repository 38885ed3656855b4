"""When a store migrates its journal. How it does so is in its own `_migrate`.

A migration is one atomic write that leaves every record as it is. The earlier version checks the
format only as it opens a journal, and would misread newer records without noticing. So a migration
also makes the writes and renewals of a process that still has the journal open fail.
"""

from collections.abc import Iterable

from saga.errors import StoreUnavailable
from saga.journal.store import FORMAT, FORMATS, Access


def require_known(label: str, found: int) -> None:
    if found not in FORMATS:
        raise StoreUnavailable(
            f"The journal {label} has format {found}, and this version of saga reads up to format"
            f" {FORMAT}. Upgrade saga."
        )


def must_migrate(label: str, found: int, access: Access) -> bool:
    """Say whether to migrate a journal of this format, or raise if it cannot be opened so."""
    require_known(label, found)
    # There is no way back, so a stray command must not lock out an app that is only restarting.
    if found < FORMAT and access == "write":
        raise StoreUnavailable(only_readable(label, found))
    return found < FORMAT and access == "create"


def only_readable(label: str, found: int) -> str:
    return (
        f"The journal {label} has format {found}, which this version of saga only reads. Use the"
        " version that the app runs, or upgrade: stop every saga 0.1 node, and start the app on"
        " this version or run `saga migrate`."
    )


def still_in_use(label: str, users: Iterable[str]) -> StoreUnavailable:
    return StoreUnavailable(
        f"The journal {label} must be migrated to format {FORMAT}, but is in use by"
        f" {', '.join(users)}. Stop every saga 0.1 node, and try again."
    )
