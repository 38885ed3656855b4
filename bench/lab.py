"""What the sections work with: the options, servers, new journals, processes and rounds."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from unittest.mock import patch

import pytest

from bench import driver, machine, stores
from bench.child import ROOT, Child
from bench.errors import Missing
from bench.stores import Store
from tests.servers import Postgres

PEERS_PYTHON = Path(f"{sys.prefix}-bench/bin/python")
"""Beside our own venv, so that the peers always run on the same Python as saga."""
PEER_PACKAGES = ["dbos", "absurd-sdk", "absurdctl", "temporalio", "restate-sdk", "granian"]
EXTREMES = ("stall", "worst")
"""Of these the largest is given, since a median would hide what they are there to show."""


@dataclass(frozen=True)
class Options:
    stores: tuple[Store, ...]
    callers: tuple[int, ...]
    lines: tuple[int, ...]
    steps: int
    payload: int
    seconds: float
    rounds: int
    scale: float
    peers: bool
    full: bool

    @property
    def load(self):
        """The number of callers for a section that uses only one."""
        return max(self.callers)

    @property
    def usual(self):
        """Whether this is the saga that the targets were set for."""
        return (self.steps, self.payload) == (3, 0)

    @property
    def shape(self):
        return {"seconds": self.seconds, "steps": self.steps, "payload": self.payload}

    def scaled(self, size):
        return max(2, round(size * self.scale))


class Lab(ExitStack):
    """Owns the servers, which start at first use. With `sync_seconds`, each sync takes so long."""

    def __init__(self, options, report, sync_seconds=0):
        super().__init__()
        self.options, self.report, self.sync_seconds = options, report, sync_seconds

    # Stores

    def stores(self, *kinds, lengthy=False):
        """The chosen stores that are at hand. A lengthy section takes one, unless asked for all."""
        found = []
        for store in self.options.stores:
            if kinds and store.kind not in kinds:
                continue
            if lengthy and found and not self.options.full:
                break
            try:
                if store.kind == "postgres":
                    self._note_version(store.own or self.postgres.url)
                found.append(store)
            except Missing as missing:
                self.report.skip(str(store), missing)
        if not found:
            raise Missing("none of the chosen stores suits it")
        return found

    def journal(self, store):
        """Give a context manager for the URL of a new journal."""
        if store.kind == "postgres":
            return stores.new_schema(store.own or self.postgres.url)
        return stores.new_file(store.kind, store.own)

    @cached_property
    def postgres(self):
        stores.require_disk(tempfile.gettempdir())
        with patch.dict(os.environ, self.preload if self.sync_seconds else {}):
            return self.enter_context(started(Postgres()))

    def _note_version(self, url):
        with stores.connect(url) as connection:
            self.report.versions["postgresql"] = connection.info.parameter_status("server_version")

    # Processes

    @cached_property
    def preload(self):
        """The environment that loads syncs.c. It is empty where that cannot be built."""
        if sys.platform != "linux" or not shutil.which("cc"):
            self.report.skip("Counting syncs", "it needs Linux and cc: apt-get install gcc")
            return {}
        folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="saga-bench-")))
        library = folder / "syncs.so"
        command = ["cc", "-O2", "-shared", "-fPIC", "-o", library, ROOT / "bench/syncs.c"]
        subprocess.run(command, check=True)
        for path in (folder, library):
            path.chmod(0o755)  # PostgreSQL may run as another user.
        return {"LD_PRELOAD": str(library), "BENCH_SYNC_NS": str(round(self.sync_seconds * 1e9))}

    @cached_property
    def peer_packages(self):
        if not PEERS_PYTHON.exists():
            return {}
        found = self.run(machine.versions, peer=True, packages=PEER_PACKAGES)
        self.report.versions["peers"] = found
        return found

    def require_peer(self, *packages):
        for package in packages:
            if package not in self.peer_packages:
                raise Missing(f"{package} is missing: `make bench` installs it")

    def start(self, function, *, peer=False, offline=False, **arguments):
        python = PEERS_PYTHON if peer else sys.executable
        return Child(function, arguments, python=python, env=self.preload, offline=offline)

    def run(self, function, **arguments):
        with self.start(function, **arguments) as child:
            return child.receive()

    def run_on_new(self, store, function, **arguments):
        with self.journal(store) as url:
            return self.run(function, url=url, **arguments)

    def rate(self, store):
        """Measure our own sagas under the usual load."""
        load = {"callers": self.options.load, **self.options.shape}
        return self.run_on_new(store, driver.throughput, system="ours", **load)

    def rounds(self, measure, cases, *, lengthy=False):
        """Call `measure(*case)` for each case in turn, round after round, and give the medians.

        Every other round goes backwards, so that a drift in the machine's speed favours no one.
        """
        samples = {case: [] for case in cases}
        for number in range(1 if lengthy and not self.options.full else self.options.rounds):
            for case in reversed(samples) if number % 2 else samples:
                samples[case].append(measure(*case))
        self.report.keep({", ".join(map(str, case)): found for case, found in samples.items()})
        return {case: _medians(found) for case, found in samples.items()}


@contextmanager
def started(server):
    """The tests' servers tell of a missing program by skipping."""
    try:
        with server:
            yield server
    except pytest.skip.Exception as skip:
        raise Missing(skip.msg) from None


def _medians(samples):
    shared = [name for name in samples[0] if all(name in sample for sample in samples)]
    return {
        name: (max if name in EXTREMES else statistics.median)(sample[name] for sample in samples)
        for name in shared
    }
