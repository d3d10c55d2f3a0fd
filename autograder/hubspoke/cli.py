"""The `hubspoke` command. Each subcommand imports what it needs, so that `--help` is instant."""

import argparse
import io
import os
import sys
from pathlib import Path

from hubspoke.classroom.commands import add_commands
from hubspoke.course.errors import CommandError

FOLDER = "hubspoke-course"
CAPSTONE = "09_capstone.ipynb"


def main(arguments: list[str] | None = None) -> int:
    if arguments is None and sys.getfilesystemencoding() == "ascii" and os.getenv("PYTHONUTF8") != "1":
        # No file's name could have an accent, so start again.
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], dict(os.environ, PYTHONUTF8="1"))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console that is not UTF-8
    parser = _parser()
    options, further = parser.parse_known_args(arguments)
    if further and (options.run is not _start or not further[0].startswith("-")):
        parser.error(f"unrecognised arguments: {' '.join(further)}")
    options.further = further
    if options.run is None:
        parser.print_help()
        return 0
    try:
        status: int = options.run(options)
    except BrokenPipeError:  # as in `hubspoke grade . | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (CommandError, OSError) as error:
        print(f"hubspoke: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hubspoke", description="A course in which you build a hub-and-spoke research coordinator."
    )
    parser.set_defaults(run=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    start = commands.add_parser(
        "start",
        help="copy the lessons and open them in JupyterLab",
        description="Copy the lessons to DIR and open the first unfinished one. It overwrites no work.",
        epilog="Any further option, written as --name=value, goes to JupyterLab: for example --port=8890.",
        allow_abbrev=False,
    )
    _add_folder(start)
    start.add_argument("--no-open", action="store_true", help="only copy the lessons")
    start.set_defaults(run=_start)

    grade = commands.add_parser(
        "grade",
        help="mark your notebooks, or a script that defines coordinator",
        epilog="Exit code: 0 if everything passes, 1 if something does not, 2 if an input cannot be read.",
    )
    grade.add_argument("paths", metavar="PATH", nargs="+", help="a notebook, a folder of them or a .py file")
    grade.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    grade.add_argument("--seed", type=int, default=0, help=argparse.SUPPRESS)
    grade.set_defaults(run=_grade)

    export = commands.add_parser("export", help="write your coordinator as a script of your own")
    export.add_argument(
        "notebook",
        metavar="NOTEBOOK",
        nargs="?",
        type=Path,
        help=f"default: {CAPSTONE}, here or in the course folder",
    )
    export.add_argument(
        "-o", "--output", metavar="FILE", type=Path, default="coordinator.py", help="default: %(default)s"
    )
    export.set_defaults(run=_export)

    pack = commands.add_parser("pack", help="put all your work into one file")
    _add_folder(pack)
    pack.add_argument("-o", "--output", metavar="FILE", type=Path, help="default: hubspoke-work-DATE.zip")
    pack.set_defaults(run=_pack)

    unpack = commands.add_parser("unpack", help="restore packed work, and overwrite none")
    unpack.add_argument("archive", metavar="FILE", type=Path, help="from `pack` or download_work()")
    _add_folder(unpack)
    unpack.set_defaults(run=_unpack)

    serve = commands.add_parser("serve", help="serve the offline model on 127.0.0.1")
    serve.add_argument("--port", metavar="N", type=_port, default=8642, help="default: %(default)s; 0: any")
    serve.add_argument("--trace", metavar="FILE", type=Path, help="save the calls to this file")
    serve.add_argument("--scenario", metavar="FILE", type=Path, help="gaps and faults, as YAML or JSON")
    serve.set_defaults(run=_serve)

    add_commands(commands.add_parser("class", help="for instructors: hand out, collect, grade and report"))

    build = commands.add_parser("build", help="for authors: make the notebooks from solutions/src")
    build.add_argument("lessons", metavar="LESSON", nargs="*", help="such as 09_capstone; default: all")
    build.add_argument("--check", action="store_true", help="change nothing; fail if anything is out of date")
    build.set_defaults(run=_build)
    return parser


def _add_folder(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        help=f"default: {FOLDER}, or the course folder that you are in",
    )


def _course_folder(named: Path | None = None) -> Path:
    """JupyterLab's terminal opens inside the course folder, whatever that folder is called."""
    from hubspoke.course.copies import MANIFEST

    if named:
        return named.expanduser()
    places = [Path(FOLDER), Path.cwd(), *Path.cwd().parents]
    return next((place for place in places if os.path.isfile(place / MANIFEST)), Path(FOLDER))


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _start(options: argparse.Namespace) -> int:
    from hubspoke.course.start import start

    return start(_course_folder(options.folder), open_lab=not options.no_open, lab_options=options.further)


def _grade(options: argparse.Namespace) -> int:
    from hubspoke.marking.grade import grade

    return grade(options.paths, as_json=options.json, seed=options.seed)


def _export(options: argparse.Namespace) -> int:
    from hubspoke.takeaway.export import export

    notebook = options.notebook or (Path() if os.path.isfile(CAPSTONE) else _course_folder()) / CAPSTONE
    print(*export(notebook.expanduser(), options.output.expanduser()), sep="\n")
    return 0


def _pack(options: argparse.Namespace) -> int:
    from hubspoke.takeaway.pack import new_name, pack

    target = (options.output or new_name(Path())).expanduser()
    print(f"Wrote {target}. {pack(_course_folder(options.folder), target)}")
    return 0


def _unpack(options: argparse.Namespace) -> int:
    from hubspoke.takeaway.restore import restore

    print(*restore(options.archive.expanduser(), _course_folder(options.folder)), sep="\n")
    return 0


def _serve(options: argparse.Namespace) -> int:
    from hubspoke.offline.scenario_file import ScenarioFileError, load_scenario
    from hubspoke.offline.server import serve
    from hubspoke.offline.topic_file import TopicFileError

    try:
        scenario = load_scenario(options.scenario.expanduser()) if options.scenario else None
    except (ScenarioFileError, TopicFileError) as error:
        raise CommandError(str(error)) from None
    serve(options.port, options.trace, scenario)
    return 0


def _build(options: argparse.Namespace) -> int:
    from hubspoke.authoring.build import build

    return build(options.lessons, check=options.check)
