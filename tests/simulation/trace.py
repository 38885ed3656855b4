"""What happened in a run, in order, and what was wrong with it."""

import asyncio
import logging
import traceback
from contextlib import contextmanager

MOST_WRONGS = 20
"""A run is cut short after so many, since an error that is retried can be logged without end."""


class Trace:
    def __init__(self, scheduler):
        self.wrongs = []
        """Each broken promise: its saga's id, or None if it is the cluster's, and words."""
        self._scheduler = scheduler
        self._events = []

    def note(self, saga_id, what):
        """`what` is put into words only if the trace is read, which most never are."""
        loop = asyncio._get_running_loop()
        self._events.append((self._scheduler.now, getattr(loop, "name", ""), saga_id, what))

    def wrong(self, saga_id, words):
        self.wrongs.append((saga_id, words))
        self.note(saga_id, f"WRONG: {words}")
        self._scheduler.is_given_up = len(self.wrongs) > MOST_WRONGS

    def error(self, words, error):
        details = "".join(traceback.format_exception(error)) if error else ""
        self.wrong(None, f"{words}\n{details}".strip())

    @contextmanager
    def listening(self):
        """Take in the library's log. A warning is an event, and an error is a wrong."""
        logger, handler = logging.getLogger("saga"), _Listener(self)
        logger.addHandler(handler)
        # Pytest would keep each record, and through its error all the tasks of the run.
        logger.propagate = False
        try:
            yield
        finally:
            logger.propagate = True
            logger.removeHandler(handler)

    def lines(self, saga_ids):
        """Tell of these sagas, and of the cluster around them."""
        for time, where, saga_id, what in self._events:
            if saga_id is None or saga_id in saga_ids:
                yield f"{time:11.6f}  {where:10}  {saga_id or '':10}  {what}"


class _Listener(logging.Handler):
    def __init__(self, trace):
        super().__init__(logging.WARNING)
        self._trace = trace

    def emit(self, record):
        if record.levelno >= logging.ERROR:
            self._trace.wrong(None, f"an error was logged: {self.format(record)}")
        else:
            self._trace.note(None, f"logs: {record.getMessage()}")
