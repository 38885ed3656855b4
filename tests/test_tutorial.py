"""Follows the tutorial as a reader does, and expects the output that it shows."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.test_docs import FENCED, TUTORIAL

ENVIRONMENT = {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "PYTHONUNBUFFERED": "1",
    "PYTHONWARNINGS": "error",
}


def start(command, folder):
    return subprocess.Popen(
        ["sh", "-c", f"exec env {command}"],
        cwd=folder,
        env=ENVIRONMENT | {"XDG_STATE_HOME": os.environ["XDG_STATE_HOME"]},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def output_of(command, folder):
    with start(command, folder) as process:
        output = process.stdout.read()
    assert process.returncode in (0, -signal.SIGKILL), output
    return output + ("Killed\n" if process.returncode else "")  # as a shell would add


def greeting_of_dashboard(command, folder):
    with start(f"{command} --port 0", folder) as process:
        try:
            greeting = process.stdout.readline()
            address, token = re.search(r"(http:\S+)#token=(\S+)", greeting).groups()
            headers = {"authorization": f"Bearer {token}"}
            page = httpx.get(f"{address}saga?id=order-3", headers=headers, trust_env=False)
            assert re.search(r"order-3.*reserve.*charge.*2 tries", page.text, re.DOTALL)
        finally:
            process.send_signal(signal.SIGINT)
    return greeting.replace(address, "http://127.0.0.1:8742/").replace(token, "...")


def apply(diff, folder):
    header, *lines = diff.splitlines(keepends=True)
    path = folder / header.removeprefix("---").strip()
    before, after = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
    assert before in path.read_text()
    path.write_text(path.read_text().replace(before, after))


def without_ages(text):
    return re.sub(r"\b\d+s\b *", "", text)


@pytest.mark.slow
def test_each_command_of_the_tutorial_prints_what_the_page_shows(tmp_path):
    shown, printed = [], []
    for language, code in FENCED.findall(TUTORIAL.read_text("utf-8")):
        first_line, _, rest = code.partition("\n")
        if language == "python":
            (tmp_path / first_line.removeprefix("# ")).write_text(code)
        elif language == "diff":
            apply(code, tmp_path)
        elif language == "console":
            run = greeting_of_dashboard if "dashboard" in first_line else output_of
            shown.append(without_ages(rest))
            printed.append(without_ages(run(first_line.removeprefix("$ "), tmp_path)))
    assert printed == shown != []
