"""The checks can fail: each break, made in a copy of the product, is caught by its named test."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.mutants.breaks import BREAKS

ROOT = Path(__file__).parents[2]


def copy_project(source, target):
    for folder in ("saga", "tests"):
        shutil.copytree(source / folder, target / folder)
    shutil.copy(source / "pyproject.toml", target)
    return target


def edited(root, edits):
    """Give the new text of each file that the edits touch."""
    texts = {}
    for name, old, new in edits:
        path = root / "saga" / name
        text = texts.get(path) or path.read_text()
        assert text.count(old) == 1, f"{old!r} is not in {name} exactly once. Mend breaks.py."
        texts[path] = text.replace(old, new)
    return texts


def run_tests(root, tests):
    """Give each test's entry in pytest's report. A run that hangs raises, and so proves nothing."""
    report = root / "report.xml"
    options = ["-q", "--tb=short", f"--junitxml={report}"]
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST_")}
    run = subprocess.run(
        [sys.executable, "-m", "pytest", *options, *tests],
        cwd=root,
        env=environment,
        capture_output=True,
        text=True,
        timeout=280,
    )
    assert run.returncode in (0, 1), f"pytest could not run {tests}:\n{run.stdout}{run.stderr}"
    return {case.get("name"): case for case in ElementTree.parse(report).iter("testcase")}


def verdict(case):
    for kind in ("error", "failure", "skipped"):
        if (found := case.find(kind)) is not None:
            return kind, found.get("message")
    return "passed", ""


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    root = copy_project(ROOT, tmp_path_factory.mktemp("unbroken"))
    return root, run_tests(root, sorted({broken.test for broken in BREAKS.values()}))


def test_every_break_still_fits_the_code():
    for broken in BREAKS.values():
        for path, text in edited(ROOT, broken.edits).items():
            if path.suffix == ".py":
                compile(text, path, "exec")


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize("name", BREAKS)
def test_a_break_is_caught(unbroken, tmp_path, name):
    (source, cases), (edits, test, words) = unbroken, BREAKS[name]
    kind, message = verdict(cases[test.partition("::")[2]])
    if kind == "skipped":
        pytest.skip(message)
    assert kind == "passed", f"{test} does not pass on the unbroken copy: {message}"

    root = copy_project(source, tmp_path)
    for path, text in edited(root, edits).items():
        path.write_text(text)
    [(kind, message)] = map(verdict, run_tests(root, [test]).values())
    assert kind != "passed", f"The break survived {test}"
    by_assertion = kind == "failure" and message.startswith(("AssertionError", "assert "))
    assert by_assertion and re.search(words, message), f"{test} died of something else: {message}"
    print(f"\n{name}\n    caught by {test}\n    {message.splitlines()[0][:150]}")
