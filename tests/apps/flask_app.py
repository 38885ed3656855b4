"""Also a gunicorn configuration, for its `post_fork`."""

import os

from flask import Flask

from saga import DefinitionError, Refused, Runtime
from saga.blocking import Portal
from tests.apps.orders import order

app = Flask(__name__)
portal = Portal(Runtime("sagas.db", sagas=[order]))
if os.environ.get("OPEN_AT_IMPORT"):
    portal.open()


def post_fork(server, worker):
    portal.open()


@app.post("/orders/<name>")
def place(name):
    try:
        return {"worker": os.getpid(), "paid by": portal.call(order.options(id=name), name)}
    except (Refused, DefinitionError) as error:
        return {"error": str(error)}


@app.post("/later/<name>")
def place_later(name):
    return portal.call(order.start, name).id
