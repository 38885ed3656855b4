"""Makes stored text safe to show to an operator."""


def escaped(text: str, keep: str = "") -> str:
    """Spell out unprintable characters, which could disguise an id or control a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)
