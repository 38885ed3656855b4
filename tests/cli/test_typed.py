"""Keys files and JSON as people type them, and what is said of those that cannot be used."""

import io
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

import msgspec
import pytest
from pydantic import BaseModel

from saga import Pending, Retry, Runtime, idempotent, saga, step
from saga.cli.arguments import VALUE_BYTES, json_value
from saga.cli.main import main
from saga.errors import DefinitionError
from saga.journal.cipher import new_key


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_a_keys_file_that_is_not_utf8_is_named_as_such(encoding, tmp_path, capsys):
    keys = tmp_path / "keys"
    keys.write_text(f"\u201c{new_key()}\u201d", encoding=encoding)
    assert main(["list", "--url", "memory://", "--keys-file", str(keys)]) == 2
    assert "not UTF-8" in capsys.readouterr().err


@pytest.mark.parametrize("start", [b'"', b"1"])
def test_json_over_the_limit_is_neither_cut_short_nor_called_malformed(start, monkeypatch):
    data = start + b" " * VALUE_BYTES + start
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    with pytest.raises(DefinitionError, match="over 16 MiB"):
        json_value("-", "The value")


@pytest.mark.parametrize(
    "number", ["1e999999999999999999999", "-1e-999999999999999999999", "1e999", "9" * 5000]
)
def test_a_number_out_of_range_is_named(number):
    with pytest.raises(DefinitionError, match=r"too large or too small.*double quotes"):
        json_value(f"[{number}]", "The value")


@dataclass
class Line:
    sku: Literal["a", "b"]
    amount: Decimal


class Receipt(BaseModel):
    lines: list[Line]
    rate: float = 1
    more: dict = {}


class Slip(msgspec.Struct):
    amount: Decimal
    rate: float = 1


LONG = "12345678901234567.891"


@pytest.mark.parametrize(
    ("kind", "misfit", "said", "fit", "expected"),
    [
        (
            Receipt,
            '{"lines": [{"sku": "a", "amount": "much"}]}',
            ("`lines.0.amount`", '{"lines": [{"sku": "a" or "b", "amount": number or text}, ...],'),
            f'{{"lines": [{{"sku": "a", "amount": 10.10}}, {{"sku": "b", "amount": {LONG}}}],'
            ' "rate": 2.50, "more": {"fee": 1.50, "$decimal": "7", "big": 1e3}}',
            f"Receipt(lines=[Line(sku='a', amount=Decimal('10.10')), Line(sku='b', amount=Decimal("
            f"'{LONG}'))], rate=2.5, more={{'fee': 1.5, '$decimal': '7', 'big': 1000.0}})",
        ),
        (
            Slip,
            '{"rate": 2}',
            ("`amount`", '"rate": number (optional)'),
            '{"amount": 19.90, "rate": 0.50}',
            "Slip(amount=Decimal('19.90'), rate=0.5)",
        ),
    ],
    ids=["pydantic", "msgspec"],
)
async def test_a_typed_result_is_told_what_would_fit_and_keeps_its_digits(
    memory_url, cli, kind, misfit, said, fit, expected
):
    @idempotent(retry=Retry(attempts=1, first=60))
    async def charge() -> kind:
        raise OSError

    @saga
    async def pay() -> str:
        return repr(await step(charge).settle())

    async with Runtime(memory_url, [pay]) as runtime:
        with pytest.raises(Pending):
            await pay.options(id="x")()
        refusal = await cli("resolve", "x", "--result", misfit, "--url", memory_url, code=2)
        assert all(part in refusal.err for part in said), refusal.err
        ran = await cli("resolve", "x", "--result", fit, "--url", memory_url, "--json")
        assert ran.json["checked"] and await runtime.handle("x").result() == expected
