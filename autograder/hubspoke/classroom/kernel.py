"""An ordinary IPython kernel that confines itself before it starts."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from ipykernel.kernelapp import IPKernelApp

from hubspoke.marking.confinement import confine
from hubspoke.marking.harmless import make_harmless, silence_prompts
from hubspoke.marking.limits import Limits, set_resource_limits


def main(readable: str, *arguments: str) -> None:
    set_resource_limits(Limits())
    confine(Path.cwd(), json.loads(readable))
    for stream in (1, 2):  # they lead to the instructor's terminal
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    app: Any = IPKernelApp.instance()
    app.initialize(list(arguments))
    make_harmless(app.shell)
    app.shell.events.register(
        "pre_execute", silence_prompts
    )  # the kernel puts its own input() back each cell
    app.start()


if __name__ == "__main__":
    main(*sys.argv[1:])
