"""saga, the bare loop and the peers, side by side."""

import json
import shutil
import subprocess
from dataclasses import replace
from typing import NamedTuple

from bench import driver
from bench.child import OFFLINE
from bench.errors import Failed, Missing
from bench.lab import PEERS_PYTHON, Lab
from bench.stores import Store

NAMES = {
    "ours": "saga",
    "bare": "bare loop",
    "restate": "Restate",
    "dbos": "DBOS",
    "absurd": "Absurd",
    "temporal": "Temporal",
}
PEERS = {"sqlite": ["restate", "dbos", "temporal"], "postgres": ["dbos", "absurd"], "log": []}
PACKAGES = {
    "restate": ["restate-sdk", "granian"],
    "dbos": ["dbos"],
    "absurd": ["absurd-sdk", "absurdctl"],
    "temporal": ["temporalio"],
}
TIMES_THE_FASTEST_PEER = {
    ("sqlite", 10): 6,
    ("postgres", 10): 4,
    ("sqlite", 200): 1.5,
    ("sqlite", 0): 10,
}
"""By the store, and the lines of the order."""
RESTATE = PEERS_PYTHON.parent.parent / "node_modules/@restatedev/restate-server-linux-x64"
SLOW_SYNC = 0.002


class Entrant(NamedTuple):
    system: str
    store: Store

    def __str__(self):
        has_its_own_store = self.system == "restate"
        return NAMES[self.system] + ("" if has_its_own_store else f", {self.store}")

    @property
    def is_peer(self):
        return self.system in PACKAGES


def side_by_side(lab, report):
    """sagas/s and latency, beside the bare loop and the peers"""
    options = lab.options
    entrants, (headline, *others) = list(_entrants(lab, report)), dict.fromkeys(options.lines)
    loads = [(n, headline) for n in options.callers] + [(options.load, n) for n in others]
    found = _race(lab, entrants, loads)
    # "The fastest peer" means little unless the likely winner ran.
    judged = options.usual and any(entrant.system == "restate" for entrant in entrants)
    for (callers, lines), results in found.items():
        _table(lab, report, f"Throughput with {_cart(lines)}, {callers} at a time", results)
        if callers == 64:
            _judge_rates(report, results, lines, judged)
    charted = found[options.load, headline]
    report.bars = (
        "Sagas a second",
        f"{options.steps} steps that take {_cart(headline)}"
        + (f" and give {options.payload:,} bytes" if options.payload else "")
        + f", {options.load} at a time, real syncs."
        + (" In brackets: against the fastest peer." if _peers(charted) else ""),
        [
            (str(entrant), result["rate"], not entrant.is_peer)
            for entrant, result in charted.items()
            if entrant.system != "bare"
        ],
    )


def slow_sync(usual_lab, report):
    """the same when a sync takes 2 ms, as on a cloud disk; peers with --full"""
    options = usual_lab.options
    with Lab(replace(options, peers=options.peers and options.full), report, SLOW_SYNC) as lab:
        if not lab.preload:
            raise Missing("it needs Linux and cc: apt-get install gcc")
        load, lines = options.load, options.lines[0]
        results = _race(lab, list(_entrants(lab, report)), [(load, lines)])[load, lines]
    for entrant, result in results.items():
        if result["p50"] < SLOW_SYNC * lab.options.steps:
            raise Failed(f"{entrant} finished its sagas sooner than their syncs would allow.")
    _table(
        lab, report, f"Throughput when a sync takes 2 ms, {_cart(lines)}, {load} at a time", results
    )


def _entrants(lab, report):
    for store in lab.stores():
        if lab.sync_seconds and store.kind == "postgres" and store.own:
            report.skip("A slow sync on your PostgreSQL", "its syncs cannot be slowed from here")
            continue
        yield from (Entrant("ours", store), Entrant("bare", store))
        for system in PEERS[store.kind] if lab.options.peers else ():
            try:
                _require(lab, system, store)
                yield Entrant(system, store)
            except Missing as missing:
                slowed = ", with a slow sync" if lab.sync_seconds else ""
                report.skip(f"{Entrant(system, store)}{slowed}", missing)


def _require(lab, system, store):
    lab.require_peer(*PACKAGES[system])
    if store.kind == "postgres" and store.own:
        raise Missing("it needs a database to itself, and none is made on your server")
    if system in driver.SERVERS and lab.sync_seconds:
        raise Missing("its server's syncs cannot be slowed from here")
    if system == "restate":
        if not RESTATE.exists():
            raise Missing("its server is missing: `make bench` installs it with npm, on Linux x64")
        if not shutil.which(OFFLINE[0]) or subprocess.run([*OFFLINE, "true"]).returncode:
            raise Missing("its server calls home, and `unshare -rn` cannot cut it off here")
        lab.report.versions["restate"] = json.loads((RESTATE / "package.json").read_text())[
            "version"
        ]
    if system == "temporal":
        if not shutil.which("temporal"):
            raise Missing(
                "temporal is not on PATH: micromamba create -y -p /tmp/temporal -c conda-forge"
                " temporalio-cli, and add /tmp/temporal/bin to PATH"
            )
        version = subprocess.check_output(["temporal", "--version"], text=True)
        lab.report.versions["temporal"] = version.strip()


def _race(lab, entrants, loads):
    """Each load is a number of callers and of lines. Only the first order gets a bare loop."""

    def measure(entrant, callers, lines):
        own_database = entrant.is_peer and entrant.store.kind == "postgres"
        # One caller has no ramp to get past, so half the time is enough.
        seconds = lab.options.seconds / (2 if callers == 1 else 1)
        load = lab.options.shape | {"callers": callers, "seconds": seconds, "lines": lines}
        how = {"peer": entrant.is_peer, "offline": entrant.system == "restate"}
        with lab.postgres.database() if own_database else lab.journal(entrant.store) as url:
            return lab.run(driver.throughput, system=entrant.system, url=url, **how, **load)

    def field(lines):
        return [each for each in entrants if each.system != "bare" or lines == lab.options.lines[0]]

    found = lab.rounds(measure, [(entrant, *load) for load in loads for entrant in field(load[1])])
    return {load: {each: found[each, *load] for each in field(load[1])} for load in loads}


def _cart(lines):
    return f"an order of {lines:,} lines" if lines else "an int"


def _table(lab, report, title, results):
    fastest = max((peer["rate"] for peer in _peers(results)), default=None)
    report.table(
        title,
        f"{lab.options.steps} steps, {lab.options.payload} bytes of payload, a closed loop. Medians"
        f" of {lab.options.rounds} rounds. Syncs are counted if the process itself makes them.",
        ["System", "sagas/s", "p50 ms", "p99 ms", "x fastest peer", "% of bare", "syncs a saga"],
        (
            [
                str(entrant),
                result["rate"],
                result["p50"] * 1000,
                result["p99"] * 1000,
                fastest and result["rate"] / fastest,
                _share_of_bare(results, entrant),
                result.get("syncs"),
            ]
            for entrant, result in results.items()
        ),
    )


def _judge_rates(report, results, lines, judged):
    fastest = max((peer["rate"] for peer in _peers(results)), default=None)
    rates = {e.store.kind: result["rate"] for e, result in results.items() if e.system == "ours"}
    for kind, rate in rates.items():
        if fastest and (least := TIMES_THE_FASTEST_PEER.get((kind, lines))):
            measure = f"sagas/s with {_cart(lines)}, {Store(kind)}, against the fastest peer"
            report.target(measure, rate / fastest, "x", at_least=least, judged=judged)
    if "log" in rates and "sqlite" in rates:
        measure = f"sagas/s with {_cart(lines)}, the line log against SQLite"
        report.target(measure, rates["log"] / rates["sqlite"], "x", at_least=1)


def _peers(results):
    return [result for entrant, result in results.items() if entrant.is_peer]


def _share_of_bare(results, entrant):
    bare = results.get(Entrant("bare", entrant.store)) if entrant.system == "ours" else None
    return bare and 100 * results[entrant]["rate"] / bare["rate"]
