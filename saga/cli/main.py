"""The entry point, where every way to end becomes an exit code and at most one line."""

import io
import logging
import os
import sys
import traceback
from collections.abc import Sequence
from typing import Any

import click

from saga.admin.text import escaped
from saga.cli import acting, reading, serving, steering, upkeep
from saga.cli.invocation import SHARED_OPTIONS, Exit
from saga.cli.output import SafeFormatter, warn
from saga.errors import NoSuchSaga, SagaError, StoreUnavailable

_EPILOG = """\b
Exit codes:
  0  done                      3  the journal or a file cannot be used
  1  no, or needs attention    4  no such saga
  2  a mistake in the command"""

# click suggests commands by spelling alone, and would offer `resolve` for `restore`.
_OUR_WORD = {"backup": "export", "restore": "import", "show": "status", "unpause": "resume"}


class _Commands(click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if meant := _OUR_WORD.get(cmd_name):
            ctx.fail(f"No such command {cmd_name!r}. Use `saga {meant}`.")
        return super().get_command(ctx, cmd_name)


@click.group(
    cls=_Commands,
    params=[*SHARED_OPTIONS],
    epilog=_EPILOG,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="saga-runtime")
def saga(**_: object) -> None:
    """Inspect, fix and maintain a journal of sagas."""


for _module in reading, acting, steering, upkeep, serving:
    for _found in vars(_module).values():
        if isinstance(_found, click.Command):
            saga.add_command(_found)


def main(args: Sequence[str] | None = None, **context: Any) -> int:
    """`context` is for click. `manage.py saga` gives its defaults there, and its keys as `obj`."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    log_lines = logging.StreamHandler()
    log_lines.setFormatter(SafeFormatter("%(asctime)s %(levelname)s %(message)s"))
    # Not a handler on the root, where it would take the place of the served app's own.
    last_resort, logging.lastResort = logging.lastResort, log_lines
    try:
        code = _run(sys.argv[1:] if args is None else args, context)
        sys.stdout.flush()
        return code
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except OSError as error:
        # Python would flush once more on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return Exit.BROKEN_PIPE
        return _fail(str(error), Exit.UNAVAILABLE)
    except Exception:
        for line in traceback.format_exc().splitlines():
            click.echo(escaped(line), err=True)
        return Exit.BUG
    finally:
        logging.lastResort = last_resort


def _run(args: Sequence[str], given: dict[str, Any]) -> int:
    try:
        with saga.make_context("saga", list(args) or ["--help"], **given) as context:
            return int(saga.invoke(context) or Exit.DONE)
    except click.exceptions.Exit as end:
        return end.exit_code
    except click.UsageError as mistake:
        see = f" See `{mistake.ctx.command_path} --help`." if mistake.ctx else ""
        return _fail(" ".join(mistake.format_message().split()) + see, Exit.MISTAKE)
    except StoreUnavailable as error:
        return _fail(str(error), Exit.UNAVAILABLE)
    except NoSuchSaga as error:
        return _fail(str(error), Exit.NO_SUCH_SAGA)
    except SagaError as error:
        return _fail(str(error), Exit.MISTAKE)


def _fail(message: str, code: Exit) -> int:
    warn(message)
    return code
