"""`sys.exit()` in a signal handler ends the process, and the next process finishes the saga."""

import pytest

from tests.interpreter import PYDANTIC, python

PROGRAM = """
import asyncio, functools, signal, sys
from typing import Annotated

import anyio, pydantic
from saga import Refused, Retry, Runtime, idempotent, receive, saga, step

url, place, form = sys.argv[1:]

def plain(number, frame):
    sys.exit(7)

def uninstalls_itself(*given):
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    sys.exit(7)

def deletes_its_arguments(code, number, frame):
    del number, frame
    sys.exit(code)

deletes_its_arguments = functools.partial(deletes_its_arguments, 7)
signal.signal(signal.SIGTERM, globals()[form])

def reach(here):
    if here == place:
        signal.raise_signal(signal.SIGTERM)

class Wordy(Refused):
    def __str__(self):
        reach("error")
        return "no"

@idempotent(retry=Retry(attempts=1))
async def do(name: str) -> None:
    reach(name)
    async with anyio.create_task_group():
        reach(f"group in {name}")
    print(name, flush=True)
    if name == "last":
        raise Wordy

def validate(value):
    reach("validator")
    return value

@saga
async def order() -> None:
    await step(do, "step").undo(do, "undo")
    reach("body")
    try:
        reach("guarded body")
    except BaseException:
        await step(do, "cleanup")
        raise
    await receive("go", Annotated[int, pydantic.AfterValidator(validate)])
    await step(do, "last")

async def main():
    async with Runtime(url, [order], lease=0.2) as runtime:
        handle = await order.options(id="x").start()
        await runtime.signal("x", "go", 1, key="once")
        try:
            await handle.result()
        except Wordy:
            steps = (await runtime.status("x")).steps
            print([each.state for each in steps], steps[0].error, steps[0].undo_error)

asyncio.run(main())
"""


@pytest.mark.parametrize(
    ("place", "form"),
    [
        ("step", "plain"),
        ("step", "uninstalls_itself"),
        ("step", "deletes_its_arguments"),
        ("group in step", "plain"),
        ("undo", "plain"),
        ("body", "plain"),
        ("guarded body", "plain"),
        ("validator", "plain"),
        ("error", "plain"),
    ],
)
def test_an_exit_from_a_signal_handler_blames_no_saga(tmp_path, sqlite_url, place, form):
    (program := tmp_path / "program.py").write_text(PROGRAM)

    def run(where):
        return python(program, sqlite_url, where, form, preload=PYDANTIC)

    first = run(place)
    assert first.returncode == 7, first.stdout + first.stderr
    second = run("nowhere")
    *calls, outcome = (first.stdout + second.stdout).splitlines()
    assert [*dict.fromkeys(calls)] == ["step", "last", "undo"], second.stderr
    assert outcome == "['undone', 'done', 'refused'] None None"
