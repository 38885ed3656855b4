import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

API = Path(__file__).with_name("api.py")
ROOT = API.parents[2]
REJECTED = {
    number
    for number, line in enumerate(API.read_text().splitlines(), 1)
    if line.endswith("  # rejected")
}


def output_of(*command):
    run = [sys.executable, "-m", *map(str, command)]
    return subprocess.run(run, cwd=ROOT, capture_output=True, text=True).stdout


def test_mypy_infers_the_types_and_rejects_just_the_wrong_calls():
    report = output_of("mypy", "--strict", API)  # With the options of `make lint`, for its cache.
    assert {int(line) for line in re.findall(r"api\.py:(\d+): error", report)} == REJECTED, report


@pytest.mark.slow
def test_pyright_infers_the_types_and_rejects_just_the_wrong_calls(tmp_path):
    (tmp_path / "api.py").write_text(API.read_text())
    settings = {"typeCheckingMode": "strict", "extraPaths": [str(ROOT)]}
    (tmp_path / "pyrightconfig.json").write_text(json.dumps(settings))
    report = output_of("pyright", "--outputjson", "--pythonpath", sys.executable, "-p", tmp_path)
    found = json.loads(report)["generalDiagnostics"]
    assert {problem["range"]["start"]["line"] + 1 for problem in found} == REJECTED, report
