"""Records to lines and back, with users' data sealed on the way if there is a cipher."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

import msgspec
from msgspec.structs import replace

from saga.errors import DefinitionError, StoreUnavailable
from saga.journal.cipher import Cipher, is_sealed, key_id
from saga.journal.fold import Fold, IllegalRecord
from saga.journal.records import PRIVATE, AnyRecord, Carried, Record

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(AnyRecord).decode

_PRIVATE_FIELDS = {
    kind: sorted(PRIVATE.intersection(kind.__struct_fields__)) for kind in Record.__subclasses__()
}
_KINDS = {kind.__struct_config__.tag for kind in _PRIVATE_FIELDS}


class NewerRecord(StoreUnavailable):
    """A saga's log holds a record of a kind that this version does not know."""


class RecordCodec:
    def __init__(self, cipher: Cipher | None) -> None:
        self.encrypts = cipher is not None
        self._cipher = cipher

    def lines(self, saga_id: str, records: Iterable[Record], locked: bool = False) -> list[bytes]:
        """Encode records.

        What is added to a saga that is `locked` holds no users' data, and is left plain: a wrong
        key would lock out the right one.
        """
        if self._cipher and not locked:
            records = map(partial(_sealed, self._cipher.sealer(saga_id)), records)
        return [*map(_encode, records)]

    def fold(self, saga_id: str, lines: Iterable[bytes]) -> Fold:
        """Fold stored lines. What cannot be unsealed stays sealed, and the fold says why."""
        return self.read(saga_id, lines)[0]

    def read(
        self, saga_id: str, lines: Iterable[bytes], onto: Fold | None = None
    ) -> tuple[Fold, list[Record]]:
        fold = onto or Fold()
        records: list[Record] = []
        for line in lines:
            try:
                record = _decode(line)
                if b'":"!' in line:
                    self._unseal(saga_id, record, fold)
                fold.apply(record)
            except (msgspec.DecodeError, UnicodeError, IllegalRecord) as error:
                raise _unreadable(saga_id, len(records) + 1, line, error) from None
            records.append(record)
        return fold, records

    def is_line_of(self, line: bytes, record: Record) -> bool:
        try:
            stored = _decode(line)
        except (msgspec.DecodeError, UnicodeError):
            return False
        return stored.at == record.at and type(stored) is type(record)

    def _unseal(self, saga_id: str, record: Record, fold: Fold) -> None:
        for inner in record.records if type(record) is Carried else ():
            self._unseal(saga_id, inner, fold)
        for name in _PRIVATE_FIELDS[type(record)]:
            if (text := getattr(record, name)) is None or not is_sealed(text):
                continue
            if self._cipher is None:
                fold.locked = (
                    f"Its data is encrypted with the key {key_id(text)}, and no key was given."
                    " Pass it as keys=."
                )
                return
            try:
                setattr(record, name, self._cipher.unseal(text, saga_id))
            except DefinitionError as error:
                fold.locked = str(error)


def opens_a_log(line: bytes) -> bool:
    return line.startswith((b'{"is":"head"', b'{"is":"carried"', b'{"is":"purged"'))


def _unreadable(saga_id: str, number: int, line: bytes, error: Exception) -> StoreUnavailable:
    which = f"Record {number} of saga {saga_id!r}"
    with suppress(msgspec.DecodeError, UnicodeError):
        match msgspec.json.decode(line):
            case {"is": str(kind)} if kind not in _KINDS:
                return NewerRecord(
                    f"{which} is of the kind {kind[:40]!r}, so a newer version of saga wrote it."
                    " This version leaves the saga alone. Upgrade saga.",
                    saga_id,
                )
    return StoreUnavailable(
        f"{which} is damaged: {error}. Restore the saga from a backup.", saga_id
    )


def _sealed(seal: Callable[[str], str], record: Record) -> Record:
    if type(record) is Carried:
        return replace(record, records=[_sealed(seal, x) for x in record.records])
    record = replace(record)
    for name in _PRIVATE_FIELDS[type(record)]:
        if (text := getattr(record, name)) is not None:
            setattr(record, name, seal(text))
    return record
