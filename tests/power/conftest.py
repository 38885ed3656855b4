import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import require

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def machine(tmp_path_factory):
    """Gives a function that runs one process under the shim, as `machine.live` describes."""
    if sys.platform != "linux":
        pytest.skip("the shim needs LD_PRELOAD and /proc")
    compiler = require("cc", "apt-get install gcc libc6-dev")
    shim = tmp_path_factory.mktemp("shim") / "shim.so"
    subprocess.run([compiler, "-shared", "-fPIC", "-o", shim, HERE / "shim.c", "-ldl"], check=True)
    with subprocess.Popen(
        [sys.executable, "-m", "tests.power.machine"],
        cwd=HERE.parents[1],
        env={**os.environ, "LD_PRELOAD": str(shim)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def live(**settings):
            print(json.dumps(settings, default=str), file=process.stdin, flush=True)
            if (status := process.stdout.readline().strip()) != "0":
                raise RuntimeError(f"The process under the shim ended with status {status!r}")

        yield live
