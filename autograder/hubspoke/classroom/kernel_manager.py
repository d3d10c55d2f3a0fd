"""Starts a confined Jupyter kernel when nbgrader grades an instructor's own assignment."""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from jupyter_client.manager import AsyncKernelManager
from traitlets import Bool

from hubspoke.course.errors import CommandError
from hubspoke.marking import confinement
from hubspoke.marking.confinement import clean_environment


def require_confinement() -> None:
    if confinement.UNAVAILABLE:
        raise CommandError(
            f"Students' code was not run, because {confinement.UNAVAILABLE}. To let it reach your files "
            "and the network, set c.ConfinedKernelManager.confined = False in nbgrader_config.py."
        )


class ConfinedKernelManager(AsyncKernelManager):
    confined = Bool(True, help="Whether to keep students' code from your files and the network.").tag(
        config=True
    )

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        if not self.confined:
            await super().start_kernel(**options | {"env": clean_environment()})
            return
        require_confinement()
        # Removed when the manager goes. Unix sockets in it stand in for TCP, which the kernel may not use.
        self._home = tempfile.TemporaryDirectory(prefix="hubspoke-", ignore_cleanup_errors=True)
        home = self._home.name
        self.transport, self.ip, self.connection_file = "ipc", f"{home}/.channel", f"{home}/.kernel.json"
        environment = clean_environment() | {"HOME": home, "TMPDIR": home}
        environment.pop("MPLCONFIGDIR", None)
        await super().start_kernel(**options | {"cwd": home, "env": environment})

    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        if not self.confined:
            return super().format_kernel_cmd(extra_arguments)
        readable = json.dumps(confinement.readable_paths(Path(self.config.CourseDirectory.root)))
        launcher = [sys.executable, "-P", "-m", "hubspoke.classroom.kernel", readable]
        return [*launcher, "-f", self.connection_file, *(extra_arguments or [])]
