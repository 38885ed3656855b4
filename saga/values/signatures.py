"""The one reader of users' functions: what each is called, what it takes and what it returns."""

import gc
import inspect
import sys
import weakref
from collections.abc import Awaitable, Coroutine, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from traceback import walk_tb
from types import FunctionType, MethodType
from typing import Any, get_args, get_origin

from msgspec import Struct, defstruct

from saga.errors import DefinitionError
from saga.values.codecs import Codec, codec_for
from saga.values.hints import resolve
from saga.values.masking import may_name_a_secret

UNANNOTATED = Codec(Any, "it has no annotation")


class Misfit(Exception):
    """Arguments do not fit a signature."""


def name_of(fn: object) -> str:
    """The name that a step or a saga has in the journal, unless it is given another."""
    while isinstance(fn, partial):
        fn = fn.func
    return getattr(fn, "__name__", type(fn).__name__)


def qualified_name(fn: object) -> str:
    """The name with that of its class, for messages."""
    if isinstance(fn, partial):
        return qualified_name(fn.func)
    name = getattr(fn, "__qualname__", None)
    return (name if isinstance(name, str) else type(fn).__qualname__).rpartition("<locals>.")[2]


def inspected(fn: Any, *, own: bool = False, as_written: bool = False) -> inspect.Signature | None:
    """Ask `inspect`, which has no answer for some built-in functions.

    From Python 3.14 an annotation needs no quotes to name what only a type checker can find. By
    default, reading the signature would then raise, so such a name is left unevaluated.
    """
    options: dict[str, Any] = {"follow_wrapped": not (own and type(fn) is FunctionType)}
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        options["annotation_format"] = Format.STRING if as_written else Format.FORWARDREF
    try:
        return inspect.signature(fn, **options)
    except Exception as error:
        if any(frame.f_code.co_name == "__annotate__" for frame, _ in walk_tb(error.__traceback__)):
            raise DefinitionError(
                f"An annotation of {name_of(fn)} is not valid Python:"
                f" {error}. Put all of it in quotes, or none of it."
            ) from None
        if isinstance(error, TypeError | ValueError):
            return None
        raise


class Signature:
    """Gives each argument a label: its parameter's name, or `args[0]`, or `kwargs[key]`.

    `skip` counts the leading parameters that someone else fills. A decorator's wrapper is read as
    the function inside it, unless its `own` parameters are asked for.
    """

    watch: object
    """A weak reference to the callable, whose death drops this from the cache."""
    stored_defaults: dict[str, Any] | None = None
    """The trees of those defaults that `constants.py` records, once it has chosen them."""

    def __init__(self, fn: Any, skip: int = 0, *, own: bool = False) -> None:
        self.positional: tuple[str, ...] = ()
        self.defaults: dict[str, Any] = {}
        self.rest: str | None = None
        self.extras: str | None = None
        self.hints: dict[str, Any] = {}
        self._codecs: dict[str, Codec] = {}
        self._scalars: list[frozenset[type]] | None = None
        by_position, keyword_only = self._read(fn, own)
        self.skipped = skip
        self.overfull = skip > len(self.positional) and not self.rest
        self.keywords = frozenset(self.positional[max(skip, by_position) :] + keyword_only)
        self.positional = self.positional[skip:]
        self.names = self.positional + keyword_only
        self.required = frozenset(self.names).difference(self.defaults)
        # The number of positional arguments that fills every parameter.
        self.arity = -1 if keyword_only or self.overfull else len(self.positional)
        self.labelled = _labelled(self.positional)
        self.names_a_secret = bool(self.positional) and may_name_a_secret(" ".join(self.positional))

    def _read(self, fn: Any, own: bool) -> tuple[int, tuple[str, ...]]:
        """Note the parameters. Give the count of positional-only ones, and the keyword-only."""
        if type(fn) is FunctionType and not (vars(fn) or fn.__defaults__):
            # A lambda is new on each run, and `inspect` would cost more than the rest of its step.
            code = fn.__code__
            variadic = code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
            if not (variadic or code.co_kwonlyargcount):
                with suppress(Exception):  # If an annotation raises, `inspected` deals with it.
                    self.hints = fn.__annotations__
                    self.positional = code.co_varnames[: code.co_argcount]
                    return code.co_posonlyargcount, ()
        if (signature := inspected(fn, own=own)) is None:
            self.rest, self.extras = "args", "kwargs"
            return 0, ()
        by_position, keyword_only = 0, []
        if signature.return_annotation is not signature.empty:
            self.hints["return"] = signature.return_annotation
        for name, parameter in signature.parameters.items():
            if parameter.annotation is not parameter.empty:
                self.hints[name] = parameter.annotation
            if parameter.default is not parameter.empty:
                self.defaults[name] = parameter.default
            if parameter.kind is parameter.VAR_POSITIONAL:
                self.rest = name
            elif parameter.kind is parameter.VAR_KEYWORD:
                self.extras = name
            elif parameter.kind is parameter.KEYWORD_ONLY:
                keyword_only.append(name)
            else:
                self.positional += (name,)
                by_position += parameter.kind is parameter.POSITIONAL_ONLY
        return by_position, tuple(keyword_only)

    def __str__(self) -> str:
        keyword_only = self.names[len(self.positional) :]
        return ", ".join(filter(None, (*self.positional, self.rest, *keyword_only, self.extras)))

    def bind(
        self, args: Sequence[Any], kwargs: Mapping[str, Any], *, partly: bool = False
    ) -> dict[str, Any]:
        """The arguments by label, in the order given."""
        bound = dict(zip(self.positional, args))  # noqa: B905 - with a keyword it is much slower
        if len(args) == self.arity and not kwargs:
            return bound
        if self.overfull or (len(args) > len(bound) and not self.rest):
            raise Misfit("there are too many positional arguments")
        if self.rest:
            for index, value in enumerate(args[len(bound) :]):
                bound[f"{self.rest}[{index}]"] = value
        for key, value in kwargs.items():
            if key not in self.keywords:
                if not self.extras:
                    raise Misfit(f"it takes no keyword `{key}`")
                key = f"{self.extras}[{key}]"
            elif key in bound:
                raise Misfit(f"`{key}` is given twice")
            bound[key] = value
        if not (partly or bound.keys() >= self.required):
            raise Misfit(f"`{min(self.required - bound.keys())}` is missing")
        return bound

    def spell(
        self, bound: dict[str, Any], written: list[Any] | None
    ) -> tuple[tuple[Any, ...], dict[str, Any]]:
        """The reverse of `bind`: as it was `written`, or else by position wherever it can be."""
        if not written and (*bound,) == self.positional == self.names:
            return (*bound.values(),), {}
        left = dict(bound)
        if written:
            count, *labels = written
            given = tuple(left.pop(label) for label in labels[:count])
            # A stored default is passed only if a deploy has changed it.
            kept = {k: v for k, v in left.items() if k in labels or self.defaults.get(k, v) != v}
            return given, {k.partition("[")[2][:-1] or k: v for k, v in kept.items()}
        if missing := self.required - left.keys():
            raise Misfit(f"`{min(missing)}` is missing")
        args = [left.pop(name) if name in left else self.defaults[name] for name in self.positional]
        while (label := f"{self.rest}[{len(args) - len(self.positional)}]") in left:
            args.append(left.pop(label))
        kwargs = {}
        for label, value in left.items():
            if label in self.keywords:
                kwargs[label] = value
            elif label.startswith(f"{self.extras}["):
                kwargs[label.partition("[")[2][:-1]] = value
            else:
                raise Misfit(f"it no longer takes `{label}`")
        return tuple(args), kwargs

    def codec(self, fn: Any, label: str) -> Codec:
        """The codec of an argument or of "return". Holding on to `fn` would keep it alive."""
        codec = self._codecs.get(label)
        if codec is None:
            name = label.partition("[")[0]
            codec = self._codecs[name] = self._codecs.get(name) or self._resolve(fn, name)
        return codec

    def scalars(self, fn: Any) -> list[frozenset[type]]:
        """For each positional parameter, the types that fit it whatever their value."""
        if self._scalars is None:
            self._scalars = [self.codec(fn, name).scalars for name in self.positional]
        return self._scalars

    def _resolve(self, fn: Any, name: str) -> Codec:
        if name not in self.hints:
            return UNANNOTATED
        hint = self.hints[name]
        try:
            if hint is not None and type(hint) is not type:
                hint = resolve(hint, fn)
        except Exception:
            written = getattr(hint, "__forward_arg__", hint)
            return Codec(
                Any,
                f"its annotation {written!r} cannot be resolved at run time "
                "(import its names outside `if TYPE_CHECKING`)",
            )
        while name == "return" and _is_awaitable(get_origin(hint) or hint):
            hint = (get_args(hint) or [Any])[-1]
        return codec_for(hint)


@lru_cache(maxsize=1024)
def _labelled(labels: tuple[str, ...]) -> type[Struct]:
    """Make a class that takes values by position, and is written as JSON with these labels."""
    names = {f"at{index}": label for index, label in enumerate(labels)}
    return defstruct("Arguments", list(names), rename=names, gc=False)


def _is_awaitable(kind: Any) -> bool:
    asyncio = sys.modules.get("asyncio")
    return kind in (Awaitable, Coroutine) or bool(
        asyncio and kind in (asyncio.Future, asyncio.Task)
    )


# By the number of parameters skipped, then by identity: a callable need not be hashable.
_known: list[dict[int, Signature]] = [{}, {}, {}]
ANYTHING = Signature(None)


def signature_of(fn: Any, skip: int = 0) -> Signature:
    """Read a callable once, and keep the answer no longer than the callable lives."""
    return _known[skip].get(id(fn)) or _look_further(fn, skip)


def _look_further(fn: Any, skip: int) -> Signature:
    if type(fn) is MethodType and skip < 2:
        return signature_of(fn.__func__, skip + 1)
    signature, known, key = Signature(fn, skip), _known[skip], id(fn)
    # A default may lead back to its function, and would then keep it alive from here.
    if not signature.defaults or _keeps_nothing_alive(fn, signature):
        try:
            signature.watch = weakref.ref(fn, lambda _: known.pop(key, None))
        except TypeError:  # Only what lives for good, or is too rare to matter, has no weakref.
            return signature
        known[key] = signature
    return signature


def _keeps_nothing_alive(fn: Any, signature: Signature) -> bool:
    at_module_level = "<" not in getattr(fn, "__qualname__", "<")
    return at_module_level or not any(map(gc.is_tracked, signature.defaults.values()))
