"""The `hubspoke class` commands. Each imports its work only when it runs, since nbgrader is slow to load."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hubspoke.classroom.folder import Course

Arguments = argparse.Namespace


def add_commands(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(name: str, work: Callable[[Arguments], list[str]], summary: str) -> argparse.ArgumentParser:
        each = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        each.add_argument("folder", metavar="DIR", type=Path, help="the class's folder")
        each.set_defaults(run=lambda arguments: _run(work, arguments))
        return each

    init = command("init", _init, "make an nbgrader course, with one assignment for each graded lesson")
    init.add_argument(
        "--lessons", nargs="+", default=[], metavar="LESSON", help="names or numbers (default: all)"
    )
    init.add_argument("--roster", type=Path, metavar="CSV", help="the class list")
    init.add_argument("--reveal", action="store_true", help="let students call reveal() for worked answers")
    init.add_argument("--explain", action="store_true", help="add a capstone question for you to mark")

    collect = command("collect", _collect, "take in a folder or a zip of hand-ins")
    collect.add_argument(
        "path", metavar="PATH", type=Path, help="a learning platform's download, or a folder per student"
    )
    collect.add_argument(
        "--lessons",
        nargs="+",
        default=[],
        metavar="LESSON",
        help="those it is for (default: as most hand-ins)",
    )

    grade = command("grade", _grade, "grade what has changed, and write feedback")
    grade.add_argument("--jobs", type=_positive, metavar="N", help="hand-ins at once (default: one a core)")
    grade.add_argument("--force", action="store_true", help="grade unchanged hand-ins too")
    grade.add_argument(
        "--unconfined", action="store_true", help="let students' code reach your files and network"
    )

    report = command("report", _report, "write the class overview and the grades CSV")
    report.add_argument(
        "--for",
        dest="platform",
        choices=("canvas", "moodle"),
        type=str.lower,
        help="also write marks and feedback to upload",
    )


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _run(work: Callable[[Arguments], list[str]], arguments: Arguments) -> int:
    # Half of nbgrader's import is this optional grammar of jsonschema's, for a format that no notebook uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    for line in work(arguments):
        # File names come from students, and a terminal obeys control characters.
        print("".join(character if character.isprintable() else "?" for character in line))
    return 0


@contextmanager
def _opened(arguments: Arguments) -> Iterator["Course"]:
    from hubspoke.classroom.folder import Course, bring_up_to_date

    with Course.at(arguments.folder).locked() as course:
        bring_up_to_date(course)
        yield course


def _init(arguments: Arguments) -> list[str]:
    from hubspoke.classroom.initialise import initialise

    options = {"reveal": arguments.reveal, "explain": arguments.explain}
    return initialise(arguments.folder, arguments.lessons, arguments.roster, **options)


def _collect(arguments: Arguments) -> list[str]:
    from hubspoke.classroom.collect import collect
    from hubspoke.classroom.folder import chosen_lessons

    with _opened(arguments) as course:
        return collect(
            course, arguments.path, arguments.lessons and chosen_lessons(arguments.lessons)
        ).lines()


def _grade(arguments: Arguments) -> list[str]:
    from hubspoke.classroom.grade import grade

    with _opened(arguments) as course:
        return grade(
            course, jobs=arguments.jobs, force=arguments.force, confined=not arguments.unconfined
        ).lines()


def _report(arguments: Arguments) -> list[str]:
    from hubspoke.classroom.report import write_report

    with _opened(arguments) as course:
        return write_report(course, arguments.platform)
