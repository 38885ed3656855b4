import gc
import re
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from saga.dsl.context import Current, running
from saga.errors import DefinitionError, Refused
from saga.participant.client import check, request_key, send_key


@contextmanager
def attempt(number=1, saga_id="order", position="0", undo=False):
    context = Current(saga_id, position)
    context.attempt, context.undo, context.is_repeat = number, undo, number > 1
    token = running.set(context)
    try:
        yield
    finally:
        running.reset(token)


class Api(httpx.Client):
    """Answers `/402` with a 402, `/307/402` with a 307 to that, and all else with a 200."""

    def __init__(self, **answer_headers):
        self.seen = []
        self.answer_headers = {k.replace("_", "-"): v for k, v in answer_headers.items()}
        super().__init__(
            base_url="http://api.test",
            transport=httpx.MockTransport(self.answer),
            event_hooks={"request": [send_key]},
            follow_redirects=True,
        )

    def answer(self, request):
        self.seen.append(request.headers.copy())
        status, _, rest = request.url.path[1:].partition("/")
        headers = self.answer_headers | ({"Location": f"/{rest}"} if rest else {})
        return httpx.Response(int(status) if status.isdigit() else 200, headers=headers)

    def key(self, path, method="POST", **options):
        self.request(method, path, **options)
        return self.seen[-1].get("Idempotency-Key")


def verdict(response, **options):
    try:
        assert check(response, **options) is response
    except Refused:
        return "refused"
    except httpx.HTTPStatusError:
        return "unknown"
    return "success"


@given(st.text(min_size=1, max_size=512))
def test_any_saga_id_gives_a_quoted_uuid(saga_id):
    with attempt(saga_id=saga_id):
        assert re.fullmatch(r'"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"', Api().key("/a"))


def test_keys_differ_by_saga_step_undo_method_path_and_name():
    api, keys = Api(), []
    for where in {}, {"saga_id": "other"}, {"position": "1"}, {"undo": True}:
        with attempt(**where):
            keys += [api.key("/a"), api.key("/b"), api.key("/a", "PUT")]
            keys += [request_key("x"), request_key("y")]
    assert len({key.strip('"') for key in keys}) == 20
    steps = [headers["Saga-Step"] for headers in api.seen]
    assert len(set(steps)) == 4
    assert set(steps[9:]) == {steps[0] + ";undo"}


def test_keys_survive_skipping_reordering_and_a_new_body_query_or_host():
    api = Api()
    with attempt(1):
        _, b, c = api.key("/a"), api.key("/b"), api.key("/c?at=1", json=1)
    with attempt(2):
        assert [api.key("http://spare.test/c?at=2", json=2), api.key("/b")] == [c, b]


def test_a_retry_within_an_attempt_keeps_its_key():
    api = Api()
    with attempt():
        assert api.key("/503", json=1) == api.key("/503", json=1)


@pytest.mark.parametrize(
    ("url", "options"),
    [
        ("/a", {"json": 2}),
        ("/a?b", {"json": 1}),
        ("http://other.test/a", {"json": 1}),
        ("/a", {"content": iter([b"1"])}),
    ],
)
def test_a_different_request_to_the_same_path_is_not_sent_without_a_name(url, options):
    api = Api()
    with attempt():
        api.post("/a", json=1)
        with pytest.raises(DefinitionError, match="request_key"):
            api.post(url, **options)
        assert len(api.seen) == 1
        api.post(url, headers={"Idempotency-Key": request_key("second")}, **options)
        assert api.seen[1]["Idempotency-Key"] == request_key("second")
        assert api.seen[1]["Saga-Step"] == api.seen[0]["Saga-Step"]


def test_two_identical_requests_are_not_silently_counted_as_one():
    api = Api()
    with attempt():
        check(check(api.post("/a")))
        with pytest.raises(DefinitionError, match="twice"):
            check(api.post("/a"))


def test_a_request_object_sent_by_another_step_gets_that_steps_key():
    api = Api()
    request = api.build_request("POST", "/a")
    for position in "010":
        with attempt(position=position):
            api.send(request)
    first, second, third = (headers["Idempotency-Key"] for headers in api.seen)
    assert first == third != second


def test_outside_a_step_no_write_leaves_without_a_key():
    api = Api()
    assert api.key("/a", "GET") is None
    assert api.key("/a", headers={"idempotency-key": "mine"}) == "mine"
    with pytest.raises(DefinitionError, match="outside a step"):
        api.post("/a")
    assert len(api.seen) == 2


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/307/308/200", "success"),
        ("/307/402", "refused"),
        ("/303/200", "unknown"),
        ("/303/404", "unknown"),
        ("/301/200", "unknown"),
        ("/302/200", "unknown"),
        ("/307", "unknown"),
    ],
)
def test_a_redirect_keeps_the_key_and_only_the_posts_own_answer_counts(path, expected):
    api = Api()
    with attempt():
        assert verdict(api.post(path)) == expected
    assert len({headers["Idempotency-Key"] for headers in api.seen}) == 1


def test_answers_to_a_first_attempt_are_sorted_by_status():
    for expected, statuses in {
        "success": [200, 201, 202, 204],
        "refused": [400, 401, 402, 403, 404, 422],
        "unknown": [408, 409, 425, 429, 499, 500, 502, 503, 504],
    }.items():
        for status in statuses:
            with attempt():
                assert verdict(Api().post(f"/{status}")) == expected, status


@pytest.mark.parametrize("status", [400, 401, 402, 403, 404, 409, 422])
def test_a_4xx_after_an_earlier_try_is_a_refusal_only_if_stored_under_the_key(status):
    path = f"/{status}"
    with attempt(2):
        assert verdict(Api().post(path)) == "unknown"
        assert verdict(Api().post(path), refusals=[status]) == "refused"
    with attempt(2):
        assert verdict(Api(Saga_Outcome="refused").post(path)) == "refused"
    with attempt(1):
        Api().post(path)
        assert verdict(Api().post(path)) == "unknown"
    with attempt(1):
        assert verdict(Api(Saga_Outcome="unknown").post(path), refusals=[status]) == "unknown"


def test_one_refused_request_does_not_hide_the_effect_of_another():
    api = Api(Saga_Outcome="refused")
    with attempt():
        api.post("/a")
        assert verdict(api.post("/403")) == verdict(api.get("/404")) == "unknown"
    with attempt():
        api.get("/a")
        assert verdict(api.post("/403")) == "refused"
        with pytest.raises(DefinitionError, match="follows a refusal"):
            api.post("/a")


def test_an_undo_is_never_refused():
    with attempt(undo=True):
        assert verdict(Api(Saga_Outcome="refused").post("/403"), refusals=[403]) == "unknown"


def wait_asked(**headers):
    with attempt(), pytest.raises(httpx.HTTPStatusError) as caught:
        check(Api(**headers).post("/429"))
    return caught.value.retry_after


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        (" 7 ", 7),
        ("1.5", 1.5),
        ("9" * 400, 86400),
        ("Sun, 06 Nov 1994 08:01:30 GMT", 90),
        ("Sunday, 06-Nov-94 08:01:30 GMT", 90),
        ("Sun Nov  6 08:01:30 1994", 90),
        ("Sat, 05 Nov 1994 08:00:00 GMT", 0),
        *((junk, 0) for junk in ["", "-1", "nan", "soon"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_retry_after_is_read_as_seconds_or_as_a_date_on_the_servers_clock(text, seconds):
    assert wait_asked(Retry_After=text, Date="Sun, 06 Nov 1994 08:00:00 GMT") == seconds


def test_retry_after_falls_back_on_our_clock():
    date = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    assert 3400 < wait_asked(Retry_After=date) <= 3600


def test_errors_hold_no_password_or_query():
    with attempt(), pytest.raises(httpx.HTTPStatusError, match=r"api\.test/500") as caught:
        check(Api().post("http://me:secret@api.test/500?token=secret"))
    assert "secret" not in str(caught.value)


def test_a_token_that_auth_fetches_on_the_way_is_not_taken_for_the_request():
    class Token(httpx.Auth):
        def auth_flow(self, request):
            yield httpx.Request("POST", "http://api.test/token")
            yield request

    with attempt():
        for path in "/a", "/307/b":
            assert verdict(Api().put(path, auth=Token())) == "success"


def test_an_attempt_remembers_its_requests_after_they_are_collected():
    with attempt():
        Api().post("/a")
        gc.collect()
        assert verdict(Api().post("/403")) == "unknown"


async def test_a_request_that_was_not_awaited_is_named_as_the_mistake():
    async with httpx.AsyncClient(transport=httpx.MockTransport(pytest.fail)) as client:
        with pytest.raises(DefinitionError, match=r"check\(await "):
            check(client.post("http://api.test/"))
