"""How the stores find a text in any letter case.

SQLite, and PostgreSQL under the C collation, know the case of ASCII letters only. A column of
folded text would slow every write, so the text that is sought is spelled in each case instead.
Ids are scanned for it. Labels are looked up in their index, since a saga may have many.
"""

import re
from collections.abc import Awaitable, Callable, Iterator
from typing import Any
from unicodedata import normalize

from msgspec.structs import replace

from saga.journal.store import Query

MOST_NAMES = 1000
"""Tags with further names are not searched."""

Following = Callable[[list[str]], Awaitable[list[str | None]]]
"""Gives, for each text, the first label that does not sort before it."""

_MORE_CASES = {"\u03c3": "\u03c2", "\u0130": "i", "\u0131": "I"}


async def parts(query: Query, following: Following) -> list[Query]:
    """Split a search into one query of ids, and one for each label that it names.

    It first hops through the index of labels to learn the tags' names. It then extends each name
    by the text, a letter at a time in each case, and keeps the beginnings that some label has.
    """
    if not query.search:
        return [query]
    starts, found, after = [""], set[str](), ""
    while len(starts) <= MOST_NAMES and (label := (await following([after]))[0]):
        name = label.partition("=")[0]
        starts.append(f"{name}=")
        after = f"{name}>"  # which sorts just after all labels of that name
    for spelling in _spellings(query.search):
        alive = dict.fromkeys(starts, "")
        for char in spelling:
            asked = [start + case for start in alive for case in _cases(char)]
            labels = zip(asked, await following(asked) if asked else (), strict=True)
            alive = {start: label for start, label in labels if label and label.startswith(start)}
        found.update(start for start, label in alive.items() if start == label)
    return [query, *(replace(query, search=None, labels=[*query.labels, x]) for x in sorted(found))]


def merged(query: Query, pages: list[list[Any]]) -> list[Any]:
    """Make one page of several, whose rows each begin with their key."""
    by_key = {row[0]: row for page in pages for row in page}
    return [by_key[key] for key in sorted(by_key, reverse=query.newest_first)[: query.limit]]


def pattern(text: str) -> str:
    """Give a regular expression that Python and PostgreSQL read alike."""
    return "|".join(map(_regex, _spellings(text)))


def condition(text: str, of_ascii: str, of_unicode: str, values: dict[str, Any]) -> str:
    """Give the SQL for an id that holds the text, and add its parameters to `values`.

    LIKE is far quicker than the exact tests, so most ids get no further than a `sieve` for it.
    """
    tests = []
    for n, (spelling, sieve) in enumerate(_sieves(text)):
        values[f"like{n}"] = f"%{escape_like(spelling.lower())}%"
        values[f"sieve{n}"], values[f"regex{n}"] = f"%{sieve}%", _regex(spelling)
        values[f"glob{n}"] = "*{}*".format("".join(map(_glob, spelling)))
        tests.append((of_ascii if spelling.isascii() else of_unicode).format(n=n))
    return f"AND ({' OR '.join(tests)})"


def escape_like(text: str) -> str:
    return re.sub(r"[\\%_]", r"\\\g<0>", text)


def _sieves(text: str) -> Iterator[tuple[str, str]]:
    """Yield each spelling with LIKE patterns, one of which any id that holds it must match.

    A pattern has wildcards for the letters. The first that is not ASCII is the exception: it is
    rare enough to rule most ids out, so there is a pattern for each of its cases.
    """

    def loose(part: str) -> str:
        return "".join("\0" if len(_cases(char)) > 1 else escape_like(char) for char in part)

    for spelling in _spellings(text):
        at = next((at for at, char in enumerate(spelling) if not char.isascii()), None)
        if at is None:
            yield spelling, loose(spelling).replace("\0", "_")
            continue
        for case in _cases(spelling[at]):
            yield (
                spelling,
                re.sub("\0+", "%", loose(spelling[:at]) + case + loose(spelling[at + 1 :])),
            )


def _spellings(text: str) -> list[str]:
    """An accent may be a character of its own, and the capital of a sharp s is SS."""
    forms = text, text.replace("\u00df", "ss"), re.sub("[sS]{2}", "\u00df", text)
    return sorted({*forms, *(normalize(way, x) for x in forms for way in ("NFC", "NFD"))})


def _cases(char: str) -> list[str]:
    cases = {char, char.lower(), char.upper(), char.title(), char.upper().lower()}
    cases.update(*(_MORE_CASES.get(each, "") for each in cases))
    return sorted(each for each in cases if len(each) == 1)


def _regex(spelling: str) -> str:
    return "".join(f"(?:{'|'.join(map(re.escape, _cases(char)))})" for char in spelling)


def _glob(char: str) -> str:
    cases = _cases(char)
    return f"[{''.join(cases)}]" if len(cases) > 1 or char in "*?[" else char
