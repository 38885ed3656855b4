from django.test import TransactionTestCase

from box_office.models import Ticket, Wallet
from box_office.sagas import buy
from saga.django import call, runtime
from saga.testing import explore


def reset():
    Ticket.objects.all().delete()
    Wallet.objects.update_or_create(owner="ada", defaults={"cents": 10_000})


def observe():
    return Ticket.objects.values(), Wallet.objects.values()


class Buying(TransactionTestCase):
    def test_a_taken_seat_is_refunded(self):
        self.client.post("/now/1/12A/ada")
        assert self.client.post("/now/2/12A/bob").status_code == 409
        assert Wallet.objects.get(owner="bob").cents == 10_000

    async def test_a_purchase_survives_every_fault(self):
        await explore(buy, "12A", "ada", reset=reset, observe=observe)

    def test_an_order_is_filled_after_its_commit(self):
        self.client.post("/later/1/7C/ada")
        assert call(runtime().handle("1").result) == "7C"
        assert Ticket.objects.get().owner == "ada"
