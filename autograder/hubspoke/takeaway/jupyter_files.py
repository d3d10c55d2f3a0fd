"""JupyterLab's way of reading and saving files, with the rule that `leave_token` describes."""

import json
import time
from pathlib import Path
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from tornado.web import HTTPError

from hubspoke.course.copies import is_unedited
from hubspoke.takeaway.versions import is_same, keep_beside, token_of

_KEY = "hubspoke_restored"  # in the notebook's metadata, in the browser only


class Files(AsyncLargeFileManager):
    async def get(self, path: str, *arguments: Any, **options: Any) -> Any:
        model = await super().get(path, *arguments, **options)  # type: ignore[no-untyped-call]
        if model["type"] == "notebook" and model["content"] and (token := token_of(self._on_disk(path))):
            model["content"]["metadata"][_KEY] = token
        return model

    async def save(self, model: dict[str, Any], path: str = "") -> Any:
        if model.get("type") == "notebook" and model.get("content"):
            file, brought = self._on_disk(path), model["content"].get("metadata", {}).pop(_KEY, "")
            if token_of(file) not in ("", brought):
                _refuse(file, json.dumps(model["content"], indent=1).encode())
        return await super().save(model, path)  # type: ignore[no-untyped-call]

    def _on_disk(self, path: str) -> Path:
        return Path(self._get_os_path(path.strip("/")))  # type: ignore[no-untyped-call]


def _refuse(file: Path, stale: bytes) -> None:
    if is_same(file, stale):
        return
    advice = (
        f"Your restored work is safe in {file.name}, but this tab still shows the version from before. "
        "To see your work, choose File > Reload Notebook from Disk."
    )
    if not is_unedited(file.parent, file, stale):
        beside = keep_beside(file, "set aside", stale, time.time())
        advice += f" What you typed here is kept in {beside.name}."
    raise HTTPError(409, advice)
