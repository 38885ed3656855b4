"""Who may look and who may act, and what keeps other sites out.

The token travels in a header that the page's script adds, never in a cookie: a browser sends a
cookie to every port of its host, so any other server on localhost would be handed it.
"""

import inspect
import ipaddress
import re
import secrets
from collections.abc import Awaitable, Callable, Collection
from typing import Literal

from starlette.requests import Request
from starlette.responses import Response

from saga.errors import DefinitionError

Verdict = bool | Literal["read"] | Response
Authorize = Callable[[Request], Verdict | Awaitable[Verdict]]

HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "cache-control": "no-store",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}


class Access:
    def __init__(
        self, token: str | None, authorize: Authorize | None, hosts: Collection[str]
    ) -> None:
        if (token is None) == (authorize is None):
            raise DefinitionError(
                "The dashboard shows users' data and can end sagas, so say who may use it. Give"
                " either token=, a secret that operators type in, or authorize=, a function of the"
                ' request that returns True, "read" or False.'
            )
        if authorize is not None and not callable(authorize):
            raise DefinitionError("authorize= is no function. Give one that takes the request.")
        self.token = None if token is None else checked_token(token)
        self._authorize = authorize
        self._hosts = {_name_in(host) for host in ([hosts] if isinstance(hosts, str) else hosts)}

    def objection(self, request: Request) -> str | None:
        """Say why a request may be another site's doing, whoever's browser it came from."""
        name = _name_in(request.headers.get("host", ""))
        if _can_be_rebound(name) and self._hosts.isdisjoint((name, "*")):
            return (
                f"The dashboard does not answer to the name {name!a}. Reach it by its IP address"
                " or as localhost, or mount it with that name in hosts=."
            )
        if _is_foreign(request):
            return "The dashboard takes no request from another site. Open it in its own tab."
        return None

    async def verdict(self, request: Request) -> Verdict:
        if self._authorize is None:
            assert self.token is not None
            scheme, _, given = request.headers.get("authorization", "").partition(" ")
            matches = secrets.compare_digest(given.strip().encode(), self.token.encode())
            return matches and scheme.lower() == "bearer"
        answer: object = self._authorize(request)
        if inspect.isawaitable(answer):
            answer = await answer
        if isinstance(answer, bool | Response):
            return answer
        # What is merely truthy, such as "no" or an anonymous user, opens nothing.
        return "read" if answer == "read" else False


def checked_token(token: object) -> str:
    if not isinstance(token, str) or not re.fullmatch(r"[!-~]+", token.strip()):
        raise DefinitionError(
            "The dashboard's token is empty, or is not ASCII text without spaces."
            " Make one with secrets.token_urlsafe()."
        )
    return token.strip()


def _name_in(host: str) -> str:
    authority = host.strip().lower().rpartition("://")[2].rstrip("/")
    return re.sub(r":\d*$", "", authority).strip("[]").removesuffix(".")


def _can_be_rebound(name: str) -> bool:
    """Whether a stranger could own this name, and point it here once their page has loaded."""
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return "." in name and not name.endswith(".localhost")
    return False


def _is_foreign(request: Request) -> bool:
    """Reads count too, since the app around the dashboard may allow every origin by CORS."""
    headers = request.headers
    if site := headers.get("sec-fetch-site"):
        follows_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
        return site not in ("same-origin", "none") and not follows_link
    # Over plain HTTP, browsers send that header to loopback only.
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2] != headers.get("host")
