"""The saga that every system runs, and the count of what it really did.

Its steps do nothing but count. The payload is the saga's argument and each step's result.
The saga, each step and each undo are also given the cart, which is an order or an int.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from bench.errors import expect

DISTINCT = 16
"""So many values are made ahead of time, since making one is the caller's work."""


@dataclass
class Work:
    steps: int = 3
    payload: str = ""
    carts: Sequence[object] = range(DISTINCT)
    sagas: int = 0
    acts: int = 0
    undos: int = 0

    def shape(self, steps, payload):
        self.steps, self.payload = steps, "x" * payload

    def act(self):
        self.acts += 1
        return self.payload

    def cart(self, number):
        return self.carts[number % DISTINCT]

    def act_on(self, cart):
        expect("The class of a step's argument", type(cart), type(self.carts[0]))
        return self.act()

    def finished(self, number, result):
        """A saga returns its number, plus one for each step that gave the payload back."""
        self.sagas += 1
        expect("A saga's result", result, number + self.steps)

    def check(self, undos_each=0):
        expect("Steps run", self.acts, self.sagas * self.steps)
        expect("Undos run", self.undos, self.sagas * undos_each)


work = Work()
"""One is enough, since each measurement has a process to itself."""
