"""The sagas that the power is cut under. All that they do to the world goes to `note`."""

from saga import Refused, current, idempotent, saga, step

STEPS = ["reserve", "charge", "ship"]


class Shop:
    def __init__(self, note):
        self.note = note

    @saga
    async def checkout(self, ships: bool, remarks: str = "") -> str:
        await step(self.do, "reserve", True).undo(self.undo, "reserve")
        await step(self.do, "charge", True).undo(self.undo, "charge")
        await step(self.do, "ship", ships).undo(self.undo, "ship")
        return "shipped"

    @idempotent
    async def do(self, name: str, possible: bool) -> None:
        self.note("do" if possible else "refuse", current().saga_id, name)
        if not possible:
            raise Refused(name)

    @idempotent
    async def undo(self, name: str) -> None:
        self.note("undo", current().saga_id, name)


def effects_left(events, saga_id):
    """A step that comes after its undo would show here, since no barrier stops it."""
    left = []
    for kind, _, name in (event for event in events if event[1] == saga_id):
        if kind == "do" and name not in left:
            left.append(name)
        elif kind == "undo" and name in left:
            assert left.pop() == name, f"{saga_id} undid {name} out of turn"
    return left
