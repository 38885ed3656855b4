"""How long `import saga` takes."""

import os
import subprocess
import sys

from bench.child import ROOT
from bench.errors import Missing
from bench.lab import PEERS_PYTHON

SCRIPT = "import time; began = time.perf_counter(); import {}; print(time.perf_counter() - began)"


def import_time(lab, report):
    """import saga against import dbos"""
    pythons = {"saga": sys.executable}
    try:
        if lab.options.peers:
            lab.require_peer("dbos")
            pythons["dbos"] = PEERS_PYTHON
    except Missing as missing:
        report.skip("import dbos", missing)

    def measure(package):
        command = [pythons[package], "-c", SCRIPT.format(package)]
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
        return {"seconds": float(subprocess.check_output(command, cwd=ROOT, env=env))}

    for package in pythons:
        measure(package)  # Compiles it.
    found = lab.rounds(measure, [(package,) for package in pythons])
    seconds = {package: result["seconds"] for (package,), result in found.items()}
    report.table(
        "Import time",
        "In a new interpreter, with bytecode already compiled.",
        ["Package", "ms"],
        ([package, took * 1000] for package, took in seconds.items()),
    )
    if "dbos" in seconds:
        ratio = seconds["saga"] / seconds["dbos"]
        report.target("import saga against import dbos", ratio, "x", at_most=1 / 3)
