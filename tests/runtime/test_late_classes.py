"""In a new process, an error's class may not be loaded until the body names it."""

import sys

import pytest

from tests.interpreter import printed_by

PSP = """
import enum, saga

class Reason(enum.Enum):
    FUNDS = 1

class Declined(saga.Refused): ...

def charge():
    raise Declined(Reason.FUNDS)

def charge_plainly():
    raise saga.Refused(Reason.FUNDS)
"""

LOADS_ON_USE = """
class Loader:
    def __getattr__(self, name):
        return getattr(__import__("psp"), name)

psp = Loader()
"""

SHOP = """
import asyncio, os, sys
from saga import Refused, Runtime, idempotent, saga, step
{psp}

@idempotent
async def charge(how: str) -> None:
    getattr(psp, how)()

@idempotent
async def do(what: str) -> None:
    if sys.argv[2] == "crash":
        os._exit(0)
    print(what)

@saga
async def notes_it() -> None:
    paid = True
    try:
        await step(charge, "charge")
    except psp.Declined:
        paid = False
    except Refused:
        pass
    await step(do, "audit")
    await step(do, "ship" if paid else "remind")

@saga
async def falls_back() -> None:
    try:
        await step(charge, "charge")
    except psp.Declined:
        await step(do, "wallet")

@saga
async def asks_why() -> None:
    try:
        await step(charge, "charge_plainly")
    except Refused as refusal:
        poor = refusal.args[0] is psp.Reason.FUNDS
    await step(do, "audit")
    await step(do, "remind" if poor else "block")

@saga
async def looks_later() -> None:
    try:
        await step(charge, "charge")
    except Refused as refusal:
        kept = refusal
    await step(do, "audit")
    await step(do, "remind" if isinstance(kept, psp.Declined) else "ship")

async def main():
    chosen = globals()[sys.argv[1]]
    async with Runtime("sagas.db", [chosen]):
        await chosen.options(id="one")()

asyncio.run(main())
"""

needs_lazy_import = pytest.mark.skipif(sys.version_info < (3, 15), reason="new in Python 3.15")


@pytest.mark.parametrize(
    "psp",
    [
        pytest.param(LOADS_ON_USE, id="loader"),
        pytest.param("lazy import psp", marks=needs_lazy_import),
    ],
)
@pytest.mark.parametrize(
    ("name", "effects"),
    [
        ("notes_it", "audit remind"),
        ("falls_back", "wallet"),
        ("asks_why", "audit remind"),
        ("looks_later", "audit remind"),
    ],
)
def test_a_replay_takes_the_branch_that_the_first_run_took(tmp_path, psp, name, effects):
    (tmp_path / "psp.py").write_text(PSP)
    (tmp_path / "shop.py").write_text(SHOP.format(psp=psp))
    for phase in "crash", "resume":
        printed = printed_by("shop.py", name, phase, cwd=tmp_path)
    assert printed.split() == effects.split()
