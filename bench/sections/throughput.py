"""saga, the bare loop and the peers, side by side."""

import shutil
import subprocess
from dataclasses import replace
from typing import NamedTuple

from bench import driver
from bench.errors import Failed, Missing
from bench.lab import Lab
from bench.stores import Store

NAMES = {
    "ours": "saga",
    "bare": "bare loop",
    "dbos": "DBOS",
    "absurd": "Absurd",
    "temporal": "Temporal",
}
PEERS = {"sqlite": ["dbos", "temporal"], "postgres": ["dbos", "absurd"], "log": []}
PACKAGES = {"dbos": ["dbos"], "absurd": ["absurd-sdk", "absurdctl"], "temporal": ["temporalio"]}
TIMES_THE_FASTEST_PEER = {"sqlite": 15, "postgres": 10, "log": 20}
SLOW_SYNC = 0.002


class Entrant(NamedTuple):
    system: str
    store: Store

    def __str__(self):
        return f"{NAMES[self.system]}, {self.store}"

    @property
    def is_peer(self):
        return self.system in PACKAGES


def side_by_side(lab, report):
    """sagas/s and latency, beside the bare loop and the peers"""
    options = lab.options
    entrants = list(_entrants(lab, report))
    found = _race(lab, entrants, options.callers)
    for callers, results in found.items():
        _table(lab, report, f"Throughput, {callers} at a time", results)
    # "The fastest peer" means little unless the likely winners ran.
    field = {(entrant.system, entrant.store.kind) for entrant in entrants}
    judged = options.usual and field >= {("absurd", "postgres"), ("dbos", "postgres")}
    if 64 in found:
        _judge_rates(report, found[64], options.usual, judged)
    if 1 in found:
        _judge_latency(report, found[1], judged)
    payload = f"steps of {options.payload:,} bytes" if options.payload else "empty steps"
    report.bars = (
        "Sagas a second",
        f"{options.steps} {payload}, {options.load} at a time, real syncs."
        + (" In brackets: against the fastest peer." if _peers(found[options.load]) else ""),
        [
            (str(entrant), result["rate"], not entrant.is_peer)
            for entrant, result in found[options.load].items()
            if entrant.system != "bare"
        ],
    )


def slow_sync(usual_lab, report):
    """the same when a sync takes 2 ms, as on a cloud disk; peers with --full"""
    options = usual_lab.options
    with Lab(replace(options, peers=options.peers and options.full), report, SLOW_SYNC) as lab:
        if not lab.preload:
            raise Missing("it needs Linux and cc: apt-get install gcc")
        load = lab.options.load
        results = _race(lab, list(_entrants(lab, report)), [load])[load]
    for entrant, result in results.items():
        if result["p50"] < SLOW_SYNC * lab.options.steps:
            raise Failed(f"{entrant} finished its sagas sooner than their syncs would allow.")
    _table(lab, report, f"Throughput when a sync takes 2 ms, {load} at a time", results)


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
    if system == "temporal":
        if lab.sync_seconds:
            raise Missing("its server syncs without the C library, and so cannot be slowed")
        if not shutil.which("temporal"):
            raise Missing(
                "temporal is not on PATH: micromamba create -y -p /tmp/temporal -c conda-forge"
                " temporalio-cli, and add /tmp/temporal/bin to PATH"
            )
        version = subprocess.check_output(["temporal", "--version"], text=True)
        lab.report.versions["temporal"] = version.strip()


def _race(lab, entrants, caller_counts):
    def measure(entrant, callers):
        own_database = entrant.is_peer and entrant.store.kind == "postgres"
        # One caller has no ramp to get past, so half the time is enough.
        seconds = lab.options.seconds / (2 if callers == 1 else 1)
        load = lab.options.shape | {"callers": callers, "seconds": seconds}
        with lab.postgres.database() if own_database else lab.journal(entrant.store) as url:
            return lab.run(
                driver.throughput, peer=entrant.is_peer, system=entrant.system, url=url, **load
            )

    found = lab.rounds(measure, [(entrant, n) for n in caller_counts for entrant in entrants])
    return {n: {entrant: found[entrant, n] for entrant in entrants} for n in caller_counts}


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


def _judge_rates(report, results, usual, judged):
    fastest = max((peer["rate"] for peer in _peers(results)), default=None)
    for entrant in (entrant for entrant in results if entrant.system == "ours"):
        measure = f"sagas/s at 64 callers, {entrant.store}, against"
        if fastest:
            times, least = results[entrant]["rate"] / fastest, TIMES_THE_FASTEST_PEER
            report.target(
                f"{measure} the fastest peer",
                times,
                "x",
                at_least=least[entrant.store.kind],
                judged=judged,
            )
        share = _share_of_bare(results, entrant)
        if entrant.store.kind == "sqlite":
            report.target(f"{measure} the bare loop", share, "%", at_least=15, judged=usual)
        report.target(f"{measure} the bare loop (the aim)", share, "%", at_least=50, judged=usual)


def _judge_latency(report, results, judged):
    best = min((peer["p50"] for peer in _peers(results)), default=None)
    for entrant, result in results.items():
        if best and (entrant.system, entrant.store.kind) == ("ours", "sqlite"):
            measure = "p50 at 1 caller, SQLite, against the best peer"
            report.target(measure, result["p50"] / best, "x", at_most=1 / 3, judged=judged)


def _peers(results):
    return [result for entrant, result in results.items() if entrant.is_peer]


def _share_of_bare(results, entrant):
    return 100 * results[entrant]["rate"] / results[Entrant("bare", entrant.store)]["rate"]
