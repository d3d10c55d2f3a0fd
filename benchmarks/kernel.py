"""A real Jupyter kernel, driven by the messages that JupyterLab sends."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from jupyter_client import BlockingKernelClient, KernelManager
from jupyter_client.kernelspec import KernelSpecManager


@dataclass
class Kernel:
    client: BlockingKernelClient
    widgets: dict[str, dict] = field(default_factory=dict)  # the state of each, by its id

    def run(self, code: str) -> float:
        """Seconds until the cell has finished."""
        return self._until_idle(time.perf_counter(), self.client.execute(code))

    def move(self, widget: str, state: dict) -> float:
        """Seconds until the kernel has answered a change to a control."""
        content = {"comm_id": widget, "data": {"method": "update", "state": state, "buffer_paths": []}}
        message, start = self.client.session.msg("comm_msg", content), time.perf_counter()
        self.client.shell_channel.send(message)
        return self._until_idle(start, message["header"]["msg_id"])

    def _until_idle(self, start: float, request: str) -> float:
        while True:
            message = self.client.get_iopub_msg(timeout=300)
            kind, content = message["msg_type"], message["content"]
            if kind in ("comm_open", "comm_msg"):
                self.widgets.setdefault(content["comm_id"], {}).update(content["data"].get("state", {}))
            elif kind == "error":
                raise SystemExit(f"A cell raised {content['ename']}: {content['evalue']}")
            elif content.get("execution_state") == "idle" and message["parent_header"]["msg_id"] == request:
                return time.perf_counter() - start


@contextmanager
def fresh_kernel(folder: Path) -> Iterator[Kernel]:
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))  # only this Python's
    environment = os.environ | {"IPYTHONDIR": str(folder / ".ipython")}
    manager.start_kernel(cwd=str(folder), env=environment, stderr=subprocess.DEVNULL)
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(timeout=60)
        yield Kernel(client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
