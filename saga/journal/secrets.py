"""The secrets that a saga's body has been given, which no text about it may quote."""

import re
from collections.abc import Collection, Iterable
from functools import partial
from itertools import takewhile
from operator import is_not

from saga.journal.cipher import is_sealed
from saga.journal.fold import Fold
from saga.journal.records import Done, Slices
from saga.values.masking import secrets_in, spellings_of, stamps_in, without_secrets
from saga.values.trees import from_json, to_json

_ONE_WORD = re.compile(r'"\S{8,}"')


def secrets_of(fold: Fold) -> set[str]:
    """Give those in its arguments, its steps' results and its signals. It reads the whole log.

    A value with a harmless name is one too, if a step has taken it under a secret's name. The
    digest in that step's record shows it. A password has none, so the step that made it must tell.
    """
    calls = (slot.entered for slot in fold.slots.values())
    stamps = {it for call in calls for it in stamps_in(call.args + call.undo_args)}
    published = (_cut(each.value, each.secrets_at) for each in (fold.published or {}).values())
    return _in_arguments(fold, stamps).union(_secrets_among(fold, fold.history, stamps), *published)


class Secrets:
    """Follows a log as it grows, so that a loop of failing steps reads each record once."""

    def __init__(self, fold: Fold) -> None:
        self._found = _in_arguments(fold, ())
        self._latest: object = None

    def of(self, fold: Fold) -> set[str]:
        news = takewhile(partial(is_not, self._latest), reversed(fold.history))
        self._found |= _secrets_among(fold, news, ())
        self._latest = fold.history[-1] if fold.history else None
        return self._found


def _in_arguments(fold: Fold, stamps: Collection[str]) -> set[str]:
    if (head := fold.head) is None or is_sealed(head.args):
        return set()
    return _cut(head.args, head.secrets_at) | secrets_in(head.args, "", stamps)


def _cut(text: str, slices: Slices) -> set[str]:
    return {from_json(f'"{text[start:end]}"') for start, end in slices if not is_sealed(text)}


def slices_with(secrets: Iterable[str], text: str) -> Slices:
    """Find each in a JSON text. A short one may be there by chance."""
    spellings = (to_json(each).decode()[1:-1] for each in sorted(secrets) if len(each) >= 8)
    return tuple((at, at + len(each)) for each in spellings if (at := text.find(each)) >= 0)


def _secrets_among(fold: Fold, records: Iterable[object], stamps: Collection[str]) -> set[str]:
    texts = []
    for done in records:
        if type(done) is Done:
            entered = fold.slots[done.position].entered
            makes_one = "password" in entered.name.lower() and _ONE_WORD.fullmatch(done.result)
            texts.append((done.result, entered.signal or ("password" if makes_one else "")))
    readable = ((text, name) for text, name in texts if not is_sealed(text))
    return {it for text, name in readable for it in secrets_in(text, name, stamps)}


def without_secrets_of(fold: Fold, text: str) -> str:
    return without_secrets(text, spellings_of(secrets_of(fold)))
