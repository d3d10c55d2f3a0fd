"""The HTTP face of the offline model, for the in-process transport and the server alike."""

from dataclasses import dataclass

from pydantic_core import to_json

from hubspoke.offline.api.billing import input_tokens
from hubspoke.offline.api.blocks import Json
from hubspoke.offline.api.errors import ApiError
from hubspoke.offline.api.models import MODELS, Model
from hubspoke.offline.api.streaming import event_stream
from hubspoke.offline.api.validate import model_named, parse, validate
from hubspoke.offline.stand_in import OfflineModel, TimedReply


@dataclass(frozen=True)
class Answer:
    status: int
    headers: dict[str, str]
    body: bytes
    timed: TimedReply | None = None  # only a request for a message has one


def answer(model: OfflineModel, method: str, path: str, body: bytes) -> Answer:
    digest = model.digest(body)
    try:
        if (method, path) != ("POST", "/v1/messages"):
            return as_answer(_look_up(method, path, body), digest)
        request = parse(body)
    except ApiError as error:
        return as_answer(error, digest)
    timed = model.create(request, digest)
    return as_answer(timed.result, digest, timed)


def as_answer(result: Json | ApiError, digest: str, timed: TimedReply | None = None) -> Answer:
    headers = {"content-type": "application/json", "request-id": f"req_{digest}"}
    if isinstance(result, ApiError):
        # The SDK takes 0 to mean "choose for yourself", and would sleep for half a second.
        headers["retry-after-ms"] = "0.001"
        return Answer(result.status, headers, to_json(result.body(headers["request-id"])), timed)
    if timed and timed.call.request.get("stream"):
        return Answer(200, headers | {"content-type": "text/event-stream"}, event_stream(result), timed)
    return Answer(200, headers, to_json(result), timed)


def _look_up(method: str, path: str, body: bytes) -> Json:
    if (method, path) == ("POST", "/v1/messages/count_tokens"):
        validate(request := parse(body), counting=True)
        return {"input_tokens": input_tokens(request)}
    if (method, path) == ("GET", "/v1/models"):
        data = [_describe(model) for model in MODELS.values()]
        return {"data": data, "has_more": False, "first_id": data[0]["id"], "last_id": data[-1]["id"]}
    if method == "GET" and path.startswith("/v1/models/"):
        return _describe(model_named(path.removeprefix("/v1/models/")))
    raise ApiError(404, f"The offline model serves messages, token counts and models, not {method} {path}.")


def _describe(model: Model) -> Json:
    return {
        "type": "model",
        "id": model.id,
        "display_name": f"{model.id} (simulated)",
        "line": model.family,
        "lifecycle": "active",
        "created_at": "1970-01-01T00:00:00Z",
    }
