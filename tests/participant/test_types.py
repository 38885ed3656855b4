import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
@pytest.mark.parametrize(
    "checker",
    [["mypy", "--strict"], ["pyright", "--pythonpath", sys.executable]],
    ids=lambda c: c[0],
)
def test_results_keep_their_types_blocking_and_awaited(checker):
    here = Path(__file__).parent
    command = [sys.executable, "-m", *checker, here / "typed.py"]
    run = subprocess.run(command, capture_output=True, text=True, cwd=here.parent.parent)
    assert run.returncode == 0, run.stdout + run.stderr
