"""The programs in the docs and examples of each release still run, by that release's own tests."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import require

RELEASES = {"0.1.0": "aa78828"}
TESTS = ["tests/test_docs.py::test_a_pages_python_blocks_run_in_order", "tests/test_examples.py"]


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize("commit", RELEASES.values(), ids=RELEASES)
def test_the_docs_and_examples_of_a_release_run_on_this_code(tmp_path, commit):
    git = require("git", "apt-get install git")
    all_but_the_package = [git, "archive", commit, ".", ":!saga"]
    archive = subprocess.run(
        all_but_the_package, cwd=Path(__file__).parents[2], capture_output=True
    )
    if archive.returncode:
        pytest.skip(f"This checkout lacks the commit {commit}: git fetch --unshallow")
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=tmp_path, check=True)
    assert not (tmp_path / "saga").exists()

    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-pno:django",
        "-m",
        "slow or not slow",
        *TESTS,
    ]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
