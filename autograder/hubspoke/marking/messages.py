"""What a student's process sends. It runs a stranger's code, so this is checked JSON, never pickle."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter, field_validator

from hubspoke.checks.running.frames import Line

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


class Finished(BaseModel):
    """A cell has run, or a script has been imported."""

    kind: Literal["finished"]
    outputs: list[Stream | Error | Display | LastValue] = []


class Parameter(BaseModel):
    name: str
    kind: int
    default: Literal["none", "plain", "async"]


class Function(BaseModel):
    is_async: bool
    parameters: list[Parameter]
    outer_parameters: list[Parameter]


class Variable(BaseModel):
    kind: Literal["variable"]
    is_defined: bool = True
    is_the_reference: bool = False
    function: Function | None = None
    value: Any = None  # as plain.py writes it, like every `Any` below


class Ended(BaseModel):
    """A call of an answer is over."""

    kind: Literal["ended"]
    value: Any
    error: Any
    used_another_client: bool
    lines: list[Line]
    thread_errors: list[Any]
    printed: str
    unwritten: Any
    changed: dict[int, Any]  # arguments, by their place
    left_threads_running: bool


class Judged(BaseModel):
    """The verdict of a check that had to share the student's process."""

    kind: Literal["judged"]
    status: Literal["passed", "failed", "not-started", "blocked"]
    message: str


# While an answer runs, its client asks these of the judge.


class ApiRequest(BaseModel):
    kind: Literal["request"]
    method: str
    path: str
    body: str
    may_overlap: bool  # then the reply waits for a `Collect`


class Collect(BaseModel):
    kind: Literal["collect"]
    ticket: int


class ToolUse(BaseModel):
    kind: Literal["tool"]
    id: str
    name: str
    input: dict[str, Any]


class CallsSince(BaseModel):
    kind: Literal["calls"]
    count: int


# These get no reply.


class Position(BaseModel):
    kind: Literal["position"]
    lines: list[Line]
    modules: int  # a first import is slow, and counts as progress


class Borrowed(BaseModel):
    kind: Literal["borrowed"]
    how: Literal["called", "taken", "read"]
    lesson: str
    name: str
    line: str


class Compiled(BaseModel):
    """Code that the hand-in made for itself."""

    kind: Literal["compiled"]
    source: str


Question = ApiRequest | Collect | ToolUse | CallsSince
Message = Finished | Variable | Ended | Judged | Question | Position | Borrowed | Compiled
MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="kind")])
