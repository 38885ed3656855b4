"""Authenticated encryption of the text that users' data is stored in.

Sealed text is `!`, a key id, `:`, and the base64 of a random salt and the AES-256-GCM ciphertext.
GCM with random nonces is safe for only 2**32 messages under a key, so each write gets a key of its
own, derived from its 192-bit salt with HMAC-SHA-256. Its texts are numbered from 0, and the number
is the nonce. Any but 0 follows the base64, after another `:`. The saga's id is authenticated too,
so text cannot be moved from one saga to another.
"""

import hmac
import os
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Sequence
from itertools import count

from saga.errors import DefinitionError

_KEY_BYTES = 32
_SALT_BYTES = 24
_NONCE_BYTES = 12
_KEY = re.compile(r"[A-Za-z0-9_+/-]{43}=?|(?P<hex>[0-9A-Fa-f]{64})")
_SEALED = re.compile(r"!([0-9a-f]{8}):")


def new_key() -> str:
    """A random key, as text that suits an environment variable."""
    return os.urandom(_KEY_BYTES).hex()


def is_sealed(text: str) -> bool:
    return text.startswith("!")


def key_id(sealed: str) -> str:
    """The id of the key that sealed the text, or "" if the text names none."""
    found = _SEALED.match(sealed)
    return found[1] if found else ""


class Cipher:
    """The first key seals and every key opens, so a new key goes in front of the old ones."""

    def __init__(self, keys: str | bytes | Sequence[str | bytes]) -> None:
        try:
            from cryptography.exceptions import InvalidTag
            from cryptography.hazmat.primitives.ciphers.aead import AESGCM
            from cryptography.hazmat.primitives.hashes import SHA256
            from cryptography.hazmat.primitives.hmac import HMAC
        except ImportError:
            raise DefinitionError(
                "Encryption needs the cryptography package. Install saga with its `crypto` extra."
            ) from None
        self._aead, self._invalid = AESGCM, InvalidTag
        self._keys = {
            hmac.digest(key, b"id", "sha256")[:4].hex(): HMAC(key, SHA256()) for key in _parse(keys)
        }
        self._sealing = next(iter(self._keys))

    def __repr__(self) -> str:
        return f"<Cipher with key ids {', '.join(self._keys)}>"

    def sealer(self, saga_id: str) -> Callable[[str], str]:
        """Give what seals the texts of one write."""
        salt, owner, numbers = os.urandom(_SALT_BYTES), _utf8(saga_id), count()
        aead = self._aead(self._derive(self._sealing, salt))

        def seal(text: str) -> str:
            number = next(numbers)
            data = salt + aead.encrypt(number.to_bytes(_NONCE_BYTES), _utf8(text), owner)
            sealed = f"!{self._sealing}:{urlsafe_b64encode(data).decode()}"
            return f"{sealed}:{number}" if number else sealed

        return seal

    def unseal(self, sealed: str, saga_id: str) -> str:
        name = key_id(sealed)
        if name and name not in self._keys:
            raise DefinitionError(
                f"Saga {saga_id!r} was encrypted with the key whose id is {name}, and that key is "
                f"missing (given: {', '.join(self._keys)}). Add it after the current key.",
                saga_id,
            )
        try:
            encoded, _, number = sealed.partition(":")[2].partition(":")
            data, nonce = urlsafe_b64decode(encoded), int(number or 0).to_bytes(_NONCE_BYTES)
            salt, body = data[:_SALT_BYTES], data[_SALT_BYTES:]
            aead = self._aead(self._derive(name, salt))
            return aead.decrypt(nonce, body, _utf8(saga_id)).decode(errors="surrogatepass")
        except (KeyError, ValueError, OverflowError, self._invalid):
            raise DefinitionError(
                f"The encrypted data of saga {saga_id!r} is damaged, or belongs to another saga. "
                "Restore it from a backup.",
                saga_id,
            ) from None

    def _derive(self, name: str, salt: bytes) -> bytes:
        mac = self._keys[name].copy()  # which is quicker than giving it the key again
        mac.update(b"seal" + salt)
        return mac.finalize()


def _utf8(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _parse(keys: str | bytes | Sequence[str | bytes]) -> list[bytes]:
    parsed: list[bytes] = []
    for entry in (
        keys if isinstance(keys, Sequence) and not isinstance(keys, str | bytes) else [keys]
    ):
        if isinstance(entry, bytes) and len(entry) == _KEY_BYTES:
            parsed.append(entry)
            continue
        text = entry.decode("latin-1") if isinstance(entry, bytes) else entry
        for word in text.replace(",", " ").split() if isinstance(text, str) else [""]:
            found = _KEY.fullmatch(word)
            if not found and isinstance(entry, bytes) and not _is_utf8(entry):
                raise DefinitionError(
                    "The encryption keys are not UTF-8 text, nor one raw key of 32 bytes. Save"
                    " their file as UTF-8: PowerShell's `>` may write UTF-16."
                )
            if not found:
                raise DefinitionError(
                    f"Encryption key number {len(parsed) + 1} is malformed: a key is 32 random "
                    "bytes, raw, in hex or in base64. Make one with `openssl rand -hex 32`."
                )
            parsed.append(bytes.fromhex(word) if found["hex"] else _from_either_base64(word))
    if not parsed:
        raise DefinitionError("No encryption key was given. Make one with `openssl rand -hex 32`.")
    return parsed


def _is_utf8(data: bytes) -> bool:
    return b"\0" not in data and data.decode(errors="ignore").encode() == data


def _from_either_base64(key: str) -> bytes:
    return urlsafe_b64decode(key.replace("+", "-").replace("/", "_").rstrip("=") + "=")
