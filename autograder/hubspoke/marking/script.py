"""In the student's process: importing a .py file."""

import linecache
import os
import re
import sys
from pathlib import Path
from types import ModuleType

from hubspoke.marking.harmless import silence_prompts


def imported(path: Path, source: str) -> ModuleType:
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
