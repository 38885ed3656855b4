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
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.support import require

HOST = "127.0.0.1"

EMPTY_THE_DATABASE = """
DO $$ DECLARE name text; BEGIN
    FOR name IN SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information_schema$)' LOOP
        EXECUTE format('DROP SCHEMA %I CASCADE', name);
    END LOOP;
END $$;
CREATE SCHEMA public AUTHORIZATION pg_database_owner;
GRANT USAGE ON SCHEMA public TO PUBLIC;
COMMENT ON SCHEMA public IS 'standard public schema';
"""
IS_AS_NEW = """
SELECT NOT EXISTS (SELECT FROM pg_stat_activity WHERE datid = d.oid AND pid <> pg_backend_pid())
   AND NOT EXISTS (SELECT FROM pg_db_role_setting WHERE setdatabase = d.oid)
   AND NOT EXISTS (SELECT FROM pg_default_acl)
   AND datacl IS NULL AND current_setting('server_version_num')::int >= 150000
FROM pg_database AS d WHERE datname = current_database()
"""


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

    def __init__(self, standby_of=None, **settings):
        self._primary = standby_of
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
        self._emptied = []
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
            if self._primary:
                copy = postgres_program("pg_basebackup")
                self._run(copy, "-Ddata", "-d", self._primary.url, "-R", "-N", "-cfast")
            else:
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
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def await_true(self, question):
        deadline = time.monotonic() + 30
        while self.execute(question) != [(True,)]:
            assert time.monotonic() < deadline, question
            time.sleep(0.01)

    def await_standby(self):
        """Wait until a standby has all that was written so far."""
        [(end,)] = self.execute("SELECT pg_current_wal_flush_lsn()::text")
        self.await_true(f"SELECT bool_or(flush_lsn >= '{end}') FROM pg_stat_replication")

    def replicate_synchronously(self):
        self.execute("ALTER SYSTEM SET synchronous_standby_names = '*'")
        self.execute("SELECT pg_reload_conf()")
        self.await_true("SELECT bool_or(sync_state = 'sync') FROM pg_stat_replication")

    def promote(self):
        self.execute("SELECT pg_promote(wait => false)")
        self.await_true("SELECT NOT pg_is_in_recovery()")

    def create_database(self):
        """Make an empty database, and return its URL."""
        name = f"db{next(self._numbers)}"
        if self._emptied:
            self.execute(f"ALTER DATABASE {self._emptied.pop()} RENAME TO {name}")
        else:
            self.execute(f"CREATE DATABASE {name}")
        return self.url_of(name)

    @contextmanager
    def database(self, *, reuse=False):
        """Like `create_database`, but dropped afterwards, or with `reuse` emptied for the next."""
        url = self.create_database()
        try:
            yield url
        finally:
            if reuse and self._has_emptied(url):
                self._emptied.append(url.rpartition("/")[2])
            else:
                self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def _has_emptied(self, url):
        """Making a database costs more than most tests do, and dropping one forces a checkpoint."""
        with suppress(psycopg.Error), psycopg.connect(url, autocommit=True) as db:
            return db.execute(IS_AS_NEW).fetchone()[0] and bool(db.execute(EMPTY_THE_DATABASE))
        return False

    def _run(self, *command):
        done = subprocess.run(command, capture_output=True, text=True, **self._options)
        if done.returncode:
            raise RuntimeError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")


def on_port(url, port):
    return url.replace(f":{urlsplit(url).port}/", f":{port}/", 1)


class PgBouncer:
    """A pooler in transaction mode, in front of every database of a `Postgres`."""

    def __init__(self, server, pool_size=4):
        self.port = free_port()
        self._server = server
        self._pool_size = pool_size

    def __enter__(self):
        program = require("pgbouncer", "apt-get install pgbouncer", also_in=["/usr/sbin"])
        directory = private_directory("saga-pgbouncer-")
        (directory / "users").write_text('"postgres" ""\n')
        (directory / "ini").write_text(
            f"[databases]\n* = host={HOST} port={self._server.port}\n"
            f"[pgbouncer]\nlisten_addr = {HOST}\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = trust\nauth_file = users\npool_mode = transaction\n"
            f"default_pool_size = {self._pool_size}\nmax_client_conn = 500\n"
            # Round robin shows up any reliance on a session. The usual retry takes 15 s.
            "server_round_robin = 1\nserver_login_retry = 1\n"
        )
        script = '"$0" ini 2>log & read _; kill $!; wait; rm -rf "$1"'
        self._shell = subprocess.Popen(
            ["sh", "-c", script, program, directory],
            stdin=subprocess.PIPE,
            cwd=directory,
            start_new_session=True,
            **unprivileged(),
        )
        try:
            await_connection(self.through(self._server.url), self._shell, directory / "log")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._shell.communicate(b"\n")

    def through(self, url):
        """Turn a URL of the server into one that goes through the pooler."""
        return on_port(url, self.port)


class Nginx:
    """A reverse proxy that serves the root of `upstream` under `prefix`. It gives its address."""

    def __init__(self, upstream, prefix):
        self._upstream, self._prefix = upstream, prefix

    def __enter__(self):
        program = require("nginx", "apt-get install nginx-light", also_in=["/usr/sbin"])
        directory, port = private_directory("saga-nginx-"), free_port()
        buffers = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        (directory / "conf").write_text(
            "daemon off; master_process off; pid pid; events {}\n"
            f"http {{ access_log off; {''.join(f'{x}_temp_path {x};' for x in buffers)}\n"
            f"server {{ listen {HOST}:{port}; location {self._prefix} {{\n"
            f"proxy_pass {self._upstream}; proxy_set_header Host $http_host; }} }} }}\n"
        )
        script = '"$0" -p "$1" -c conf -e log & read _; kill $!; wait; rm -rf "$1"'
        self._shell = subprocess.Popen(
            ["sh", "-c", script, program, directory],
            stdin=subprocess.PIPE,
            cwd=directory,
            start_new_session=True,
            **unprivileged(),
        )
        deadline = time.monotonic() + 30
        while not (directory / "pid").exists():  # which it writes once it listens
            if time.monotonic() > deadline:
                log = (directory / "log").read_text()
                self.__exit__()
                raise RuntimeError(f"nginx did not start:\n{log}")
            time.sleep(0.01)
        return f"http://{HOST}:{port}{self._prefix}"

    def __exit__(self, *_):
        self._shell.communicate(b"\n")


class Proxy:
    """Relays TCP to a port on loopback, and fails on request. Its methods do not block."""

    def __init__(self, port):
        self._target = (HOST, port)
        self._flowing = threading.Event()
        self._flowing.set()
        self._sockets = set()
        self._threads = []
        self._fatal = None

    def __enter__(self):
        self._listener = socket.create_server((HOST, 0))
        self.port = self._listener.getsockname()[1]
        self._closing = False
        self._spawn(self._accept)
        return self

    def __exit__(self, *_):
        self._closing = True
        socket.create_connection((HOST, self.port)).close()  # Wakes the thread in `accept`.
        self._threads[0].join()
        self._listener.close()
        self.cut()
        self.resume()
        for thread in self._threads:
            thread.join()

    def through(self, url):
        """Turn a URL of the target into one that goes through the proxy."""
        return on_port(url, self.port)

    def cut(self):
        """Break every connection. New ones work."""
        _shut(*self._sockets.copy())

    def lead_to(self, port):
        """Send new connections to another port, as an address that follows the primary does."""
        self._target = (HOST, port)

    def stall(self):
        """Hold back all bytes and all hang-ups, on new connections too, as a partition does."""
        self._flowing.clear()

    def resume(self):
        """Deliver what was held back, and carry on."""
        self._flowing.set()

    def lose_reply_to(self, marker):
        """Deliver the next request that holds these bytes, and hang up in place of its reply."""
        self._fatal = marker

    def _spawn(self, function, *arguments):
        thread = threading.Thread(target=function, args=arguments, daemon=True)
        thread.start()
        self._threads.append(thread)

    def _accept(self):
        while True:
            client, _ = self._listener.accept()
            if self._closing:
                return client.close()
            self._spawn(self._relay, client)

    def _relay(self, client):
        with client, suppress(OSError), socket.create_connection(self._target) as server:
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._sockets |= {client, server}
            if self._closing:
                _shut(client, server)
            doomed = threading.Event()

            def pass_request(data):
                if self._fatal and self._fatal in data:
                    self._fatal = None
                    doomed.set()
                return True

            replies = threading.Thread(
                target=self._pump, args=(server, client, lambda _: not doomed.is_set()), daemon=True
            )
            replies.start()
            self._pump(client, server, pass_request)
            replies.join()
            self._sockets -= {client, server}

    def _pump(self, source, sink, passes):
        with suppress(OSError):
            while (data := source.recv(1 << 16)) and passes(data):
                self._flowing.wait()
                sink.sendall(data)
        self._flowing.wait()
        _shut(source, sink)


def _shut(*sockets):
    for end in sockets:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
