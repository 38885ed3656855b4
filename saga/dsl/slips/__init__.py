"""Stops the slightly wrong programs that would otherwise end in a wrong outcome.

A step works on copies, and an undo's arguments are as they were when the step was entered. What the
undo closes over shows the step's result, but only in place of a blank. So most slips are a write
that misses its reader: `results.py`, `copies.py`, `conditions.py`, `contexts.py` and `memory.py`.
The others are work that escapes its attempt: `hand_offs.py`, `left_work.py` and `caches.py`,
or that stands in the body itself: `bodies.py`.

Before a step, a `Walk` of the code foresees the slip, and the step is refused. For what the code
did not show, the objects themselves are compared: the step's copies once it has returned, and the
undo's arguments before it is called.
"""
