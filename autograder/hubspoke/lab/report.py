"""What a coordinator returns."""

from typing import Literal

from pydantic import BaseModel, Field

Status = Literal["well-covered", "partial", "missing"]


class Section(BaseModel):
    title: str
    text: str
    sources: list[str] = []


class Report(BaseModel):
    topic: str
    sections: list[Section]
    coverage: dict[str, Status]
    completeness: float = Field(ge=0, le=1, description="The share of `coverage` that is well covered.")
