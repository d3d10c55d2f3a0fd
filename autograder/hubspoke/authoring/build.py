"""`hubspoke build`: write lessons/ and solutions/, or say what is out of date."""

import json
from collections.abc import Iterator
from pathlib import Path

import nbformat

from hubspoke.authoring.notebooks import learner_notebook, worked_notebook
from hubspoke.course import outline, paths
from hubspoke.course.errors import CommandError


def build(wanted: list[str], *, check: bool) -> int:
    """Build or check the lessons named, or all of them. One lesson's fault does not stop the others."""
    failed = False
    for name in [_full_name(name) for name in wanted] or _all_names():
        try:
            lesson = _lesson(name)
            problems = list(_out_of_date(lesson)) if check else _write(lesson)
        except (CommandError, outline.OutlineError) as error:
            problems = [str(error)]
        for line in problems or ["up to date" if check else "built"]:
            print(f"{name}: {line}", flush=True)
        failed |= bool(problems)
    return int(failed)


def _all_names() -> list[str]:
    """Every name that has a file, so that a stray one is noticed."""
    places = {
        paths.OUTLINES: "[0-9]*.toml",
        paths.SOURCES: "[!_]*.py",
        paths.LESSONS: "*.ipynb",
        paths.SOLUTIONS: "*.ipynb",
    }
    return sorted({path.stem for folder, pattern in places.items() for path in folder.glob(pattern)})


def _full_name(given: str) -> str:
    stem = Path(given).stem
    for name in _all_names():
        if stem in (name, *name.split("_", 1)):
            return name
    raise CommandError(f"There is no lesson {given}. The lessons are: {', '.join(_all_names())}.")


def _lesson(name: str) -> outline.Lesson:
    path = paths.OUTLINES / f"{name}.toml"
    if not path.is_file():
        raise CommandError(f"a stray file: the outline has no course/lessons/{path.name}")
    return outline.lesson_named(name)


def _write(lesson: outline.Lesson) -> list[str]:
    from hubspoke.authoring.execution import execute

    learner, worked = learner_notebook(lesson), worked_notebook(lesson)
    execute(worked)
    for folder, notebook in ((paths.LESSONS, learner), (paths.SOLUTIONS, worked)):
        folder.mkdir(exist_ok=True)
        text = nbformat.writes(notebook) + "\n"
        (folder / f"{lesson.name}.ipynb").write_text(text, encoding="utf-8", newline="\n")
    return []


def _out_of_date(lesson: outline.Lesson) -> Iterator[str]:
    for folder, make in ((paths.LESSONS, learner_notebook), (paths.SOLUTIONS, worked_notebook)):
        path = folder / f"{lesson.name}.ipynb"
        expected = json.loads(nbformat.writes(make(lesson)))
        if not path.is_file():
            yield f"{folder.name}/{path.name} is missing. Run `hubspoke build {lesson.name}`."
        elif _as_built(path, executed=make is worked_notebook) != expected:
            yield f"{folder.name}/{path.name} is stale. Run `hubspoke build {lesson.name}`."


def _as_built(path: Path, *, executed: bool) -> object:
    """The notebook as it was before it was executed; None if it is damaged or never was."""
    try:
        notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            if executed and cell["cell_type"] == "code" and cell["source"]:
                if not cell["execution_count"]:
                    return None
                cell.update(outputs=[], execution_count=None)
    except (ValueError, KeyError, TypeError):
        return None
    return notebook
