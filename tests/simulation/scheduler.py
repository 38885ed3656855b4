"""Virtual time, and the event loops that share it.

Each simulated process has a loop of its own, which runs only when the scheduler gives it a turn. So
a pause is a while with no turns, and a crash is no turn ever again: no `finally` block gets to run.
When no loop has work, time jumps to the next timer. Nothing here reads a real clock or socket.
"""

import asyncio
import math
from collections import deque
from contextvars import copy_context
from heapq import heappop, heappush
from itertools import count

TICK = 1e-6
"""What a turn takes. If time stood still, code that waits out a rounding error would spin."""

MOST_TURNS_WITHOUT_REST = 100_000
MOST_CANCELS = 100
"""A task can outlast a cancellation, so it may need several."""


class Spinning(Exception):
    """Some loop always has work, so time can never jump."""


class Scheduler:
    def __init__(self, random):
        self.now = 0.0
        self.loops = []
        self.halted = []
        self.is_given_up = False
        self._random = random
        self._timers = []
        self._order = count()

    def set_timer(self, when, loop, callback):
        heappush(self._timers, (when, next(self._order), loop, callback))

    def run(self, task):
        """Give turns, in a random order, until this task is done. It must have a timeout."""
        timers, turns = self._timers, 0
        while not (task.done() or self.is_given_up):
            now = self.now = self.now + TICK
            while timers and (timers[0][0] <= now or timers[0][3].cancelled()):
                _, _, loop, callback = heappop(timers)
                if not callback.cancelled():
                    loop.ready.append(callback)
            if awake := [loop for loop in self.loops if loop.ready and loop.paused_until <= now]:
                loop = awake[0] if len(awake) == 1 else self._random.choice(awake)
                loop.turn()
                turns += 1
                if turns > MOST_TURNS_WITHOUT_REST:
                    raise Spinning(f"{loop.name} spins")
            else:
                self.now, turns = timers[0][0], 0

    def dismantle(self):
        """Unwind every task. Left to the garbage collector, they would unwind in some later run."""
        # The first loop goes last, since the others hand it work as they unwind.
        for loop in [*self.halted, *reversed(self.loops)]:
            loop.paused_until = 0
            for _ in range(MOST_CANCELS):
                if not (tasks := asyncio.all_tasks(loop)):
                    break
                for task in tasks:
                    task.cancel()
                loop.turn()


class Callback:
    """What `call_soon` and `call_later` give."""

    __slots__ = ("_when", "args", "context", "function")

    def __init__(self, function, args, context, when=None):
        self.function, self.args, self._when = function, args, when
        self.context = copy_context() if context is None else context

    def cancel(self):
        self.function = self.args = self.context = None

    def cancelled(self):
        return self.function is None

    def when(self):
        return self._when


class Loop(asyncio.AbstractEventLoop):
    """As much of an event loop as code with no sockets and no threads needs.

    Its clock starts at `origin`, since the monotonic clocks of two machines have nothing in common.
    """

    def __init__(self, scheduler, name, on_error, origin=0.0):
        self.name = name
        self.ready = deque()
        self.paused_until = 0.0
        self._scheduler = scheduler
        self._on_error = on_error
        self._origin = origin
        scheduler.loops.append(self)

    def turn(self):
        """Run the callbacks that are ready, unless one of them pauses or halts the loop."""
        ready, now = self.ready, self._scheduler.now
        asyncio._set_running_loop(self)
        try:
            for _ in range(len(ready)):
                callback = ready.popleft()
                if callback.function is not None:
                    callback.context.run(callback.function, *callback.args)
                if self.paused_until > now:
                    break
        except Exception as error:
            self._on_error(f"a callback on {self.name} failed", error)
        finally:
            asyncio._set_running_loop(None)

    def pause(self, seconds):
        self.paused_until = max(self.paused_until, self._scheduler.now + seconds)
        self.call_later(seconds, lambda: None)  # So that time does not jump past the pause's end.

    def halt(self):
        self.paused_until = math.inf
        if self in self._scheduler.loops:
            self._scheduler.loops.remove(self)
            self._scheduler.halted.append(self)

    def time(self):
        return self._scheduler.now + self._origin

    def call_soon(self, callback, *args, context=None):
        self.ready.append(soon := Callback(callback, args, context))
        return soon

    call_soon_threadsafe = call_soon

    def call_later(self, delay, callback, *args, context=None):
        return self.call_at(self.time() + delay, callback, *args, context=context)

    def call_at(self, when, callback, *args, context=None):
        timer = Callback(callback, args, context, when)
        self._scheduler.set_timer(when - self._origin, self, timer)
        return timer

    def create_future(self):
        return asyncio.Future(loop=self)

    def create_task(self, coro, **options):
        return asyncio.Task(coro, loop=self, **options)

    def run_in_executor(self, executor, function, *args):
        """Only the reading of an export asks for a thread."""
        (future := self.create_future()).set_result(function(*args))
        return future

    def call_exception_handler(self, context):
        self._on_error(f"on {self.name}: {context['message']}", context.get("exception"))

    def get_task_factory(self):
        return None

    def get_debug(self):
        return False

    def is_running(self):
        return True

    def is_closed(self):
        return False
