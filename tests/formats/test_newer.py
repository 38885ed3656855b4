"""A saga with a record of an unknown kind is a newer version's, and is left alone."""

import pytest

from saga import Runtime, StoreUnavailable, saga
from saga.admin.client import connect
from saga.journal.codec import RecordCodec
from saga.journal.records import Head
from saga.journal.store import Append, Row
from tests.operations.tools import stored
from tests.support import until

STATES = ["running", "stuck", "done"]
HEAD = RecordCodec(None).lines("", [Head(0, "plain", "1", "{}")])
LOG = [*HEAD, b'{"is":"paused","at":0}']


@saga
async def plain() -> None: ...


@pytest.fixture
async def newer(memory_url):
    async with connect(memory_url, access="create") as desk:
        rows = [Row(state, "plain", "1", state, 2, 0, 0, wake=1) for state in STATES]
        await desk.journal.store.append([Append(row, LOG) for row in rows])
    return memory_url


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("status running", 3),
        ("cancel running", 3),
        ("list --state stuck --json", 0),
        ("export {}/copy", 3),
    ],
)
async def test_commands_say_so(newer, cli, tmp_path, command, code):
    ran = await cli(*command.format(tmp_path).split(), "--url", newer, code=code)
    assert "a newer version" in ran.out + ran.err and "damaged" not in ran.out + ran.err


async def test_check_and_purge_tell_it_from_damage(newer, cli):
    checked = await cli("check", f"{__name__}:plain", "--json", "--url", newer, code=1)
    assert [finding["problem"] for finding in checked.json] == ["newer", "newer"]
    swept = (await cli("purge", "--older-than", "0", "--json", "--url", newer, code=1)).json
    assert (swept["purged"], swept["damaged"], swept["newer"]) == (0, 0, 1)


async def test_a_node_leaves_it_alone_and_runs_others(newer, caplog):
    async with Runtime(newer, [plain]):
        await until(lambda: "a newer version" in caplog.text)
        await plain()
    assert await stored(newer, STATES) == dict.fromkeys(STATES, LOG)


@pytest.mark.parametrize(
    "line", [b'{"is":"paused"', b'{"is":"claim"}', b'{"is":1}', b'{"is":"\xff"}', b"{}", b"[]"]
)
def test_any_other_unreadable_record_is_damaged(line):
    with pytest.raises(StoreUnavailable, match=r"Record 2 .* is damaged"):
        RecordCodec(None).fold("x", [*HEAD, line])
