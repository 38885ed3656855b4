"""What operators see of tags, late starts, published values and rounds."""

from datetime import UTC, datetime

from saga import Runtime, publish, saga
from tests.dashboard.scenes import links, operator_of, page_of, words


async def test_tags_and_a_late_start_are_shown_searched_and_exported(
    memory_url, sqlite_url, tmp_path, cli, abc
):
    async with Runtime(memory_url, [abc]) as runtime, operator_of(runtime) as browser:
        await abc.options(id="other", tags={"t": "2"})()
        at = datetime(2100, 1, 1, tzinfo=UTC)
        await abc.options(id="x", tags={"t": "1", "u": "<b>"}, at=at).start()
        page = await browser.get(page_of("x"))
        assert "u=<b>" in words(page) and "Waiting to start at 2100-01-01" in words(page)
        assert links(await browser.get(links(page, "./?tag=")[0]), "saga?") == [page_of("x")]
    await cli("export", tmp_path / "backup", "--url", memory_url)
    await cli("import", tmp_path / "backup", "--url", sqlite_url)
    found = await cli("list", "--url", sqlite_url, "--json", "--tag", "t=1", "--tag", "u=<b>")
    assert [each["id"] for each in found.json] == ["x"]
    told = (await cli("status", "x", "--url", sqlite_url)).out
    assert "t=1" in told and "2100-01-01" in told
    assert "name=value" in (await cli("list", "--url", sqlite_url, "--tag", "t", code=2)).err


async def test_published_values_are_shown(memory_url, cli):
    @saga
    async def run() -> None:
        await publish("link", "https://pay")

    async with Runtime(memory_url, [run]) as runtime, operator_of(runtime) as browser:
        await run.options(id="x")()
        assert 'Published link "https://pay"' in words(await browser.get(page_of("x")))
    assert "https://pay" in (await cli("status", "x", "--url", memory_url)).out
