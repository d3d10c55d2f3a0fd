"""An audit in which the judge plays the workers, so that only the hub makes requests."""

from collections.abc import Mapping
from typing import Any

from hubspoke.checks.reference import reference
from hubspoke.offline.api.blocks import Json
from hubspoke.offline.code.codebase import codebase
from hubspoke.offline.code.words import say

LESSON = "12_orchestrator"


def new_hub(goal: str = "Audit this repository.") -> Json:
    hub: Json = reference(LESSON).new_hub(goal)
    return hub


def as_dict(block: Any) -> Mapping[str, Any]:
    return block if isinstance(block, Mapping) else dict(block.model_dump())


def report_on(brief: str, seed: int) -> str:
    """A service's flaws if the brief names one, and otherwise the map."""
    known = codebase(seed)
    for folder in (f"services/{service}" for service in known.services):
        if folder in brief:
            flaws = [flaw for flaw in known.flaws if flaw.path.startswith(folder)]
            lines = [say("flaw", lens=flaw.lens, path=flaw.path, says=flaw.says) for flaw in flaws]
            return "\n".join([say("heading", scope=folder), *lines])
    return "\n".join([say("heading", scope=say("whole")), *known.files])
