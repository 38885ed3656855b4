"""The dashboard, for `path("sagas/", include("saga.django.urls"))`, under WSGI or ASGI."""

from functools import cache
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt

from saga.dashboard import Dashboard
from saga.django import conf
from saga.django.calls import call, runtime


def staff(request: Any) -> object:
    user = request.user
    return user.is_active and user.is_staff and (user.is_superuser or "read")


def page(request: Any, rest: str = "") -> Any:
    verdict = conf.loaded(conf.given().get("AUTHORIZE", staff))(request)
    if verdict is not True and verdict != "read":
        raise PermissionDenied
    headers = {name.lower(): value for name, value in request.headers.items()}
    headers["host"] = request.get_host()  # which checks it against ALLOWED_HOSTS
    scope = {
        "type": "http",
        "asgi": {"spec_version": "2.4"},  # From this version on, no app waits for a disconnect.
        "method": request.method,
        "path": f"/{rest}",
        "query_string": request.META.get("QUERY_STRING", "").encode("latin-1", "replace"),
        "headers": [(k.encode(), v.encode("latin-1", "replace")) for k, v in headers.items()],
        "verdict": verdict,
    }
    body, response = request.body, HttpResponse()

    async def receive() -> dict[str, Any]:
        return {"type": "http.request", "body": body}

    async def send(message: Any) -> None:
        response.status_code = message.get("status", response.status_code)
        for name, value in message.get("headers", ()):
            response[name.decode()] = value.decode("latin-1")
        response.write(message.get("body", b""))

    runtime()  # It is opened here, since the dashboard asks for it on the event loop.
    call(_dashboard(), scope, receive, send)
    return response


@cache
def _dashboard() -> Any:
    from starlette.middleware.exceptions import ExceptionMiddleware

    app = Dashboard(runtime, authorize=lambda request: request.scope["verdict"], hosts="*")
    return ExceptionMiddleware(app)  # for a static file that is not there


# The dashboard refuses other sites' requests by itself, and its script sends no CSRF token.
_view = transaction.non_atomic_requests(csrf_exempt(page))
app_name = "saga"
urlpatterns = [path("", _view, name="dashboard"), re_path(r"^(?P<rest>.+)$", _view)]
