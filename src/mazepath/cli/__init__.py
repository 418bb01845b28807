"""The mazepath command: arguments in, library calls, text out."""

import argparse
import errno
import os
import sys
from collections.abc import Sequence

import mazepath as mp
from mazepath.cli import count, generate, routes, scen, solve
from mazepath.cli.options import Parser
from mazepath.cli.report import BAD_INPUT, SOLVED, note

_INTERRUPTED = 130


def build_parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="mazepath",
        description="Solve grid mazes. Cells are ROW,COL from 0.",
        epilog="example:\n  mazepath generate 10 20 --seed 1 | mazepath solve -\n\n"
        "exit status: 0 solved, 1 no route, 2 bad input or usage",
    )
    parser.add_argument("--version", action="version", version=f"mazepath {mp.__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in (solve, routes, count, generate, scen):
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(
            name,
            help=module.__doc__,
            description=module.__doc__,
            epilog=f"example:\n  mazepath {name} {module.EXAMPLE}",
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    sys.set_int_max_str_digits(0)  # counts can have many thousands of digits
    try:
        status: int = arguments.run(arguments)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except mp.MazeError as error:
        message = str(error)
    except MemoryError:
        message = "there is not enough memory: use a smaller maze"
    except OSError as error:
        # Drop what is still buffered, or Python would fail again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if _is_closed_pipe(error):
            return SOLVED
        message = f"cannot write the output: {error.strerror}"
    note(message)
    return BAD_INPUT


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
    return on_windows or isinstance(error, BrokenPipeError)
