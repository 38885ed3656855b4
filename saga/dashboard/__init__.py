"""The dashboard: `Dashboard` to mount in an app, and `serve` to run it by itself."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from saga.admin.client import Keys, Url
from saga.errors import DefinitionError

if TYPE_CHECKING:
    from saga.dashboard.app import Dashboard

__all__ = ["Dashboard", "serve"]


def serve(
    url: Url,
    *,
    host: str = "127.0.0.1",
    port: int = 8742,
    token: str | None = None,
    keys: Keys | None = None,
) -> None:
    """Print an address, and show an existing journal there until interrupted.

    With no `token` it makes one. Port 0 takes any free port.
    """
    _require("jinja2", "starlette", "uvicorn")
    from saga.dashboard.server import run

    run(url, host, port, token, keys)


def _require(*modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise DefinitionError(
                f"The dashboard needs {module}. Install saga with its `dashboard` extra."
            )


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name != "Dashboard":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        _require("jinja2", "starlette")
        from saga.dashboard.app import Dashboard

        return Dashboard
