"""A fork server. It has imported everything and has nothing open, so a process starts at once.

Each request and each reply is a line of JSON. When its input ends, it kills what it started.
"""

import asyncio
import gc
import importlib
import logging
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path

from msgspec import json

import saga
from tests.chaos.child import Life, live
from tests.chaos.outside import Outside
from tests.chaos.plans import Order, Plan, Step

LOG = "log"


class Forks:
    """The harness's end, for any number of threads."""

    def __enter__(self):
        roots = [Path(saga.__file__).parents[1], Path(__file__).parents[2]]
        self._lock = threading.Lock()
        self._server = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, roots))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        theirs = json.decode(self._server.stdout.readline())
        assert Path(theirs).samefile(saga.__file__), f"The children would test {theirs}"
        return self

    def __exit__(self, *_):
        self._server.communicate()

    def start(self, life):
        return Process(self._ask(life), self._ask)

    def _ask(self, request):
        with self._lock:
            self._server.stdin.write(json.encode(request) + b"\n")
            self._server.stdin.flush()
            return json.decode(self._server.stdout.readline())


class Process:
    """It is reaped only by `wait`, so until then its id cannot pass to another process."""

    status = None

    def __init__(self, pid, ask):
        self.pid = pid
        self._ask = ask

    def send(self, signal_number):
        if self.status is None:
            os.kill(self.pid, signal_number)

    def wait(self, seconds):
        """Give its exit status, a signal's as a negative number, or None if it still runs."""
        give_up = time.monotonic() + seconds
        while self.status is None:
            self.status = self._ask(self.pid)
            if self.status is not None or time.monotonic() >= give_up:
                break
            time.sleep(0.004)
        return self.status

    def kill(self):
        self.send(signal.SIGKILL)
        return self.wait(60)


def _serve():
    _warm_up()
    children = set()
    try:
        _reply(saga.__file__)
        for line in sys.stdin.buffer:
            request = json.decode(line, type=Life | int)
            if isinstance(request, Life):
                children.add(pid := os.fork() or _become(request))
                _reply(pid)
            else:
                pid, status = os.waitpid(request, os.WNOHANG)
                children.discard(pid)
                _reply(os.waitstatus_to_exitcode(status) if pid else None)
    finally:
        for pid in children:
            os.kill(pid, signal.SIGKILL)


def _reply(value):
    os.write(sys.stdout.fileno(), json.encode(value) + b"\n")


def _warm_up():
    """Pay once for the imports and caches that a first saga needs."""
    for store in ("sqlite", "log", "postgres"):
        importlib.import_module(f"saga.journal.stores.{store}.store")
    with tempfile.TemporaryDirectory() as directory, Outside.create(Path(directory)):
        plan = Plan([Order("warm", [Step("s0")])])
        with suppress(Exception):  # A broken product is for a run to show, with its history.
            asyncio.run(asyncio.wait_for(live(Life(plan, "memory://", directory)), 5))
    gc.collect()
    gc.freeze()


def _become(life):
    try:
        log = os.open(Path(life.directory, LOG), os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        os.dup2(log, sys.stdout.fileno())
        os.dup2(log, sys.stderr.fileno())
        logging.basicConfig(level="INFO", format="%(levelname)s process %(process)d: %(message)s")
        asyncio.run(live(life))
        os._exit(0)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


if __name__ == "__main__":
    _serve()
