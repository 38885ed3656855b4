import os
import re
from collections import Counter
from pathlib import Path
from textwrap import dedent
from urllib.parse import unquote, urlsplit

import pytest

from tests.interpreter import python

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
README, DJANGO, TUTORIAL = ROOT / "README.md", ROOT / "docs/django.md", ROOT / "docs/tutorial.md"
RUN_WHOLE = [page for page in PAGES if page not in (README, DJANGO, TUTORIAL)]
FENCED = re.compile(r"^ *```(?P<language>[^\n]*)\n(?P<code>.*?)^ *``` *$", re.MULTILINE | re.DOTALL)
POSTGRES_URL = re.compile(r"""(?<=["'])postgres(?:ql)?://[^"']*""")

# These call what a page defines and leaves for a server to call.
SEQUELS = {
    "docs/apps.md": """
        import sys
        import httpx

        portal.close()
        sys.modules["myapp"] = sys.modules["__main__"]
        post_fork(None, None)
        assert site.test_client().put("/orders/19/tea").text == "one tea"
        portal.close()

        client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://app")
        async with lifespan(app), client:
            assert (await client.put("/orders/20?sku=tea")).json() == "one tea"
            assert (await client.get("/orders/20")).json() == "done"

        url = "postgresql://"
        db = await psycopg.AsyncConnection.connect(url, autocommit=True)
        async with db, Runtime(url, [checkout]):
            await db.execute("CREATE TABLE orders (id text, sku text)")
            assert await accept(db, "21", "tea") == "one tea"
            assert await (await db.execute("TABLE orders")).fetchall() == [("21", "tea")]
    """,
    "docs/dashboard.md": """
        import httpx
        from starlette.authentication import AuthCredentials

        async def signed_in(scope, receive, send):
            await app(scope | {"auth": AuthCredentials([role])}, receive, send)

        async with lifespan(app), httpx.AsyncClient(transport=httpx.ASGITransport(signed_in)) as c:
            for role, allowed in [("operator", True), ("support", True), ("guest", False)]:
                assert (await c.get("https://admin.example.com/sagas/")).is_success == allowed
    """,
}


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def python_blocks(text):
    """Each block's code, by the number of lines before it."""
    return {
        text.count("\n", 0, found.start("code")): dedent(found["code"])
        for found in FENCED.finditer(text)
        if found["language"].lower().split()[:1] in (["python"], ["py"], ["python3"])
    }


@pytest.fixture
def run_page(request, tmp_path):
    def run(text):
        program = ""
        for first, code in python_blocks(text).items():
            program += "\n" * (first - program.count("\n")) + code
        if POSTGRES_URL.search(program):
            program = POSTGRES_URL.sub(request.getfixturevalue("postgres_url"), program)
        path = tmp_path / "page.py"
        path.write_text(program, "utf-8")
        env = {k: v for k, v in os.environ.items() if not k.startswith(("SAGA_", "PYTEST_"))}
        ran = python("-Werror", ROOT / "tests/pages.py", path, cwd=tmp_path, env=env)
        ran.stdout += ran.stderr
        return ran

    return run


def fenced(*blocks):
    return "".join(f"\nSome prose.\n\n```python\n{dedent(block)}\n```\n" for block in blocks)


@pytest.mark.parametrize(
    "page",
    [page for page in RUN_WHOLE if python_blocks(page.read_text("utf-8"))],
    ids=name_of,
)
def test_a_pages_python_blocks_run_in_order(page, run_page):
    ran = run_page(page.read_text("utf-8") + fenced(SEQUELS.get(name_of(page), "")))
    assert ran.returncode == 0, ran.stdout
    assert not re.search(r"Traceback|Exception ignored|\wWarning", ran.stdout), ran.stdout


def test_the_readme_shows_what_its_program_prints(run_page):
    text = README.read_text("utf-8")
    assert f"```text\n{run_page(text).stdout}```" in text


def test_the_django_page_quotes_the_example_which_has_its_own_tests():
    example = "".join(path.read_text() for path in ROOT.glob("examples/tickets/box_office/*.py"))
    blocks = python_blocks(DJANGO.read_text("utf-8")).values()
    assert [part for block in blocks for part in block.split("\n\n\n") if part not in example] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("block", "complaint"),
    [
        ("await asyncio.sleep(0)\nassert not asyncio", '.py", line 13'),
        ("def test_it():\n    assert not asyncio", "1 failed"),
        (
            "@saga\nasync def f() -> float:\n    return time.time()\nawait f()",
            "reads the clock",
        ),
    ],
)
def test_a_wrong_block_fails_its_page(run_page, block, complaint):
    ran = run_page(fenced("import asyncio, time\nfrom saga import saga", block))
    assert ran.returncode != 0
    assert complaint in ran.stdout


@pytest.mark.slow
def test_a_block_that_serves_is_stopped_and_one_that_names_postgres_gets_a_server(run_page):
    serves = 'from saga import Runtime\nawait Runtime("postgresql://app@127.0.0.1:1/app").serve()'
    ran = run_page(fenced(serves, 'print("and on")'))
    assert (ran.returncode, ran.stdout) == (0, "and on\n")


def prose_of(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors_in(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ +(.*?) *$", prose_of(page), re.MULTILINE)
    texts = (re.sub(r"\]\(.*?\)", "", heading).lower() for heading in headings)
    slugs = Counter(re.sub(r"[^\w\- ]", "", text).replace(" ", "-") for text in texts)
    return {f"{slug}-{n}" if n else slug for slug, count in slugs.items() for n in range(count)}


def dangling_links(page):
    prose = re.sub(r"`[^`]*`", "", prose_of(page))
    for link in re.findall(r'(?:\]\(|^\[[^\]]+\]: +|(?:src|href)=")([^\s)"]+)', prose, re.M):
        parts = urlsplit(link)
        if parts.scheme:
            continue
        target = page.parent / unquote(parts.path) if parts.path else page
        has_headings = parts.fragment and target.suffix == ".md"
        if not target.exists() or (has_headings and parts.fragment not in anchors_in(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_relative_links_and_anchors_resolve(page):
    assert list(dangling_links(page)) == []


def test_a_missing_file_or_heading_is_a_dangling_link(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# `Run(it)`, now\n[a](#runit-now) [`b`](page.md#gone) ![c](gone.png) `d[0](code)`\n"
    )
    assert list(dangling_links(page)) == ["page.md#gone", "gone.png"]


def test_each_public_name_has_a_docstring_and_its_signature_in_the_reference():
    ran = python("-m", "tests.reference", cwd=ROOT)
    assert (ran.returncode, ran.stdout + ran.stderr) == (0, "")
