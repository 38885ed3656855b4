"""Stored values as people see them. A replay needs their credentials, and a reader does not."""

from functools import cached_property, reduce
from typing import Any

from saga.journal import records as r
from saga.journal.cipher import is_sealed
from saga.journal.fold import Fold
from saga.journal.secrets import secrets_of
from saga.journal.sharing import expanded
from saga.values.exceptions import summary
from saga.values.masking import for_display, masked_key, masked_like
from saga.values.trees import SECRET, displayed, from_json, to_json

ENCRYPTED = "(encrypted)"


class Display:
    """Masks one saga's values. Some of their secrets only the rest of its log gives away."""

    def __init__(self, fold: Fold) -> None:
        self._fold = fold

    def masked(self, text: str, name: str = "") -> str:
        return text if is_sealed(text) else for_display(text, name, self._secrets)

    def shown(self, text: str | None, name: str = "") -> Any:
        return plain(text and self.masked(text, name))

    def published(self) -> dict[str, Any]:
        values = self._fold.published or {}
        return {name: self.shown(each.value, name) for name, each in values.items()}

    def sent(self, record: r.Signal | r.Resolve) -> str | None:
        """It came as plain JSON. Only what the saga made of it says which parts are secret."""
        if isinstance(record, r.Signal):
            text, name, position = record.value, record.name, ""
        else:
            text, name, position = record.result or "", "", record.position
        if not text or is_sealed(text):
            return text or None
        if models := self._taken.get((name, position)):
            text = to_json(reduce(masked_like, models, from_json(text))).decode()
        return self.masked(text, name)

    def arguments(self, entered: r.Entered) -> str:
        if (entered.mode, entered.name) != ("builtin", "lock") or is_sealed(entered.args):
            return arguments(self._fold, entered.args)
        given = from_json(entered.args)
        return to_json(given | {"keys": [*map(self.lock_key, given["keys"])]}).decode()

    def lock_key(self, key: str) -> str:
        return masked_key(key, self._secrets)

    @cached_property
    def _secrets(self) -> set[str]:
        return secrets_of(self._fold)

    @cached_property
    def _taken(self) -> dict[tuple[str, str], list[Any]]:
        """The results that hold a `SecretStr`, by a signal's name, or else by position."""
        taken: dict[tuple[str, str], list[Any]] = {}
        for done in self._fold.history:
            if type(done) is r.Done and f'"{SECRET}"' in done.result:
                name = self._fold.slots[done.position].entered.signal
                place = name, "" if name else done.position
                taken.setdefault(place, []).append(from_json(done.result))
        return taken


def plain(text: str | None) -> Any:
    if text is None:
        return None
    return ENCRYPTED if is_sealed(text) else displayed(from_json(text))


def arguments(fold: Fold, text: str) -> str:
    """Give a call's arguments in full, and without what is recorded beside them."""
    return text if is_sealed(text) else expanded(fold, text, marks=False)


def error_text(text: str | None) -> str | None:
    if text is None:
        return None
    return ENCRYPTED if is_sealed(text) else summary(text)
