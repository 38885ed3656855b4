"""Runs a page's Python blocks as one program: `python pages.py page.py`.

`page.py` holds the blocks at the lines that they have on the page, so a traceback gives those.
"""

import ast
import asyncio
import inspect
import logging
import signal
import sys
from itertools import groupby
from pathlib import Path
from types import ModuleType


def stop_once_serving(record):
    """`serve()` goes on until a signal, so it gets one as soon as it says that it serves."""
    if record.funcName == "serve":
        signal.raise_signal(signal.SIGTERM)
    return True


def compiled(source, path):
    return compile(source, path, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)


def awaits(statement):
    return bool(compiled(ast.Module([statement], []), "").co_flags & inspect.CO_COROUTINE)


def parts_of(path):
    """Compile what awaits apart from what does not, each part from a file of its own.

    The one needs a running loop, and the other may call `asyncio.run`. And the analyzer trusts a
    file only if it compiles, as a plain module, to the function at hand.
    """
    lines, first = path.read_text("utf-8").split("\n"), 0
    for _, statements in groupby(ast.parse("\n".join(lines), path).body, awaits):
        last = list(statements)[-1].end_lineno
        part = path.with_stem(f"page_to_{last}")
        part.write_text("\n" * first + "\n".join(lines[first:last]), "utf-8")
        yield compiled(part.read_bytes(), part)
        first = last


def run(path):
    page = sys.modules["__main__"] = ModuleType("__main__")
    page.__file__, sys.path[0], sys.argv = str(path), str(path.parent), [str(path)]
    logging.getLogger("saga").setLevel(logging.INFO)
    logging.getLogger("saga").addFilter(stop_once_serving)

    with asyncio.Runner() as runner:
        for code in parts_of(path):
            if inspect.iscoroutine(awaiting := eval(code, vars(page))):
                runner.run(awaiting)

    if any(name.startswith("test_") and callable(value) for name, value in vars(page).items()):
        import pytest

        Path("test_page.py").write_text("from __main__ import *\n")
        Path("pytest.ini").write_text(
            "[pytest]\nasyncio_mode = auto\nasyncio_default_fixture_loop_scope = function\n"
        )
        sys.exit(pytest.main(["-q", "-Wignore::pytest.PytestAssertRewriteWarning", "test_page.py"]))


if __name__ == "__main__":
    run(Path(sys.argv[1]))
