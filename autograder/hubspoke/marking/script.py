"""In the child: importing a learner's .py file, and checking the coordinator that it defines."""

import linecache
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from hubspoke.course.outline import COORDINATOR, exercise_named
from hubspoke.marking import originals
from hubspoke.marking.harmless import silence_prompts
from hubspoke.marking.outputs import Outputs, error_output


def run_script(job: dict[str, Any], outputs: Outputs, reply: Callable[[object], None]) -> None:
    from hubspoke.checks.framework.judging import Judging
    from hubspoke.checks.verdicts import verdict_of

    try:
        module = _imported(Path(job["script"]), job["source"])
    except BaseException as error:
        reply({"outputs": [error_output(error)]})
        return
    reply({"undefined": not hasattr(module, COORDINATOR)})
    if hasattr(module, COORDINATOR):
        outputs.take()
        originals.restore()
        judging = Judging(getattr(module, COORDINATOR), exercise_named(COORDINATOR))
        found = map(verdict_of, judging.results(seed=job["seed"]))
        reply({"verdicts": [{"id": v.id, "status": v.status, "message": v.message} for v in found]})


def _imported(path: Path, source: str) -> ModuleType:
    """As `import` would, from the script's own folder, so that its `__main__` block does not run."""
    silence_prompts()
    os.chdir(path.parent)
    sys.path.insert(0, str(path.parent))
    sys.argv = [str(path)]
    name = re.sub(r"\W", "_", path.stem)
    if name in sys.modules or name in sys.stdlib_module_names:
        name = "hand_in"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    linecache.cache[str(path)] = (len(source), None, source.splitlines(keepends=True), str(path))
    exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    return module
