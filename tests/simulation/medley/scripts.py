"""Random programs that mix every feature, at any depth. They are plain data, and have no model.

A script is a saga's whole life: a list of rounds, each with a list of moves. `sagas.py` gives the
moves their meaning. Every script can end with no help, unless sagas that can't turn back deadlock.
"""

from dataclasses import dataclass, replace
from itertools import count

from tests.simulation.faults import FAULTS

BUSY_MOMENTS = "granted", "granted", "queued", "continued", "called", "reversed", "undoing"
INFALLIBLE = ("sleep", "publish", "start")


@dataclass(frozen=True)
class Round:
    moves: list
    saga: str = "plain"
    """Or "limited", "hurried" or "forward"."""
    after: float | None = None
    """It starts so much later, by `at=`."""
    cleanup: list | None = None
    """What a `finally` around its `continue_as` does."""


@dataclass(frozen=True)
class Script:
    rounds: tuple[Round, ...]
    deadline: float | None = None
    remote_caller: bool = False


@dataclass(frozen=True)
class Medley:
    scripts: tuple[Script, ...]
    roots: tuple[int, ...]
    """The numbers of the scripts that people call."""
    limits: dict[str, int]
    """The keys that may be locked."""
    faults: tuple[tuple[int, str], ...] = ()
    ticking: int | None = None
    """The script that a schedule runs."""
    reversed: tuple[int, ...] = ()
    """The scripts whose sagas a person asks to reverse, as each ends."""
    moves_at: str | None = None
    """At some record of this kind the journal is exported, and all goes on from an import."""


@dataclass(frozen=True)
class Place:
    """Where a move stands, and so what it may be."""

    depth: int = 0
    generation: int = 0
    may_pivot: bool = True
    """Here or in a child."""
    in_branch: bool = False
    forward: bool = False
    """In a pipeline, where nothing has an undo."""
    pivoted: bool = False
    """Steps are settled here, so each must answer in the end."""
    sure: bool = False
    """An undo or a settled step repeats this saga until it commits, so it must be able to."""


class Composer:
    """Makes up one medley. Each has odds of its own, so that any few features often meet."""

    def __init__(self, random):
        self._random, choice = random, random.choice
        self._limits = {key: choice([1, 1, 1, 2]) for key in choice(["a", "a", "ab", "abc"])}
        rare = "sleep receive publish together first nested finally call start join pivot"
        self._odds = {kind: choice([0, 1, 1, 3]) for kind in rare.split()}
        self._odds |= {"step": 4, "lock": choice([0, 2, 4, 4]), "child": choice([0, 1, 3, 6])}
        self._rounds = choice([[1], [1, 1, 2], [1, 2, 3]])
        self._undos = choice([[None, "forget", "reverse", "saga"], ["reverse"], [None, "saga"]])
        self._greed = choice([0, 0.3, 0.7])
        """How often a block begins with a lock, and holds it for a while."""
        self._health = choice([50, 12, 6])
        self._scripts, self._shared = [], []
        self._names = (f"deed{number}" for number in count())
        self._budget = 0

    def medley(self):
        random, choice = self._random, self._random.choice
        self._budget = 4
        self._shared = [self._script(Place(1, 2, may_pivot=False))] if self._odds["join"] else []
        roots = [self._root(choice([5, 9, 14])) for _ in range(choice([2, 2, 3, 4]))]
        ticking = self._root(3) if self._one_in(8) else None
        faults = ["crash", "failed write", "late write", "cancel", "pause the saga", *FAULTS]
        return Medley(
            tuple(self._scripts),
            tuple(roots),
            self._limits,
            tuple((random.randint(1, 40), choice(faults)) for _ in range(choice([0, 1, 4, 8]))),
            ticking,
            reversed=tuple(n for n in range(len(self._scripts)) if self._one_in(4)),
            moves_at=choice(BUSY_MOMENTS) if self._one_in(3) else None,
        )

    def _root(self, budget):
        self._budget = budget
        return self._script(Place())

    def _script(self, place):
        choice, rounds = self._random.choice, []
        for _ in range(choice(self._rounds)):
            kinds = ["plain"] * 5 + ["limited"] * 2
            saga = choice(kinds + ["hurried"] * (not place.sure) + ["forward"] * place.may_pivot)
            forward = saga == "forward"
            moves, _ = self._block(replace(place, forward=forward), pivoted=forward)
            cleanup = self._cleanup(replace(place, generation=2)) if self._one_in(8) else None
            rounds.append(Round(moves, saga, choice([None] * 6 + [0.3, 3]), cleanup))
        deadline = None if place.sure else choice([None] * 10 + [0.5, 2, 6])
        self._scripts.append(Script(tuple(rounds), deadline, self._one_in(4)))
        return len(self._scripts) - 1

    def _block(self, place, pivoted=False):
        """Give its moves, and whether it may pass a pivot. After that no error may leave it."""
        moves, choice = [], self._random.choice
        kinds = ["lock", choice(["sleep", "step"])] * (self._random.random() < self._greed)
        for kind in kinds + [None] * choice([2, 3, 4] if place.depth == 0 else [1, 1, 2, 3]):
            move, pivots = self._move(place, pivoted, kind)
            if move[0] not in INFALLIBLE and (pivoted or place.sure or self._one_in(4)):
                move = ["try", ["nested", [move], None] if move[0] == "finally" else move]
            moves.append(move)
            pivoted |= pivots
        fails = not (pivoted or place.sure) and self._one_in(self._health)
        return moves + [["fail"]] * fails, pivoted

    def _move(self, place, pivoted, kind):
        choice = self._random.choice
        place = replace(place, pivoted=place.pivoted or pivoted)
        self._budget -= kind is None
        barred = set()
        if place.depth > 2 or self._budget < 0:
            barred |= {"together", "first", "nested", "finally", "child", "call", "start"}
        if place.generation > 1:
            barred |= {"child", "call", "start", "join"}
        if place.in_branch or place.forward or not place.may_pivot:
            barred |= {"pivot"}
        inner = replace(place, depth=place.depth + 1)
        kinds = [each for each, n in self._odds.items() for _ in range(n) if each not in barred]
        match kind := kind or choice(kinds):
            case "step":
                return self._step(place), False
            case "pivot":
                return ["step", next(self._names), "do", "works", "pivot", False], True
            case "lock":
                key = choice([*self._limits])
                alike = [other for other, n in self._limits.items() if n == self._limits[key]]
                waits = [None] * (1 if pivoted or place.sure else 8)
                keys, limit = choice([[key], [key], alike]), choice([self._limits[key]] * 3 + [1])
                return ["lock", keys, limit, choice([*waits, 0, 0.5, 3])], False
            case "sleep":
                return ["sleep", choice([0.01, 0.4, 2.5])], False
            case "receive":
                return ["receive", choice("xxy"), choice([None, None, 0.5])], False
            case "publish":
                return ["publish", next(self._names)], False
            case "together" | "first":
                inner = replace(inner, in_branch=True)
                inner = replace(inner, may_pivot=False) if kind == "first" else inner
                branches = [self._block(inner)[0] for _ in range(choice([2, 2, 3]))]
                option = choice([None, None, 1] if kind == "together" else [None, 0.05, 1])
                return [kind, branches, option], False
            case "nested":
                deadline = choice([None, 0.05, 0.5, 3])
                moves, pivots = self._block(inner)
                return ["nested", moves, deadline], pivots
            case "finally":
                inner = replace(inner, in_branch=True)
                return ["finally", self._block(inner)[0], self._cleanup(inner)], False
            case "join":
                ways = ["in a step", "by its handle"] * (not (place.pivoted or place.sure))
                return ["join", choice(self._shared), choice(["as a step", *ways])], False
        return self._child(kind, place), False

    def _step(self, place):
        choice = self._random.choice
        undo = not place.forward and not self._one_in(5)
        mode = choice(["plain", "plain", "plain", "settle"])
        conduct = choice(["works", "works", "slow", "flaky"])
        if self._one_in(self._health):
            may_be_given_up = undo and mode == "plain" and not place.pivoted
            conduct = choice(["refuses", "sticky", *["broken"] * may_be_given_up])
        function = choice(["do", "do", "do", "do_limited", "do_rated"])
        return ["step", next(self._names), function, conduct, mode, undo]

    def _cleanup(self, place):
        kind = self._random.choice(["step", "step", "lock", "receive", "child"])
        moves = [["step", next(self._names), "do", "works", "plain", False]]
        if kind == "lock":
            moves.insert(0, ["try", ["lock", [self._random.choice([*self._limits])], 1, 3]])
        elif kind == "receive":
            moves.append(["try", ["receive", "y", 0.5]])
        elif kind == "child" and place.generation < 2:
            moves.append(["try", ["child", self._script(_below(place, sure=True)), "plain", None]])
        return moves

    def _child(self, kind, place):
        """Its undo is None, "forget", "reverse", or the number of a script."""
        choice = self._random.choice
        if kind == "start":
            return ["start", self._script(Place(1, place.generation + 1))]
        undo = None if place.forward else choice(self._undos)
        mode = choice(["plain", "plain", "plain", "settle"])
        sure = place.sure or place.pivoted or mode == "settle"
        below = _below(place, sure=sure)
        number = self._script(replace(below, may_pivot=False) if undo == "reverse" else below)
        undo = self._script(_below(place, sure=True)) if undo == "saga" else undo
        patience = None if sure else choice([None, None, 0.3])
        return [kind, number, mode, *[patience] * (kind == "call"), undo]

    def _one_in(self, n):
        return self._random.randint(1, n) == n


def _below(place, *, sure):
    return Place(1, place.generation + 1, place.may_pivot, sure=sure)


def walk(moves):
    for move in moves:
        yield move
        match move:
            case ["try", inner]:
                yield from walk([inner])
            case ["nested", block, _]:
                yield from walk(block)
            case ["finally", block, cleanup]:
                yield from walk(block + cleanup)
            case ["together" | "first", branches, _]:
                yield from walk(move for branch in branches for move in branch)
