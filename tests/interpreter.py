"""Runs a Python program in a process of its own, without the 0.3 s that importing saga takes.

The process is forked from a server that has imported saga and opened nothing. It then runs and
exits as `python ...` would. A test of what gets imported must start a real interpreter instead.
"""

import atexit
import gc
import importlib
import json
import os
import runpy
import signal
import subprocess
import sys
import tempfile
import threading
import warnings
from functools import cache
from itertools import cycle
from pathlib import Path
from types import ModuleType

PRELOADED = ("saga", "saga.journal.stores.sqlite.store", "anyio._backends._asyncio")
PYDANTIC = ("pydantic.main", "pydantic.type_adapter", "pydantic.functional_validators")

# Two servers take turns, so that a program and its restart differ in hash seed and in addresses.
_turns = cycle((0, 1))
_lock = threading.Lock()


def python(*arguments, cwd=None, env=None, preload=(), timeout=100):
    """Like `subprocess.run([sys.executable, ...], capture_output=True, text=True)`.

    It takes `-B` and `-Werror`, and then a file, `-m` or `-c`. A timeout ends it with SIGALRM.
    """
    arguments = [*map(str, arguments)]
    with _lock, tempfile.TemporaryDirectory() as folder:
        outputs = [f"{folder}/out", f"{folder}/err"]
        server = _server(preload, next(_turns))
        request = [arguments, str(cwd or os.getcwd()), dict(env or os.environ), outputs, timeout]
        try:
            print(json.dumps(request), file=server.stdin, flush=True)
            code = int(server.stdout.readline())
        except BaseException:
            _server.cache_clear()  # Its late reply would be taken for the next program's.
            raise
        return subprocess.CompletedProcess(arguments, code, *(Path(x).read_text() for x in outputs))


def printed_by(*arguments, **options):
    """Run a program that must succeed, and give its standard output."""
    ran = python(*arguments, **options)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


@cache
def _server(preload, turn):
    command = [sys.executable, "-P", __file__, *PRELOADED, *preload]
    server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(server.communicate)
    return server


def _serve():
    """Answer requests until the input ends. Only a forked child returns, with its request."""
    for module in sys.argv[1:]:
        importlib.import_module(module)
    gc.freeze()
    for line in sys.stdin:
        if (pid := os.fork()) == 0:
            return json.loads(line)
        os.write(1, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    os._exit(0)


def _become(arguments, cwd, env, outputs, timeout):
    signal.alarm(timeout)
    for descriptor, path in enumerate([os.devnull, *outputs]):
        os.dup2(opened := os.open(path, os.O_RDWR | os.O_CREAT), descriptor)
        os.close(opened)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    while arguments[0] in ("-B", "-Werror"):
        if arguments.pop(0) == "-B":
            sys.dont_write_bytecode = True
        else:
            warnings.simplefilter("error")
    main = sys.modules["__main__"] = ModuleType("__main__")
    match arguments:
        case ["-m", module, *rest]:
            sys.argv, sys.path[:0] = [module, *rest], [cwd]
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        case ["-c", source, *rest]:
            sys.argv, sys.path[:0] = ["-c", *rest], [""]
            exec(source, vars(main))
        case [script, *_]:
            main.__file__ = os.path.abspath(script)
            sys.argv, sys.path[:0] = arguments, [os.path.dirname(main.__file__)]
            exec(compile(Path(script).read_bytes(), main.__file__, "exec"), vars(main))


if __name__ == "__main__":
    _become(*_serve())
