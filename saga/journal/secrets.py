"""The secrets that a saga's body has been given, which no text about it may quote."""

from saga.journal.cipher import is_sealed
from saga.journal.fold import Fold
from saga.journal.records import Done
from saga.values.masking import secrets_in, spellings_of, without_secrets


def secrets_of(fold: Fold) -> set[str]:
    """Give those in its arguments, its steps' results and its signals. It reads the whole log."""
    texts = [(fold.head.args, "")] if fold.head else []
    for done in fold.history:
        if type(done) is Done:
            texts.append((done.result, fold.slots[done.position].entered.signal))
    return {it for text, name in texts if not is_sealed(text) for it in secrets_in(text, name)}


def without_secrets_of(fold: Fold, text: str) -> str:
    return without_secrets(text, spellings_of(secrets_of(fold)))
