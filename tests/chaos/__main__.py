"""Repeats one seeded run, and prints all that happened in it."""

import argparse
import sys
from contextlib import ExitStack

from tests.chaos.cluster import run_cluster
from tests.chaos.forks import Forks
from tests.chaos.runs import STORES, Machine
from tests.servers import Postgres

parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
parser.add_argument("on", type=str.lower, choices=[*STORES, "cluster"])
parser.add_argument("seed", type=int)
asked = parser.parse_args()

with ExitStack() as stack:
    forks = stack.enter_context(Forks())
    server = stack.enter_context(Postgres()) if asked.on in ("postgres", "cluster") else None
    try:
        if asked.on == "cluster":
            print(run_cluster(forks, server, asked.seed))
        else:
            print(Machine(forks, asked.on, server and server.url).run_seed(asked.seed))
    except AssertionError as failure:
        sys.exit(str(failure))
