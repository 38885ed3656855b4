"""After pydantic has loaded a tree, applies what it ignores: class names and unset fields."""

from collections import deque
from typing import Any

from saga.values.shapes import (
    IMMUTABLE,
    MAPPINGS,
    Unstorable,
    class_name,
    fields_of,
    has_fields,
    is_model,
    is_object,
    is_root_model,
)
from saga.values.trees import UNSET, from_tree, unnamed


def restore(value: Any, tree: Any) -> None:
    """Make a value that was loaded from `tree` as it was when stored, or raise `Unstorable`."""
    kind = type(value)
    name, tree = unnamed(tree)
    if name and is_object(kind) and name != class_name(kind):
        raise Unstorable(f"a value of type {name} would come back as {class_name(kind)}")
    if is_root_model(kind):
        return restore(value.root, tree)
    if type(tree) is dict:
        tree = tree.get("$tuple", tree)
    pairs: Any = ()
    if type(tree) is list:
        if issubclass(kind, list | tuple | deque):
            pairs = zip(value, tree, strict=False)
    elif type(tree) is dict and kind in MAPPINGS and "$dict" in tree:
        pairs = zip(value.values(), [item for _, item in tree["$dict"]], strict=False)
    elif type(tree) is dict and (kind in MAPPINGS or has_fields(kind)):
        if is_model(kind):
            value.model_fields_set.difference_update(tree.get(UNSET, ()))
        elif has_fields(kind):
            _refill(value, tree)
        parts = value if kind in MAPPINGS else fields_of(value)
        pairs = [(item, tree.get(name)) for name, item in parts.items()]
    for pair in pairs:
        restore(*pair)
    return None


def _refill(value: Any, tree: dict[str, Any]) -> None:
    """Put back the `init=False` fields, which the dataclass has just computed anew."""
    for name in tree.get(UNSET, ()):
        stored = from_tree(tree[name])
        if type(stored) in IMMUTABLE and type(stored) is type(getattr(value, name, ...)):
            object.__setattr__(value, name, stored)
