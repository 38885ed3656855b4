"""Finds secrets by their names and shapes, and leaves ordinary words alone.

What takes a secret's place depends on where it stands:

MASKED   In an error. The body is given the masked text, so no step may be given it in turn, and a
         needless mask would refuse a harmless `step(notify, str(e))`.
HIDDEN   In an error that quotes data, such as a row or a card number. No service needs that, so the
         message may still be passed on.
STAMP    In the record of a step's arguments. The step gets the secret itself. A short digest
         follows the stamp, so that a replay can tell if the secret has changed.

Masking twice changes nothing. Each pattern is linear in time: it starts at a fixed mark or at the
start of a word, and scans a bounded way unless it then takes what it has scanned.
"""

import re
from base64 import b64encode
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache, partial
from hashlib import sha256
from typing import Any, cast
from urllib.parse import quote

from saga.values.layouts import SECRET_NAME
from saga.values.trees import (
    CLASS,
    MASK,
    MASKED,
    MEMBER,
    SECRET,
    VALUE,
    from_json,
    from_tree,
    leaf_trees,
    to_json,
    unnamed,
)

ERROR = "$error"
"""Tags the record of an error within another's data."""

HIDDEN = "\u2039hidden\u203a"

_SECRET = re.compile(
    rf"{SECRET_NAME.pattern}|passphrase|signature|(?:card.?n(?:umber|o)|cv[cv])\b", re.I
)
# Names that only speak of a secret, such as `token_type`, `tokens_used` and `page_token`.
_ABOUT_A_SECRET = re.compile(
    r"/|secretar|tokeniz|(?:[_.-]ids?|(?-i:Id)|type|count|url|name|status|state|[_-]at|[_-]in|length"
    r"|limit|amount|error|exception|reason|expired|required|used|left|remaining|-file|-stdin)$"
    r"|^(?:--)?no-"
    r"|(?:page|next|continuation|idempoten[a-z]+|request).?token",
    re.I,
)
_A_RECEIPT = re.compile(
    r"(?:reserv\w*|hold|book\w*|pay\w*|charge|order|lock|lease|card|trans\w*|undo|cancel\w*)_?token",
    re.I,
)
_A_KEY = re.compile(r"(?!.*(?:idempoten|cache|public|publish|partition|dedup)).*key\]?", re.I)
# A value that looks drawn at random: it begins like `sk_`, or mixes both cases and digits.
_DRAWN = re.compile(r"(?=[sr]k[_-]|(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[^\W_]{12}))[\w+=-]{12,200}")
# Credentials that need no name: an API key by its prefix, a JWT, and the path of a chat's webhook.
_KNOWN = re.compile(
    r"(?<![A-Za-z0-9])(?:[sr]k_(?:live|test)_|whsec_|gh[pousr]_|xox[abps]-)[\w-]{8,}+"
    r"|(?<![\w-])eyJ[\w-]{8,}+\.eyJ[\w-]++\.[\w-]++"
    r"|(?<=/services/)T[A-Z0-9]++/B[A-Z0-9]++/\w{16,}+|(?<=/api/webhooks/)\d++/[\w-]{16,}+"
    r"|(?<=/bot)\d{6,}+:[\w-]{30,}+"
)
_A_CARDS_NAME = re.compile(r"num(?:ber)?|no|pan|cc(?:.?num(?:ber)?)?|(?:credit.?)?card", re.I)
_SIGNS = (
    *("key", "pass", "pwd", "secret", "token", "credential", "authoriz", "cookie", "signature"),
    *("card", "cv", "bearer", "-u", "k_live_", 'auth"', "$bytes"),
)
# A parameter of a URL's query, or a bearer token.
_PARAMETER = re.compile(r"""([?&]([\w.-]{1,80}+)=|\bBearer (?=\S{16}))([^\s&#'"]++)""")
# curl's `-u user:password`, but not docker's `-u 1000:1000`.
_USER = re.compile(
    r"""((?<![\w-])(?:-u|--user)(?:[ =]['"]?|['"], ['"])[^\s:'"]{1,80}+:)(?!\d+\b)([^\s'"]++)"""
)
STAMP = f"{MASK}#"
"""With a digest after it, this stands for a credential in a step's arguments."""
stamps_in = re.compile(rf"{re.escape(STAMP)}[0-9a-f]{{8}}").findall
GUESSABLE = re.compile(r"pass(?:w|phrase)|pwd|card.?n|cv[cv]", re.I)
"""Names the secrets that could be found from a digest, by trying the likely ones."""
_AN_ID = re.compile(r"(?:^|[_.-])ids?$|Id$")  # One long id in ten would pass for a card.
_SCHEME = r"(?:Bearer|Basic|Digest|Token|AWS4-HMAC-SHA256) "
# The password in a URL, or a token that stands in place of its user.
_PASSWORD = re.compile(
    r"""(://[^\s/:@'"\[]*+:)([^\s/]+|(?!\d+[/?#'",])[^\s@]{1,128})(?=@)"""
    r"""|((?:(?<=http)|(?<=https))://)([^\s/:@?'"]++)(?=:?@)"""
)
_QUERY = re.compile(r"""(?<![\s=])\?[\w.%\[\]~$-]++[=&][^\s'"<>]*""")
_QUERY_VALUE = re.compile(r"=[^&]*[^&).,;]")
# A name, with the `=`, `:` or `,` that leads to its value. `_VALUE` then reads the value.
_NAME = re.compile(
    r"""(?<![\w.-])((?i:(?:api|access|secret|private) (?=key))?[\w.-]++)(?: provided)?"""
    r"""(\\?['"](?:: ?|, )| ?= ?|: ?)"""
)
_VALUE = re.compile(
    r"""b?'(?P<single>(?:\\.|[^\\'\n])*+)|b?"(?P<double>(?:\\.|[^\\"\n])*+)"""
    rf"""|\\['"](?P<escaped>[^\\\n]*+)|(?<==)\{{(?P<odbc>[^{{}}'"\n]*+)(?=\}})"""
    r"""|\[b?\\?['"](?P<listed>[^\]\n]{1,500}?)\\?['"]\]"""
    rf"""|(?P<bare>(?:{_SCHEME})?[^\s'"&,;()\[\]{{}}<>]++)"""
)
_GLANCE = 600
_LONGEST_FORM = 8192
"""Longer bytes are taken for a file, and not for the body of a request."""
_LINE = re.compile(r"[^\r\n]*")
_NO_VALUE = ("None", "null", "True", "False", "true", "false")
# These two tell a sentence, such as "Invalid token: expired", from a header.
_NOUNS = ("token", "tokens", "authorization", "signature", "credentials", "cookie")
_VERDICTS = ("ed", "ing", "valid", "empty", "wrong", "incorrect", "mismatch")
_BEARER = re.compile(r"(?<=\bBearer )(?![A-Za-z][a-z]*+\.?(?![\w.~+/=-]))[\w.~+/=-]{6,}")
_BASIC = re.compile(r"(?<=\bBasic )(?![A-Za-z][a-z]*+(?![\w+/=]))[\w+/]{8,}+=*")
_LABELLED = re.compile(
    r"<([\w:.-]{1,80}+)>([^<]++)(?=</)"  # an XML element
    r"""|(?<![\w-])--([\w-]{1,80}+)(?: ['"]?|['"], ['"])([^\s'"-][^\s'"]*+)"""  # an option
)
_LABELS = (
    *(("name", "value"), ("Name", "Value"), ("key", "value"), ("Key", "Value")),
    ("ParameterKey", "ParameterValue"),
)
_SYMBOL = re.compile(r"[A-Z]{2,5}")  # A token may be a currency.
_WORD = re.compile(r"(?:[A-Za-z_][a-z_]*|[A-Z_]+|.{1,4})[.:!?]?")
_PROSE = re.compile(rf"{_WORD.pattern}|(?!{_SCHEME}\S+$)[A-Za-z,.']++ [A-Za-z,.' ]++")
_QUOTED = re.compile(
    r"""(\[parameters: )[^\n]*+"""  # SQLAlchemy
    r"""|(Failing row contains \()(?s:.*?)(?=\)\.(?:$|[\n'"\\])|\Z)"""  # PostgreSQL
    r"""|(\bKey \([^=\n]{1,300}+=\()(?s:.*?)(?=\) (?:already|is|conflicts) (?!with ex)|\Z)"""
    r"""|( in header value: )[^\n]*+"""  # requests
    r"""|(\b(?i:password|identified by) \\?')[^'\\\n]*+"""  # SQL
    r"""|(Duplicate entry \\?')(?s:.*?)(?=\\?' for key|\Z)"""  # MySQL
    r"""|(\binput_value=)[^\n]*?(?=, input_type=|\n|\Z)"""  # pydantic
)
_CARD = re.compile(
    r"(?<![\w.-])(?:(?:4\d|5[1-5]|2[2-7]|35|6[025])\d\d([ -]?)\d{4}\1\d{4}\1\d{4}"
    r"|3[47]\d\d([ -]?)\d{6}\2\d{5})(?![\w-]|\.\d)"
)
# These two are for JSON text as well, so they take in no quote and no half of an escape.
_LOGIN = r"""://[^\s/:@"\\\[]*+:"""
_IN_A_URL = re.compile(rf"""({_LOGIN})[^\s/?#"\\]+(?=@(?!sha256:))""")
_WHOLE_URL = re.compile(rf"""(?<!\\)"[\w+.:-]{{1,40}}{_LOGIN}(?!\*+@)[^\s/?#"\\]+@(?!sha256:)""")
# A text with none of these marks has no named secret in it.
_TRIGGER = re.compile(r"[:=]|', |\", |Bearer |Basic |</|--")
may_hold_a_credential = re.compile(r"""[=<'\\]|[^"]:|Bearer |--|k_live_""").search
"""A quick test of JSON text, for a credential within one of its strings."""

_BYTES = MASKED.encode()
_SPELLINGS = (
    f'"{HIDDEN}"',  # on its own, and so cut out of its message
    "u2039masked",
    "%B9masked",
    "xb9masked",
    *(b64encode(_BYTES[shift:][:9]).decode() for shift in range(3)),
)


@lru_cache(maxsize=4096)
def is_secret_name(name: str) -> bool:
    return bool(_SECRET.search(name)) and not _ABOUT_A_SECRET.search(name)


def is_a_login(name: str) -> bool:
    """Whether it names the program's own credential, and not a token for one hold or payment."""
    return is_secret_name(name) and not _A_RECEIPT.search(name)


def is_credential(name: str, value: str) -> bool:
    """Most things that are called a key are no secret, so there the value must look like one."""
    if is_secret_name(name := name[-80:]):
        return bool(value) and not _SYMBOL.fullmatch(value)
    if _is_a_card(value):
        return bool(_A_CARDS_NAME.fullmatch(name))
    return bool(_DRAWN.fullmatch(value) and _A_KEY.fullmatch(name))


def may_name_a_secret(text: str) -> bool:
    """A quick test, which most data fails."""
    return any(map(text.lower().__contains__, _SIGNS)) or text.endswith("auth")


def stamp(tree: Any, name: str = "") -> str:
    text = _text_of(tree) or ""
    if GUESSABLE.search(name) or text.startswith("Basic "):
        return STAMP
    # A card's digest is so short that many thousands of one bank's numbers share it.
    return STAMP + sha256(to_json(tree)).hexdigest()[: 4 if _is_a_card(text) else 8]


def is_stamp_of(recorded: str, tree: Any) -> bool:
    """Whether this could have been recorded for a live value, under whichever name it had."""
    if recorded in (STAMP, stamp(tree)):
        return True
    spellings = (stamped(tree, option) for option in ("", "-u") if _text_of(tree))
    return any(type(it) is str and without_passwords(it) == recorded for it in spellings)


def stamped_text(text: str, name: str = "", keep: Collection[str] = ()) -> str:
    if not ((name and may_name_a_secret(name)) or may_name_a_secret(text)):
        return text
    new = stamped(tree := from_json(text), name, keep)
    return text if new == tree else to_json(new).decode()


def stamped(tree: Any, name: str = "", keep: Collection[str] = (), found: Any = None) -> Any:
    """Put a digest in place of each credential, but for the fields to `keep`.

    `name` is the key under which the tree stands. The credentials are added to the set `found`.
    """
    if (text := _text_of(tree)) is not None:
        if not text.startswith(MASK) and is_credential(name, text):
            if found is not None:
                found.add(text.rpartition(" ")[2])
            return stamp(tree, name)
        if tree is not text and len(text) > _LONGEST_FORM:
            return tree
        return tree if (new := _stamped_within(text, name, found)) == text else new
    if type(tree) is list:
        key = _text_of(tree[0]) if len(tree) == 2 else None  # It may be a header's name.
        if is_secret_name(name):
            names = [name] * len(tree)
        elif key and name.endswith("auth"):
            names = ["user", "password"]
        elif key and " " not in key and key[0] != "-":
            names = [name, key]
        else:
            names = [option or name for option in options_before(tree)]
        return [stamped(each, at, keep, found) for each, at in zip(tree, names, strict=True)]
    if type(tree) is not dict or MEMBER in tree:
        return tree
    inherits, named = CLASS not in tree and is_secret_name(name), _names_in(tree)
    return {
        key: part
        if key in keep or (key[:1] == "$" and key != VALUE and type(part) is not list)
        else stamped(part, name if inherits or key[:1] == "$" else named[key][-80:], keep, found)
        for key, part in tree.items()
    }


def _names_in(tree: dict[str, Any]) -> dict[str, str]:
    """Each part goes by its key, but for the value in `{"name": "DB_PASSWORD", "value": ...}`."""
    names = {key: key for key in tree}
    for label, value in _LABELS:
        name = tree.get(label) if value in tree else None
        if type(name) is str and is_secret_name(name[-80:]):
            names |= {label: "", value: name}
    return names


def for_display(text: str, name: str, secrets: Iterable[str]) -> str:
    """Stamp the credentials in a stored value, and these secrets under whatever name they stand."""
    quoted = [it for it in secrets if len(it) >= 8 and to_json(it).decode()[1:-1] in text]
    text = (quoted and without_quotes(text, quoted)) or text
    if _may_hold_a_secret(text, name):
        text = to_json(stamped(from_json(text), name)).decode()
    return without_passwords(text)


def _may_hold_a_secret(text: str, name: str) -> bool:
    """It also looks for shapes, and so is too slow for each step's arguments."""
    return may_name_a_secret(f"{text} {name}") or bool(_KNOWN.search(text) or _CARD.search(text))


def secrets_in(text: str, name: str, stamps: Collection[str]) -> set[str]:
    """Give each `SecretStr` and credential in a stored value, and each text that has a stamp."""
    found: set[str] = set()
    if stamps or _may_hold_a_secret(text, name):
        stamped(tree := from_json(text), name, found=found)
        for part in (parts := [(tree, False)]):  # which grows
            tree, is_secret = part
            if secret := _text_of(tree):
                if is_secret or (stamps and stamp(tree) in stamps):
                    found.add(secret)
            elif type(tree) is dict:
                parts += ((it, is_secret or key == SECRET) for key, it in tree.items())
            elif type(tree) is list:
                parts += ((it, is_secret) for it in tree)
    return found


def spellings_of(secrets: Iterable[str]) -> set[str]:
    """Give each as it is, and as a URL, a repr, and a repr of that would quote it."""
    texts = {it for each in secrets for it in (each, each.strip()) if it}
    once = {repr(it)[1:-1] for it in texts}
    once |= {repr(it.encode(errors="replace"))[2:-1] for it in texts}
    twice = {it.replace("\\", "\\\\") for it in once}
    twice |= {it.replace("'", "\\'") for it in (*once, *twice)}
    return texts | once | twice | {quote(it, safe="", errors="replace") for it in texts}


def without_secrets(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(secrets, key=lambda each: (-len(each), each)):
        text = _without(secret, text)
    return text


def masked_like(tree: Any, model: Any) -> Any:
    """Mask what was sent as plain data, wherever a stored value of its type has a `SecretStr`."""
    if f'"{SECRET}"'.encode() not in to_json(model):
        return tree
    if type(model) is not dict or SECRET in model or type(tree) is not dict or SECRET in tree:
        return MASK
    sent, known = unnamed(tree)[1], unnamed(model)[1]
    if not (type(sent) is type(known) is dict) or any(key[:1] == "$" for key in sent):
        return MASK
    # A key that the stored value lacks may be an alias of a secret's field.
    return {k: masked_like(v, known[k]) if k in known else MASK for k, v in sent.items()}


def masked_key(key: str, secrets: Iterable[str]) -> str:
    """A lock's key is mostly made of ids, so only what is surely a credential is masked."""
    return cast(str, stamped(without_secrets(key, secrets).replace(MASKED, MASK)))


def without_quotes(text: str, secrets: Collection[str]) -> str | None:
    """Stamp a step's argument if it quotes one of these, as a copy of an error's message may."""

    def without(tree: Any) -> Any:
        if type(tree) is dict:
            return {key: part if key == CLASS else without(part) for key, part in tree.items()}
        if type(tree) is list:
            return [*map(without, tree)]
        return STAMP if type(tree) is str and any(map(partial(_quotes, tree), secrets)) else tree

    new = without(tree := from_json(text))
    return None if new == tree else to_json(stamped(new)).decode()


def options_before(words: Iterable[Any]) -> Iterator[str]:
    """For each word of a command, yield the option whose value it is, or else ""."""
    before = ""
    for word in words:
        is_option = type(word) is str and word.startswith(("--", "-u"))
        yield "" if is_option else before
        before = word if is_option and "=" not in word else ""


def _stamped_within(text: str, option: str, found: Any) -> str:
    def hide(name: str, value: str) -> str:
        if MASK in value or not is_credential(name, value):
            return value
        if found is not None:
            found.add(value.rpartition(" ")[2])
        return stamp(value, name)

    text = _KNOWN.sub(lambda it: hide("token", it[0]), text)
    if not _TRIGGER.search(text):
        return text
    text = _PARAMETER.sub(lambda it: it[1] + hide(it[2] or "token", it[3]), text)
    return _replace_named(text, option, hide)


def holds_mask(text: str) -> bool:
    """Whether it has the mask, even as JSON, a URL, bytes or a repr would spell it."""
    return MASKED in text or any(spelling in text for spelling in _SPELLINGS)


def without_given_masks(text: str, given: str, errors: str) -> str:
    """Take out of a JSON text each masked part of the `given` tree that stands in it whole.

    A part may also stand within a longer text, unless it could have come from one of `errors`.
    """
    for tree in (trees := [*from_json(given).values()]):  # which grows, so the largest come first
        if MASKED in (part := to_json(tree).decode()) and tree != MASKED:
            trees += tree.values() if type(tree) is dict else tree if type(tree) is list else ()
            is_its_own = type(tree) is str and part[1:-1] not in errors
            text = text.replace(part[1:-1] if is_its_own else part, "")
    return text


def without_passwords(text: str) -> str:
    """For a step's argument, in which a URL's password is recorded as a `SecretStr` is."""
    return _IN_A_URL.sub(rf"\1{MASK}", text) if "@" in text else text


def has_a_password(text: str) -> bool:
    """Whether any string in this JSON is a URL with a password. Prose may quote one."""
    return "@" in text and "://" in text and bool(_WHOLE_URL.search(text))


def _is_a_card(text: str) -> bool:
    """Only a number with a valid check digit is taken for a card's."""
    if not _CARD.fullmatch(text):
        return False
    digits = [int(each) for each in text[::-1] if each.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * each, 10)) for each in digits[1::2])) % 10 == 0


def _without_card(found: re.Match[str]) -> str:
    if not _is_a_card(found[0]):
        return found[0]
    return MASKED if found[0] == found.string else HIDDEN


def _without_data(found: re.Match[str]) -> str:
    return f"{found[found.lastindex or 0]}{HIDDEN}{']' if found[1] else ''}"


def mask(text: str, option: str = "") -> str:
    text = _QUOTED.sub(_without_data, _CARD.sub(_without_card, _KNOWN.sub(MASKED, text)))
    if not _TRIGGER.search(text):
        return text
    text = _PASSWORD.sub(lambda found: (found[1] or found[3]) + MASKED, text)
    text = _QUERY.sub(lambda found: _QUERY_VALUE.sub(f"={MASKED}", found[0]), text)
    text = _replace_named(_BASIC.sub(MASKED, text), option, lambda name, value: MASKED)
    return _BEARER.sub(MASKED, text)


def _replace_named(text: str, option: str, hide: Callable[[str, str], str]) -> str:
    """Replace each value that follows a secret's name. In a command, the text follows `option`."""
    lead = "-u " if option in ("-u", "--user") else ""
    text = _USER.sub(lambda it: it[1] + hide("password", it[2]), lead + text)[len(lead) :]
    if not may_name_a_secret(text):
        return text
    text = _LABELLED.sub(partial(_after_a_label, hide), text)
    parts: list[str] = []
    done = 0
    for name in _NAME.finditer(text):
        key = name[1][-80:]
        is_secret = is_secret_name(key)
        if name.end() <= done or not (is_secret or _A_KEY.fullmatch(key)):
            continue
        # Only the start is read at first, or `key:key:key:...` would be read again for each name.
        span = _secret_after(name, name.end() + _GLANCE)
        if span and (is_secret or is_credential(key, text[slice(*span)])):
            span = _secret_after(name, len(text)) or span
            parts += text[done : span[0]], hide(key, text[slice(*span)])
            done = span[1]
    return "".join(parts) + text[done:]


def _after_a_label(hide: Callable[[str, str], str], found: re.Match[str]) -> str:
    name, value = found.group(1, 2) if found[1] else found.group(3, 4)
    return found[0].removesuffix(value) + hide(name, value) if is_secret_name(name) else found[0]


def _secret_after(name: re.Match[str], limit: int) -> tuple[int, int] | None:
    """Give the span of the value after a secret's name, unless that is only prose."""
    text, key, mark = name.string, name[1].lower(), name[2]
    if not (found := _VALUE.match(text, name.end(), limit)):
        return None
    start, end = found.span(found.lastgroup or 0)
    value, is_bare = text[start:end], found.lastgroup == "bare"
    if is_bare and (value in _NO_VALUE or (value.isdigit() and "tokens" in key)):
        return None
    if found.lastgroup == "listed" and (
        " " in value.partition(",")[0] or value.endswith(_VERDICTS)
    ):
        return None  # A form's complaints about the field.
    if mark.endswith(", "):  # A header's pair, or only a list of names.
        is_pair = text.endswith(("('", '("', "(b'", "['", '["'), 0, name.start())
        return (start, end) if is_pair and not (is_bare or _PROSE.fullmatch(value)) else None
    if mark[0] == ":":  # A header, or only a sentence.
        if is_bare and key.endswith(("cookie", "authorization")) and re.search("[ =]", value):
            return start, _LINE.match(text, start).end()  # type: ignore[union-attr]
        goes_on = text[end : end + 1] == " " or value.rstrip(".").endswith(_VERDICTS)
        if _WORD.fullmatch(value) and "-" not in key and (goes_on or key.endswith(_NOUNS)):
            return None
    return (start, end) if value else None


def masked(record: dict[str, Any]) -> dict[str, Any]:
    """Mask an error's record. A secret that is found by its name is masked wherever it stands."""
    masker, record = _Masker(), dict(record)
    masker.secrets.update(record.pop("given", ()))
    record = masker.error(record)
    return masker.error(record) if masker.secrets else record


class _Masker:
    def __init__(self) -> None:
        self.secrets: set[str] = set()

    def error(self, record: dict[str, Any]) -> dict[str, Any]:
        record = dict(record)
        if "problems" in record:  # of pydantic
            record["problems"] = [each | {"input": None} for each in record["problems"]]
        if {"statement", "params"} <= (attributes := record.get("attributes", {})).keys():
            record["attributes"] = attributes | {"params": attributes["params"] and MASKED}
        for key, part in record.items():
            if key == "members":
                record[key] = [*map(self.error, part)]
            elif key not in ("classes", "about", "near", "lost"):
                record[key] = self.error(part) if key == "cause" else self(part)
        return record

    def __call__(self, tree: Any, name: Any = None) -> Any:
        """`name` is the key under which the tree stands."""
        secret = type(name) is str and is_secret_name(name[-80:])
        if type(tree) is str:
            is_an_id = type(name) is str and _AN_ID.search(name) and tree.isdigit()
            secret = secret or (type(name) is str and is_credential(name, tree))
            return tree if is_an_id else self._text(tree, secret, name or "")
        if type(tree) is list:
            if len(tree) == 2 and not secret:  # It may be a header's name and value.
                key, value = map(_text_of, tree)
                if key and value and " " not in key and not _PROSE.fullmatch(value):
                    return [self(tree[0]), self(tree[1], key)]
            names = [name] * len(tree) if secret else [it or name for it in options_before(tree)]
            return [*map(self, tree, names)]
        if type(tree) is not dict:
            return MASKED if secret and type(tree) is int and "tokens" not in name.lower() else tree
        if MEMBER in tree or ERROR in tree:
            return tree if MEMBER in tree else {ERROR: self.error(tree[ERROR])}
        if tree.keys() & {"$str", "$bytes"}:
            value = from_tree(tree)
            if type(value) is str:
                return leaf_trees(str, [self._text(value, secret)])[0]
            text = self._text(value.decode(errors="surrogateescape"), secret)
            return leaf_trees(bytes, [text.encode(errors="surrogateescape")])[0]
        if secret and "$uuid" in tree:
            return self._text(tree["$uuid"], secret)
        parts, named = {}, _names_in(tree)
        for key, part in tree.items():
            if key[:1] != "$":
                parts[mask(key)] = self(part, name if secret and CLASS not in tree else named[key])
            else:  # The text under a tag is no text of the user's.
                parts[key] = part if type(part) is str and key != VALUE else self(part, name)
        return parts

    def _text(self, text: str, secret: bool, name: str = "") -> str:
        if secret and text and not _SYMBOL.fullmatch(text):
            word = text.rpartition(" ")[2]
            if len(word) >= 6 and len(self.secrets) < 32 and not _WORD.fullmatch(word):
                self.secrets.add(word)
            return MASKED
        return mask(without_secrets(text, self.secrets), name)


def _without(secret: str, text: str) -> str:
    """A short secret, such as a card's code, may be part of another word by chance."""
    if len(secret) > 3 or secret not in text:
        return text.replace(secret, MASKED)
    return re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", MASKED, text)


def _quotes(text: str, secret: str) -> bool:
    return _without(secret, text) != text


def _text_of(tree: Any) -> Any:
    if type(tree) is dict and "$bytes" in tree:
        return from_tree(tree).decode("latin-1")
    return tree if type(tree) is str else None
