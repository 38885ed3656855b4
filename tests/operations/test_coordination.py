"""What operators see of tags, late starts, published values and rounds."""

from datetime import UTC, datetime

from saga import Runtime, publish, saga
from tests.dashboard.scenes import links, operator_of, page_of, words
from tests.runtime.test_rounds import collect, in_round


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


async def test_rounds_are_shown_and_go_on_after_an_export(url, tmp_path, cli):
    source, backup = tmp_path / "source.db", tmp_path / "backup"
    async with Runtime(source, [collect]) as runtime, operator_of(runtime) as browser:
        await collect.options(id="x", tags={"t": "1"}).start([])
        for word in "ab":
            await runtime.signal("x", "word", word, key=word)
        await in_round(runtime, "x", 3)
        page = await browser.get(page_of("x"))
        assert "Began round 3" in words(page) and page_of("x#round-2") in links(page, "saga?")
        assert "Key x#2:1" in words(await browser.get(page_of("x#round-2")))
    assert "3 (the one before is x#round-2)" in (await cli("status", "x", "--url", source)).out
    assert "1 saga," in (await cli("stats", "--url", source)).out
    await cli("export", backup, "--url", source)
    await cli("import", backup, "--url", url)
    await cli("confirm", "--all", "--url", url)
    async with Runtime(url, [collect]) as runtime:
        for word in "a", "c", "stop":
            await runtime.signal("x", "word", word, key=word)
        assert await runtime.handle("x").result() == ["a", "b", "c"]
        assert [status.id for status in await runtime.list(tags={"t": "1"})] == ["x"]
        assert (await runtime.status("x#round-1")).args == {"got": []}
    await cli("import", backup, "--url", url)
