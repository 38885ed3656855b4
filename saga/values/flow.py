"""What one function's statements show of its variables, whatever those hold.

Each answer depends on the code alone, and so is kept. An offset is the `f_lasti` of a frame that
waits. For what code does to certain objects, through its helpers too, see `access.py`.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import takewhile
from types import CodeType, FrameType
from typing import Any, Literal

from saga.values.bytecode import REMOVED, Statement, Term, after, statement_at, statements

Part = tuple[str, Any]
"""An attribute as `(".", name)`, an item as `("[", key)`, or one whose key is a variable's value or
attribute, as `("[?", names)`."""
LAST = ("[", -1)
"""Stands for the end of a list or a set, which a method such as `append` or `pop` changes."""
WHOLE = ("", None)
"""The value is used as it is, so any part of it may be read."""


def terms_in(code: CodeType) -> Iterator[Term]:
    return (each for line in statements(code) for each in line.terms)


def calls_in(code: CodeType) -> Iterator[Term]:
    return (each for line in statements(code) for each in line.calls)


def places_written(code: CodeType) -> Iterator[Term]:
    return (place for line in statements(code) for place, _ in line.writes if place.is_part)


def returns_a_value(code: CodeType) -> bool:
    return any(each.returns_a_value for each in statements(code))


def _uses(code: CodeType, name: str, kinds: Collection[str]) -> Iterator[tuple[Term, Term]]:
    """Yield each term of this name with the one around it, or else with its statement's kind."""
    for line in statements(code):
        for outer in (Term(line.kind, None, (line.value, *line.target.parts)), *line.terms):
            found = (it for it in outer.parts if it.kind in kinds and name in (it.value, it.key))
            yield from ((each, outer) for each in found)


def flowing_from(sources: Collection[Statement], among: Iterable[Statement]) -> Iterator[Statement]:
    """Yield these statements, and the later ones that use a variable which they lead to."""
    variables: set[str] = set()
    for each in among:
        if each in sources or each.loaded & variables:
            variables |= each.assigned
            yield each


@lru_cache(maxsize=1024)
def parts_read(code: CodeType, name: str) -> list[Part]:
    """Give the attributes and the items of a variable that the code names, or `WHOLE`."""
    found: set[Part] = set()
    for variable, outer in _uses(code, name, ("variable", "cell")):
        if not (outer.is_part and outer.parts[0] is variable):
            found.add(WHOLE)
        elif outer.key is not ...:
            found.add(("." if outer.kind == "." else "[", outer.key))
        else:
            names = tuple(str(outer.parts[1]).split("."))
            found.add(("[?", names) if all(map(str.isidentifier, names)) else WHOLE)
    return sorted(found, key=repr)


def _as_item(term: Term) -> Term:
    return Term("[", None, term.parts[:2]) if term.kind == "get" else term


class Use:
    """What the code does with the value that it waits for at an offset."""

    def __init__(self, code: CodeType, offset: int) -> None:
        wait = self.wait = statement_at(code, offset)
        later = [each for each in statements(code) if each.offset > wait.offset]
        self.next_lines = [*takewhile(lambda each: each.kind != "wait", later)]
        """The statements up to the next wait."""
        first = [each for each in later if Term("result", offset=wait.offset) in each.terms]
        self.lines = [*flowing_from(first, dict.fromkeys(first + self.next_lines))]
        """Those that use the value."""
        self.at_once = [place for line in first for place, _ in line.writes]
        self.places = [place for line in self.lines for place, _ in line.writes]
        """These two are where it goes: in the line that awaits it, and in all of those."""
        undos = [it for call in wait.calls if call.name == "undo" for it in call.parts[1:]]
        self.read_by_undo = [each for it in undos for each in it.walk()]
        own = {*map(id, self.read_by_undo)}
        self.read_beside = [_as_item(each) for each in wait.terms if id(each) not in own]
        self.read_by_undo = [*map(_as_item, self.read_by_undo)]
        """These two are the terms in the arguments of `.undo(...)`, and in those of the step."""
        self.is_returned = any(line.returns_a_value for line in self.lines)
        stores = (it for it in after([wait]) if it.target.is_part)
        self.globals_in_a_loop = [
            it.target for it in stores if it.target.root.kind == "global" and wait in after([it])
        ]
        """The parts of globals that a loop around the wait assigns."""

    @property
    def may_concern_the_undo(self) -> bool:
        is_stored = any(each.is_part or each in self.read_by_undo for each in self.places)
        return bool(is_stored or self.is_returned or self.globals_in_a_loop)


use_of_result = lru_cache(maxsize=4096)(Use)


@lru_cache(maxsize=1024)
def may_give_a_result(code: CodeType | None) -> bool:
    returned = (line.value for line in statements(code) if line.kind == "return") if code else ()
    return code is None or any(it.kind != "constant" or it.value is not None for it in returned)


@lru_cache(maxsize=1024)
def stretch_after(code: CodeType, offset: int) -> list[Statement]:
    """Give what runs from this wait to the next. Outside a loop, only what is sure to run."""
    waits = [line for line in statements(code) if line.kind == "wait"]
    lines = after([statement_at(code, offset)], waits)
    if may_repeat(code, offset):
        return [*lines]
    return [*takewhile(lambda line: line.kind not in ("test", "loop"), lines)]


@lru_cache(maxsize=1024)
def may_repeat(code: CodeType, offset: int) -> bool:
    """Whether a loop may bring it back to the wait at this offset, once that has returned."""
    return (wait := statement_at(code, offset)) in after([wait])


@lru_cache(maxsize=4096)
def is_assigned_ahead(
    code: CodeType, offset: int, name: str, part: Part | None, is_blank: bool
) -> bool:
    """Whether a variable, or a part of it, may be assigned after this wait.

    It does not count if the place is blank now, and is only given the awaited result, once.
    """

    def is_it(place: Term, value: Term) -> bool:
        if part is None or not place.is_part:
            return part is None and place == Term("variable", name)
        is_moved = part == LAST or (type(part[1]) is int and value is REMOVED)
        is_changed = is_moved if place.value else (place.kind, place.key) == part
        return is_changed and place.parts[0] == Term("variable", name)

    lines, use = statements(code), use_of_result(code, offset)
    # Once a variable that no closure shares is assigned, its parts are those of another object.
    is_shared = name in code.co_cellvars + code.co_freevars
    stops = [each for each in lines if name in each.assigned and not is_shared]
    stores = [it for it in after([use.wait], stops) if any(is_it(*each) for each in it.writes)]
    own = use.lines if is_blank else ()
    return any(each not in own or each in after(stores, stops) for each in stores)


@lru_cache(maxsize=4096)
def shares_between_rounds(
    code: CodeType, name: str, made: CodeType, waits: tuple[int, ...]
) -> bool:
    """Whether a loop assigns the variable and makes the function again, with no wait between."""
    making = [it for it in statements(code) if any(each.value is made for each in it.terms)]
    stops = [statement_at(code, each) for each in waits]
    begun = [each for each in making if each not in stops]
    stores = [each for each in after(begun, stops) if name in each.assigned]
    return any(each in making for each in after(stores, stops))


@lru_cache(maxsize=1024)
def attributes_changed(code: CodeType) -> set[str]:
    """Give the attributes that it assigns, and those whose list, dict or set it changes."""
    places = (each if each.kind == "." else each.parts[0] for each in places_written(code))
    return {each.key for each in places if each.kind == "." and each.key is not ...}


@lru_cache(maxsize=1024)
def attribute_written(code: CodeType) -> str | None:
    """Give a public attribute of `self` that a method sets and does not read."""
    own = [Term("variable", name) for name in code.co_varnames[:1]]
    read = {each.key for each in terms_in(code) if each.kind == "."} | {...}
    found = (it.key for it in places_written(code) if it.kind == "." and it.parts[0] in own)
    return next((name for name in found if name not in read and name[0] != "_"), None)


def compared_by_identity(code: CodeType) -> Iterator[str]:
    """Yield each `X` of a `type(...) is X`. A local variable may be any class, and has no name."""
    for line in statements(code):
        for each in line.terms if line.words & {"type", "__class__"} else ():
            if each.kind == "compare" and each.value in ("is", "is not"):
                other = each.parts[each.parts[1].name not in ("type", "__class__")]
                is_local = other.kind == "variable" and other.value not in code.co_freevars
                yield "" if is_local else str(other.name)


@lru_cache(maxsize=1024)
def only_tested(code: CodeType) -> list[str]:
    """Give the variables of which it asks nothing but their truth or their text."""
    uses = {
        k: {it.kind for _, it in _uses(code, k, ("variable", "cell"))} for k in code.co_varnames
    }
    return [name for name, kinds in uses.items() if kinds and kinds <= {"test", "not", "format"}]


@lru_cache(maxsize=1024)
def recovers(code: CodeType) -> bool:
    """Whether it has an `except` or a `finally` that calls or assigns anything, but for a log."""
    start, *lines = statements(code)
    handlers = (each for each in {*lines}.difference(after([start])) if not each.only_logs)
    return any(it.calls or (it.assigned and it.value.kind in (".", "variable")) for it in handlers)


def is_only_compared(code: CodeType, name: str) -> bool:
    """Whether it uses this variable or attribute only as a key, for its `name`, or in a test."""
    return all(
        outer.kind == "compare" or outer.key == "name" or (outer.is_part and outer.parts[1] is it)
        for it, outer in _uses(code, name, ("variable", "cell", "."))
    )


def is_only_logged(code: CodeType, word: str) -> bool:
    lines = [line for line in statements(code) if word in line.words]
    return bool(lines) and all(line.only_logs for line in lines)


def is_opened_by_with(code: CodeType, name: str) -> bool:
    """Whether the variable is the `as` of a `with`."""
    values = (line.value for line in statements(code) if name in line.assigned)
    opened = (statement_at(code, it.offset).value if it.kind == "result" else it for it in values)
    return any(each.kind == "call" and each.name in ("__enter__", "__aenter__") for each in opened)


@lru_cache(maxsize=1024)
def literals_in(code: CodeType) -> list[Any]:
    """Give the numbers and texts that it may pass on. A key to look up, or a keyword, is none."""
    keys = {id(each.parts[1]) for each in terms_in(code) if each.is_part}
    constants = {id(it): it.value for it in terms_in(code) if it.kind == "constant"}
    found: list[Any] = []
    for value in (value for key, value in constants.items() if key not in keys):
        parts = value if type(value) is tuple else [value]
        found += (each for each in parts if type(each) in (int, float, str, bool))
        found += literals_in(value) if type(value) is CodeType else ()
    # Where a dict's keys stand among its values depends on the version of Python.
    return sorted(found, key=lambda each: each if type(each) is str else "")


Fate = Literal["awaited", "stored", "kept", "dropped"]
_fates: dict[tuple[int, int], tuple[Fate, CodeType]] = {}
"""By offset and by the code's id, since code is slow to hash. The code is held to keep its id."""


def fate_of_call(frame: FrameType) -> Fate:
    """Say what a frame does with the `step(...)` that it is calling for, and its `.undo(...)`.

    It may await it at once, keep it for later, or drop it. "stored" is awaited at once too, and the
    result then goes where an undo might look for it.
    """
    key = id(frame.f_code), frame.f_lasti
    if (known := _fates.get(key)) is None:
        if len(_fates) > 4096:
            _fates.clear()
        known = _fates[key] = _fate(frame.f_code, frame.f_lasti), frame.f_code
    return known[0]


def _fate(code: CodeType, offset: int) -> Fate:
    call = max((it.offset for it in calls_in(code) if it.offset <= offset), default=None)
    for line in (each for each in statements(code) if each.kind in ("wait", "drop")):
        chain = line.value
        while chain.kind in ("call", ".") and chain.offset != call:
            chain = chain.parts[0]
        if chain.kind == "call" and line.kind == "drop":
            return "dropped"
        if chain.kind == "call":
            return "stored" if use_of_result(code, line.offset).may_concern_the_undo else "awaited"
    return "kept"
