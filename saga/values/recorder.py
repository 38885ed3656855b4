"""What one run of a body gives its steps and undos: captured, guarded, and matched on a replay."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from types import FunctionType, MethodType
from typing import Any

from msgspec import field

from saga.errors import DefinitionError
from saga.values.answers import Answers
from saga.values.arguments import ArgumentSurvey
from saga.values.calls import CLOSURE, DERIVED, Call, Function
from saga.values.closures import Closures, Place, Variable, assigned_next, settings_of
from saga.values.columns import unchanged
from saga.values.flow import WHOLE, parts_read
from saga.values.functions import class_in, identity_of, reach_of
from saga.values.generated import Adopted, Generated, swapper
from saga.values.matching import ABSENT, Stale, essence_text
from saga.values.signatures import ANYTHING, Misfit, Signature, qualified_name, signature_of
from saga.values.snapshots import Snapshot
from saga.values.trees import LEAVES, MASKED, SCALARS, TooLarge, Unstorable
from saga.values.values import argument, bind, refusal

_PASS_DATA = (
    "Pass data, such as a list, a dataclass or an id. If it is a client or a service, mark its"
    " class with `resource`, and steps will be given the object itself."
)


class Recorder(Answers):
    adopted: Adopted = field(default_factory=dict)
    generated: Generated | None = None
    """Set if the body makes objects with generated fields."""
    _is_matching: bool = False

    def begin(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        reach = reach_of(self._body)
        self.adopted.clear()
        self.generated = Generated(reach) if reach.generates else None
        for value in (*args, *kwargs.values()) if self.generated else ():
            self.hear(value)

    def hear(self, value: Any) -> None:
        if self.generated and (snapshot := self._data(value)):
            self.generated.heard.append(snapshot.text)

    def store_ending(self, value: Any) -> str:
        if self.adopted:
            with suppress(Unstorable, TooLarge):
                value = self._survey().snapshot(value).copy()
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
        if text and not (self._has_mask(text) if self.errors else MASKED in text):
            return Call(fn, signature, args, kwargs, text)
        signature, given = bind(fn, signature, args, kwargs)
        call = self._capture(fn, signature, args, kwargs, given, step)
        if self.legacy:
            return call
        if carries or len(call.snapshots) < len(given) or call.has_functions:
            self._add_what_functions_carry(call, given, place, is_undo=bool(step))
        if self.generated:
            derived = self.generated.check(call, step, place, self._data)
            if derived:
                call.marks = {DERIVED: {name: self._digest(v) for name, v in derived.items()}}
        if carries or call.functions:
            digests, seen = self._digests(call, place, is_undo=bool(step))
            call.marks = {**call.marks, CLOSURE: digests} if digests else call.marks
            call.variables = seen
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
                if snapshot := (step and step.snapshot_of(value)) or self._snapshot(value):
                    snapshots[label] = snapshot
            except Exception as error:
                if not (self.legacy and isinstance(error, Unstorable)):
                    raise refusal(argument(fn, label), error, fix=_PASS_DATA) from None
            if snapshot := snapshots.get(label):
                room = self.values.spend(room, fn, label, snapshot)
                if self._has_mask(snapshot.text):
                    raise _masked(argument(fn, label))
                if not (self.generated or self._given.issuperset(map(type, snapshot.generated))):
                    self.generated = Generated(reach_of(self._body))
        return Call(fn, signature, args, kwargs, None, snapshots, (*given,))

    def _snapshot(self, value: Any) -> Snapshot | None:
        """Gives None for a resource."""
        if (known := self._known.get(id(value))) and unchanged(known[2]):
            return known[1]
        if not self.adopted and (scalar := self.values.scalar(value)):
            return scalar
        survey = self._survey()
        if type(value) not in SCALARS and survey.is_resource(type(value)):
            return None
        snapshot = survey.snapshot(value)
        snapshot.functions, snapshot.generated = survey.functions, survey.generated
        if snapshot.size > 64 and not self.adopted:
            self._remember(value, snapshot, [*survey.sightings.values()])
        return snapshot

    def _data(self, value: Any) -> Snapshot | None:
        with suppress(Exception):
            return self._snapshot(value)
        return None

    def _survey(self) -> ArgumentSurvey:
        owner = getattr(self._body, "__self__", ABSENT)
        swap = swapper(self.adopted, in_text=self._is_matching) if self.adopted else None
        made = () if self.legacy else reach_of(self._body).made
        return ArgumentSurvey(self.values.limits, self._given, owner, swap, made)

    def _add_what_functions_carry(
        self, call: Call, given: dict[str, Any], place: Place, *, is_undo: bool
    ) -> None:
        fn, reach = call.fn, reach_of(self._body)
        carried: tuple[Function, tuple[Any, ...], dict[str, Any]] | None = None
        if type(fn) is partial and fn not in reach.partials:
            carried = fn.func, fn.args, fn.keywords
        elif type(fn) is FunctionType and reach.variables_of(fn.__code__, place.frames) is not None:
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
                code = fn.__code__ if type(fn) is FunctionType else None
                call.bound.carried = {
                    k: Variable(
                        k, v, parts_read(code, k) if code else [WHOLE], None, assigned_next(place)
                    )
                    for k, v in names.items()
                }
            given = given | names
        inside = (each for part in call.all_snapshots for each in part.functions)
        call.functions = [*filter(callable, given.values()), *inside]

    def _digests(
        self, call: Call, place: Place, *, is_undo: bool
    ) -> tuple[dict[str, str], list[tuple[Variable, Snapshot]]]:
        """Digest each variable of the body that a call's functions can see. It may be a secret."""
        closures = Closures(reach_of(self._body), place, self._given, is_undo)
        digests: dict[str, str] = {}
        seen: list[tuple[Variable, Snapshot]] = []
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
                digests[f"{name}{index}" if name in digests else name] = self._digest(snapshot)
                if self.adopted if type(value) in LEAVES else is_undo:
                    seen.append((variable, snapshot))
        return digests, seen

    def check_variables(self, call: Call, place: Place) -> None:
        """Refuse a step that has changed a variable of the body, which no replay would do."""
        before = call.marks[CLOSURE]
        for name, digest in self._digests(call, place, is_undo=False)[0].items():
            if before.get(name, digest) != digest:
                raise DefinitionError(
                    f"{qualified_name(call.fn)} changed the body's variable `{name}`, which would"
                    " be as it was before on a replay. Have the step return the data."
                )

    def _digest(self, snapshot: Snapshot) -> str:
        if snapshot.digest is None:
            text = essence_text(snapshot.tree(), snapshot.classes)
            snapshot.digest = hashlib.sha256(self._saga_id.encode() + text).hexdigest()[:16]
        return snapshot.digest

    def check_selves(self, step: Call, undo: Call | None, place: Place) -> None:
        """A method's `self` is passed through, which may not do for one that the body has made."""
        reach = reach_of(self._body)
        for call in filter(None, (step, undo)) if reach.made else ():
            fn: Any = call.fn
            kind = type(fn.__self__) if type(fn) is MethodType else None
            if kind in reach.made and kind and not self._survey().is_resource(kind):
                Closures(reach, place, self._given, call is undo).check_self(fn)
                settings = settings_of(fn, step.fn) if call is undo else None
                if settings and (snapshot := self._data(settings)):
                    variable = Variable("self", vars(fn.__self__), [("[", k) for k in settings])
                    call.variables = [*call.variables, (variable, snapshot)]

    # A replay

    @contextmanager
    def matching(self) -> Iterator[None]:
        """The calls that are captured in here will be held against their record."""
        self._is_matching = True
        try:
            yield
        finally:
            self._is_matching = False

    def compare(self, call: Call, recorded_text: str) -> bool:
        """Raise a Difference, or say whether recorded values were put into the body's objects."""
        if recorded_text == call.scalar_text:
            return False
        adopted: list[tuple[Any, Any]] = []
        try:
            call.compare(recorded_text, self.legacy, partial(self._load, what="A field"), adopted)
        except Exception as error:
            # Otherwise the difference may come of what was just replaced.
            if type(error) is Stale or not adopted:
                raise
        if adopted:
            self.adopted |= {id(made): (made, recorded) for made, recorded in adopted}
            self.generated = self.generated or Generated(reach_of(self._body))
            self._known.clear()
        return bool(adopted)

    def is_same_function(self, recorded: str | None, fn: Function, *, strict: bool) -> bool:
        """A function may move, or give way to another. If `strict`, it must keep its class."""
        if recorded is None or recorded == (identity := identity_of(fn)):
            return True
        if strict and class_in(recorded) != class_in(identity):
            return False
        return not reach_of(self._body).has_another(recorded, fn)


def _masked(what: str) -> DefinitionError:
    return DefinitionError(
        f"{what} holds part of an error that was masked as a secret, so a service would be sent"
        " the mask. Pass what you need of the error, such as its class's name, or give the"
        " Runtime keys=, which keeps errors whole."
    )
