"""The command line. Each module in commands/ defines `command`, and is imported only when it runs."""

import atexit
import errno
import gc
import io
import os
import sys
from importlib import import_module

import click

import whydoku

INTERRUPTED = 130
PIPE_CLOSED = 141
_WRITE_FAILURES = ("ENOSPC", "EDQUOT", "EFBIG", "EIO")  # by name, as Windows lacks one
# A puzzle's objects go when its record is written. By default the collector would look them over several times first.
_COLLECT_AFTER = (10_000, 4, 4)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        files = os.listdir(os.path.join(os.path.dirname(__file__), "commands"))
        return sorted(file.removesuffix(".py") for file in files if file.endswith(".py") and not file.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{__name__}.commands.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`help` works as a command, and the options that every command takes may stand before it."""
        gc.set_threshold(*_COLLECT_AFTER)
        atexit.register(gc.freeze)  # or else Python goes through every object on its way out
        if args[:1] == ["help"]:
            args = [*args[1:2], "--help"]
        commands = self.list_commands(ctx)
        at = next((at for at, word in enumerate(args[:4]) if word in commands), 0)
        if at and args[0].startswith(("--lang", "--json")):
            args = [args[at], *args[:at], *args[at + 1 :]]
        if args and not args[0].startswith("-") and args[0] not in commands:
            from difflib import get_close_matches

            near = get_close_matches(args[0].lower(), commands, n=1, cutoff=0.7)
            advice = f"Did you mean '{near[0]}'?" if near else "A puzzle comes after a command: whydoku solve PUZZLE"
            ctx.fail(f"No such command '{args[0][:20]}'. {advice}")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        from whydoku.cli.output import abandon, complain, is_closed_pipe
        from whydoku.grid.errors import InputError

        try:
            try:
                super().invoke(ctx)
            except InputError as error:
                complain(error, ctx.meta.get("lang", "en"), ctx.meta.get("json", False))
                ctx.exit(2)
            finally:
                sys.stdout.flush()  # while a failure can still be told
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except OSError as error:
            closed = is_closed_pipe(error)
            if not closed and errno.errorcode.get(error.errno or 0) not in _WRITE_FAILURES:
                raise
            abandon(sys.stdout)
            if closed:
                ctx.exit(PIPE_CLOSED)
            try:
                complain(InputError("usage.cannot-write", cause=error.strerror), ctx.meta.get("lang", "en"), False)
            except OSError:  # the messages go to the same disk
                abandon(sys.stderr)
            ctx.exit(2)


def _print_version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from whydoku.kernels import compiled

        click.echo(f"whydoku {whydoku.__version__} ({'compiled' if compiled() else 'interpreted'} kernels)")
        ctx.exit()


@click.group("whydoku", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Show the version, and whether the kernels are compiled.",
)
def main() -> None:
    """Solve puzzles the way a person does, and say why.

    PUZZLE is a puzzle's text, a file of one puzzle or many, a picture, a bundled name, or - or nothing for standard
    input.

    \b
    Try: whydoku solve vertex-deletion
         whydoku hint hard
    """
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: SIM115
    if sys.__stdout__ is sys.stdout and sys.stdout and isinstance(sys.stdout.buffer, io.FileIO):
        # Under PYTHONUNBUFFERED, what a full disk leaves unwritten would be dropped without an error.
        sys.stdout = open(sys.stdout.fileno(), "w", 1, sys.stdout.encoding, closefd=False)  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
