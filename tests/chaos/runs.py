"""Runs a plan on one machine: a process for each kill, and then one that is left to finish."""

import itertools
import signal
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg

from tests.chaos.child import Life
from tests.chaos.forks import LOG
from tests.chaos.judge import judge
from tests.chaos.outside import Call, Note, Outside
from tests.chaos.seeds import seeded_plan

STORES = ("sqlite", "log", "postgres")
PATIENCE = 30
"""Seconds after which a process counts as hung. Most live for a twentieth of one."""
AT_ONCE = 4
"""Runs spend half of their time waiting for timeouts and deadlines."""


@dataclass
class Run:
    title: str
    schedule: str
    history: list
    log: str
    deaths: int
    problems: list[str]

    @property
    def calls(self):
        calls = [event for event in self.history if isinstance(event, Call)]
        return ["undo " * call.undo + call.step for call in calls]

    @property
    def words(self):
        return [event.word for event in self.history if isinstance(event, Note)]

    def __str__(self):
        start = self.history[0].at if self.history else 0
        events = [
            f"{(event.at - start) / 1e6:9.1f} ms  {type(event).__name__}{event[1:]}"
            for event in self.history
        ]
        sections = {
            "Schedule": self.schedule,
            "Banks and caller": "\n".join(events),
            "Processes": self.log,
            "Verdict": "\n".join(self.problems) or "No law was broken.",
        }
        parts = [f"{name}:\n{text}" for name, text in sections.items()]
        return "\n\n".join([self.title, *parts, self.title])

    def checked(self):
        __tracebackhide__ = True
        if self.problems:
            raise AssertionError(str(self))
        return self


@contextmanager
def new_outside():
    with tempfile.TemporaryDirectory(prefix="saga-chaos-") as name:
        (Path(name) / LOG).touch()
        with Outside.create(Path(name)) as outside:
            yield Path(name), outside


def logged_errors(log):
    """A runtime that mends its own fault and ends well has still had one."""
    return [line for line in log.splitlines() if line.startswith(("ERROR", "CRITICAL"))]


class Machine:
    """Gives each run a new journal on one store. PostgreSQL needs the URL of a database."""

    def __init__(self, forks, store, database=None):
        self.store = store
        self._forks = forks
        self._database = database
        self._numbers = itertools.count()

    def run_seed(self, seed):
        title = f"Seed {seed}. To repeat it: make chaos ON={self.store} SEED={seed}"
        return self.run(seeded_plan(seed), title)

    def run(self, plan, title="A fixed plan"):
        """Raise unless the run breaks no law."""
        name, problems, deaths = f"run{next(self._numbers)}", [], 0
        with new_outside() as (directory, outside):
            url = self._url(directory, name)
            for kill in [*plan.kills, None]:
                life = Life(plan, url, str(directory), restarted=deaths > 0, kill=kill)
                process = self._forks.start(life)
                status = process.wait(PATIENCE)
                process.kill()
                if kill is None or status != -signal.SIGKILL:
                    break
                deaths += 1
                self._let_sessions_end(name)
            if status != 0:
                problems.append("The process hung" if status is None else f"Exit status {status}")
            history, log = outside.history(), (directory / LOG).read_text()
        problems += judge(plan.orders, history) + logged_errors(log)
        return Run(title, str(plan), history, log, deaths, problems).checked()

    def _url(self, directory, name):
        if self._database:
            return f"{self._database}?schema={name}&application_name={name}"
        return f"{self.store}:///{directory}/journal"

    def _let_sessions_end(self, name):
        """A dead client's last write may yet land, which would make NoSuchSaga premature."""
        if self._database:
            query = "SELECT 1 FROM pg_stat_activity WHERE application_name = %s"
            with psycopg.connect(self._database, autocommit=True) as connection:
                while connection.execute(query, [name]).fetchone():
                    time.sleep(0.002)


def in_parallel(function, items):
    """Like `map`, and the first failure ends it."""
    pool = ThreadPoolExecutor(AT_ONCE)
    try:
        return list(pool.map(function, items))
    finally:
        pool.shutdown(cancel_futures=True)
