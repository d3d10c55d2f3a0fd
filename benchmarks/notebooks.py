"""First cells, checks and widgets, as each worked lesson runs from top to bottom in a fresh kernel."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from bs4 import BeautifulSoup, Tag

from benchmarks.coordinators import right_scripts, spread
from benchmarks.kernel import fresh_kernel
from benchmarks.measure import Bench, Row, ratio
from hubspoke.course import source
from hubspoke.course.outline import CAPSTONE, COORDINATOR, exercise_with_check, lessons
from hubspoke.lab.views.panel import PANEL


def rows(bench: Bench) -> Iterator[Row]:
    names = [lesson.name for lesson in lessons()]
    imports, first_cells, checks, widgets, others = [], Counter(), Counter(), Counter(), Counter()
    for place, lesson in enumerate([*names[:2], CAPSTONE] if bench.quick else names):
        if place % 3 == 0:  # the yardstick is taken all through the run
            with fresh_kernel(bench.folder) as kernel:
                imports.append(kernel.run("import anthropic"))
        with fresh_kernel(bench.folder) as kernel:
            for number, cell in enumerate(cell for cell in source.cells(lesson) if cell.kind == "code"):
                seconds = kernel.run(cell.worked)
                if number == 0:
                    first_cells[lesson] = seconds
                elif cell.check:
                    checks[exercise_with_check(cell.check).name] += seconds
                else:
                    others[f"{lesson}, line {cell.line}"] = seconds
            for output in kernel.panels:
                controls = BeautifulSoup(output["text/html"], "html.parser").select(".hs-control")
                for key, control in zip(output[PANEL]["fields"], controls, strict=False):
                    seconds = kernel.move(
                        output[PANEL]["name"], key, _moved(control.find(["input", "select"]))
                    )
                    widgets[f"{lesson}, {key.replace('_', ' ')}"] = seconds

    yardstick = median(imports)
    capstones = Counter({"the worked one": checks.pop(COORDINATOR)}) + _other_capstones(bench)
    against = "in a notebook, against `import anthropic`"
    yield _slowest(bench, f"The capstone's checks {against}", capstones, yardstick, 0.35)
    yield _slowest(bench, "The checks of another exercise", checks, yardstick, 0.1)
    yield _slowest(bench, "A lesson's first cell", first_cells, yardstick, 1.3)
    yield _slowest(bench, "A widget's response", widgets, yardstick)
    yield _slowest(bench, "Any other cell", others, yardstick)


def _other_capstones(bench: Bench) -> Counter:
    """Each in a kernel that has only tried it once, so that nearly every request is new to the model."""
    found = Counter()
    for name, script in spread(list(right_scripts().items())[1:], 1 if bench.quick else 3):
        with fresh_kernel(bench.folder) as kernel:
            kernel.run(f"from hubspoke import check, connect\n{script}")
            kernel.run("report = coordinator('renewable energy technologies', connect())")
            found[name] = kernel.run("check(coordinator)")
    return found


def _moved(control: Tag) -> str:
    """The setting of a control after someone has used it."""
    match control.get("type"):
        case "checkbox":
            return "" if control.has_attr("checked") else control["value"]
        case "range":
            return control["min" if float(control["value"]) == float(control["max"]) else "max"]
        case "text":
            return f"{control['value']} Leave nothing out."
    return control.select_one("option:not([selected])")["value"]


def _slowest(bench: Bench, what: str, times: Counter, yardstick: float, most: float | None = None) -> Row:
    for name, seconds in times.most_common(20):
        bench.note(name, seconds)
    ((name, slowest),) = times.most_common(1)
    row = ratio(f"{what}: slowest of {len(times)} ({name})", slowest, yardstick, most)
    return replace(row, measured=f"{row.measured}; median {median(times.values()) / yardstick:.2f}")
