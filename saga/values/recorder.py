"""What one run of a body gives its steps and undos: captured, guarded, and matched on a replay."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import Context, copy_context
from functools import partial
from itertools import filterfalse
from operator import attrgetter
from types import CodeType, FunctionType, MethodType
from typing import Any

from msgspec import field

from saga.errors import DefinitionError
from saga.opaque import NOT_YET, often_set
from saga.values.answers import Answers
from saga.values.arguments import ArgumentSurvey, check_caches
from saga.values.calls import CLOSURE, DERIVED, Call, Function
from saga.values.closures import Closures, Place, note_where_the_result_goes, parts_read
from saga.values.constants import constants_of, is_a_setting, restore_constants, was_a_literal
from saga.values.contents import contents
from saga.values.deferred import Deferred, Sight, running_body
from saga.values.flow import WHOLE
from saga.values.functions import (
    Frames,
    Reach,
    class_in,
    identity_of,
    may_carry_data,
    reach_of,
    unwrapped,
)
from saga.values.generated import Generated, swapper
from saga.values.layouts import is_marked, layout_of
from saga.values.masking import (
    may_hold_a_credential,
    stamped_text,
    without_passwords,
    without_quotes,
)
from saga.values.matching import ABSENT, Stale, essence_text
from saga.values.signatures import ANYTHING, Misfit, Signature, qualified_name, signature_of
from saga.values.snapshots import Snapshot
from saga.values.trees import LEAVES, MASKED, SCALARS, TooLarge, Unstorable, from_json
from saga.values.values import argument, bind, refusal
from saga.values.variables import EMPTY, Adopted, Variable

_FUNCTIONS = attrgetter("functions")
_A_SET = re.compile(r"\b(frozen|abstract)?set\b(?!\[int\])", re.I)
_PASS_DATA = (
    "Pass data, such as a list, a dataclass or an id. If it is a client or a service, mark its"
    " class with `resource`, and steps will be given the object itself."
)


@often_set
class Recorder(Answers):
    adopted: Adopted = field(default_factory=dict)
    generated: Generated | None = None
    """Set if the body makes objects with generated fields."""
    unawaited: dict[Deferred, None] = field(default_factory=dict)
    dropped: Deferred | None = None
    """One of those that the body has let go of, and so never can await."""
    is_watchful: bool = False
    """Every step must be given to `review`."""
    _open: dict[Place | None, list[Variable]] = field(default_factory=dict)
    """By branch, if any: what the latest undo sees, where the body may yet put its result."""
    _has_caches: bool = False
    """It has captured an object with a filled `cached_property`."""
    _is_matching: bool = False
    reach: Reach = NOT_YET

    def begin(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Context:
        """Start a run, and give the context for its body."""
        reach = self.reach = reach_of(self._body)
        context = copy_context()
        self.adopted.clear()
        self.unawaited.clear()
        self.dropped = None
        self._open.clear()
        self.generated = Generated(reach) if reach.generates else None
        if reach.needs_review:
            self.is_watchful = True
        for value in (*args, *kwargs.values()) if self.generated else ():
            self.hear(value)
        context.run(running_body.set, None if self.legacy else self)
        return context

    @property
    def may_draw(self) -> bool:
        return self.reach.draws

    def hear(self, value: Any) -> None:
        if self.generated and (snapshot := self._data(value)):
            self.generated.heard.append(snapshot.text)

    def as_recorded(self, value: Any) -> Any:
        """Give the value with what the journal holds in place of what this replay has generated."""
        if self.adopted:
            with suppress(Unstorable, TooLarge):
                return self._survey().snapshot(value).copy()
        return value

    def store_published(self, value: Any, what: str, place: Place) -> str:
        """Refuse a generated field that no step has recorded, since a replay would have another."""
        text = self.values.dump(self.as_recorded(value), what)
        if self.generated and (snapshot := self._data(value)):
            self.generated.check_variable(what, snapshot)
            self.generated.check_shown(what, value, text, place, self._data)
        return text

    def check_all_was_awaited(self) -> None:
        if missed := self.dropped or next(iter(self.unawaited), None):
            raise DefinitionError(
                f"{qualified_name(self._body)} never awaited {missed}, so"
                " it has not run. Put `await` before it, or build it only where it is needed."
            )

    def store_ending(self, value: Any) -> str:
        if self.unawaited or self.adopted:
            self.check_all_was_awaited()
            value = self.as_recorded(value)
        return self.store_result(self._body, signature_of(self._body), value)[0]

    def step_call(
        self,
        fn: Function,
        signature: Signature,
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
        place: Place,
        carries: bool,
        step: Call | None = None,
    ) -> Call:
        """Capture a step, or the undo of a `step` that was captured just now.

        `carries` says whether the function may hold data of its own.
        """
        text = None
        if len(args) == signature.arity and not (kwargs or carries or self.generated):
            text = self.values.scalar_text(signature.labelled(*args), args)
        if text and not (
            self.errors.secrets or self._has_mask(text) if self.errors else MASKED in text
        ):
            if (signature.names_a_secret or may_hold_a_credential(text)) and not self.legacy:
                text = stamped_text(text)
            if "@" in text:
                text = without_passwords(text)
            return Call(fn, signature, args, kwargs, text)
        signature, given = bind(fn, signature, args, kwargs)
        call = self._capture(fn, signature, args, kwargs, given, step)
        if self.legacy:
            return call
        if (
            carries
            or len(call.snapshots) < len(given)
            or any(map(_FUNCTIONS, call.snapshots.values()))
        ):
            self._add_what_functions_carry(call, given, place, is_undo=bool(step))
        if self.generated:
            derived = self.generated.check(call, step, place, self._data)
            if derived:
                call.marks = {DERIVED: {name: self._digest(v) for name, v in derived.items()}}
        if carries or call.functions:
            digests, seen = self._digests(call, place, is_undo=bool(step))
            digests |= self._digests_of_self(fn, place)
            call.marks = {**call.marks, CLOSURE: digests} if digests else call.marks
            call.variables, self.is_watchful = seen, True
        if carries or call.functions or signature.defaults:
            call.marks = {**call.marks, **constants_of(call)}
        return call

    def _capture(
        self,
        fn: Function,
        signature: Signature,
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
        given: dict[str, Any],
        step: Call | None = None,
    ) -> Call:
        snapshots, room = {}, self.values.limits.max_bytes
        for label, value in given.items():
            try:
                snapshot = (step and step.snapshot_of(value)) or self._snapshot(value)
            except Exception as error:
                if self.legacy and isinstance(error, Unstorable):
                    continue
                raise refusal(argument(fn, label), error, fix=_PASS_DATA) from None
            if snapshot:
                snapshots[label] = snapshot
                room = self.values.spend(room, fn, label, snapshot)
                if self._has_mask(snapshot.text):
                    raise _masked(argument(fn, label))
                made = snapshot.generated
                if self.errors and self.errors.secrets and not made:
                    snapshot.stamped = without_quotes(snapshot.text, self.errors.secrets)
                if made and not (self.generated or self._given.issuperset(map(type, made))):
                    self.generated = Generated(self.reach)
        return Call(fn, signature, args, kwargs, None, snapshots, (*given,), is_stored=False)

    def _snapshot(self, value: Any) -> Snapshot | None:
        """Gives None for a resource."""
        if type(value) in LEAVES and not self.adopted and (scalar := self.values.scalar(value)):
            return scalar
        if (known := self._known.get(id(value))) and known[2]():
            return known[1]
        sight = self._new_sight(value)
        if sight and sight[1].size > 64:
            self.remember(sight)
        return sight[1] if sight else None

    def sight(self, value: Any) -> Sight | None:
        known = self._known.get(id(value))
        return known if known and known[2]() else self._new_sight(value)

    def _new_sight(self, value: Any) -> Sight | None:
        survey = self._survey()
        if type(value) not in SCALARS and survey.is_resource(type(value)):
            return None
        if self.is_first_run and not self.adopted:
            snapshot, watch = survey.snapshot_by_plan(value, qualified_name(self._body))
        else:
            snapshot, watch = survey.snapshot(value), survey.watch()
        snapshot.functions, snapshot.generated = survey.functions, survey.generated
        if survey.has_caches:
            self._has_caches = self.is_watchful = True
        return value, snapshot, watch

    def remember(self, sight: Sight) -> None:
        if not self.adopted and self._known.get(id(sight[0])) is not sight:
            self._remember(*sight)

    def contents(self, roots: list[Any]) -> list[Any]:
        return contents(roots, self._body, self._survey().is_resource)

    def is_resource(self, kind: type) -> bool:
        return self._survey().is_resource(kind)

    def variables_of(self, code: CodeType, frames: Frames) -> frozenset[str]:
        """Name the variables of the body, and of its helpers, that this code closes over."""
        return self.reach.variables_of(code, frames) or frozenset()

    def _data(self, value: Any) -> Snapshot | None:
        with suppress(Exception):
            return self._snapshot(value)
        return None

    def _survey(self) -> ArgumentSurvey:
        owner = getattr(self._body, "__self__", ABSENT)
        swap = swapper(self.adopted, in_text=self._is_matching) if self.adopted else None
        made = () if self.legacy else self.reach.made
        return ArgumentSurvey(self.values.limits, self._given, owner, swap, made)

    def _add_what_functions_carry(
        self, call: Call, given: dict[str, Any], place: Place, *, is_undo: bool
    ) -> None:
        fn, reach = call.fn, self.reach
        carried: tuple[Function, tuple[Any, ...], dict[str, Any]] | None = None
        if type(fn) is partial and fn not in reach.partials:
            carried = fn.func, fn.args, fn.keywords
        elif _has_defaults(fn) and reach.variables_of(fn.__code__, place.frames) is not None:
            defaults = signature_of(fn).defaults
            left = {
                k: v for k, v in defaults.items() if k in call.signature.keywords - given.keys()
            }
            carried = (fn, (), left) if left else None
        if carried:
            inner, args, kwargs = carried
            signature = signature_of(inner)
            try:
                labelled = signature.bind(args, kwargs, partly=True)
            except Misfit:
                labelled = ANYTHING.bind(args, kwargs)
            names = {f"{k} of the partial" if k in given else k: v for k, v in labelled.items()}
            call.bound = self._capture(inner, signature, args, kwargs, names)
            if is_undo:
                read = partial(parts_read, fn) if type(fn) is FunctionType else lambda _: [WHOLE]
                call.bound.carried = {
                    label: Variable(label, names[label], read(label), moments=[snapshot])
                    for label, snapshot in call.bound.snapshots.items()
                }
            given = given | names
        inside = (each for part in call.all_snapshots for each in part.functions)
        call.functions = [*filter(callable, given.values()), *inside]

    def _digests(
        self, call: Call, place: Place, *, is_undo: bool
    ) -> tuple[dict[str, str], list[Variable]]:
        """Digest each variable of the body that a call's functions can see. It may be a secret."""
        closures = self._closures(place, is_undo=is_undo)
        digests: dict[str, str] = {}
        seen: list[Variable] = []
        functions = [call.fn, *call.functions]
        for index, function in enumerate(functions):  # which grows
            if any(function is earlier for earlier in functions[:index]):
                continue
            for variable in closures.variables(function, with_arguments=index > 0):
                name, value = variable.name, variable.value
                what = f"The variable `{name}`, which {qualified_name(function)} closes over,"
                try:
                    snapshot = self._snapshot(value)
                except Exception as error:
                    raise refusal(what, error, fix=_PASS_DATA) from None
                functions += snapshot.functions if snapshot else [value] * callable(value)
                if snapshot is None:
                    continue
                if self._has_mask(snapshot.text):
                    raise _masked(what)
                if self.generated:
                    self.generated.check_variable(what, snapshot)
                if variable.cell != EMPTY:
                    digests[f"{name}{index}" if name in digests else name] = self._digest(snapshot)
                if is_undo or (self.adopted and type(value) in LEAVES):
                    variable.moments.append(snapshot)
                    seen.append(variable)
        return digests, seen

    def has_a_made_self(self, fn: Any) -> bool:
        return type(fn) in self.reach.made or any(self._made_methods(fn))

    def _digests_of_self(self, fn: Any, place: Place) -> dict[str, str]:
        """Digest the data that the body has put into an object of its own, if `fn` reads that."""
        is_made = type(fn) in self.reach.made and not is_marked(type(fn))
        methods = [MethodType(type(fn).__call__, fn)] if is_made else self._made_methods(fn)
        digests = {}
        for method in methods:
            for name, value in self._closures(place, is_undo=False).given_to_self(method).items():
                if not is_a_setting(name, value) and (snapshot := self._data(value)):
                    digests[f"self.{name}"] = self._digest(snapshot)
        return digests

    def check_variables(self, call: Call, place: Place) -> None:
        """Refuse a step that has changed a variable of the body, which no replay would do."""
        before = call.marks[CLOSURE]
        for name, digest in self._digests(call, place, is_undo=False)[0].items():
            if before.get(name, digest) != digest:
                for variable in self._open.get(None, ()):  # Its undo needs what it put there.
                    variable.parts = ()
                raise DefinitionError(
                    f"{qualified_name(call.fn)} changed the body's variable `{name}`, which would"
                    " be as it was before on a replay. Have the step return the data."
                )

    def _digest(self, snapshot: Snapshot) -> str:
        if snapshot.digest is None:
            text = essence_text(snapshot.tree(), snapshot.classes)
            snapshot.digest = hashlib.sha256(self._saga_id.encode() + text).hexdigest()[:16]
        return snapshot.digest

    def review(self, step: Call, undo: Call | None, place: Place) -> None:
        """Look at a step and its undo together, once both are captured."""
        if self.legacy:
            return
        # Another branch may have yet to hear of its step.
        for earlier in [place, None] if place.in_branch else [*self._open]:
            for variable in self._open.pop(earlier, ()):
                variable.look(self._data)
        if self.generated:
            self.generated.check_uses([*filter(None, (step, undo))], place, self._data)
        self._check_dumps()
        for call in filter(None, (step, undo)) if self._has_caches else ():
            check_caches(call.fn, self.contents([call.args, call.kwargs]))
        for call in filter(None, (step, undo)):
            (closures := self._closures(place, is_undo=call is undo)).check_context(call.fn)
            for method in self._made_methods(call.fn):
                closures.check_self(method, step.fn)
        if undo is None:
            return
        undo.variables = [*undo.variables, *self._selves(undo.fn, step.fn, place, undo)]
        if watched := [*undo.variables, *(undo.bound.carried.values() if undo.bound else ())]:
            note_where_the_result_goes(watched, place)
            self._open[place if place.in_branch else None] = watched
            self.is_watchful = True

    def _check_dumps(self) -> None:
        reach = self.reach
        for kind in self._given | reach.classes if reach.dumped else ():
            hints = getattr(layout_of(kind), "hints", {}) if hasattr(kind, "model_dump") else {}
            if name := next((k for k in reach.dumped if _A_SET.search(str(hints.get(k)))), None):
                raise DefinitionError(
                    f"The body takes {kind.__name__}.{name} from `model_dump()`, which makes a set"
                    f" whose order differs in each process. Read `.{name}` from the model itself,"
                    " or put `sorted(...)` around it."
                )

    def _closures(self, place: Place, *, is_undo: bool) -> Closures:
        return Closures(self.reach, place, self._given, is_undo)

    def _made_methods(self, fn: Any) -> Iterator[MethodType]:
        """A method's `self` is passed through, which may not do for one that the body has made."""
        made = self.reach.made
        for layer in unwrapped(fn) if made else ():
            kind = type(layer.__self__) if type(layer) is MethodType else None
            if kind and kind in made and not self._survey().is_resource(kind):
                yield layer

    def _selves(
        self, fn: Any, step: Any, place: Place, undo: Call | None = None
    ) -> Iterator[Variable]:
        seen = partial(self.contents, [fn, undo.args, undo.kwargs] if undo else [fn])
        for variable in self._closures(place, is_undo=bool(undo)).closables(fn, step, seen):
            variable.look(self._data)
            yield variable
        for method in self._made_methods(fn):
            if type(method.__self__) not in self._given:  # which is watched as data
                made = frozenset(filterfalse(self._survey().is_resource, self.reach.made))
                variable = self._closures(place, is_undo=False).self_of(method, step, made)
                variable.look(self._data)
                yield variable

    # A step that is awaited later

    def watch(self, fn: Any, place: Place) -> list[Variable]:
        """Give what a function can see of the body, as it is now."""
        if type(fn) is FunctionType and "<locals>" not in fn.__qualname__:
            return []  # as most are
        closures = self._closures(place, is_undo=False)
        found = [*closures.variables(fn, with_arguments=True)] if may_carry_data(fn) else []
        for variable in found:
            variable.look(self._data)
        return [*found, *self._selves(fn, fn, place)]

    # A replay

    @contextmanager
    def matching(self) -> Iterator[None]:
        """The calls that are captured in here will be held against their record."""
        self._is_matching = True
        try:
            yield
        finally:
            self._is_matching = False

    def compare(
        self, call: Call, recorded_text: str, place: Place, step: Call | None = None
    ) -> bool:
        """Raise a Difference, or say whether recorded values were put into the body's objects.

        `step` is given if the call is its undo, and takes the place of a recorded lambda.
        """
        if recorded_text == call.scalar_text:
            return False
        adopted: list[tuple[Any, Any]] = []
        try:
            load = partial(self._load, what="A field")
            was_carried = partial(self._was_carried, call, step, place)
            call.compare(recorded_text, self.legacy, load, adopted, was_carried, bool(step))
            restore_constants(call, recorded_text, load)
        except Exception as error:
            # Otherwise the difference may come of what was just replaced.
            if type(error) is Stale or not adopted:
                raise
        if adopted:
            self.adopted |= {id(made): (made, recorded) for made, recorded in adopted}
            self.generated = self.generated or Generated(self.reach)
            self._known.clear()
        return bool(adopted)

    def _was_carried(
        self, call: Call, step: Call | None, place: Place, recorded: Any, label: str
    ) -> bool:
        """Whether an argument is a literal of a recorded lambda, or is in one of its variables.

        So `.undo(lambda: refund(order.id))` may be rewritten as `.undo(refund, order.id)`. If
        those variables are all as they were, it may also be what the step itself was given.
        """
        value = call.given.get(label, ABSENT)
        digests = recorded.get(CLOSURE, {})
        defaults = {name: tree for name, tree in recorded.items() if step and name[0] != "$"}
        held, missing = [], {*digests, *defaults}
        for variables in (call.given, *(frame.f_locals for frame in place.frames())):
            for name, variable in variables.items():
                if (defaults or name in digests) and (snapshot := self._data(variable)):
                    same = {k for k, tree in defaults.items() if tree == from_json(snapshot.text)}
                    same |= {name} if self._digest(snapshot) == digests.get(name) else set()
                    held += [variable] * bool(same)
                    missing -= same
        if was_a_literal(value, recorded) or any(it is value for it in self.contents(held)):
            return True
        given = step.given.values() if step and held and not missing else ()
        return any(type(each) is type(value) and (each == value) is True for each in given)

    def is_same_function(self, recorded: str | None, fn: Function, *, strict: bool) -> bool:
        """A function may move, or give way to another. If `strict`, it must keep its class."""
        if recorded is None or recorded == (identity := identity_of(fn)):
            return True
        if strict and class_in(recorded) != class_in(identity):
            return False
        return not self.reach.has_another(recorded, fn)


def _has_defaults(fn: Any) -> bool:
    """A decorator's wrapper has those of the function inside it."""
    return type(fn) is FunctionType and bool(fn.__defaults__ or fn.__kwdefaults__ or vars(fn))


def _masked(what: str) -> DefinitionError:
    return DefinitionError(
        f"{what} holds part of an error that was masked as a secret, so a service would be sent"
        " the mask. Pass what you need of the error, such as its class's name, or give the"
        " Runtime keys=, which keeps errors whole."
    )
