"""Whether a recorded tree holds the same data as a live value.

The order of a set or a dict is no difference, nor is a field that the record lacks and that is at
its default. Anything else is. Classes are compared where the record names them.
"""

from collections import deque
from typing import Any

from saga.values.codecs import other_tree
from saga.values.shapes import (
    MAPPINGS,
    class_name,
    default_of,
    difference,
    fields_of,
    has_fields,
    is_named_tuple,
    is_root_model,
)
from saga.values.trees import UNSET, has_plain_keys, rank, unnamed
from saga.values.walks import LooseWalk


def agrees(recorded: Any, value: Any) -> bool:
    kind: Any = type(value)
    named, recorded = unnamed(recorded)
    if named and named.partition("[")[0] != class_name(kind):
        return False
    if kind in (list, deque):
        return _each(recorded, list(value))
    if kind is tuple or is_named_tuple(kind):
        items, defaults = _tagged(recorded, "$tuple"), getattr(kind, "_field_defaults", {})
        added = getattr(kind, "_fields", ())[len(items or ()) :]
        return _each(items, value[: len(value) - len(added)]) and all(
            name in defaults and not difference(getattr(value, name), defaults[name])
            for name in added
        )
    if kind in (set, frozenset):
        members = _tagged(recorded, f"${kind.__name__}")
        return members is not None and _each(sorted(members, key=_rank), _in_order(value))
    if kind in MAPPINGS and not has_plain_keys(value):
        pairs = _tagged(recorded, "$dict")
        return pairs is not None and _each(
            sorted(pairs, key=lambda pair: _rank(pair[0])),
            [[key, value[key]] for key in _in_order(value)],
        )
    if kind in MAPPINGS:
        return (
            type(recorded) is dict
            and recorded.keys() == value.keys()
            and _each([recorded[key] for key in value], list(value.values()))
        )
    if is_root_model(kind):
        return agrees(recorded, value.root)
    if has_fields(kind) and has_plain_keys(fields := fields_of(value)):
        if type(recorded) is not dict or recorded.keys() - fields.keys() - {UNSET}:
            return False
        return all(
            agrees(recorded[name], item)
            if name in recorded
            else not difference(item, default_of(kind, name))
            for name, item in fields.items()
        )
    return rank(recorded) == rank(_tree(value))


def _each(recorded: Any, values: Any) -> bool:
    if type(recorded) is not list or len(recorded) != len(values):
        return False
    return all(map(agrees, recorded, values))


def _tagged(tree: Any, tag: str) -> Any:
    return tree.get(tag) if type(tree) is dict else None


def _tree(value: Any) -> Any:
    return LooseWalk(2**63, 2**63, other_tree).to_tree(value)  # It has passed the limits already.


def _rank(tree: Any) -> bytes:
    _, tree = unnamed(tree)
    return rank({k: v for k, v in tree.items() if k != UNSET} if type(tree) is dict else tree)


def _in_order(members: Any) -> list[Any]:
    return sorted(members, key=lambda member: _rank(_tree(member)))
