import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import saga
from tests.support import require

ROOT = Path(__file__).parents[1]


def run(*command, cwd=ROOT):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_public_names_are_these():
    assert set(saga.__all__) == {
        *("saga", "pipeline", "idempotent", "step", "current", "Retry", "Refused", "Unknown"),
        *("together", "first", "sleep", "receive", "now", "new_id", "lock", "resource"),
        *("Runtime", "Saga", "Handle", "State", "Status", "Cron", "Rate", "publish", "continue_as"),
        *("SagaError", "Timeout", "Cancelled", "CompensationFailed", "Pending"),
        *("StoreUnavailable", "DefinitionError", "IdConflict", "NoSuchSaga", "SagaEnded"),
    }


def test_importing_loads_no_heavy_or_optional_library():
    loaded = run(sys.executable, "-c", "import saga, sys; print(*sys.modules)").split()
    heavy = {"pydantic", "psycopg", "click", "rich", "cryptography", "starlette", "httpx", "pytest"}
    assert "saga.runtime" in loaded and not heavy.intersection(loaded)


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_runs_the_smallest_example_outside_the_checkout(tmp_path, source):
    run(sys.executable, "-m", "venv", tmp_path / "env")
    python = tmp_path / "env/bin/python"
    if source == "git":
        require("git", "apt-get install git")
        target = f"git+{ROOT.as_uri()}"
    else:
        run(python, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        [target] = tmp_path.glob("*.whl")
        with zipfile.ZipFile(target) as wheel:
            files = (path for path in (ROOT / "saga").rglob("*.*") if path.suffix != ".pyc")
            assert {str(path.relative_to(ROOT)) for path in files} <= set(wheel.namelist())
    run(python, "-m", "pip", "install", target)
    (tmp_path / "register.py").write_text((ROOT / "examples/register.py").read_text())
    assert run(python, "register.py", cwd=tmp_path) == "registered 105\nstuck sagas: 0\n"
    assert "resolve" in run(tmp_path / "env/bin/saga", "--help", cwd=tmp_path)


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_the_oldest_allowed_libraries_run_a_saga_on_each_store(tmp_path, postgres_url):
    uv, python = (sys.executable, "-m", "uv"), tmp_path / "env/bin/python"
    run(*uv, "venv", "--python", sys.executable, tmp_path / "env")
    install = (*uv, "pip", "install", "--python", python)
    oldest = "--resolution=lowest-direct", "--only-binary=:all:"  # that were built for this Python
    run(*install, *oldest, "--extra=postgres", "-r", "pyproject.toml")
    run(*install, "--no-deps", ROOT)
    program = """if True:
        import asyncio, dataclasses, sys
        from saga import Runtime, idempotent, saga, step, together

        @dataclasses.dataclass
        class Order:
            cents: int

        @idempotent
        async def charge(order: Order) -> int:
            return order.cents

        @saga
        async def checkout(order: Order) -> int:
            return sum(await together(step(charge, order), step(charge, order)))

        async def main():
            async with Runtime(sys.argv[1], [checkout]):
                print(await checkout(Order(21)))

        asyncio.run(main())
    """
    (tmp_path / "shop.py").write_text(program)
    for url in "sagas.db", "log://sagas.log", postgres_url:
        assert run(python, "shop.py", url, cwd=tmp_path) == "42\n"
