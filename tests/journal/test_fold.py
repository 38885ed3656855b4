"""The fold, on any records at all and on those of real runs."""

import copy
from typing import get_args

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from msgspec import json, structs

from saga.journal import records as r
from saga.journal.cipher import Cipher
from saga.journal.codec import RecordCodec
from saga.journal.fold import Fold, IllegalRecord
from saga.status import State
from tests.simulation.programs import scenarios
from tests.simulation.simulation import play

HEAD = r.Head(1, "checkout", "1", "{}")
ENDS = {State.DONE, State.FAILED, State.CANCELLED}


def records(text, times):
    """Few positions and keys, so that records often concern each other.

    `Carried` is left out, since it holds a whole log.
    """
    known = {
        "position": st.sampled_from(["0", "1", ""]),
        "key": st.sampled_from(["a", "b"]),
        "node": st.sampled_from(["a", "b"]),
        "signals": st.sampled_from([(), ("a",)]),
    }
    plain = {str: text, float: times, int: st.integers(0, 3)}
    plain |= {tuple[kind, ...]: st.just(()) | st.tuples(values) for kind, values in plain.items()}
    plain[dict[str, float]] = st.dictionaries(known["position"], times)
    plain |= {kind | None: st.none() | values for kind, values in plain.items()}

    def of(kind):
        fields = {
            f.name: known[f.name] if f.name in known else plain.get(f.type, st.from_type(f.type))
            for f in structs.fields(kind)
        }
        return st.builds(kind, **fields)

    plain[list[r.Entry]] = st.lists(st.one_of([*map(of, get_args(r.Entry))]), max_size=2)
    kinds = [kind for kind in get_args(r.AnyRecord) if kind is not r.Carried]
    return st.one_of([*map(of, kinds)])


RECORDS = records(st.just("null"), st.just(2.0))


def accepted(candidates):
    """Keep each record that may follow those kept before it."""
    kept = []
    for record in candidates:
        try:
            Fold.of([*kept, record])
        except IllegalRecord:
            continue
        kept.append(record)
    return kept


def logs_up_to(length, alphabet, start=(HEAD,)):
    """Every legal log that these records can make, with its fold."""
    pending = [[*start]]
    while pending:
        log = pending.pop()
        try:
            fold = Fold.of(log)
        except IllegalRecord:
            continue
        yield log, fold
        if len(log) < length:
            pending += ([*log, record] for record in alphabet)


@settings(max_examples=150, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(st.booleans(), st.lists(RECORDS, min_size=20, max_size=40))
def test_any_records_are_folded_or_refused_as_illegal(headed, candidates):
    start = [HEAD, r.Entered(2, "0", "charge"), r.Entered(2, "1", "ship")] if headed else []
    log = accepted(start + candidates)
    for length in range(1, len(log) + 1):
        fold = Fold.of(log[:length])
        assert (fold.state in ENDS) == any(isinstance(x, r.End | r.Purged) for x in log[:length])
        assert (fold.row("id").owner is None) or fold.state not in ENDS


def test_a_fold_without_a_lost_write_is_as_if_that_had_never_been():
    start = [HEAD, r.Signal(2, "go", "a", "1"), r.Entered(2, "0", "ship", mode="pivot")]
    alphabet = [
        r.Signal(3, "go", "b", "2"),
        r.Entered(3, "1", "receive", mode="builtin", signal="go"),
        r.Done(3, "0"),
        r.Done(3, "1", signals=("b",)),
        r.Stuck(3, "step", '"why"', "0"),
        r.Release(3),
    ]
    taken_back = 0
    for log, _ in logs_up_to(7, alphabet, start):
        for length in range(len(start), len(log)):
            before, lost = Fold.of(log[:length]), log[length:]
            if fold := Fold.of(log).without(lost, before):
                taken_back += 1
                assert structs.astuple(fold) == structs.astuple(before)
                for record in lost:  # It goes on as any other, and shares nothing with `before`.
                    fold.apply(record)
                assert structs.astuple(fold) == structs.astuple(Fold.of(log))
                assert structs.astuple(before) == structs.astuple(Fold.of(log[:length]))
    assert taken_back > 100


RIVALS = [
    r.Marker(2, "cancel"),
    r.Abort(2),
    r.Entered(2, "0", "ship", mode="pivot"),
    r.Entered(2, "1", "charge", undo="refund"),
    r.Done(2, "0"),
    r.Done(2, "1"),
    r.Failed(2, "0", "null", refused=True),
    r.Undoing(2, "1"),
    r.Undone(2, "1"),
    r.End(2, "done"),
    r.End(2, "failed"),
]


@pytest.fixture(scope="module")
def short_logs():
    return list(logs_up_to(9, RIVALS))


def test_marker_and_commit_exclude_each_other(short_logs):
    marked = [log for log, _ in short_logs if RIVALS[0] in log or r.Abort(2) in log]
    committed = [log for log, fold in short_logs if fold.state is State.DONE]
    assert marked and committed
    for log in marked:
        assert r.End(2, "done") not in log, "it committed after a marker or an abort"


def test_no_step_is_entered_after_a_marker_or_an_abort(short_logs):
    for *before, last in (log for log, _ in short_logs):
        if isinstance(last, r.Entered):
            assert not any(isinstance(record, r.Marker | r.Abort) for record in before)


def test_there_is_no_way_back_once_the_pivot_has_returned(short_logs):
    past_pivot = [log for log, _ in short_logs if r.Done(2, "0") in log[:-1]]
    assert past_pivot
    for log in past_pivot:
        assert not isinstance(log[-1], r.Marker | r.Abort)
        if isinstance(log[-1], r.Undoing):
            entered = [record.position for record in log if isinstance(record, r.Entered)]
            assert entered.index(log[-1].position) > entered.index("0")
        assert log[-1] != r.End(2, "failed")


def test_a_saga_does_not_end_as_failed_in_the_middle_of_an_undo(short_logs):
    undoing = [log for log, fold in short_logs if fold.state == "failed" and RIVALS[7] in log]
    assert undoing
    assert all(r.Undone(2, "1") in log for log in undoing)


def test_a_result_by_hand_cannot_replace_a_refusal_that_the_body_went_on_from():
    refused = [HEAD, r.Entered(2, "0", "charge"), r.Failed(2, "0", "{}", True)]
    by_hand = r.Resolve(3, "result", "0", "null")
    assert Fold.of([*refused, by_hand]).slots["0"].outcome is None
    with pytest.raises(IllegalRecord):
        Fold.of([*refused, r.Entered(2, "1", "ship"), by_hand])


@given(st.sampled_from(["done", "failed", "cancelled"]), RECORDS)
def test_an_end_is_final(state, later):
    fold = Fold.of([HEAD, *([] if state == "done" else [r.Abort(2)]), r.End(3, state)])
    if isinstance(later, r.Purged):
        fold.apply(structs.replace(later, state=state))
    elif isinstance(later, r.Awaited) or (isinstance(later, r.Reversed) and state == "done"):
        fold.apply(later)  # A step may join a saga that has ended, and a reversal may follow it.
    elif isinstance(later, r.Resolve) and later.answer == "signals":
        fold.apply(later)
    else:
        with pytest.raises(IllegalRecord):
            fold.apply(later)
    assert fold.state == state


@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(scenarios())
def test_every_prefix_of_a_real_log_folds_and_the_whole_gives_its_row(scenario):
    run, codec = play(scenario), RecordCodec(None)
    for length in range(1, len(run.lines)):
        row = codec.fold("saga", run.lines[:length]).row("saga")
        assert row.length == length and row.state not in ENDS
    assert codec.fold("saga", run.lines).row("saga") == run.row


JSON_TEXTS = st.text().map(lambda text: json.encode(text).decode())


@pytest.mark.parametrize("key", [None, "0123456789abcdef" * 4], ids=["plain", "sealed"])
@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(st.lists(records(JSON_TEXTS, st.floats(0, 1e11)), min_size=10, max_size=20))
def test_records_come_back_equal_from_one_line_each(key, candidates):
    log = accepted([HEAD, r.Entered(2, "0", "charge"), r.Done(2, "0"), *candidates])
    codec, unchanged = RecordCodec(key and Cipher(key)), copy.deepcopy(log)
    lines = codec.lines("id", log)
    assert not any(b"\n" in line for line in lines)
    assert codec.read("id", lines)[1] == log == unchanged
