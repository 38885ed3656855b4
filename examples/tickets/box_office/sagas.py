from django.db import connection
from django.db.models import F

from box_office.models import Ticket, Wallet
from saga import Refused, current, idempotent, saga, step
from saga.participant import barrier

PRICE = 6_000


@idempotent
def charge(owner: str) -> None:
    def work() -> None:
        wallet, _ = Wallet.objects.select_for_update().get_or_create(owner=owner)
        if wallet.cents < PRICE:
            raise Refused("not enough money")
        wallet.cents -= PRICE
        wallet.save()

    barrier(connection, current().key, work)


def refund(owner: str) -> None:
    wallet = Wallet.objects.filter(owner=owner)
    barrier(connection, current().key, lambda: wallet.update(cents=F("cents") + PRICE))


@idempotent
def issue(seat: str, owner: str) -> None:
    def work() -> None:
        _, is_new = Ticket.objects.get_or_create(seat=seat, defaults={"owner": owner})
        if not is_new:
            raise Refused("that seat is taken")

    barrier(connection, current().key, work)


def void(seat: str) -> None:
    barrier(connection, current().key, lambda: Ticket.objects.filter(seat=seat).delete()[0])


@saga
async def buy(seat: str, owner: str) -> str:
    await step(charge, owner).undo(refund, owner)
    await step(issue, seat, owner).undo(void, seat)
    return seat
