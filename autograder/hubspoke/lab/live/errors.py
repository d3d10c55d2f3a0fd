"""What can go wrong in live mode, in plain words."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import anthropic

from hubspoke.offline.api.models import PRICES


class LiveError(Exception):
    """No `AnthropicError`, so that code which recovers from a failed subagent does not hide it."""

    def _render_traceback_(self) -> list[str]:
        return [f"{type(self).__name__}: {self}"]


class CapReached(LiveError):
    """The request was not sent, because it might have cost more than is left."""


# The SDK's own classes, so that recovery code which was written offline still catches them.
_PLAIN: dict[int, tuple[type[anthropic.APIStatusError], str]] = {
    401: (
        anthropic.AuthenticationError,
        "The API did not accept your key. Check that it is whole and still active, then connect again.",
    ),
    403: (
        anthropic.PermissionDeniedError,
        "Your key is not allowed to do this. Check its workspace and billing.",
    ),
    404: (
        anthropic.NotFoundError,
        "That model is not available: it has been retired, or its name is misspelt. "
        f"Live mode knows {', '.join(PRICES)}. If those have been retired, update hubspoke.",
    ),
    429: (
        anthropic.RateLimitError,
        "You have reached your account's rate limit. Wait a minute, or run fewer subagents at once.",
    ),
}


class PlainErrors(anthropic.Middleware):
    def handle(self, request: anthropic.APIRequest, call_next: Any) -> Any:
        with _not_retried():
            return _unless_failed(call_next(request))

    async def handle_async(self, request: anthropic.APIRequest, call_next: Any) -> Any:
        with _not_retried():
            return _unless_failed(await call_next(request))


@contextmanager
def _not_retried() -> Iterator[None]:
    """The SDK takes any error from a transport for a broken connection."""
    try:
        yield
    except anthropic.APIConnectionError as error:
        if isinstance(error.__cause__, LiveError):
            raise error.__cause__ from None
        raise


def _unless_failed(response: Any) -> Any:
    if response.status_code not in _PLAIN:
        return response
    kind, message = _PLAIN[response.status_code]
    try:
        body = response.http_response.json()
    except ValueError:
        body = None
    raise kind(message, response=response.http_response, body=body)
