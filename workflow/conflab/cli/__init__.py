"""The command line. Each command has a module, which imports its heavy parts when it is called."""

import sys

import typer

from conflab.cli.example import example
from conflab.cli.init import init
from conflab.cli.run import run
from conflab.cli.verify import verify
from conflab.errors import LOG_PREFIX, InputError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,  # Loading rich would double the time that --help takes.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(init)
app.command(context_settings={"ignore_unknown_options": True})(run)
app.command()(verify)
app.command()(example)


@app.callback()
def conflab() -> None:
    """Studies of decision confidence, from raw trials to every figure."""


def main() -> None:
    try:
        app(prog_name="conflab")
    except InputError as error:
        print(f"{LOG_PREFIX}{error}", file=sys.stderr)
        sys.exit(2)
