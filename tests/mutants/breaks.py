"""Ways to break the product on purpose, each with the test that must notice, and in what words.

An edit is a file under saga/, a text that stands in it exactly once, and what takes its place.
"""

from typing import NamedTuple


class Break(NamedTuple):
    edits: list[tuple[str, str, str]]
    test: str
    words: str


POWER = "tests/power/test_power.py::"
CUT = POWER + "test_a_power_cut_at_any_sync_loses_nothing_that_was_acted_on"
SIMULATION = "tests/simulation/test_simulation.py::"
SEEDS = SIMULATION + "test_a_sample_of_seeds_breaks_no_promise"
FAULT = SIMULATION + "test_one_fault_at_any_boundary_breaks_no_promise"
STALE = (
    "tests/journal/test_stores.py::test_a_write_for_another_length_loses_alone_and_leaves_nothing"
)
NOTHING_LOST = r"assert \[\] == "

LOG_FILE = "journal/stores/log/file.py"
SQLITE_FILE = "journal/stores/sqlite/file.py"
POSTGRES_ROUTINES = "journal/stores/postgres/routines.sql"

FOLD_LETS_ANY_COMMIT_IN = ("journal/fold.py", "legal = not self.unwinding", "legal = True")
INDEX_COMPARES_NOTHING = ("journal/stores/indexed.py", "if write.expected ==", "if True or 0 ==")
POSTGRES_TRUSTS_ITS_FIRST_LOOK = (POSTGRES_ROUTINES, "stored.length = excluded.last_write", "true")

CALLS_BEFORE_THE_WRITE = """
        if holder and type(records[-1]).__name__ == "Entered":
            self._proposer = holder.landed()
        return sent
"""

BREAKS = {
    "no fsync in SQLite": Break(
        [(SQLITE_FILE, "synchronous = FULL", "synchronous = NORMAL")],
        f"{CUT}[sqlite]",
        "not durable",
    ),
    "no fsync of the log": Break(
        [(LOG_FILE, "under_way()\n        _sync(self.fd)", "under_way()")],
        f"{CUT}[log]",
        "not durable",
    ),
    "no fsync of the log's folder": Break(
        [(LOG_FILE, "_sync(folder, metadata=True)", "None")],
        f"{CUT}[log]",
        "not durable",
    ),
    "no fsync of the folder after compaction": Break(
        [
            (
                "journal/stores/log/store.py",
                "old.close)\n                await self._repair()",
                "old.close)",
            ),
            ("journal/stores/log/store.py", "compaction.new, True", "compaction.new, False"),
        ],
        POWER + "test_a_power_cut_during_compaction_loses_nothing",
        "not durable",
    ),
    "a failed fsync is ignored": Break(
        [
            (
                LOG_FILE,
                "os.fdatasync(fd)",
                "with __import__('contextlib').suppress(OSError): os.fdatasync(fd)",
            )
        ],
        POWER + "test_sagas_outlast_a_failing_disk[log-failed sync-for a while]",
        "not durable",
    ),
    "SQLite builds on a commit whose fsync failed": Break(
        [(SQLITE_FILE, "self._rewrite_wal()", "pass")],
        POWER + "test_sagas_outlast_a_failing_disk[sqlite-failed sync-and the process dies]",
        "not durable",
    ),
    "effect before intent": Break(
        [("journal/saga_log.py", "        return sent\n", CALLS_BEFORE_THE_WRITE)],
        SEEDS,
        "ran with no intent",
    ),
    "no undo of an unknown outcome": Break(
        [("machine/steps.py", "if slot.left_effect(outcome):", "if type(outcome) is r.Done:")],
        SEEDS,
        "was undone before|effects left|other effects",
    ),
    "undos in the wrong order": Break(
        [
            (
                "dsl/guards.py",
                "    return Guard(act.entered, undo)\n",
                "    def outer_first(cause):\n"
                "        yield from unwind(outer, None, cause)\n"
                "        yield from undo(cause)\n"
                "    return Guard(act.entered, outer_first)\n",
            )
        ],
        f"{FAULT}[cancel-works]",
        "which came later",
    ),
    "a step undone before the branches after it": Break(
        [
            (
                "dsl/guards.py",
                "for chain in reversed(left))",
                "for chain in [outer, *reversed(left)])",
            )
        ],
        SEEDS,
        "which came later",
    ),
    "branches share a key": Break(
        [("machine/locks.py", "*self.effect.scope.branches(), ", "")], SEEDS, "the balances are"
    ),
    "a lock lets one too many in": Break(
        [("journal/locks.py", "len(others) - room + 1", "len(others) - room")], SEEDS, "all use"
    ),
    "branches that share a key are undone in any order": Break(
        [("dsl/guards.py", "or not program.undoes_at_once", "")],
        "tests/runtime/test_locks.py::"
        "test_branches_under_an_earlier_lock_are_undone_latest_first[steps-False]",
        r"assert \d+ == 100",
    ),
    "a rate's period is short": Break(
        [("journal/rates.py", "turns[-count] + per", "turns[-count]")],
        "tests/runtime/test_rates.py::test_a_backlog_after_an_outage_and_retries_keep_to_the_rate",
        r"\(14, \d+\) == \(14, 2\)",
    ),
    "each node starts its own saga for a tick": Break(
        [
            (
                "runtime/scheduler.py",
                "definition.name, tick)), (",
                "definition.name, tick) + self._node_id), (",
            )
        ],
        SEEDS,
        "ran as",
    ),
    "a paused saga goes on calling": Break(
        [
            (
                "machine/attempts.py",
                "    def _is_paused(self, fold: Fold) -> bool:\n",
                "    def _is_paused(self, fold):\n        return False\n",
            )
        ],
        SEEDS,
        "or while paused",
    ),
    "a loser is not undone": Break(
        [("dsl/races.py", "if ending is STOPPED or (", "if ending is not None or (")],
        SEEDS,
        r"Seed \d+ fails",
    ),
    "a reversal undoes nothing": Break(
        [("dsl/guards.py", "unwind(guard, None, None)", "unwind(None, None, None)")],
        "tests/runtime/test_reversal.py::"
        "test_the_undos_run_once_last_first_under_the_originals_keys[memory]",
        "Left contains 3 more items",
    ),
    "commit despite the marker": Break(
        [
            ("machine/endings.py", "STOPPED if draft.fold.unwinding else None", "None"),
            FOLD_LETS_ANY_COMMIT_IN,
        ],
        f"{FAULT}[cancel-works]",
        "committed though it was cancelled",
    ),
    "a step is given up while its child runs": Break(
        [("machine/operation.py", "if not (links := [", "if True or not (links := [")],
        SEEDS,
        "while its child|before its child",
    ),
    "a repeat of a step starts its children again": Break(
        [("runtime/children.py", "if before and not self._gives_way(before):", "if False:")],
        SEEDS,
        r"its work was begun again|never ended",
    ),
    "a child that stays is not named": Break(
        [("journal/remains.py", "if stays and link.may_commit:", "if False:")],
        SEEDS,
        "does not name",
    ),
    "a call under a lapsed lease": Break(
        [("runtime/driver.py", "if not driver.lease.holds(self._term):", "if False:")],
        "tests/runtime/test_claims.py::"
        "test_a_node_that_lost_its_lease_during_a_write_does_not_make_the_call",
        "a.+b.+c.+a",
    ),
    "a lost write forgets its facts": Break(
        [("machine/operation.py", "self.records[: self.facts]", "()")],
        SEEDS,
        r"Seed \d+ fails",
    ),
    "a machine writes on after a takeover": Break(
        [("machine/machine.py", "self.status = FENCED\n", "pass\n")],
        SEEDS,
        r"Seed \d+ fails",
    ),
    "a signal is a fact before it is on disk": Break(
        [("machine/waits.py", "None if draft.others else ", "")],
        "tests/machine/test_machine.py::"
        "test_the_body_is_not_told_of_a_signal_that_is_then_turned_down",
        "second",
    ),
    "the fold takes a commit after the marker": Break(
        [FOLD_LETS_ANY_COMMIT_IN],
        "tests/journal/test_fold.py::test_marker_and_commit_exclude_each_other",
        "committed after a marker",
    ),
    "no comparison in memory": Break([INDEX_COMPARES_NOTHING], SEEDS, r"Seed \d+ fails"),
    "no comparison in the log": Break([INDEX_COMPARES_NOTHING], f"{STALE}[log-3]", NOTHING_LOST),
    "no comparison in SQLite": Break(
        [("journal/stores/sqlite/schema.sql", " AND length = new.expected", "")],
        f"{STALE}[sqlite-3]",
        NOTHING_LOST,
    ),
    "no comparison in PostgreSQL": Break(
        [
            (POSTGRES_ROUTINES, "old_length + added = length", "true"),
            POSTGRES_TRUSTS_ITS_FIRST_LOOK,
        ],
        f"{STALE}[postgres-3]",
        NOTHING_LOST,
    ),
}
