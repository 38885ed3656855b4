"""How a line log's writer shows its nodes to readers: in a small file beside the log.

The writer locks each version of the file before giving it its name, so a reader that tries the lock
can never be in a writer's way. Nothing here is synced: after a power cut no node is alive anyway.
"""

import fcntl
import os
from contextlib import ExitStack
from pathlib import Path

import msgspec

from saga.journal.store import Node
from saga.journal.stores.indexed import Leases


class NodesFile:
    def __init__(self, log: Path) -> None:
        self._path = Path(f"{log}.nodes")
        self._draft = Path(f"{log}.nodes.new")
        self._held = ExitStack()

    def publish(self, nodes: list[Node]) -> None:
        self._draft.unlink(missing_ok=True)
        with ExitStack() as stack:
            file = stack.enter_context(open(self._draft, "xb", opener=_private))
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            file.write(msgspec.json.encode(nodes))
            file.flush()
            self._draft.replace(self._path)
            self._held.close()
            self._held = stack.pop_all()

    def close(self) -> None:
        self._held.close()

    def load(self) -> Leases:
        """Get the nodes as they were last published, all dead if their writer has gone."""
        while True:
            try:
                with self._path.open("rb") as file:
                    leases = Leases(msgspec.json.decode(file.read(), type=list[Node]))
                    try:
                        fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                    except BlockingIOError:
                        return leases
                    # The lock is also free on a version that the writer has just replaced.
                    if os.path.samestat(os.fstat(file.fileno()), self._path.stat()):
                        leases.bury(leases.nodes)
                        return leases
            except (FileNotFoundError, msgspec.DecodeError):
                return Leases()


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
