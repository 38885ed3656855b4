"""`python -m tests.simulation [SEED | FIRST..LAST]`. One seed prints its whole trace."""

import sys
import time

from tests.simulation.plans import plan_for
from tests.simulation.simulation import SEEDS, simulate


def replay(seed):
    run = simulate(plan_for(seed), tell=True)
    print(run.report)
    print(
        f"\nSeed {seed} {'fails' if run.wrongs else 'passes'}. Its journal's digest: {run.digest}"
    )
    return bool(run.wrongs)


def sweep(seeds):
    """Print the first failure in full, and a line for each of the others."""
    failed = sagas = faults = 0
    for seed in seeds:
        run = simulate(plan_for(seed))
        sagas += len(run.rows)
        faults += len(run.struck)
        if run.wrongs:
            if not failed:
                print(run.report, end="\n\n")
            failed += 1
            saga_id, words = run.wrongs[0]
            what = f"{saga_id or 'the cluster'}: {words.splitlines()[0]}"
            print(f"make simulate SEED={seed}  # {what}", flush=True)
    print(
        f"{failed} of {len(seeds):,} seeds failed. They ran {sagas:,} sagas through {faults:,}"
        f" faults, in {time.process_time():.0f} s of processor time."
    )
    return bool(failed)


def main(arguments):
    match [part for argument in arguments for part in argument.split("..")]:
        case []:
            return sweep(SEEDS)
        case [seed] if seed.isdecimal():
            return replay(int(seed))
        case [first, last] if first.isdecimal() and last.isdecimal() and int(first) <= int(last):
            return sweep(range(int(first), int(last) + 1))
    return "Give one seed, as in SEED=7, or a range, as in SEEDS=100..199."


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
