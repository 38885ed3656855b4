import base64
import sys

import pytest

from saga.errors import DefinitionError
from saga.journal.cipher import Cipher, is_sealed, key_id

OLD, NEW = "0a" * 32, "b1" * 32


def test_sealed_text_opens_and_never_repeats():
    cipher, text = Cipher(OLD), '"personal é"'
    sealed = cipher.sealer("a")(text)
    assert cipher.unseal(sealed, "a") == text
    assert is_sealed(sealed) and not is_sealed(text)
    assert b"personal" not in base64.urlsafe_b64decode(sealed.partition(":")[2])
    assert sealed[-20:] != cipher.sealer("a")(text)[-20:]
    assert OLD not in repr(cipher)


def test_the_texts_of_one_write_share_no_nonce():
    cipher = Cipher(OLD)
    sealed = [*map(cipher.sealer("a"), ["1"] * 3)]
    assert [cipher.unseal(each, "a") for each in sealed] == ["1"] * 3
    assert len({each.split(":")[1] for each in sealed}) == 3
    for number in "", ":1", ":-2", ":x", ":" + "9" * 40:
        with pytest.raises(DefinitionError, match="damaged"):
            cipher.unseal(sealed[2].removesuffix(":2") + number, "a")


@pytest.mark.parametrize("keys", [[NEW, OLD], f"{NEW},{OLD}", f" {NEW},\r\n{OLD.upper()}\n"])
def test_the_first_key_seals_and_all_open(keys):
    assert Cipher(keys).unseal(Cipher(OLD).sealer("a")("1"), "a") == "1"
    assert Cipher(NEW).unseal(Cipher(keys).sealer("a")("1"), "a") == "1"


@pytest.mark.parametrize("spell", [bytes, base64.b64encode, base64.urlsafe_b64encode])
def test_a_key_may_be_raw_or_base64(spell):
    key = b"\xfb\xff" * 16
    assert Cipher(spell(key)).unseal(Cipher(key.hex()).sealer("a")("1"), "a") == "1"


def test_a_missing_key_is_told_from_damage():
    sealed = Cipher(OLD).sealer("a")("1")
    with pytest.raises(DefinitionError, match=f"{key_id(sealed)}, and that key is missing"):
        Cipher(NEW).unseal(sealed, "a")
    flipped = sealed[:50] + ("B" if sealed[50] == "A" else "A") + sealed[51:]
    for text, saga_id in [(sealed, "b"), (flipped, "a"), (sealed[:15], "a"), ("!", "a")]:
        with pytest.raises(DefinitionError, match="damaged"):
            Cipher(OLD).unseal(text, saga_id)


@pytest.mark.parametrize("keys", ["hunter2", "ab" * 32 + " hunter2", b"hunter2", "", [], None, [5]])
def test_a_malformed_key_is_refused_and_not_echoed(keys):
    with pytest.raises(DefinitionError, match="Make one with") as refusal:
        Cipher(keys)
    assert "hunter2" not in str(refusal.value)


def test_a_missing_library_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "cryptography.exceptions", None)
    with pytest.raises(DefinitionError, match="`crypto` extra"):
        Cipher(OLD)
