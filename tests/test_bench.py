"""Runs every section of `make bench` at a tiny size. It says nothing about speed."""

import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import psycopg
import pytest

from bench.__main__ import SECTIONS

TINY = ["--no-peers", "--callers=2", "--seconds=0.05", "--rounds=1", "--scale=0.001"]
RELATIONS = "SELECT nspname FROM pg_namespace UNION ALL SELECT relname FROM pg_class ORDER BY 1"


def bench(output, *arguments):
    command = [sys.executable, "-m", "bench", *TINY, f"--output={output}", *arguments]
    done = subprocess.run(command, cwd=Path(__file__).parent.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads((output / "results.json").read_text())


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.skipif(sys.platform != "linux", reason="some sections read /proc")
@pytest.mark.usefixtures("postgres_server")  # Skips where PostgreSQL is missing.
def test_every_section_gives_a_table(tmp_path):
    results = bench(tmp_path)

    tabled = {name for name, section in results["sections"].items() if section["tables"]}
    assert tabled | ({"slow-sync"} & set(results["skipped"])) == set(SECTIONS)
    words = "".join(ElementTree.parse(tmp_path / "chart.svg").getroot().itertext())
    assert "saga, SQLite" in words


@pytest.mark.slow
def test_a_users_own_server_is_left_as_it_was(tmp_path, postgres_url):
    url = postgres_url.replace("postgres@", "postgres:hunter2@")
    with psycopg.connect(postgres_url, autocommit=True) as connection:
        connection.execute("CREATE SCHEMA saga; CREATE TABLE saga.sagas AS SELECT 'mine' AS id")
        before = connection.execute(RELATIONS).fetchall()

        results = bench(tmp_path, f"--store={url}?schema=saga", "--steps=5", "--payload=1000")

        assert connection.execute(RELATIONS).fetchall() == before
        assert connection.execute("SELECT id FROM saga.sagas").fetchall() == [("mine",)]
    table = results["sections"]["throughput"]["tables"][0]
    assert [row[0] for row in table["rows"]] == ["saga, PostgreSQL", "bare loop, PostgreSQL"]
    assert "hunter2" not in json.dumps(results)
