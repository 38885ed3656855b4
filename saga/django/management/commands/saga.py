"""`manage.py saga ...` is the `saga` command, on the journal and the sagas of the settings."""

import argparse
import os
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from saga.cli.main import main
from saga.django import conf
from saga.errors import DefinitionError

_APP = {"target": "saga.django.calls:worker"}


class Command(BaseCommand):  # type: ignore[misc]
    help = "Run sagas with `serve`, or inspect and fix them. `saga --help` lists the commands."

    def run_from_argv(self, argv: list[str]) -> None:
        """Django's parser would take `--help`, and refuse the options that it does not know."""
        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
        parser.add_argument("--settings")  # Django has acted on these two already.
        parser.add_argument("--pythonpath")
        try:
            sys.exit(_run(parser.parse_known_args(argv[2:])[1]))
        except DefinitionError as error:
            self.stderr.write(str(error))
            sys.exit(2)

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("args", nargs=argparse.REMAINDER)

    def handle(self, *args: str, **_: Any) -> None:
        if code := _run(list(args)):
            raise CommandError(f"saga {' '.join(args[:1])} exited with {code}.", returncode=code)


def _run(args: list[str]) -> int:
    url = conf.url()
    url = os.fspath(url) if isinstance(url, os.PathLike) else url
    defaults = {"url": url, "serve": _APP, "check": _APP}
    keys = conf.options().get("keys")
    return int(main(args, default_map=defaults, obj=None if keys is False else keys))
