import asyncio
import itertools
import socket
from contextlib import asynccontextmanager, nullcontext

import pytest
import uvicorn
from playwright.async_api import async_playwright, expect
from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import HTMLResponse, RedirectResponse
from starlette.routing import Mount

from saga import Runtime
from saga.admin.client import connect
from saga.dashboard import Dashboard
from saga.journal import records as r
from tests.dashboard.scenes import (
    HOSTILE,
    ODD_IDS,
    TOKEN,
    ended,
    finished,
    open_shop,
    put,
    stuck_at,
    stuck_order,
)
from tests.servers import Nginx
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
direct = pytest.mark.parametrize("setting", ["memory"])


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


@pytest.fixture(params=["memory", "postgres behind nginx"])
def setting(request):
    return request.param


@pytest.fixture
def journal_url(setting, request):
    return request.getfixturevalue(f"{setting.split()[0]}_url")


@pytest.fixture
def publish(setting):
    """Serve an app, and give the address of its `/ops/`. The proxy has a prefix of its own."""

    @asynccontextmanager
    async def published(app):
        async with listening(app) as origin:
            site = f"{origin}/ops/"
            with Nginx(site, "/tools/sagas/") if "nginx" in setting else nullcontext(site) as site:
                yield site

    return published


@pytest.fixture
async def site(shop, publish):
    async with publish(mounted(shop, token=TOKEN)) as site:
        yield site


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
    await expect(page.locator("#retrying")).to_contain_text("refunds are down")
    assert page.url == site
    await page.keyboard.type("/o\n")
    await page.wait_for_url("**/?q=o*")
    await page.locator("#found").get_by_role("link", name="o", exact=True).press("Enter")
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
    search = page.get_by_label("Part of an id or a tag")
    await page.locator("[name=name]").select_option("old")
    await search.fill("typing")
    await stuck_order(shop)
    await put(shop.runtime, {f"new-{n}": finished() for n in range(3)})
    await expect(page.locator("#found .id").first).to_have_text("new-2")
    await expect(search).to_have_value("typing")
    await expect(search).to_be_focused()
    await expect(page.locator("[name=name] option")).to_have_text(["Any saga", "old", "order"])
    await expect(page.locator("[name=name]")).to_have_value("old")
    shown = page.locator("main :is(h2, .id, .pill, .count, .pages)")
    updated = await shown.all_text_contents()
    await page.reload()
    await expect(shown).to_have_text(updated)


@direct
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
    await page.set_viewport_size({"width": 320, "height": 700})
    await page.emulate_media(color_scheme="dark")
    for saga_id in [*ODD_IDS, "w" * 500]:
        await stuck_order(shop, saga_id, reason=HOSTILE)
        await page.goto(f"{site}#token={TOKEN}")
        for button in ("#found .id >> nth=0", "text=Resolve undo…", "text=I did this undo"):
            await page.locator(button).click(trial=True)
            assert await page.evaluate("document.documentElement.scrollWidth") <= 320
            await expect(page.locator("main")).to_contain_text(HOSTILE)
            await expect(page.locator("main img")).to_have_count(0)
            await page.locator(button).click()
        await stuck_at(shop.runtime, saga_id, "0")
        shop.mend()
        await ended(shop.runtime, saga_id)
    await expect(page.locator("body")).to_have_css("background-color", "rgb(16, 19, 24)")


@direct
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


async def test_an_update_keeps_the_page_of_steps_and_the_open_lane(shop, site, page):
    def steps(branch, count):
        positions = (f"0.{branch}.{n}" for n in range(count))
        return [x for at in positions for x in (r.Entered(2, at, "s"), r.Done(2, at))]

    await put(shop.runtime, {"x": [r.Head(1, "old", "1", "{}"), *steps(1, 90)]})
    await page.goto(f"{site}saga?id=x#token={TOKEN}")
    lane = page.locator("[id='step-0.1.80']")
    await lane.locator("summary").click()
    log = shop.runtime.journal.writer.log("x")
    await asyncio.gather(*map(log.write, [*steps(0, 150), r.Entered(3, "1", "last")]))
    await expect(page.locator("#step-pages")).to_contain_text("Steps 1 to 100 of 241")
    await expect(lane.locator(".data")).to_be_visible()
    await page.get_by_text("Current step").click()
    await expect(page.locator("#step-1")).to_be_visible()


@direct
async def test_ids_in_any_script_are_shown_as_they_are_and_found_again(shop, site, page):
    ids = ["👩\u200d💻-1", "\U0001fae8-2", "می\u200cروم-3", "  two  spaces", "zero\u200bwidth"]
    await put(shop.runtime, {id: finished(1) for id in ids})
    await page.goto(f"{site}#token={TOKEN}")
    for saga_id in ids:
        shown = saga_id.replace("\u200b", r"\u200b")
        await page.locator("[name=q]").fill(saga_id)
        for _ in range(2):
            async with page.expect_navigation():
                await page.locator("[name=q]").press("Enter")
            await expect(page.locator("[name=q]")).to_have_value(saga_id)
            assert await page.locator("#found .id").all_inner_texts() == [shown]
        await page.locator("#found .id").click()
        await page.locator("#step-0 summary").click()
        assert await page.locator("#step-0 code").inner_text() == f"{shown}#0"
        await page.goto(site)


@pytest.mark.parametrize(
    ("setting", "refusal"),
    [
        ("postgres behind nginx", RedirectResponse("/login", 303)),
        ("memory", HTMLResponse('<main id="main">Who are you?</main>')),
    ],
)
async def test_a_session_that_ends_asks_for_a_sign_in(shop, publish, page, refusal):
    await stuck_order(shop)
    verdict = True
    async with publish(mounted(shop, authorize=lambda _: verdict)) as site:
        await page.goto(f"{site}saga?id=o")
        await page.get_by_text("Resolve undo…").click()
        await page.locator("#undone-1 textarea").fill("kept")
        verdict = refusal
        await page.get_by_text("I did this undo").click()
        await expect(page.locator("#undone-1 .outcome")).to_contain_text("This was not done")
        await expect(page.locator("#lost")).to_contain_text("sign in again")
        verdict = True
        async with page.context.expect_page() as other_tab:
            await page.get_by_role("link", name="Sign in").dispatch_event("click")
        await expect(await other_tab.value).to_have_url(page.url)
        await expect(page.locator("#lost")).to_be_hidden()
        await page.get_by_text("I did this undo").click()
        await stuck_at(shop.runtime, "o", "0")
    assert (await shop.runtime.status("o")).resolves[0].note == "kept"


async def boxes(page, selector):
    await page.locator(selector).first.wait_for()
    script = "all => all.map(x => x.getBoundingClientRect().toJSON()).filter(x => x.width)"
    return await page.locator(selector).evaluate_all(script)


def overlap(a, b):
    sides = ("left", "right"), ("top", "bottom")
    return all(max(a[low], b[low]) < min(a[high], b[high]) for low, high in sides)


@direct
async def test_nothing_is_covered_or_too_small_to_touch_on_a_phone(shop, site, page):
    log = finished(150)[:-1]
    for n, record in enumerate(log):
        record.at = 1000 + 840 * min(n // 2, 6) + n / 100
    await put(shop.runtime, {"x": [*log, r.End(log[-1].at, "done")]})
    await stuck_order(shop)
    await page.set_viewport_size({"width": 320, "height": 568})
    await page.goto(f"{site}#token={TOKEN}")
    await expect(page.locator("[name=q]")).to_be_in_viewport(ratio=1)
    await expect(page.locator("#found time >> visible=true").first).to_contain_text("UTC")
    await page.goto(f"{site}saga?id=x")
    assert all(min(x["width"], x["height"]) >= 40 for x in await boxes(page, ".pages a"))
    for width in (320, 800, 1200):
        await page.set_viewport_size({"width": width, "height": 568})
        for selector in (".top :is(a, button)", ".backdrop text"):
            found = await boxes(page, selector)
            assert len(found) > 4
            assert not any(itertools.starmap(overlap, itertools.combinations(found, 2)))


@pytest.mark.parametrize("setting", ["postgres behind nginx"])
async def test_a_result_that_is_dropped_later_is_still_there_to_correct(journal_url, publish, page):
    async with open_shop(journal_url) as shop:
        shop.fail("bank", OSError("down"))
        await shop.payout.options(id="p").start()
        await stuck_at(shop.runtime, "p", "1")
    async with (
        connect(journal_url) as desk,
        publish(Starlette(routes=[Mount("/ops", Dashboard(desk, token=TOKEN))])) as site,
    ):
        await page.goto(f"{site}saga?id=p#token={TOKEN}")
        await page.get_by_text("Resolve do as done…").click()
        typed, send = page.locator("#result-1 [name=result]"), page.locator("#result-1 button")
        await typed.fill("[7]")
        await send.click()
        await expect(page.locator("#verdict")).to_contain_text("awaits its check")
        await expect(send).to_be_disabled()
        async with Runtime(journal_url, [shop.payout]) as runtime:
            await expect(page.locator("#verdict")).to_contain_text("does not fit")
            await send.click()
            await expect(page.locator("#result-1 .outcome")).to_contain_text("does not fit")
            await expect(typed).to_have_value("[7]")
            await typed.fill('"wired"')
            await send.click()
            assert await runtime.handle("p").result() == "wired"


async def test_an_outage_is_paused_and_set_going_in_batches(shop, site, page):
    ids = [f"order-{n}" for n in range(520)]
    stuck = [
        r.Entered(1, "0", "pay", mode="settled"),
        r.Stuck(2, "step", '"ConnectionError: refused"', "0"),
    ]
    log = [r.Head(1, "old", "1", "{}"), *stuck]
    await put(shop.runtime, dict.fromkeys(ids, log))
    await page.goto(f"{site}#token={TOKEN}")
    await page.locator("#retrying").get_by_text("Pause all…").click()
    await expect(page.locator("h1")).to_have_text("Pause 520 sagas?")
    await put(shop.runtime, {"later": log})

    batches = itertools.count()
    await page.route(
        "**/act-on-many?*", lambda x: x.abort() if next(batches) == 1 else x.fallback()
    )
    await page.get_by_role("button", name="Pause 520 sagas").click()
    await expect(page.locator("progress")).to_have_js_property("value", 500)
    await page.get_by_role("button", name="Go on with the other 20").click()
    await expect(page.locator(".tally")).to_have_text("Paused 520 sagas.")
    assert [x.id for x in await shop.runtime.list("paused")] == ids

    await page.get_by_text("Back to the overview").click()
    await page.locator(".count.paused").click()
    await page.get_by_text("Resume all…").click()
    await page.get_by_role("button", name="Resume 520 sagas").click()
    await expect(page.locator(".tally")).to_contain_text("Resumed 520 sagas. Their attempts are")
    assert not await shop.runtime.list("paused")
