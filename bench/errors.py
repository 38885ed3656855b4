"""Why a measurement gave no figure."""


class Missing(Exception):
    """Something that it needs is not here. The run goes on, and says how to get it."""


class Failed(Exception):
    """It went wrong, or what it measured was not right."""


def expect(what, found, wanted):
    if found != wanted:
        raise Failed(f"{what}: found {found!r:.200}, expected {wanted!r:.200}.")
