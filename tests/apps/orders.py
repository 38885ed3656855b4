"""The saga of the small web apps. Its effects are files, so every process can see them."""

import os
import time
from pathlib import Path

from saga import Refused, idempotent, saga, step


@idempotent
def hold(name: str) -> None:
    with open(f"{name}.held", "a") as file:
        file.write("x")


def release(name: str) -> None:
    Path(f"{name}.held").unlink(missing_ok=True)


@idempotent
def pay(name: str) -> int:
    while name.startswith("slow") and not Path("go").exists():
        Path(f"{name}.{os.getpid()}.waiting").touch()
        time.sleep(0.01)
    if name.startswith("declined"):
        raise Refused("declined")
    Path(f"{name}.paid").touch()
    return os.getpid()


@saga
async def order(name: str) -> int:
    await step(hold, name).undo(release, name)
    return await step(pay, name)
