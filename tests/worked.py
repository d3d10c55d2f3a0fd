"""A lesson's worked answers as a learner would have typed them, so that checks give them marks."""

import sys
from types import ModuleType

from hubspoke.course.source import cells


def worked(lesson):
    module = ModuleType(f"worked_{lesson}")
    sys.modules[module.__name__] = module
    for cell in cells(lesson):
        if cell.in_reference:
            exec(compile(cell.source, f"<worked {lesson}>", "exec"), vars(module))
    return module
