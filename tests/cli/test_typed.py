"""Keys files and JSON that cannot be read, and what is said of each."""

import io

import pytest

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
