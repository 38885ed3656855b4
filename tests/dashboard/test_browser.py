import asyncio
import socket
from contextlib import asynccontextmanager

import pytest
import uvicorn
from playwright.async_api import async_playwright, expect
from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import HTMLResponse
from starlette.routing import Mount

from saga.dashboard import Dashboard
from tests.dashboard.scenes import (
    HOSTILE,
    ODD_IDS,
    TOKEN,
    ended,
    finished,
    put,
    stuck_at,
    stuck_order,
)
from tests.support import require

pytestmark = pytest.mark.slow

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
expect.set_options(timeout=30_000)


@asynccontextmanager
async def listening(app, port=0):
    with socket.create_server(("127.0.0.1", port)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, lifespan="off", ws="none", log_config=None))
        task = asyncio.create_task(server.serve([listener]))
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            await task


def mounted(shop, **access):
    return Starlette(routes=[Mount("/ops", Dashboard(shop.runtime, **access))])


@pytest.fixture
async def site(shop):
    async with listening(mounted(shop, token=TOKEN)) as origin:
        yield f"{origin}/ops/"


@pytest.fixture
async def page():
    chromium = require("chromium", "apt-get install chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        page, faults = await browser.new_page(), []
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "inline" in line.text and faults.append(line.text))
        yield page
        await browser.close()
    assert not faults


async def test_an_operator_fixes_a_saga_by_keyboard_and_the_token_leaves_no_trace(shop, site, page):
    await stuck_order(shop)
    requests = []
    page.on("request", requests.append)
    await page.goto(f"{site}#token={TOKEN}")
    await expect(page.locator("#stuck")).to_contain_text("refunds are down")
    assert page.url == site
    await page.keyboard.type("/o\n")
    await page.wait_for_url("**/?q=o*")
    await page.get_by_role("link", name="o", exact=True).press("Enter")
    await page.get_by_text("Resolve undo…").press("Enter")
    del shop.faults["undo stock"]
    for key in ("Tab", "o", "k", "Tab", "Enter"):
        await page.keyboard.press(key)
    await expect(page.locator("h1 .pill")).to_have_text("failed")
    await expect(page.locator(".events")).to_contain_text("did the undo of position 1: ok")
    await expect(page.locator(".action")).to_have_count(0)
    assert shop.left == ["card"]

    assert not await page.context.cookies()
    for request in requests:
        assert request.url.startswith(site)
        assert TOKEN not in request.url + request.headers.get("referer", "")
    await page.get_by_text("Sign out").click()
    await page.get_by_label("Token").fill("wrong é")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("not this dashboard's token")).to_be_visible()
    await page.get_by_label("Token").fill(f" {TOKEN} ")
    await page.keyboard.press("Enter")
    await expect(page.locator("#timeline")).to_be_visible()


async def test_updates_keep_a_draft_and_never_aim_it_at_the_next_undo(shop, site, page):
    await stuck_order(shop)
    await page.goto(f"{site}saga?id=o#token={TOKEN}")
    await page.locator("#step-0 summary").click()
    await page.get_by_text("Resolve undo…").click()
    await page.locator("#undone-1 textarea").click()
    await page.keyboard.type("half a ")
    await shop.runtime.retry("o")
    await expect(page.locator(".events")).to_contain_text("asked for a retry")
    await page.keyboard.type("note")
    await expect(page.locator("#undone-1 textarea")).to_have_value("half a note")
    await expect(page.locator("#step-0 .data")).to_be_visible()

    await shop.runtime.resolve("o")
    await expect(page.locator("#verdict")).to_contain_text("the warehouse is down")
    await expect(page.locator(".outdated textarea")).to_have_value("half a note")
    await expect(page.locator(".outdated textarea")).to_be_focused()
    await expect(page.locator(".outdated button")).to_be_disabled()
    await expect(page.locator("#undone-0 textarea")).to_have_value("")


async def test_an_updated_list_is_the_one_that_a_reload_gives(shop, site, page):
    await put(shop.runtime, {f"old-{n}": finished() for n in range(49)})
    await page.goto(f"{site}#token={TOKEN}")
    search = page.get_by_label("An id, or its start")
    await search.fill("typing")
    await stuck_order(shop)
    await put(shop.runtime, {f"new-{n}": finished() for n in range(3)})
    await expect(page.locator("#found .id").first).to_have_text("new-2")
    await expect(search).to_have_value("typing")
    await expect(search).to_be_focused()
    shown = page.locator("main :is(h2, .id, .pill, .count, .pages)")
    updated = await shown.all_text_contents()
    await page.reload()
    await expect(shown).to_have_text(updated)


async def test_it_says_when_the_server_is_lost_and_recovers_with_the_draft(shop, page):
    await stuck_order(shop)
    async with listening(mounted(shop, token=TOKEN)) as origin:
        await page.goto(f"{origin}/ops/saga?id=o#token={TOKEN}")
        await page.get_by_text("Resolve undo…").click()
        await page.locator("#undone-1 textarea").fill("kept")
    await expect(page.locator("#lost")).to_contain_text("does not answer")
    await page.get_by_text("I did this undo").click()
    await expect(page.locator("#undone-1 .outcome")).to_contain_text("may or may not")

    async with listening(mounted(shop, token="new"), int(origin.rpartition(":")[2])):
        await page.get_by_label("Token").fill("new")
        await page.keyboard.press("Enter")
        await expect(page.locator("#lost")).to_be_hidden()
        await page.get_by_text("I did this undo").click()
        await stuck_at(shop.runtime, "o", "0")
    assert (await shop.runtime.status("o")).resolves[0].note == "kept"


async def test_odd_ids_and_hostile_text_work_on_a_narrow_dark_screen(shop, site, page):
    await page.set_viewport_size({"width": 340, "height": 700})
    await page.emulate_media(color_scheme="dark")
    for saga_id in [*ODD_IDS, "w" * 500]:
        await stuck_order(shop, saga_id, reason=HOSTILE)
        await page.goto(f"{site}#token={TOKEN}")
        for button in ("#found .id >> nth=0", "text=Resolve undo…", "text=I did this undo"):
            await page.locator(button).click(trial=True)
            assert await page.evaluate("document.documentElement.scrollWidth") <= 340
            await expect(page.locator("main")).to_contain_text(HOSTILE)
            await expect(page.locator("main img")).to_have_count(0)
            await page.locator(button).click()
        await stuck_at(shop.runtime, saga_id, "0")
        shop.mend()
        await ended(shop.runtime, saga_id)
    await expect(page.locator("body")).to_have_css("background-color", "rgb(16, 19, 24)")


async def test_a_page_on_another_port_cannot_act_read_or_frame(shop, page):
    await stuck_order(shop)
    app = mounted(shop, authorize=lambda _: True)
    lax = CORSMiddleware(app, allow_origins=["*"], allow_methods=["*"], allow_headers=["*"])
    async with (
        listening(lax) as origin,
        listening(HTMLResponse(f'<iframe src="{origin}/ops/"></iframe>')) as other,
    ):
        script = """async (site) => {
            const body = '{"do": "undone", "position": "1"}';
            const headers = {"content-type": "application/json"};
            const act = await fetch(site + "act?id=o", {method: "POST", body, headers});
            return [act.status, (await fetch(site)).status];
        }"""
        await page.goto(other)
        assert await page.frames[1].locator("#counts").count() == 0
        assert await page.evaluate(script, f"{origin}/ops/") == [403, 403]
        assert not (await shop.runtime.status("o")).resolves
        await page.goto(f"{origin}/ops/")
        assert await page.evaluate(script, f"{origin}/ops/") == [200, 200]
