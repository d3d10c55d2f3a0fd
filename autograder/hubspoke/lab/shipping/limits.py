"""What a run may still use, and what a request costs."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import anthropic
import httpx2
from anthropic.types import Message
from pydantic_core import to_jsonable_python

from hubspoke.course.errors import PlainError
from hubspoke.lab.client import with_transport
from hubspoke.lab.live.worst_case import with_search_limit, worst_case
from hubspoke.offline.api.billing import cost_of
from hubspoke.offline.api.models import MODELS, PRICES, Model
from hubspoke.offline.api.streaming import event_stream

TOKENS_PER_SEARCH = 10_000


@dataclass
class Allowance:
    """What is left of the budget for one run."""

    dollars: float
    calls: int


class LimitReached(anthropic.APIStatusError):
    """The request was not sent. Its status is 402, so a coordinator treats it as a permanent failure."""

    def __init__(self, message: str = "The run has reached the limit of its budget.") -> None:
        response = httpx2.Response(402, request=httpx2.Request("POST", "/v1/messages"))
        super().__init__(message, response=response, body=None)


def worst_cost(request: dict[str, Any]) -> float:
    """The most that the request can cost, in dollars, if no search returns more than 10,000 tokens."""
    body = with_search_limit(to_jsonable_python(request | {"timeout": None}, exclude_none=True))
    return worst_case(body, _model(body["model"]), TOKENS_PER_SEARCH)


def actual_cost(reply: Message) -> float:
    """In dollars, from `reply.usage` and the price of its model."""
    return cost_of(reply.usage.to_dict(), _model(reply.model).price)


def _model(name: str) -> Model:
    if name not in MODELS:
        raise PlainError(f"There is no price for the model {name!r}. Use one of {', '.join(PRICES)}.")
    return MODELS[name]


def sending_with(
    send: Callable[[dict[str, Any]], Message], client: anthropic.Anthropic
) -> anthropic.Anthropic:
    """A copy of the client that sends every request with `send(request)`."""

    def handle(sent: httpx2.Request) -> httpx2.Response:
        request = json.loads(sent.content) | {"timeout": sent.extensions["timeout"]["read"]}
        is_streamed = request.pop("stream", False)
        message = send(request).model_dump(mode="json")
        if is_streamed:
            return httpx2.Response(
                200, headers={"content-type": "text/event-stream"}, content=event_stream(message)
            )
        return httpx2.Response(200, json=message)

    return with_transport(client, httpx2.MockTransport(handle))
