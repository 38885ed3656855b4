"""What a callable takes and returns, worked out once and kept no longer than the callable."""

import gc
import inspect
import sys
import weakref
from collections.abc import Awaitable, Coroutine, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from types import FunctionType, MethodType, SimpleNamespace
from typing import Any, get_args, get_origin, get_type_hints

from msgspec import Struct, defstruct

from saga.reflection import read_signature
from saga.values.codecs import Codec, codec_for, local_classes

UNANNOTATED = Codec(Any, "it has no annotation")


class Misfit(Exception):
    """Arguments do not fit a signature."""


class Signature:
    """Gives each argument a label: its parameter's name, or `args[0]`, or `kwargs[key]`.

    `skip` counts the leading parameters that someone else fills.
    """

    watch: object
    """A weak reference to the callable, whose death drops this from the cache."""

    def __init__(self, fn: Any, skip: int) -> None:
        self.positional: tuple[str, ...] = ()
        self.defaults: dict[str, Any] = {}
        self.rest: str | None = None
        self.extras: str | None = None
        self._hints: dict[str, Any] = {}
        self._codecs: dict[str, Codec] = {}
        by_position, keyword_only = self._read(fn)
        self.overfull = skip > len(self.positional) and not self.rest
        self.keywords = frozenset(self.positional[max(skip, by_position) :] + keyword_only)
        self.positional = self.positional[skip:]
        self.names = self.positional + keyword_only
        self.required = frozenset(self.names).difference(self.defaults)
        # The number of positional arguments that fills every parameter.
        self.arity = -1 if keyword_only or self.overfull else len(self.positional)
        self.labelled = _labelled(self.positional)
        self.result: Codec | None = None

    def _read(self, fn: Any) -> tuple[int, tuple[str, ...]]:
        if type(fn) is FunctionType and not (vars(fn) or fn.__defaults__):
            # A lambda is new on each run, and `inspect` would cost more than the rest of its step.
            code = fn.__code__
            variadic = code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
            if not (variadic or code.co_kwonlyargcount):
                with suppress(Exception):  # The long way copes with an annotation that raises.
                    self._hints = fn.__annotations__
                    self.positional = code.co_varnames[: code.co_argcount]
                    return code.co_posonlyargcount, ()
        try:
            signature = read_signature(fn)
        except (TypeError, ValueError):
            self.rest, self.extras = "args", "kwargs"
            return 0, ()
        by_position, keyword_only = 0, []
        if signature.return_annotation is not signature.empty:
            self._hints["return"] = signature.return_annotation
        for name, parameter in signature.parameters.items():
            if parameter.annotation is not parameter.empty:
                self._hints[name] = parameter.annotation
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

    def bind(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments by label, in the order given."""
        bound = dict(zip(self.positional, args, strict=False))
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
        if not bound.keys() >= self.required:
            raise Misfit(f"`{min(self.required - bound.keys())}` is missing")
        return bound

    def spell(self, bound: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
        """The reverse of `bind`, by position wherever it can be."""
        left = dict(bound)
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
        """For an argument or for "return". Each is resolved alone, so a bad one spoils no other."""
        codec = self._codecs.get(label)
        if codec is None:
            name = label.partition("[")[0]
            codec = self._codecs[name] = self._codecs.get(name) or self._resolve(fn, name)
        return codec

    def result_codec(self, fn: Any) -> Codec:
        codec = self.result = self.codec(fn, "return")
        return codec

    def _resolve(self, fn: Any, name: str) -> Codec:
        if name not in self._hints:
            return UNANNOTATED
        hint, source = self._hints[name], _source(fn)
        try:
            if hint is not None and type(hint) is not type:
                hint = _evaluate(hint, source)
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


def _source(fn: Any) -> Any:
    """The function in whose scope the annotations of `fn` were written."""
    fn = inspect.unwrap(fn)
    if isinstance(fn, partial):
        return _source(fn.func)
    if isinstance(fn, MethodType):
        return _source(fn.__func__)
    if isinstance(call := type(fn).__call__, FunctionType):
        return inspect.unwrap(call)
    return fn


def _evaluate(hint: Any, source: Any) -> Any:
    names = {parameter.__name__: parameter for parameter in getattr(source, "__type_params__", ())}
    if cells := getattr(source, "__closure__", None):
        for name, cell in zip(source.__code__.co_freevars, cells, strict=True):
            with suppress(ValueError):  # The variable has no value yet.
                if isinstance(cell.cell_contents, type) or get_origin(cell.cell_contents):
                    names[name] = cell.cell_contents
    holder = SimpleNamespace(__annotations__={"hint": hint})
    module = getattr(source, "__globals__", {})
    try:
        return get_type_hints(holder, module, names, include_extras=True)["hint"]
    except NameError:
        names = local_classes(source) | names
        return get_type_hints(holder, module, names, include_extras=True)["hint"]


def name_of(fn: Any) -> str:
    if isinstance(fn, partial):
        return name_of(fn.func)
    name = getattr(fn, "__qualname__", None)
    return (name if isinstance(name, str) else type(fn).__qualname__).rpartition("<locals>.")[2]


# By the number of parameters skipped, then by identity: a callable need not be hashable.
_known: list[dict[int, Signature]] = [{}, {}, {}]
ANYTHING = Signature(None, 0)


def signature_of(fn: Any, skip: int = 0) -> Signature:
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
