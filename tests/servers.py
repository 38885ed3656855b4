"""Real servers on loopback, for tests, benchmarks and chaos runs. Each is a context manager.

with Postgres() as server, server.database() as url:
    server.crash()
    server.start()
"""

import glob
import itertools
import os
import pwd
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.support import require

HOST = "127.0.0.1"


def free_port():
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


def unprivileged():
    """Arguments for `subprocess`: neither PostgreSQL nor PgBouncer will run as root."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def private_directory(prefix):
    directory = Path(tempfile.mkdtemp(prefix=prefix))
    if account := unprivileged():
        os.chown(directory, account["user"], account["group"])
    return directory


def postgres_program(name):
    debian = sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True)
    return require(name, "apt-get install postgresql", also_in=debian)


def await_connection(url, process, log):
    deadline = time.monotonic() + 60
    while True:
        try:
            return psycopg.connect(url, connect_timeout=10).close()
        except psycopg.OperationalError as error:
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{log.read_text()}") from error
            time.sleep(0.01)


class Postgres:
    """A new PostgreSQL cluster with fsync on. Keyword arguments are server settings.

    Its methods block, so async code calls them through `asyncio.to_thread`.
    """

    def __init__(self, **settings):
        self.port = free_port()
        self.url = self.url_of("postgres")
        self._settings = {
            "listen_addresses": HOST,
            "port": self.port,
            "unix_socket_directories": "",
            "max_connections": 200,
            **settings,
        }
        self._numbers = itertools.count()
        self._process = None

    def __enter__(self):
        initdb, self._pg_ctl = postgres_program("initdb"), postgres_program("pg_ctl")
        self.directory = private_directory("saga-postgres-")
        self.log = self.directory / "log"
        self._options = {"cwd": self.directory, "start_new_session": True, **unprivileged()}
        # It waits for a line or for the end of its input, so it also tidies up after a SIGKILL.
        script = 'read _; "$0" stop -D data -m immediate >/dev/null 2>&1; rm -rf "$1"'
        self._janitor = subprocess.Popen(
            ["sh", "-c", script, self._pg_ctl, self.directory],
            stdin=subprocess.PIPE,
            **self._options,
        )
        try:
            self._run(initdb, "-Ddata", "-Upostgres", "-Atrust", "-EUTF8", "--no-locale", "-N")
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._janitor.communicate(b"\n")
        if self._process:
            self._process.kill()
            self._process.wait()

    def url_of(self, database):
        return f"postgresql://postgres@{HOST}:{self.port}/{database}"

    def start(self):
        """Start the server, always on the same port, and wait until it answers."""
        settings = [f"--{name}={value}" for name, value in self._settings.items()]
        with self.log.open("ab") as log:
            self._process = subprocess.Popen(
                [postgres_program("postgres"), "-Ddata", *settings],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **self._options,
            )
        await_connection(self.url, self._process, self.log)

    def stop(self, mode="fast"):
        """Shut down cleanly, cutting off the clients."""
        self._run(self._pg_ctl, "stop", "-Ddata", "-m", mode, "--no-wait")
        self._process.wait()

    def crash(self):
        """End every server process with no checkpoint. `start` then recovers from the WAL."""
        self.stop("immediate")

    def restart(self, *, crash=False):
        self.stop("immediate" if crash else "fast")
        self.start()

    def execute(self, statement):
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(statement)

    def create_database(self):
        """Make an empty database, and return its URL."""
        name = f"db{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url_of(name)

    @contextmanager
    def database(self):
        """Like `create_database`, but dropped afterwards."""
        url = self.create_database()
        try:
            yield url
        finally:
            self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def _run(self, *command):
        done = subprocess.run(command, capture_output=True, text=True, **self._options)
        if done.returncode:
            raise RuntimeError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
