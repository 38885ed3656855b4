"""The smallest whole program: one step, one saga, one journal."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from saga import Runtime, State, idempotent, saga, step


@idempotent
async def open_account(id: int) -> int:
    return id + 100


@saga
async def register(id: int) -> int:
    return await step(open_account, id)


async def main(journal: Path) -> None:
    async with Runtime(journal, sagas=[register]) as runtime:
        print("registered", await register(5))
        print("stuck sagas:", len(await runtime.list(State.STUCK)))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder, "sagas.db")))
