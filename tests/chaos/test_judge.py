"""The judge can fail: each wrong world here breaks a law, beside a right one that does not."""

import pytest

from tests.chaos.judge import judge
from tests.chaos.outside import Call, Entry, Note
from tests.chaos.plans import FAILS_AFTER, REFUSES, Order, Step, Together, Try

A, B, C, D = map(Step, "abcd")
LINE = Order("o", [A, B, C], deadline=1, cancel_at="c")
PLAIN = Order("o", [A, B, C])
CATCHING = Order("o", [A, Try(B, [C])])
BRANCHES = Order("o", [Together([[A], [B, C]]), D])


def world(story):
    """Turn a story into events.

    `a` is a step's call and its effect, `-a` its undo's. With `?` there is only the call, with `!`
    a refusal, and with `~` an effect whose reply is lost. `=ab` is a result that holds these
    receipts, and any other word is told to the caller.
    """
    events = []
    for word in story.split():
        name, undo = word.strip("-?!~"), word.startswith("-")
        if word.startswith("="):
            events.append(Note(0, "o", "result", {name: name.upper() for name in word[1:]}))
        elif len(name) > 1:
            events.append(Note(0, "o", word.replace("_", " ")))
        else:
            fault = {"!": REFUSES, "~": FAILS_AFTER}.get(word[-1], "")
            events.append(Call(0, "o", name, undo, f"o#{name}" + ".undo" * undo, fault))
            if word[-1] not in "?!":
                events.append(Entry(0, "o", name, undo, name.upper()))
    return [event._replace(at=at) for at, event in enumerate(events)]


def broken_laws(order, events, **options):
    return {problem.split(": ")[1] for problem in judge([order], events, **options)}


@pytest.mark.parametrize(
    ("order", "story"),
    [
        (LINE, "a b b? c =abc"),
        (LINE, "a b c! -b -b? -a Refused"),
        (LINE, "a b~ -b -a ConnectionError"),
        (LINE, "a Timeout -b? -a Timeout"),
        (LINE, "NoSuchSaga"),
        (CATCHING, "a b =ab"),
        (CATCHING, "a b~ -b c =ac"),
        (CATCHING, "a b~ -b c! -a Refused"),
        (BRANCHES, "a b c d! -c -b -a Refused"),
        (BRANCHES, "a b c d! -a -c -b Refused"),
        (BRANCHES, "b a~ -a c -c -b ConnectionError"),
    ],
)
def test_a_right_world_breaks_no_law(order, story):
    assert judge([order], world(story)) == []


@pytest.mark.parametrize(
    ("order", "story", "law"),
    [
        (LINE, "a b c! -b Refused", "all_or_nothing"),
        (LINE, "a b~ -a ConnectionError", "all_or_nothing"),
        (LINE, "a b =ab", "all_or_nothing"),
        (LINE, "a b b c =abc", "all_or_nothing"),
        (LINE, "a b c! -b -a -a Refused", "all_or_nothing"),
        (LINE, "a b c -c? =abc", "all_or_nothing"),
        (CATCHING, "a b~ c =abc", "all_or_nothing"),
        (CATCHING, "a c =ac", "all_or_nothing"),
        (LINE, "a c b =abc", "steps_in_order"),
        (LINE, "a b c! -a -b Refused", "undos_last_first"),
        (LINE, "a b c! -b? -a -b Refused", "undos_last_first"),
        (CATCHING, "a b~ -b c~ -a -c ConnectionError", "undos_last_first"),
        (BRANCHES, "a b c d! -a -b -c Refused", "undos_last_first"),
        (LINE, "a b -b c? -a Timeout", "no_call_out_of_turn"),
        (LINE, "a b -b b? -a Timeout", "no_call_out_of_turn"),
        (LINE, "a b -b -a -b? Timeout", "no_call_out_of_turn"),
        (LINE, "a b Timeout c", "caller_was_right"),
        (LINE, "a b cancel_won c =abc", "caller_was_right"),
        (LINE, "a b c -c -b -a =abc", "caller_was_right"),
        (LINE, "a b c =ab", "caller_was_right"),
        (LINE, "a b =abc c", "caller_was_right"),
        (LINE, "a b! Refused -a", "caller_was_right"),
        (LINE, "a b -b -a ConnectionError", "caller_was_right"),
        (LINE, "a b c Pending", "caller_was_right"),
        (LINE, "a b c KeyError =abc", "caller_was_right"),
        (LINE, "started NoSuchSaga", "caller_was_right"),
        (LINE, "a? NoSuchSaga", "caller_was_right"),
        (PLAIN, "a -a Timeout", "caller_was_right"),
        (PLAIN, "a -a Cancelled", "caller_was_right"),
    ],
)
def test_a_wrong_world_breaks_its_law(order, story, law):
    assert law in broken_laws(order, world(story))


@pytest.mark.parametrize(
    ("index", "change"),
    [
        (2, {"key": "o#again"}),
        (3, {"key": "o#a"}),
        (3, {"key": "another#b"}),
        (4, {"key": "o#a"}),
        (4, {"key": "o#other.undo"}),
        (4, {"given": "B"}),
    ],
)
def test_a_call_under_a_wrong_key_or_with_a_wrong_receipt_is_caught(index, change):
    events = world("a a? b! -a Refused")
    assert not broken_laws(LINE, events)
    events[index] = events[index]._replace(**change)
    assert broken_laws(LINE, events) == {"one_key"}


def test_among_several_nodes_a_late_call_passes_and_a_late_effect_does_not():
    assert not broken_laws(LINE, world("a -b? -a b? Timeout"), one_node=False)
    assert "all_or_nothing" in broken_laws(LINE, world("a -b? -a b Timeout"), one_node=False)
