"""Apps in processes of their own, on loopback sockets that outlive them."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT)}


class Server:
    """Runs `python -m ...` with `{fd}` as its listening socket. Its output goes to `log`."""

    def __init__(self, folder, *command, env=()):
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"{self.port}.log"
        self._command = [part.format(fd=self._listener.fileno()) for part in command]
        self._options = {"cwd": folder, "env": ENVIRONMENT | dict(env), "start_new_session": True}

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self._listener.close()

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", *self._command],
                pass_fds=[self._listener.fileno()],
                stdout=log,
                stderr=log,
                **self._options,
            )

    def kill(self):
        """SIGKILL it, and any workers that it has."""
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)


def uvicorn(folder, app, *options, env=()):
    return Server(folder, "uvicorn", "--fd={fd}", "--log-level=warning", *options, app, env=env)


def script(folder, source, *arguments):
    """Start Python on some source, with pipes for its input and output."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [sys.executable, "-c", source, *arguments]
    return subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, text=True, **pipes)


def output_of(process):
    """What a script printed. It must end soon, with success, and with nothing on stderr."""
    with process:
        try:
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, err) == (0, ""), err
    return out


def wait_for(condition, timeout=60):
    """Block until a condition that sends no event holds."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.005)
    return value
