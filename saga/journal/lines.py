"""The line format, of the line log and of exports.

A header line is followed by one record a line, in six fields that tabs keep apart:

    checksum  write  line  mark  saga                             record
    5d0c81f2  2-3    2     +     "order-17"                       {...}
    09be44a7  2-3    3     =     ["order-17","checkout","1",...]  {...}

The checksum is the CRC-32 of the rest of the line. `write` gives the first and last line of those
that were synced together. `+` says that the saga's append goes on; its last line has `=`, or `!`
for a purge, and the whole index row in place of the id. If the append has labels, that field is
`{"row":[...],"labels":[...]}`.

A write begins only once the one before it is durable, so a crash can spoil the last write alone,
by cutting it short or by leaving holes of zeros in it. A bad line is therefore a tear only if it
looks like that, and nothing from there on belongs to a later write. A writer that closes adds a
seal, as such a later write. A file that is made in one go, by an export or a compaction, cannot be
torn at all: its header promises a seal, and any fault before that is damage.
"""

import re
import struct
from binascii import hexlify
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from pathlib import Path
from zlib import crc32

import aiofiles
import msgspec
from aiofiles.threadpool.binary import AsyncBufferedReader

from saga.errors import StoreUnavailable
from saga.journal.store import FORMAT, FORMATS, Append, Row

HEADERS = {b"saga journal, format %d\n" % n: n for n in FORMATS}
SEALED_HEADERS = {b"saga journal, format %d, whole up to its seal\n" % n: n for n in FORMATS}
*_, HEADER = HEADERS
*_, SEALED_HEADER = SEALED_HEADERS
EXPORT_HEADER = b"saga journal, format %d, an export, whole up to its seal\n" % FORMAT
SEALED_HEADERS[EXPORT_HEADER] = FORMAT
HEADER_LIMIT = 256
CHUNK = 256 * 1024

_MORE, _ROW, _PURGE, _SEAL = b"+", b"=", b"!", b"."
_WRITE_FIELD = re.compile(rb"\t(\d{1,18})-\d{1,18}\t\d{1,18}\t")
_PLACE = re.compile(rb"[^\t]*\t[^\t]*\t(\d{1,18})\t")
_pack = struct.Struct(">I").pack
_json = msgspec.json.Encoder().encode

Placed = tuple[Append, int, int]
"""An append, with the offset and the size of its lines."""


class _Labelled(msgspec.Struct):
    row: Row
    labels: Sequence[str]


_decode_row = msgspec.json.Decoder(Row).decode
_decode_labelled = msgspec.json.Decoder(_Labelled).decode


class Encoder:
    """Numbers the lines of one file.

    An export is `EXPORT_HEADER`, then what `encode` gives for each batch, then `seal()`. A reader
    holds one batch in memory at a time.
    """

    def __init__(self, lines: int = 1) -> None:
        self.lines = lines

    def encode(self, batch: Sequence[Append]) -> list[bytes]:
        """Encode one write, and return the lines of each append."""
        records = [record for write in batch for record in write.records]
        if b"\n" in b"".join(records):
            raise ValueError("A record holds a line end, so it cannot be written as one line.")
        number = self.lines
        layout = b"%d-%d\t%%d\t%%b\t%%b\t%%b\n" % (number + 1, number + len(records))
        encoded = []
        for write in batch:
            final = number + len(write.records)
            lines = []
            for record in write.records:
                number += 1
                if number < final:
                    text = layout % (number, _MORE, _json(write.row.id), record)
                else:
                    mark = _PURGE if write.purge else _ROW
                    row = _Labelled(write.row, write.labels) if write.labels else write.row
                    text = layout % (number, mark, _json(row), record)
                lines.append(hexlify(_pack(crc32(text))) + b"\t" + text)
            encoded.append(b"".join(lines))
        self.lines = number
        return encoded

    def seal(self) -> bytes:
        self.lines += 1
        text = b"%d-%d\t%d\t%b\t\tseal\n" % (self.lines, self.lines, self.lines, _SEAL)
        return hexlify(_pack(crc32(text))) + b"\t" + text


def records_in(lines: bytes) -> list[bytes] | None:
    """Get the records out of whole lines. None if a checksum fails."""
    *whole, rest = lines.split(b"\n")
    if rest or not whole or not all(_intact(line + b"\n") for line in whole):
        return None
    return [line.split(b"\t", 5)[5] for line in whole]


def _append_of(field: bytes) -> Append:
    if field.startswith(b"{"):
        labelled = _decode_labelled(field)
        return Append(labelled.row, [], labels=labelled.labels)
    return Append(_decode_row(field), [])


def _intact(line: bytes) -> bool:
    return line[:9] == hexlify(_pack(crc32(line[9:]))) + b"\t" and line.endswith(b"\n")


def check_header(path: Path, start: bytes) -> bytes:
    """Get the header from a file's first bytes, or say why the file cannot be used."""
    for header in HEADERS | SEALED_HEADERS:
        if start.startswith(header):
            return header
    if start.startswith((b"\xef\xbb\xbfsaga journal", b"\xff\xfes\0a\0g\0", b"\xfe\xff\0s\0a\0g")):
        raise _converted(path, "starts with a byte order mark")
    if re.match(rb"saga journal, format [^\n]*\r", start):
        raise _converted(path, "has CR or CRLF line ends")
    if (found := re.match(rb"saga journal, format (\d+)", start)) and int(found[1]) > FORMAT:
        raise StoreUnavailable(
            f"{path} is in format {int(found[1])}, by its line 1, and this version of saga reads"
            f" up to format {FORMAT}. Upgrade saga."
        )
    raise StoreUnavailable(
        f"{path} is not a saga line log: its line 1 is not the header {HEADER.decode().strip()!r}."
        " It was left as it is. Check the path and the kind of store."
        " To copy a journal of another kind, `saga export` it first."
    )


def _converted(path: Path, fault: str) -> StoreUnavailable:
    return StoreUnavailable(
        f"{path} {fault}, as if an editor or a text transfer had converted it. It was left as it"
        " is. Convert it back to UTF-8 with LF line ends and no byte order mark, as dos2unix does."
    )


class Scanner:
    """Reads a file's whole writes. Asked again, it goes on after the last of them."""

    def __init__(self, path: Path, header: bytes) -> None:
        self.path = path
        self.format = (HEADERS | SEALED_HEADERS)[header]
        self.lines = 1
        self.start = 0
        """The offset at which the last whole write starts."""
        self.end = len(header)
        self.last_line = header
        self.torn = False
        """Something other than blank lines follows the last whole write."""
        self.is_export = header == EXPORT_HEADER
        self._seal_owed = header in SEALED_HEADERS

    async def scan(self, file: AsyncBufferedReader) -> AsyncIterator[list[Placed]]:
        """Yield each whole write, and raise `StoreUnavailable` at damage."""
        await file.seek(self.end)
        number, start, offset = self.lines, self.end, self.end
        write: list[Placed] = []
        records: list[bytes] = []
        bad, cut, torn, line = 0, False, False, b""
        # A line with no end is the last one, even if a live writer has added to the file since.
        while not cut and (chunk := await file.readlines(CHUNK)):
            for line in chunk:
                number += 1
                offset += len(line)
                if bad or not _intact(line):
                    bad = bad or number
                    if not line.isspace():
                        self._check_tear(line, bad, after_blank=number > bad and not torn)
                        torn = True
                    if cut := not line.endswith(b"\n"):
                        break
                    continue
                last, mark, append, record = self._parse(line, number)
                records.append(record)
                if append is not None:
                    append.records, append.purge = records, mark == _PURGE
                    write.append((append, start, offset - start))
                    start, records = offset, []
                if number == last:
                    self.lines, self.start, self.end = number, self.end, offset
                    self.last_line = line
                    self._seal_owed &= mark != _SEAL
                    yield write
                    start, write, records = offset, [], []
        if self._seal_owed:
            why = "the file is spoiled or cut before its seal"
            if line.endswith(b"\t\tseal"):
                why += " ends, and only its line end is missing"
            raise self._damaged(bad or number + 1, why)
        self.torn = torn or bool(write or records)

    def _parse(self, line: bytes, number: int) -> tuple[int, bytes, Append | None, bytes]:
        try:
            _, write, place, mark, saga, record = line[:-1].split(b"\t", 5)
            first, last = map(int, write.split(b"-"))
            append = _append_of(saga) if mark in (_ROW, _PURGE) else None
            in_place = int(place) == number and first == self.lines + 1
        except (ValueError, msgspec.DecodeError) as error:
            raise self._damaged(number, "its fields cannot be read") from error
        if not in_place:
            raise self._damaged(number, f"it was written as line {int(place)}")
        return last, mark, append, record

    def _check_tear(self, line: bytes, bad: int, *, after_blank: bool) -> None:
        """Raise if this line, at or after the first bad one, shows damage that no crash causes."""
        if line.endswith(b"\r\n") and _intact(line[:-2] + b"\n"):
            raise _converted(self.path, f"has CRLF line ends from line {bad}")
        if after_blank:
            raise self._damaged(bad, "it is blank")
        whole = line.endswith(b"\n") or _intact(line[:-1] + b"\n")
        changed = whole and b"\0" not in line and not _intact(line)
        # The search covers the whole line, since a spoiled line end joins two.
        later = any(int(first) > self.lines + 1 for first in _WRITE_FIELD.findall(line))
        # A hole of zeros only removes lines, so an intact line after it has a higher number.
        pushed_down = _intact(line) and (found := _PLACE.match(line)) and int(found[1]) <= bad
        if changed or later or pushed_down:
            raise self._damaged(bad, "its checksum does not match")

    def _damaged(self, number: int, why: str) -> StoreUnavailable:
        return StoreUnavailable(
            f"{self.path} is damaged at line {number}: {why}. It was left as it is. Put the line"
            " back as it was, or restore the file from a copy."
        )


async def read_appends(path: Path) -> AsyncGenerator[Append, None]:
    """Stream a whole export or line log, in order. A torn last write is an error here."""
    try:
        async with aiofiles.open(path, "rb") as file:
            scanner = Scanner(path, check_header(path, await file.read(HEADER_LIMIT)))
            async for write in scanner.scan(file):
                for append, _, _ in write:
                    yield append
    except OSError as error:
        raise StoreUnavailable(f"Cannot read {path}: {error.strerror or error}.") from error
    if scanner.torn:
        raise StoreUnavailable(
            f"{path} ends in a torn write, from line {scanner.lines + 1}. If it is a copy, copy it"
            " again. If it is the log of a process that crashed, export that log."
        )
