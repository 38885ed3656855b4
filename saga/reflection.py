"""Reads a user's function, even if an annotation names what only a type checker can find.

From Python 3.14 such a name needs no quotes, and by default reading any annotation then raises.
"""

import inspect
import sys
from functools import partial

if sys.version_info >= (3, 14):
    from annotationlib import Format, get_annotations

    read_signature = partial(inspect.signature, annotation_format=Format.FORWARDREF)
    read_annotations = partial(get_annotations, format=Format.FORWARDREF)
else:
    read_signature = inspect.signature
    read_annotations = inspect.get_annotations
