"""What the outside world knows of one of a medley's sagas, through all of its rounds."""

import json

from tests.simulation import people


class Life(people.Client):
    """To faults and callers it looks like a `Case`. Its log here keeps what the store drops."""

    def __init__(self, world, stage, saga_id, script=None):
        super().__init__(world, saga_id, None if script is None else stage.medley.scripts[script])
        self.argument, self.next_boundary, self._stage = script, stage.next_boundary, stage
        self.is_to_be_reversed = False
        self.locks = {}
        """By position, the keys that a `lock` has returned with, and that are not freed since."""
        self.accepted = {}
        """The values of the signals for which a sender was thanked, by name and key."""

    @property
    def head(self):
        return self.log.first("head")

    @property
    def script(self):
        return json.loads(self.head["args"]).get("script")

    @property
    def state(self):
        return self.log.first("end")["state"] if self.log.ended else None

    @property
    def is_ended_by_hand(self):
        return any(record["answer"] == "end" for record in self.log.all("resolve"))

    @property
    def round(self):
        return 1 + len(self.log.all("continued"))

    @property
    def step_key(self):
        """That of the step or undo which started it. A reversal has the original's keys."""
        caller, _, part = self.head.get("called_by", "").rpartition("#")
        return f"{caller.removesuffix('#reversal')}#{part}"

    @property
    def parent(self):
        return self._stage.lives.get(self.head.get("called_by", "").rpartition("#")[0])

    @property
    def awaiters(self):
        """Its ancestors, as far as each waits for the next."""
        if self.parent is None or self.head.get("detached"):
            return []
        parent = self._stage.lives[self.parent.id.removesuffix("#reversal")]
        return [parent, *parent.awaiters]

    @property
    def reversal(self):
        return self._stage.lives.get(f"{self.id}#reversal")

    def kept(self, number):
        """Give what the body of this round says that it has kept, or None with no commit."""
        if number < self.round:
            return (
                json.loads(self.log.all("continued")[number - 1]["args"]).get("kept", "").split(",")
            )
        return json.loads(self.log.first("end")["result"]) if self.state == "done" else None


def round_of(key):
    number, colon, _ = key.rpartition("#")[2].partition(":")
    return int(number) if colon else 1
