"""Many transfers at once between a few accounts, and no overdraft.

The bank can only read a balance and move money. `lock` keeps other transfers away from an account
between the two, and until a failed transfer has put the money back.
"""

import asyncio
from random import Random

from saga import Refused, Runtime, current, idempotent, lock, saga, step

OPENING = {"north": 100, "south": 100, "west": 100, "frozen": 0}


class Bank:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.postings: dict[str, tuple[str, int]] = {}
        self.voided: set[str] = set()
        self.lowest = 0

    def balances(self) -> dict[str, int]:
        balances = dict(OPENING)
        for account, cents in self.postings.values():
            balances[account] += cents
        return balances

    @idempotent
    async def balance(self, account: str) -> int:
        return self.balances()[account]

    @idempotent
    async def post(self, account: str, cents: int) -> None:
        await asyncio.sleep(0.001)
        if account == "frozen" or current().key in self.voided:
            raise Refused(f"{account} takes no posting")
        self.postings[current().key] = account, cents
        self.lowest = min(self.lowest, *self.balances().values())

    @idempotent
    async def void(self) -> None:
        self.voided.add(current().step_key)
        self.postings.pop(current().step_key, None)

    @saga
    async def transfer(self, source: str, target: str, cents: int) -> None:
        await lock(f"account:{source}", f"account:{target}")
        if await step(self.balance, source) < cents:
            raise Refused(f"{source} has too little")
        await step(self.post, source, -cents).undo(self.void)
        await step(self.post, target, cents).undo(self.void)


async def main() -> None:
    bank, random = Bank(), Random(1)
    async with Runtime("memory://", [bank.transfer]):
        pairs = (random.sample(sorted(OPENING), 2) for _ in range(200))
        transfers = (bank.transfer(*pair, random.randint(1, 90)) for pair in pairs)
        outcomes = await asyncio.gather(*transfers, return_exceptions=True)
    refused = sum(isinstance(outcome, Refused) for outcome in outcomes)
    print(f"{outcomes.count(None)} transfers made, {refused} refused")
    print(f"total: {sum(bank.balances().values())}, lowest balance: {bank.lowest}")


if __name__ == "__main__":
    asyncio.run(main())
