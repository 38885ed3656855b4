"""Runs one coroutine in a fresh process, and exchanges lines of JSON with it.

Arguments go through the pipe too, since a URL may hold a password and `ps` shows command lines.
"""

import asyncio
import json
import os
import pkgutil
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from bench.errors import Failed

ROOT = Path(__file__).parent.parent
MARK = "bench:"
OFFLINE = ("unshare", "--map-root-user", "--net")
"""Runs a command in a network namespace that has nothing but loopback."""
PATIENCE = 900
"""Seconds of silence after which a process counts as hung."""


class Child:
    """A context manager. Leaving it ends the process and whatever that started."""

    def __init__(self, function, arguments, *, python=sys.executable, env=None, offline=False):
        self._name = f"{function.__module__}:{function.__name__}"
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self._process = subprocess.Popen(
            [*(OFFLINE if offline else ()), python, "-m", "bench.child", self._name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            cwd=ROOT,
            env=os.environ | (env or {}),
            text=True,
            start_new_session=True,
        )
        self.send(arguments)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self._errors, self._process:
            self.signal(signal.SIGKILL)

    def signal(self, number):
        with suppress(ProcessLookupError, PermissionError):  # macOS says the latter of a zombie.
            os.killpg(self._process.pid, number)

    def send(self, message=None):
        print(json.dumps(message), file=self._process.stdin, flush=True)

    def receive(self):
        """Get what the coroutine says next, or else what it returns."""
        watchdog = threading.Timer(PATIENCE, self.signal, [signal.SIGKILL])
        watchdog.start()
        try:
            for line in self._process.stdout:
                if line.startswith(MARK):
                    return json.loads(line.removeprefix(MARK))
        finally:
            watchdog.cancel()
        self._errors.seek(0)
        raise Failed(f"{self._name} ended with no answer.\n{self._errors.read()[-3000:]}")


def say(message=None):
    print(f"\n{MARK}{json.dumps(message)}", flush=True)


async def hear():
    return json.loads(await asyncio.to_thread(sys.stdin.readline))


if __name__ == "__main__":
    say(asyncio.run(pkgutil.resolve_name(sys.argv[1])(**json.loads(sys.stdin.readline()))))
