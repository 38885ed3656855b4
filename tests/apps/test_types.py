import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.apps.processes import ROOT

TYPED = Path(__file__).with_name("typed.py")


@pytest.mark.slow
@pytest.mark.parametrize(
    "checker",
    [["mypy", "--strict", "--follow-imports=silent"], ["pyright", "--pythonpath", sys.executable]],
    ids=["mypy", "pyright"],
)
def test_arguments_and_results_keep_their_types_through_a_portal(checker):
    command = [sys.executable, "-m", *checker, TYPED]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    lines = enumerate(TYPED.read_text().splitlines(), 1)
    rejected = {str(number) for number, line in lines if line.endswith("# rejected")}
    assert set(re.findall(r"typed\.py:(\d+):.*error", report)) == rejected, report
