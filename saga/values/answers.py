"""What one run of a body is given by its journal: its arguments, and results, signals and errors.

A body mostly hands the same order to step after step. So the last objects that it was given are
remembered. While one is unchanged, its snapshot serves again.
"""

from collections.abc import Collection
from typing import Any

from msgspec import field

from saga.errors import DefinitionError
from saga.opaque import Opaque
from saga.values.aliases import check_aliases
from saga.values.calls import WRITTEN, Call, Function
from saga.values.codecs import Codec, Loader
from saga.values.exceptions import describe
from saga.values.masking import holds_mask, without_given_masks, without_passwords
from saga.values.rebuilding import Rebuilder
from saga.values.signatures import Misfit, Signature, qualified_name, signature_of
from saga.values.snapshots import Snapshot, Watch
from saga.values.trees import MASKED, UNSET, from_json
from saga.values.values import RESTORE, Values, argument, result, unloadable

REMEMBERED = 16


class Answers(Opaque):
    values: Values
    _body: Function
    _saga_id: str
    legacy: bool = False
    """The saga began in format 1. What that did not record is not compared, and not refused."""
    is_first_run: bool = False
    """The body was given its caller's arguments, so there is no record for it to match."""
    errors: Rebuilder | None = None
    """Set once the run has been given an error."""
    _masked_arguments: str = ""
    """Their text, if they hold a mask, as an alert's do that quote a status."""
    _known: dict[int, tuple[Any, Snapshot, Watch]] = field(default_factory=dict)
    _given: set[type] = field(default_factory=set)

    def stand_in_for(self, saga_id: str) -> None:
        """Make the digests that the saga with this id made."""
        self._saga_id = saga_id

    def arguments(self, call: Call, format: int) -> tuple[tuple[Any, ...], dict[str, Any]]:
        if format == 1:  # A saga that 0.1 began has called it.
            self.legacy = True
            return self.load_arguments(call.text)
        self.is_first_run = True
        if call.scalar_text:
            if MASKED in call.scalar_text:
                self._masked_arguments = call.scalar_text
            return call.args, call.kwargs
        if any(MASKED in each.text for each in call.snapshots.values()):
            self._masked_arguments = call.text
        bound = {label: self.hand_out(each) for label, each in call.snapshots.items()}
        return call.signature.spell(bound, call.marks.get(WRITTEN))

    def load_arguments(self, text: str) -> tuple[tuple[Any, ...], dict[str, Any]]:
        self.is_first_run, self._masked_arguments = False, text if MASKED in text else ""
        fn, signature = self._body, signature_of(self._body)
        try:
            trees = from_json(text)
            written = trees.pop(WRITTEN, None)
            for label in {*trees.pop(UNSET, "").split()}.difference(signature.names):
                del trees[label]  # It was a default, and its parameter is gone.
            bound = {
                label: self._load(tree, signature.codec(fn, label), argument(fn, label))
                for label, tree in trees.items()
            }
            return signature.spell(bound, written)
        except Misfit as misfit:
            raise DefinitionError(
                f"The stored arguments of {qualified_name(fn)} no longer fit: {misfit}. {RESTORE}"
            ) from None

    def store_result(self, fn: Function, signature: Signature, value: Any) -> tuple[str, Any]:
        """Give the text of a result, and the copy that a replay would see."""
        codec = signature.codec(fn, "return")
        if type(value) in codec.scalars and (text := self.values.scalar_text(value, (value,))):
            return text, value
        snapshot = self.values.store(value, codec, result(fn))
        if fn is not self._body and not self.legacy:
            check_aliases(self._body, {"result": value}, [snapshot])
        if self.legacy:  # Its results are validated when they are loaded, which may change them.
            return snapshot.text, self.load(snapshot.text, codec, result(fn))
        return snapshot.text, self.hand_out(snapshot)

    def load(self, text: str, codec: Codec, what: str) -> Any:
        return self._load(from_json(text), codec, what)

    def describe(
        self, error: BaseException, near: Collection[type] = (), given: Collection[str] = ()
    ) -> str:
        given = {*given, *self.errors.secrets} if self.errors else given
        return describe(
            error, secrets=self.legacy or self.values.limits.secrets, near=near, given=given
        )

    def rebuild(self, text: str, near: Collection[type] = ()) -> Exception:
        self.errors = self.errors or Rebuilder(self._body, legacy=self.legacy)
        return self.errors.rebuild(text, near)

    def rebuild_for_undo(self, text: str, near: Collection[type]) -> Exception:
        """An undo cannot be refused, so it is given no attribute that holds a mask."""
        return Rebuilder(self._body, legacy=self.legacy).rebuild(text, near, masks=False)

    def _has_mask(self, text: str) -> bool:
        """Whether it holds one, other than what the saga was given in order to pass it on."""
        if self.legacy or not (holds_mask(text) if self.errors else MASKED in text):
            return False
        if not self._masked_arguments:
            return True
        if not (errors := self.errors and self.errors.masked):
            return False  # There is no other that it could be.
        return holds_mask(without_given_masks(text, self._masked_arguments, errors))

    def hand_out(self, snapshot: Snapshot) -> Any:
        value, watch = snapshot.take_the_copy()
        if watch:
            self._given.update(snapshot.classes.values())
            if snapshot.is_ordinary:
                snapshot.stamped = without_passwords(snapshot.text)  # The journal has it already.
                self._remember(value, snapshot, watch)
        return value

    def _load(self, tree: Any, codec: Codec, what: str) -> Any:
        if type(tree) in codec.scalars:
            return tree
        loader = Loader(codec, for_body=True)
        try:
            value = self.values.load(tree, codec, legacy=self.legacy, loader=loader)
        except Exception as error:
            raise unloadable(what, error, RESTORE) from None
        self._given |= loader.classes
        return value

    def _remember(self, value: Any, snapshot: Snapshot, watch: Watch) -> None:
        known = self._known
        known.pop(id(value), None)
        known[id(value)] = value, snapshot, watch
        if len(known) > REMEMBERED:
            del known[next(iter(known))]
