"""The words that the lessons share, so that one lesson's function fits the next."""

from typing import Any

from pydantic import BaseModel

WEB_SEARCH: Any = {"type": "web_search_20260318", "name": "web_search", "max_uses": 2}


class Finding(BaseModel):
    claim: str
    source_url: str
    date: str


class Findings(BaseModel):
    findings: list[Finding]


class Plan(BaseModel):
    subtopics: list[str]
