"""Three nodes and a caller on PostgreSQL, each behind its own proxy, under a seeded schedule."""

import signal
import time
from contextlib import ExitStack
from random import Random

from msgspec.structs import replace

from tests.chaos.child import Life
from tests.chaos.forks import LOG
from tests.chaos.judge import judge
from tests.chaos.plans import Data, Kill, Plan
from tests.chaos.runs import Run, logged_errors, new_outside
from tests.chaos.seeds import Author
from tests.servers import Proxy

MEMBERS = ("node 1", "node 2", "node 3", "caller")
LEASE = 1.0
SECONDS = 6
SAGAS = 60
PATIENCE = 90

REMEDIES = {
    "kill": "start",
    "freeze": "thaw",
    "partition": "reconnect",
    "stop_server": "start_server",
    "crash_server": "start_server",
}
BLOWS = (*REMEDIES, "cut", "lose_reply")


class Event(Data):
    at: float
    action: str
    member: str


def seeded_cluster(seed):
    """Make the sagas, and a schedule in which every kind of blow falls and is mended again."""
    random = Random(seed)
    orders = [Author(random, pace=0.05).order(f"order-{n}") for n in range(SAGAS)]
    for order in orders:
        order.delay = round(random.uniform(0, SECONDS), 2)
    events, free_from = [], dict.fromkeys((*MEMBERS, "server"), 0)
    blows = [*BLOWS, "kill", "kill", "freeze", "freeze", "cut", "lose_reply"]
    random.shuffle(blows)
    for number, blow in enumerate(blows, 1):
        member = "server" if "server" in blow else random.choice(MEMBERS[:3] * 2 + MEMBERS)
        at = round(max(free_from[member], (number + random.random()) * SECONDS / len(blows)), 2)
        events.append(Event(at, blow, member))
        if blow in REMEDIES:
            # Some end before the lease does, and some after it.
            longest = 0.5 if member == "server" else 2.5 * LEASE
            free_from[member] = round(at + random.uniform(0.05, longest), 2)
            events.append(Event(free_from[member], REMEDIES[blow], member))
    plan = Plan(orders, step_grace=random.choice([0.01, 30]))
    return plan, sorted(events, key=lambda event: event.at)


def run_cluster(forks, server, seed):
    """Raise unless the run breaks no law. It restarts the server, so do not share that."""
    plan, events = seeded_cluster(seed)
    with new_outside() as (directory, outside), server.database() as url, ExitStack() as stack:
        proxies = {member: stack.enter_context(Proxy(server.port)) for member in MEMBERS}
        lives = {
            member: Life(plan, proxy.through(url), str(directory), member.split()[0], lease=LEASE)
            for member, proxy in proxies.items()
        }
        cluster = Cluster(forks, server, outside, lives, proxies)
        stack.callback(cluster.kill_all)
        cluster.suffer(events)
        problems = cluster.finish()
        history, log = outside.history(), (directory / LOG).read_text()
    problems += judge(plan.orders, history, one_node=False) + logged_errors(log)
    title = f"Seed {seed}. To repeat it: make chaos ON=cluster SEED={seed}"
    schedule = "\n".join(map(str, [plan, *events, *cluster.started]))
    return Run(
        title, schedule, history, log, len(cluster.started) - len(MEMBERS), problems
    ).checked()


class Cluster:
    def __init__(self, forks, server, outside, lives, proxies):
        self.started = []
        self._forks = forks
        self._server = server
        self._outside = outside
        self._lives = lives
        self._proxies = proxies
        self._processes = {}
        self._problems = []

    def suffer(self, events):
        self.start("caller")
        # A timed blow may find its node between sagas, so two nodes first die inside a step.
        doomed = replace(self._lives["node 1"], role="doomed", kill=Kill(boundary=2))
        for _ in range(2):
            process = self._processes["doomed"] = self._forks.start(doomed)
            self._expect("a doomed node", process.wait(PATIENCE), -signal.SIGKILL)
        for member in MEMBERS[:3]:
            self.start(member)
        last = 0
        for event in events:
            # From the last event, since a server that is slow to start must not bunch them up.
            time.sleep(event.at - last)
            last = event.at
            getattr(self, event.action)(event.member)

    def finish(self):
        """Wait until the caller has heard how every saga ended, then drain the nodes."""
        self._expect("caller", self._processes["caller"].wait(PATIENCE), 0)
        nodes = {member: self._processes[member] for member in MEMBERS[:3]}
        for process in nodes.values():
            process.send(signal.SIGTERM)
        for member, process in nodes.items():
            # One that has only just started is not yet listening for the signal.
            self._expect(member, process.wait(PATIENCE), 0, -signal.SIGTERM)
        return self._problems

    def kill_all(self):
        for process in self._processes.values():
            process.kill()

    def _expect(self, member, status, *expected):
        if status not in expected:
            self._problems.append(f"{member} " + ("hung" if status is None else f"gave {status}"))

    # The schedule's actions

    def start(self, member):
        process = self._processes[member] = self._forks.start(self._lives[member])
        self.started.append(f"process {process.pid} is {member}")

    def kill(self, member):
        self._expect(member, self._processes[member].kill(), -signal.SIGKILL, 0)

    def freeze(self, member):
        # A real bank runs elsewhere, and a frozen client cannot hold its lock.
        with self._outside.paused():
            self._processes[member].send(signal.SIGSTOP)
            time.sleep(0.01)

    def thaw(self, member):
        self._processes[member].send(signal.SIGCONT)

    def cut(self, member):
        self._proxies[member].cut()

    def lose_reply(self, member):
        """The next write of a step's intent commits, and its writer is not told."""
        self._proxies[member].lose_reply_to(b"entered")

    def partition(self, member):
        self._proxies[member].stall()

    def reconnect(self, member):
        self._proxies[member].resume()

    def stop_server(self, _):
        self._server.stop()

    def crash_server(self, _):
        self._server.crash()

    def start_server(self, _):
        self._server.start()
