"""Reads a user's function, even if an annotation names what only a type checker can find.

From Python 3.14 such a name needs no quotes, and by default reading any annotation then raises.
"""

import inspect
import sys
from functools import partial
from traceback import walk_tb
from typing import Any

from saga.errors import DefinitionError


def name_of(fn: object) -> str:
    while isinstance(fn, partial):
        fn = fn.func
    return getattr(fn, "__name__", type(fn).__name__)


def read_signature(
    fn: Any, *, follow_wrapped: bool = True, as_written: bool = False
) -> inspect.Signature:
    options: dict[str, Any] = {"follow_wrapped": follow_wrapped}
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        options["annotation_format"] = Format.STRING if as_written else Format.FORWARDREF
    try:
        return inspect.signature(fn, **options)
    except Exception as error:
        frames = walk_tb(error.__traceback__)
        if not any(frame.f_code.co_name == "__annotate__" for frame, _ in frames):
            raise
        raise DefinitionError(
            f"An annotation of {name_of(fn)} is not valid Python:"
            f" {error}. Put all of it in quotes, or none of it."
        ) from None
