"""Holds a medley to what must be true of any program, by its effects and its journal."""

import io
import json
from collections import Counter
from contextlib import redirect_stdout

from saga import Cancelled, CompensationFailed, IdConflict, NoSuchSaga, Timeout
from saga.admin.status import status_of
from saga.cli import story
from saga.dashboard.timeline import timeline_of
from saga.journal.codec import RecordCodec
from saga.journal.locks import Locks
from tests.simulation.bank import RATE
from tests.simulation.medley.lives import round_of
from tests.simulation.medley.sagas import FORESEEN
from tests.simulation.medley.scripts import walk


def judge(world, stage):
    lives = [life for life in stage.lives.values() if life.head]
    for life in lives:
        life.expect(life.state, "it never ended")
    if not all(life.state for life in lives):
        return
    for life in lives:
        Hearing(world, stage, life).hold()
    for ledger_id, log in world.database.logs.items():
        if ledger_id.startswith("$saga/locks") and log:
            _is_empty(world, ledger_id, log.fold().ledger or Locks())
    turns, period = stage.shop.turns, RATE.per - 2 * world.database.clock_error
    for earlier, later in zip(turns, turns[RATE.count :], strict=False):
        # An export does not carry the turns that were taken.
        if later - earlier < period and not earlier <= world.moved_at <= later:
            world.trace.wrong(None, f"the rate was exceeded at {later:.3f}")


def _is_empty(world, ledger_id, locks):
    """A holder that died with a key which no one else wanted is left for the next who asks."""
    for lock in locks.by_key.values():
        told = [name for name, holder in lock.holders.items() if holder.is_told]
        if told or lock.waiters:
            world.trace.wrong(None, f"{ledger_id} still has {[*told, *lock.waiters]}")


class Hearing:
    """Of one saga that has ended."""

    def __init__(self, world, stage, life):
        self.world, self.stage, self.shop = world, stage, stage.shop
        self.life, self.log, self.expect = life, life.log, life.expect
        self.statuses = {n: self._status_of(n) for n in range(1, life.round + 1)}
        self.status = self.statuses[life.round]
        rounds = (each for script in stage.medley.scripts for each in script.rounds)
        self.last_deeds = {
            move[1] for each in rounds for move in each.cleanup or () if move[0] == "step"
        }
        """They come after the body has said what it keeps."""
        self.moves = {
            move[1]: move
            for script in stage.medley.scripts
            for each in script.rounds
            for move in walk(each.moves + (each.cleanup or []))
            if move[0] in ("step", "child", "call", "start", "join")
        }
        """By a step's name, or by the number of a child's script."""

    def hold(self):
        life = self.life
        for stuck in self.log.all("stuck"):
            self.expect(self._had_cause(stuck), f"it was stuck for no reason: {stuck['why']}")
        if original := self.stage.lives.get(self.status.reverses):
            purges = [each.log.first("purged") for each in (original, life)]
            self.expect(not all(purges) or purges[0].time <= purges[1].time, "it was purged early")
            return
        if not any(each.is_ended_by_hand for each in (life, life.reversal) if each):
            self._left_what_it_says()
            self._ended_with_cause()
            for outcome in life.told:
                self._was_true(outcome)
        self._kept_signals()
        said = [json.loads(record["value"]) for record in self.log.all("published")]
        self.expect([*self.status.published.values()] == said[-1:], "it lost what it published")

    def _status_of(self, number):
        """Make all that people can be shown of a round."""
        saga_id = self.life.id if number == self.life.round else f"{self.life.id}#round-{number}"
        log = self.world.database.logs[saga_id]

        fold, records = RecordCodec(None).read(saga_id, log.unpurged)
        self.expect(not fold.owes_word, f"{saga_id} has yet to tell of its end, or free a key")
        is_kept = self.world.plan.keep is None
        self.expect(is_kept != bool(log.first("purged")), f"{saga_id} does not follow keep=")
        status = status_of(saga_id, fold)
        with redirect_stdout(io.StringIO()):
            story.tell(status, fold, self.world.database.now())
        if self.life.round == 1:
            timeline_of(fold, records, self.world.database.now(), "")
        return status

    def _left_what_it_says(self):
        life, names = self.life, Counter()
        for deed in self.shop.deeds.values():
            if deed.life is life:
                names[round_of(deed.key), deed.name] += 1
                where = f"(position {deed.key.rpartition('#')[2]})"
                self._accounts_for(deed.key, deed.name, self.moves[deed.name][-1], where)
        for child in self.stage.lives.values():
            if child.head and child.step_key.rpartition("#")[0] == life.id:
                names[round_of(child.step_key), f"script {child.script}"] += child.state == "done"
                self._accounts_for_child(child)
        for (number, name), times in names.items():
            self.expect(times <= 1, f"{name} was done {times} times in round {number}")
        for number in self.statuses:
            for name in life.kept(number) or ():
                is_owed = name.startswith("deed") or self._awaits(name)
                self.expect(names[number, name] or not is_owed, f"it committed without {name}")

    def _awaits(self, name):
        kind, _, script = name.partition(" ")
        return kind == "script" and self.moves[int(script)][0] in ("child", "call")

    def _accounts_for(self, key, name, has_undo, words):
        """What a round did is part of its commit, or undone, or named."""
        number = round_of(key)
        kept = self.life.kept(number)
        is_kept = kept is not None and name in (*kept, *self.last_deeds)
        reversal = self.life.reversal if number == self.life.round else None
        if has_undo:
            stands = key not in self.shop.undone
            wrong = f"{name} is {'left' if stands else 'undone'}, as {key}"
            self.expect(stands == (is_kept and not reversal), wrong)
        elif not is_kept:
            self._expect_named(number, words)
        elif reversal:
            named = reversal.log.first("end")["result"]
            self.expect(words in named, f"its reversal does not name {words}: {named}")

    def _accounts_for_child(self, child):
        key = child.step_key
        if key.endswith(".undo") or child.script is None:
            return
        move = self.moves[child.script]
        undo = move[-1] if move[0] in ("child", "call") else None
        is_detached = child.head.get("detached")
        if child.state == "done" or is_detached:
            self._accounts_for(key, f"script {child.script}", undo is not None, repr(child.id))
        elif child.log.fold().rounds or self._has_left_deeds(child):
            self._expect_named(round_of(key), repr(child.id))
        if not is_detached and not self.life.is_ended_by_hand:
            ends = [*self.log.all("continued"), self.log.first("end")]
            is_seen_out = child.log.first("end").time <= ends[round_of(key) - 1].time
            self.expect(is_seen_out, f"its round ended before its child {child.id}")
        if (purged := child.log.first("purged")) and round_of(key) == self.life.round:
            last = self.log.first("purged" if self.life.state == "done" else "end")
            self.expect(last.time <= purged.time, f"its child {child.id} was purged before it")
        if undo == "reverse" and child.state == "done":
            is_undone = key in self.shop.undone
            is_right = bool(child.reversal) == is_undone or (
                child.reversal and child.is_to_be_reversed
            )
            self.expect(is_right, f"{child.id} was {'not ' * is_undone}reversed")

    def _has_left_deeds(self, child):
        deeds = self.shop.deeds.values()
        return any(deed.life is child and deed.key not in self.shop.undone for deed in deeds)

    def _expect_named(self, number, words):
        remains = self.statuses[number].remains
        self.expect(words in " ".join(remains), f"round {number} does not name {words}: {remains}")

    def _ended_with_cause(self):
        life, fold = self.life, self.log.fold()
        self.expect(not life.cancel_won or life.state == "cancelled", "it outlived a cancel")
        if life.state == "done":
            script = self.stage.medley.ticking if life.script is None else life.script
            rounds = len(self.stage.medley.scripts[script].rounds) + (life.script is None)
            self.expect(life.round == rounds, f"it committed in round {life.round} of {rounds}")
        elif life.state == "failed":
            kinds = [each.partition(":")[2] for each in json.loads(fold.abort.error)["classes"]]
            is_foreseen = {each.__name__ for each in FORESEEN} & {*kinds}
            self.expect(is_foreseen, f"it failed with {self.status.error}")
        elif fold.marker.reason == "deadline":
            now = self.log.first("end").time + self.world.database.clock_error
            self.expect(now >= fold.head.deadline, "it timed out early")
        else:
            self.expect(life.cancel_asked or life.abandoned or life.parent, "no one cancelled it")
        if late := self.log.first("latecancel"):
            later = [record["is"] for record in self.log[self.log.index(late) :]]
            after = later[later.index("continued") :] if "continued" in later else ()
            self.expect("entered" not in after, "it began a round after a cancel")

    def _was_true(self, outcome):
        life = self.life
        if isinstance(outcome, IdConflict | NoSuchSaga) and "purged" in str(outcome):
            is_true = self.log.first("purged")
        elif isinstance(outcome, CompensationFailed):
            is_true = self.log.first("stuck") and life.state != "done"
        elif isinstance(outcome, Cancelled | Timeout) and outcome.saga_id == life.id:
            is_true = life.state == "cancelled" or (
                isinstance(outcome, Timeout) and life.state == "failed"
            )
        elif isinstance(outcome, Exception):
            is_true = life.state == "failed" and isinstance(outcome, FORESEEN)
        else:
            is_true = outcome == life.kept(life.round)
        self.expect(is_true, f"a caller got {outcome!r}, and it ended as {life.state}")

    def _kept_signals(self):
        """Each is read once, in whichever round, or else the status shows it."""
        life, log = self.life, self.log
        read = [
            key
            for done in log.all("done")
            for key in done.get("signals", ())
            if not log.at(done["position"], "unread")
        ]
        shown = [signal.key for signal in self.status.unread_signals]
        landed = [signal["key"] for signal in log.all("signal")]
        is_whole = sorted(read + shown) == sorted({*landed}) == sorted(landed)
        is_whole &= all(key in landed for _, key in life.accepted)
        self.expect(is_whole, f"of the signals {landed} it read {read}, and shows {shown}")
        if not life.is_ended_by_hand:
            kept = (each for number in self.statuses for each in life.kept(number) or ())
            heard = Counter(x.removeprefix("heard word") for x in kept if x.startswith("heard"))
            self.expect(heard <= Counter(read), f"its body heard {[*heard.elements()]} of {read}")

    def _had_cause(self, stuck):
        if stuck["cause"] == "crashes":
            return len(self.log.all("claim")) > 3
        if stuck["cause"] == "waiting":
            return "none of them can turn back" in stuck["why"]
        if "StoreUnavailable" in stuck["why"]:  # An undo's own call of `reverse` met an outage.
            return stuck["cause"] == "undo"
        key = f"{self.life.id.removesuffix('#reversal')}#{stuck.get('position')}"
        children = self.stage.children_of(key) + self.stage.children_of(f"{key}.undo")
        if any(each.reversal and each.reversal.is_ended_by_hand for each in children):
            return stuck["cause"] == "undo"  # It awaited that reversal, which did not do its work.
        if stuck["cause"] == "step" and key in self.shop.deeds and self.life.head.get("settles"):
            return self.moves[self.shop.deeds[key].name][3] == "broken"
        if key in self.shop.deeds and self.shop.deeds[key].is_sticky:
            return stuck["cause"] == "undo"
        joined = (it for it in self.log.all("heard") if it["by"] == stuck.get("position"))
        ends = [child.state for child in children] + [heard["state"] for heard in joined]
        return stuck["cause"] in ("undo", "step") and any(end != "done" for end in ends)
