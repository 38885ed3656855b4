import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"


def printed_by(example, folder):
    run = subprocess.run(
        [sys.executable, EXAMPLES / example], cwd=folder, capture_output=True, text=True
    )
    assert (run.returncode, run.stderr, list(folder.iterdir())) == (0, "", [])
    return run.stdout


def test_register_prints_its_two_lines(tmp_path):
    assert printed_by("register.py", tmp_path) == "registered 105\nstuck sagas: 0\n"


def test_checkout_leaves_whole_orders_only(tmp_path):
    lines = [line.split(maxsplit=1) for line in printed_by("checkout.py", tmp_path).splitlines()]
    held = [line[1] for line in lines if line and line[0] in ("stock", "payment", "shipping")]
    one_order = ["kettle 9", "order-1 4000", "order-1"]
    killed = ["kettle 8", "order-1 4000, order-4 4000", "order-1"]
    recovered = ["kettle 8", "order-1 4000, order-4 4000", "order-1, order-4"]
    assert held == one_order * 3 + killed + recovered


def test_a_cancelled_trip_keeps_only_its_fee(tmp_path):
    lisbon = "  booked: car for Lisbon, flight for Lisbon, hotel for Lisbon; fees so far: "
    lines = printed_by("trip.py", tmp_path).splitlines()
    assert lines[1::2] == [f"{lisbon}{fees}" for fees in (0, 50, 100)]
