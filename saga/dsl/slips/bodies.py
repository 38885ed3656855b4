"""Refuses a body before its first step, for what a walk of all its code shows.

It may call a service by itself, as in `requests.post(...)`. Such a call needs no event loop, so the
trap that a body runs under never sees it. But each replay would make it again, and nothing undo it.
"""

from types import FunctionType, MethodType
from typing import Any

from saga.dsl.slips.memory import shared_place_in
from saga.errors import DefinitionError
from saga.values.access import Values, Variables, Walk, package_of
from saga.values.functions import Reach
from saga.values.signatures import qualified_name

_HTTP = {"post", "put", "patch", "delete", "request", "send"}
_WRITES = {
    **dict.fromkeys(["requests", "httpx", "urllib3"], _HTTP),
    "smtplib": {"sendmail", "send_message"},
    "stripe": {"create", "modify", "delete"},
    "sqlalchemy": {"commit"},
    "psycopg": {"commit"},
    "django": {"save", "create", "bulk_create", "get_or_create", "update_or_create", "send_mail"},
}
"""By package."""


def check_body(body: Any, reach: Reach) -> None:
    if reach.mistake is None:
        reach.mistake = _call_of_a_service_in(body) or shared_place_in(body)
    if reach.mistake:
        raise DefinitionError(reach.mistake)


def _call_of_a_service_in(body: Any) -> str:
    if not (called := _Calls(everywhere=True).call(body, (), {}).of_a_service):
        return ""
    return (
        f"{qualified_name(body)} calls {called} in its body, where each replay would call it again"
        " and nothing would undo it. Move the call into a step."
    )


class _Calls(Walk):
    of_a_service = ""

    def _invoke(
        self, name: Any, fns: Values, args: list[Values], kwargs: Variables, owners: Values
    ) -> Values:
        for fn in fns if not self._is_handed_on else ():
            package = package_of(fn.__module__) if type(fn) in (FunctionType, MethodType) else ""
            if name in _WRITES.get(package, ()):
                self.of_a_service = f"`{name}` of {package}"
        return super()._invoke(name, fns, args, kwargs, owners)
