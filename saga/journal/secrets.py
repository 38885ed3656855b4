"""The secrets that a saga's body has been given, which no text about it may quote."""

import re

from saga.journal.cipher import is_sealed
from saga.journal.fold import Fold
from saga.journal.records import Done
from saga.values.masking import secrets_in, spellings_of, stamps_in, without_secrets

_ONE_WORD = re.compile(r'"\S{8,}"')


def secrets_of(fold: Fold) -> set[str]:
    """Give those in its arguments, its steps' results and its signals. It reads the whole log.

    A value with a harmless name is one too, if a step has taken it under a secret's name. The
    digest in that step's record shows it. A password has none, so the step that made it must tell.
    """
    texts = [(fold.head.args, "")] if fold.head else []
    for done in fold.history:
        if type(done) is Done:
            entered = fold.slots[done.position].entered
            makes_one = "password" in entered.name.lower() and _ONE_WORD.fullmatch(done.result)
            texts.append((done.result, entered.signal or ("password" if makes_one else "")))
    calls = (slot.entered for slot in fold.slots.values())
    stamps = {it for call in calls for it in stamps_in(call.args + call.undo_args)}
    readable = ((text, name) for text, name in texts if not is_sealed(text))
    return {it for text, name in readable for it in secrets_in(text, name, stamps)}


def without_secrets_of(fold: Fold, text: str) -> str:
    return without_secrets(text, spellings_of(secrets_of(fold)))
