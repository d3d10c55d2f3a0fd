"""The words that the lessons share, so that one lesson's function fits the next."""

from anthropic.types import WebSearchTool20260318Param
from pydantic import BaseModel

WEB_SEARCH: WebSearchTool20260318Param = {"type": "web_search_20260318", "name": "web_search"}


class Finding(BaseModel):
    claim: str
    source_url: str
    date: str


class Findings(BaseModel):
    findings: list[Finding]
