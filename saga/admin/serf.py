"""Lets Serf's membership speed a takeover. Its agent runs a handler for each event."""

from saga.admin.client import Client
from saga.errors import DefinitionError


async def handle(client: Client, event: str, lines: str) -> list[str]:
    """Declare failed members dead, and give the names of those that the journal knows as nodes.

    `event` is the handler's SERF_EVENT, and `lines` its input: a member on each line, as its name,
    address, role and tags, with tabs between them.
    """
    if not event.strip():
        raise DefinitionError(
            "SERF_EVENT is not set, so the event is unknown. Have Serf run the handler:"
            ' serf agent -event-handler "member-failed=saga serf-handler"'
        )
    # A member that leaves in good order may still be draining its sagas.
    if event.strip().lower() != "member-failed":
        return []
    # Not splitlines(): Serf escapes only tabs and line feeds, and a tag may hold any other break.
    members = dict.fromkeys(_name(line) for line in lines.split("\n") if line.strip())
    return [name for name in members if name and await client.declare_dead(name)]


def _name(line: str) -> str:
    return line.split("\t" if "\t" in line else None)[0].strip()
