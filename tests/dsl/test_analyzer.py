import runpy
import sys
import textwrap

import pytest

from saga import DefinitionError, saga

PRELUDE = """\
import asyncio, datetime as dt, functools, logging, os, random, secrets, time, uuid
import saga as sagas
from datetime import date, datetime
from time import time as wall
from saga import Refused, idempotent, new_id, now, pipeline, receive, saga, sleep, step, together

log = logging.getLogger("shop")
clock = datetime.now

@idempotent
async def book(item=None): ...

async def cancel(item=None): ...

class Service:
    @idempotent
    async def pay(self): ...
    @property
    def lazy(self): raise SystemExit("a property was run")
    def __getattr__(self, name): raise SystemExit("__getattr__ was run")

class Proxy:
    @property
    def __class__(self): raise SystemExit("__class__ was run")
    def __call__(self): ...

service, proxy = Service(), Proxy()

def traced(fn):
    @functools.wraps(fn)
    async def wrapper(*args): return await fn(*args)
    return wrapper
"""


def body(text, decorator="@saga"):
    lines = textwrap.indent(textwrap.dedent(text).strip("\n"), "    ")
    return f"{decorator}\nasync def trip(items):\n{lines}\n"


@pytest.fixture
def declare(tmp_path):
    def run(text):
        path = tmp_path / "shop.py"
        path.write_text(PRELUDE + text, encoding="utf-8")
        return runpy.run_path(str(path))

    return run


@pytest.fixture
def rejection(declare):
    """The message for a module whose mistake is on the line marked `# !`, or on its last."""

    def run(text):
        with pytest.raises(DefinitionError) as caught:
            declare(text)
        lines = (PRELUDE + text).splitlines()
        line = next((n for n, each in enumerate(lines, 1) if "# !" in each), len(lines))
        assert str(caught.value).startswith("trip (")
        assert f"shop.py:{line})" in str(caught.value)
        return str(caught.value)

    return run


@pytest.mark.parametrize(
    "text",
    [
        "step(book)",
        "step(book).settle().undo(cancel)",
        "sagas.step(book)",
        "together(step(book))",
        "sleep(5)",
        "receive('approval', bool)",
        "at = now()",
        "key: object = new_id()",
        "from saga import step as do\ndo(book)",
        "item = step(book)  # !\nreturn [item for item in items]",
        "async def helper():\n    step(book)",
    ],
)
def test_a_step_never_awaited_is_rejected(rejection, text):
    assert "Put `await` before it" in rejection(body(text))


@pytest.mark.parametrize(
    "text",
    [
        "try: pass\nfinally: await step(book).undo(cancel)",
        "try: pass\nfinally:\n    if items: await sleep(1)",
        "last = step(book)  # !\ntry: pass\nfinally: await last",
    ],
)
def test_a_step_in_finally_is_rejected(rejection, text):
    assert "in `finally`" in rejection(body(text))


@pytest.mark.parametrize(
    ("call", "mend"),
    [
        *(
            (f"time.{name}{unit}()", "await now()")
            for name in ("time", "monotonic", "perf_counter")
            for unit in ("", "_ns")
        ),
        *(
            (call, "await now()")
            for call in (
                *("wall()", "clock()", "datetime.now(dt.UTC)", "dt.datetime.utcnow()"),
                *("datetime.today()", "date.today()"),
            )
        ),
        *(
            (call, "into a step")
            for call in (
                *("random.random()", "random.choice(items)", "random.Random()"),
                *("secrets.token_hex()", "secrets.choice(items)", "os.urandom(8)"),
            )
        ),
        ("uuid.uuid4()", "await new_id()"),
        ("uuid.uuid1()", "await new_id()"),
        *[(f"uuid.uuid{n}()", "await new_id()") for n in (6, 7) if sys.version_info >= (3, 14)],
    ],
)
def test_the_clock_and_chance_are_rejected(rejection, call, mend):
    assert mend in rejection(body(f"await step(book, {call})"))


@pytest.mark.parametrize(
    "text",
    [
        "time.time()",
        "random.shuffle(items)",
        "at = time.time()",
        "return str(uuid.uuid4())",
        "at = time.time()  # !\nprint(at)\nlater = at + 1\nawait step(book, later)",
        "if random.random() < 0.5:  # !\n    await step(book)",
        "while time.time() < items: pass",
        "items.append(uuid.uuid4())  # !\nawait step(book, items)",
        "items.at = time.time()  # !\nawait step(book, items)",
        "return [random.random() for _ in items]",
        "import time as t\nreturn t.time()",
        "from uuid import uuid4\nreturn uuid4()",
        "read = time.time\nreturn read()",
        "first = lambda time: time\nreturn time.time()",
        "await step(book).undo(lambda at=time.time(): cancel(at))",
    ],
)
def test_chance_is_followed_through_names_and_values(rejection, text):
    assert "a replay would differ" in rejection(body(text))


@pytest.mark.parametrize(
    "text",
    [
        "for x in items:\n    await step(book, x).undo(lambda: cancel(x))",
        "for n, x in items:\n    await step(book).settle().undo(lambda got: cancel(x.id))",
        "for n in items:\n    x = n.id\n    await step(book).undo(lambda: cancel(x))",
        "while items:\n    x = await step(book)\n    await step(book).undo(lambda: cancel(x))",
        "await together(*(step(book, x).undo(lambda: cancel(x)) for x in items))",
        "for x in items:\n    def back(): return cancel(x)\n    await step(book).undo(back)",
        """
        for x in items:
            for way in x:
                await step(book).undo(lambda: cancel(x))  # !
                break
        """,
        """
        for x in items:
            try: await step(book).undo(lambda: cancel(x))  # !
            except Refused: break
        """,
    ],
)
def test_an_undo_that_closes_over_a_loop_variable_is_rejected(rejection, text):
    assert "lambda x=x:" in rejection(body(text))


@pytest.mark.parametrize(
    ("text", "mend"),
    [
        ("await book(1)", "await step(book, ...)"),
        ("await step(book(1))", "await step(book, ...)"),
        ("await service.pay()", "await step(service.pay, ...)"),
        ("await step(book).undo(book(1))", ".undo(book, ...)"),
    ],
)
def test_an_idempotent_function_called_directly_is_rejected(rejection, text, mend):
    assert mend in rejection(body(text))


def test_an_undo_in_a_pipeline_is_rejected(rejection):
    assert "use `@saga`" in rejection(body("await step(book).undo(cancel)", "@pipeline"))


def test_a_pipeline_may_call_another_objects_undo(declare):
    assert declare(body("items.undo()\nawait step(book)", "@pipeline"))["trip"]


@pytest.mark.parametrize(
    "text",
    [
        body("step(book)", "@saga(\n    deadline=3,\n)\n@traced"),
        "class Shop:\n  @saga\n  async def trip(self):\n    '''é\nleft'''\n    step(book)\n",
        "def make(read):\n @saga\n async def trip():\n  return read()  # !\nmake(time.time)\n",
    ],
)
def test_decorated_bodies_methods_and_closures_are_read(rejection, text):
    assert rejection(text)


@pytest.mark.parametrize(
    "text",
    [
        # Steps that are awaited somewhere else
        "await together(step(book), sleep(1))",
        "steps = [step(book, x) for x in items]\nawait together(*steps)",
        "items.append(step(book))",
        "return step(book)",
        "kept = step(book)\nkept.undo(cancel)\nawait kept",
        "kept = step(book)\nasync def helper(): await kept\nawait helper()",
        "kept = step(book)\nreturn [await kept for kept in [kept]]",
        "kept = step(book)\nawait locals()['kept']",
        "kept = None\ndef choose():\n    nonlocal kept\n    kept = step(book)",
        "try: await step(book)\nexcept Refused: await step(book)\nfinally: log.info('over')",
        "try: pass\nfinally: last = step(book)\nawait last",
        # Names that only look wrong
        "step = print\nstep(book)",
        "time = items\nreturn time.time()",
        "return [random.choice() for random in items]",
        "with items as uuid: return uuid.uuid4()",
        "match items:\n    case {'at': time}: return time.time()",
        "read = time.time\nread = items\nreturn read()",
        "a = b\nb = a.c\nreturn a()",
        "return items.now(), items.time.time(), dt.time(), not_defined_yet()",
        "return service.lazy.time(), service.missing(), proxy(), proxy.now()",
        "import not_installed\nfrom . import time\nreturn not_installed.f(), time.time()",
        # Calls that give the same on every run
        "return random.Random(items).random()",
        "draws = random.Random()\ndraws.seed(items)\nreturn draws.random()",
        "random.seed(items)\nreturn random.random()",
        "return uuid.uuid5(items, 'a'), datetime.fromtimestamp(0), secrets.compare_digest('', '')",
        "await step(book, time.time)",
        # Code that may run as a step or an undo
        "@idempotent\nasync def stamp(): return time.time()\nawait step(stamp)",
        "await step(book).undo(lambda: book(uuid.uuid4()))",
        # Readings that are only reported
        "print(f'{datetime.now():%H}')",
        "t = time.monotonic()\nawait step(book)\nlog.info('%s', round(time.monotonic() - t))",
        "t = wall()\nawait step(book)\ntook = wall() - t\nif took > 5: log.warning('%s', took)",
        "if random.random() < 0.01: log.debug('sampled')",
        "extra = {}\nextra['at'] = time.time()\nlog.info('begun', extra=extra)",
        "service.last_seen = time.time()",
        "raise Refused(f'closed at {datetime.now()}')",
        # Undos that see the right value
        "for x in items:\n    await step(book, x).undo(cancel, x)",
        "for x in items:\n    await step(book, x).undo(lambda x=x: cancel(x))",
        "for x in items:\n    await step(book, x).settle().undo(lambda x: cancel(x))",
        "for x in items:\n    await step(book).undo(lambda: [cancel(x) for x in items])",
        "for x in items:\n    await step(book).undo((lambda x: lambda: cancel(x))(x))",
        "for x in items:\n    same = items\n    await step(book).undo(lambda: cancel(same))",
        "for x in items: pass\nawait step(book).undo(lambda: cancel(x))",
        "for x in items: pass\nelse: await step(book).undo(lambda: cancel(x))",
        "for x in items:\n    return await step(book).undo(lambda: cancel(x))",
        "await next(step(book).undo(lambda: cancel(x)) for x in items)",
        """
        for x in items:
            async def one(x): await step(book, x).undo(lambda: cancel(x))
            await one(x)
        """,
        """
        for x in items:
            try: await step(book, x).undo(lambda: cancel(x))
            except Refused: continue
            break
        """,
    ],
)
def test_a_body_that_may_be_right_is_allowed(declare, text):
    assert declare(body(text))["trip"]


@pytest.mark.parametrize(
    "text",
    [
        "@saga\nasync def trip(time): return time.time()",
        body("return wall()") + "def wall(): return 0",
        body("return wall()") + "def freeze():\n    global wall\n    wall = int",
        "def make():\n @saga\n async def trip(): return time.time()\n time = 0\n return trip\n"
        "trip = make()",
        body("return time.time()", "@saga\n@traced"),
    ],
)
def test_a_name_or_a_wrapper_that_is_not_known_yet_is_allowed(declare, text):
    assert declare(text)["trip"]


WRONG = "import time\nasync def trip():\n    return time.time()\n"


@pytest.mark.parametrize("on_disk", [None, "", "def (", "\0", "\n" + WRONG])
def test_a_body_without_readable_source_is_allowed(tmp_path, on_disk):
    path, names = tmp_path / "shop.py", {}
    if on_disk is not None:
        path.write_text(on_disk)
    exec(compile(WRONG, str(path), "exec"), names)
    assert saga(names["trip"])


def test_a_mistake_made_in_the_file_after_its_import_is_not_the_bodys(tmp_path):
    path = tmp_path / "shop.py"
    path.write_text(WRONG.replace("time.time()", "time.ctime(0)"))
    names = runpy.run_path(str(path))
    path.write_text(WRONG)
    assert saga(names["trip"])
    with pytest.raises(DefinitionError):
        saga(runpy.run_path(str(path))["trip"])


@pytest.mark.skipif(sys.version_info < (3, 15), reason="new in Python 3.15")
def test_lazy_imports_hide_no_mistake_and_none_of_the_users_is_run(rejection, declare):
    lazily = "lazy from saga import step as act\nlazy import uuid as ids, no_such_module\n"
    assert "never awaits" in rejection(lazily + body("act(book)"))
    assert "new_id()" in rejection(lazily + body("return ids.uuid4()"))
    declare(lazily + body("return no_such_module.total(items)"))
