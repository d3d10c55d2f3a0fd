"""The work that every child would otherwise repeat, done once before the fork. It starts no thread."""

import asyncio
from contextlib import suppress
from functools import cache
from typing import Any

from anthropic import APIStatusError

from hubspoke.checks.framework import registry
from hubspoke.checks.reference import reference
from hubspoke.course import outline
from hubspoke.lab.client import client_for
from hubspoke.lab.findings import WEB_SEARCH, Findings
from hubspoke.lab.tools import SEARCH_TOOL
from hubspoke.offline.api.models import HUB_MODEL
from hubspoke.offline.stand_in import OfflineModel


@cache
def get_ready(lesson: str | None) -> None:
    """For notebooks of this lesson. With None it is for a script, which needs no IPython."""
    for check in outline.lesson_named(lesson or outline.CAPSTONE).checks:
        registry.judge_of(check.id)
    _first_calls()
    if lesson:
        _notebook_tools()
        reference(lesson)  # with the lesson's imports, and whatever it carries over


@cache
def _first_calls() -> None:
    """The library is indexed, and the client builds its types, only when they are first used."""
    client = client_for(OfflineModel())
    with suppress(APIStatusError):
        client.messages.create(model=HUB_MODEL, max_tokens=1, messages=[])
    for tools in ([WEB_SEARCH], [SEARCH_TOOL]):
        request = _request(tools=tools)
        reply = client.messages.create(**request)
        reply.model_dump()
        request["messages"] += [{"role": "assistant", "content": reply.content}, *request["messages"]]
        with suppress(APIStatusError):
            client.messages.create(**request)
    client.messages.parse(**_request(tools=[WEB_SEARCH], output_format=Findings))


@cache
def _notebook_tools() -> None:
    from hubspoke.marking.shell import shell

    asyncio.run(shell().run("def unused(): pass\ndel unused"))


def _request(**settings: Any) -> dict[str, Any]:
    messages = [{"role": "user", "content": "Research tidal power."}]
    return {"model": HUB_MODEL, "max_tokens": 16_000, "system": "Be exact.", "messages": messages, **settings}
