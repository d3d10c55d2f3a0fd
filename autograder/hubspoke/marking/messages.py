"""What a child sends back. It ran a stranger's code, so this is JSON with a checked shape, never pickle."""

from typing import Any, Literal

from pydantic import BaseModel, field_validator

MAX_LINE_BYTES = 16 * 1024 * 1024


class Stream(BaseModel):
    output_type: Literal["stream"]
    name: Literal["stdout", "stderr"]
    text: str


class Error(BaseModel):
    output_type: Literal["error"]
    ename: str
    evalue: str
    traceback: list[str]


class Display(BaseModel):
    output_type: Literal["display_data"]
    data: dict[str, Any]
    metadata: dict[str, Any]

    @field_validator("data")
    @classmethod
    def _as_nbformat_allows(cls, data: dict[str, Any]) -> dict[str, Any]:
        return {
            kind: value
            for kind, value in data.items()
            if isinstance(value, str)
            or (kind.startswith("application/") and kind.endswith(("/json", "+json")))
        }


class LastValue(Display):
    output_type: Literal["execute_result"]  # type: ignore[assignment]
    execution_count: None


class Said(BaseModel):
    id: str
    status: Literal["passed", "failed", "not-started", "blocked"]
    message: str


class Finished(BaseModel):
    """One cell has run."""

    outputs: list[Stream | Error | Display | LastValue] = []
    verdicts: list[Said] = []  # only from a check cell
    undefined: bool = False  # the answer that a check cell names does not exist
