"""The command line: runs the chosen sections, and writes the JSON file and the chart."""

import asyncio
import json
import math
import os
import signal
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

import click
import psycopg

from bench import chart, machine
from bench.child import ROOT
from bench.errors import Failed, Missing
from bench.lab import Lab, Options
from bench.report import Report, print_targets
from bench.sections import (
    adversity,
    arguments,
    cluster,
    crashes,
    imports,
    load,
    locks,
    memory,
    paths,
    reach,
    sleeping,
    stored,
    throughput,
)
from bench.stores import TITLES, store_named
from saga import SagaError

SECTIONS = {
    "throughput": throughput.side_by_side,
    "slow-sync": throughput.slow_sync,
    "arguments": arguments.richer,
    "paths": paths.every_path,
    "barrier": paths.barriers,
    "deadline": adversity.deadline,
    "busy": adversity.busy,
    "in-flight": crashes.in_flight,
    "long": crashes.long,
    "memory": memory.in_a_row,
    "import": imports.import_time,
    "sleeping": sleeping.sleepers,
    "locks": locks.locks,
    "overload": load.overload,
    "outage": load.outage,
    "loops": load.loops,
    "nodes": cluster.nodes,
    "takeover": cluster.takeover,
    "reach": reach.across_nodes,
    "stored": stored.million,
}
PACKAGES = ["saga-runtime", "anyio", "msgspec", "psycopg", "pydantic"]
HELP = (
    "Measure saga beside a bare loop of group commits and beside its peers. With no SECTIONS, all"
    " are run, or only throughput if --store names a store of your own.\n\n\b\n"
) + "\n".join(f"{name:12}{section.__doc__}" for name, section in SECTIONS.items())
WHOLE = click.IntRange(min=1)


def _stores(_context, _option, texts):
    try:
        found = tuple(dict.fromkeys(map(store_named, texts)))
    except (Failed, SagaError) as error:
        raise click.BadParameter(str(error)) from None
    if len({store.kind for store in found}) < len(found):
        raise click.BadParameter("Two stores are of one kind. Measure them in separate runs.")
    return found


def _positive(_context, _option, value):
    if not 0 < value < math.inf:
        raise click.BadParameter(f"{value} is no size. Give a number above zero.")
    return value


@click.command(help=HELP, context_settings={"show_default": True, "max_content_width": 100})
@click.argument(
    "sections", nargs=-1, type=click.Choice(SECTIONS, case_sensitive=False), metavar="[SECTIONS]"
)
@click.option(
    "--store",
    "stores",
    multiple=True,
    default=list(TITLES),
    callback=_stores,
    help="A kind of store, or the URL or path of your own. Yours only lends its disk or server:"
    " the run works in a new folder or schema, and removes it. May be repeated.",
)
@click.option("--callers", type=WHOLE, multiple=True, default=[1, 64], help="May be repeated.")
@click.option(
    "--lines",
    type=click.IntRange(0, 10_000),
    multiple=True,
    default=[10, 0, 200],
    help="Lines in the order that saga and its peers carry, or 0 for an int. May be repeated: the"
    " first is charted, and the others are measured with the most callers only.",
)
@click.option("--steps", type=click.IntRange(1, 100_000), default=3, help="Steps in a saga.")
@click.option(
    "--payload",
    type=click.IntRange(0, 8_000_000),
    default=0,
    help="Bytes in a saga's argument and in each step's result.",
)
@click.option("--seconds", default=1.0, callback=_positive, help="How long a rate is measured.")
@click.option("--rounds", type=WHOLE, default=3, help="How many figures go into a median.")
@click.option("--scale", default=1.0, callback=_positive, help="Multiplies the large sizes.")
@click.option(
    "--peers/--no-peers", default=True, help="Measure Restate, Absurd, DBOS and Temporal."
)
@click.option(
    "--full",
    is_flag=True,
    help="Give the lengthy sections every store, round and saga. Without it, some take only the"
    " first store, one round, or a part of their sagas.",
)
@click.option(
    "--output",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    default=ROOT / "bench/results",
    help="The folder for results.json and chart.svg.",
)
def main(sections, output, callers, **chosen):
    options, report = Options(callers=tuple(sorted(set(callers))), **chosen), Report()
    if not sections:
        sections = ["throughput"] if any(store.own for store in options.stores) else SECTIONS
    output.mkdir(parents=True, exist_ok=True)
    if "TMPDIR" not in os.environ:
        tempfile.tempdir = "/var/tmp"  # /tmp is often kept in memory.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)  # So that schemas are still removed.

    folders = {
        store.own or tempfile.gettempdir() for store in options.stores if store.kind != "postgres"
    }
    about = {
        "date": datetime.now(UTC).isoformat(timespec="seconds"),
        "machine": machine.describe(),
        "file_systems": {folder: machine.file_system(folder) for folder in sorted(folders)},
        "options": vars(options) | {"stores": [store.kind for store in options.stores]},
    }
    report.versions |= asyncio.run(machine.versions(PACKAGES))
    print("{cpu}, {cores} cores, load {load_at_start}, {system}".format(**about["machine"]))

    with Lab(options, report) as lab:
        for name in dict.fromkeys(sections):
            _run(name, lab, report)
            (output / "results.json").write_text(json.dumps(about | report.as_json(), indent=1))
    if len(report.sections) > 1:
        print("\n## All targets")
        print_targets(report.targets)
    if report.bars:
        (output / "chart.svg").write_text(chart.draw(*report.bars))
    print(f"\nWrote results.json{' and chart.svg' if report.bars else ''} in {output}")
    if report.failed:
        sys.exit(f"These sections failed: {', '.join(report.failed)}")


def _run(name, lab, report):
    began = time.monotonic()
    report.begin(name)
    try:
        SECTIONS[name](lab, report)
    except Missing as missing:
        report.skip(name, missing)
    except (Failed, psycopg.Error, OSError) as failure:
        report.fail(name, failure)
    report.end(time.monotonic() - began)


if __name__ == "__main__":
    main(prog_name="python -m bench")
