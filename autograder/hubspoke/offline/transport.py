"""Carries the `anthropic` client's requests to the offline model, without a socket."""

from typing import Any

import anthropic
import httpx2

from hubspoke.offline.endpoints import Answer, answer
from hubspoke.offline.stand_in import OfflineModel


def as_response(answered: Answer) -> httpx2.Response:
    return httpx2.Response(answered.status, headers=answered.headers, content=answered.body)


class OfflineTransport(httpx2.BaseTransport, httpx2.AsyncBaseTransport):
    def __init__(self, model: OfflineModel) -> None:
        self.model = model

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        answered = answer(self.model, request.method, request.url.path, request.read())
        if answered.timed:
            self.model.clock.wait_until(answered.timed.due, answered.headers["request-id"])
        return as_response(answered)

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        answered = answer(self.model, request.method, request.url.path, await request.aread())
        if answered.timed:
            await self.model.clock.sleep_until(answered.timed.due, answered.headers["request-id"])
        return as_response(answered)


class TrueErrors(anthropic.Middleware):
    """Undoes what the SDK assumes about a network that is not there.

    It would retry an exception from our own code and report a connection error. And it really sleeps
    before it retries a timeout, so an injected one travels as a 504 until the last attempt.
    """

    def handle(self, request: anthropic.APIRequest, call_next: Any) -> Any:
        try:
            response = call_next(request)
        except anthropic.APIConnectionError as error:
            cause = error.__cause__ or error
        else:
            return _unless_timed_out(request, response)
        raise cause

    async def handle_async(self, request: anthropic.APIRequest, call_next: Any) -> Any:
        try:
            response = await call_next(request)
        except anthropic.APIConnectionError as error:
            cause = error.__cause__ or error
        else:
            return _unless_timed_out(request, response)
        raise cause


def _unless_timed_out(request: anthropic.APIRequest, response: Any) -> Any:
    if response.status_code == 504 and request.retries_taken >= response._client.max_retries:
        raise anthropic.APITimeoutError(response.http_request)
    return response
