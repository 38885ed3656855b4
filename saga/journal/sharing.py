"""Stores a large value once, however many steps and undos are given it.

In place of such an argument, a record has a reference to where the log holds its text already:
`{"$same": ["2", "undo_args", "order"]}`. The saga's own arguments are at the empty position.
"""

from itertools import islice

import msgspec
from msgspec import field

from saga.journal.cipher import is_sealed
from saga.journal.fold import Fold
from saga.journal.records import Done
from saga.opaque import Opaque
from saga.values.calls import joined
from saga.values.values import SMALL

_REFERENCE = '{"$same":'
_split = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def _parts(text: str) -> dict[str, str]:
    return {label: str(raw, "utf-8") for label, raw in _split(text).items()}


def expanded(fold: Fold, text: str, *, marks: bool = True) -> str:
    """Give the text of a call's arguments, with each reference replaced by what it stands for."""
    if _REFERENCE not in text and (marks or '"$' not in text):
        return text
    parts = {label: part for label, part in _parts(text).items() if marks or label[0] != "$"}
    for label, part in parts.items():
        if part.startswith(_REFERENCE):
            position, place, *name = msgspec.json.decode(part)["$same"]
            slot = fold.slots.get(position)
            record = fold.head if slot is None else slot.entered if name else slot.outcome
            if not is_sealed(source := getattr(record, place)):
                parts[label] = str(_split(source)[name[0]], "utf-8") if name else source
    return joined(parts)


class Sharing(Opaque):
    """Knows where one fold holds each large text."""

    fold: Fold
    _places: dict[str, str] = field(default_factory=dict)
    _slots: int = -1
    _outcomes: int = 0
    """These two say how much of the fold it has looked at."""

    def texts(self, position: str, step: dict[str, str], undo: dict[str, str]) -> tuple[str, str]:
        """Give the texts of a step's and its undo's arguments, for the record that enters it."""
        here: dict[str, str] = {}
        text = self._text(step, position, "args", here)
        if undo is step and not here:
            return text, text
        return text, self._text(undo, position, "undo_args", here)

    def _text(self, parts: dict[str, str], position: str, place: str, here: dict[str, str]) -> str:
        """`here` has the large texts that this very record is the first to hold."""
        written = parts.copy()
        for label, part in parts.items():
            if len(part) > SMALL:
                if part not in self._places:
                    self._catch_up()
                if reference := self._places.get(part) or here.get(part):
                    written[label] = reference
                else:
                    here[part] = _reference(position, place, label)
        return joined(written)

    def _catch_up(self) -> None:
        fold = self.fold
        if self._slots < 0 and fold.head:
            self._index("", "args", fold.head.args)
        for slot in islice(reversed(fold.slots.values()), len(fold.slots) - max(self._slots, 0)):
            self._index(slot.entered.position, "args", slot.entered.args)
            self._index(slot.entered.position, "undo_args", slot.entered.undo_args)
        for outcome in fold.history[self._outcomes :]:
            if type(outcome) is Done and len(outcome.result) > SMALL:
                self._places.setdefault(outcome.result, _reference(outcome.position, "result"))
        self._slots, self._outcomes = len(fold.slots), len(fold.history)

    def _index(self, position: str, place: str, text: str) -> None:
        for label, raw in _split(text).items() if len(text) > SMALL else ():
            if len(raw) > SMALL and not (part := str(raw, "utf-8")).startswith(_REFERENCE):
                self._places.setdefault(part, _reference(position, place, label))


def _reference(*place: str) -> str:
    return f"{_REFERENCE}{msgspec.json.encode(place).decode()}}}"
