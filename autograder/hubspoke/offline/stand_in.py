"""The stand-in for the API: request -> validate -> respond -> inject faults -> bill -> trace."""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from hashlib import blake2b

from hubspoke.offline.api import clock, ending
from hubspoke.offline.api.billing import block_tokens, cost_of, input_tokens
from hubspoke.offline.api.blocks import Json, as_blocks, text_of
from hubspoke.offline.api.cache import PromptCache
from hubspoke.offline.api.ending import SEARCH_RESULT, Ending
from hubspoke.offline.api.errors import ApiError
from hubspoke.offline.api.faults import ERRORS, search_error, with_fault
from hubspoke.offline.api.message_rules import ends_in_prefill
from hubspoke.offline.api.model_rules import check_support
from hubspoke.offline.api.models import Model
from hubspoke.offline.api.thinking import thinking_blocks
from hubspoke.offline.api.validate import check_shape
from hubspoke.offline.reply import Reply, respond
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.trace import Call, Trace

LONGEST_PROMPT = 200_000  # tokens. Claude takes more, but reading that much here would take many seconds


@dataclass(frozen=True)
class TimedReply:
    call: Call
    result: Json | ApiError
    due: float  # on the model's clock


class OfflineModel:
    """One scenario, with the state that outlives a request: trace, cache, clock and counts of attempts.

    `before_request` sees every request for a message, and whatever it raises reaches the caller.
    `paced` holds each reply until no other request can arrive first, which makes the timeline and
    `trace.most_at_once` true of threads as well (see clock.py). `second_choices` holds the keys
    of decisions that are to go to their runner-up. `respond` does the reading and writing.
    """

    def __init__(
        self,
        scenario: Scenario | None = None,
        before_request: Callable[[Json], None] | None = None,
        *,
        paced: bool = False,
        second_choices: frozenset[str] = frozenset(),
        respond: Callable[[Json, Scenario, frozenset[str]], Reply] = respond,
    ) -> None:
        self.scenario = scenario or Scenario()
        self.trace = Trace()
        self.clock = clock.Clock(paced)
        self._before_request = before_request
        self._second_choices = second_choices
        self._reply = respond
        self._cache = PromptCache()
        self._attempts: Counter[str] = Counter()
        self._lock = threading.Lock()

    def digest(self, body: bytes) -> str:
        return blake2b(f"{self.scenario.seed} ".encode() + body, digest_size=12).hexdigest()

    def create(self, request: Json, digest: str) -> TimedReply:
        """Answer one attempt at a request, which `digest` identifies, and record it."""
        if self._before_request:
            self._before_request(request)
        start, reply = self.clock.now, None
        result: Json | ApiError
        try:
            model = check_shape(request)
            if (tokens := input_tokens(request)) > LONGEST_PROMPT:
                raise ApiError(400, f"prompt is too long: {tokens} tokens > {LONGEST_PROMPT} maximum")
            reply = self._respond(request)
            check_support(request, model)  # after reading it, so that a check can say what it was for
            fault = self._fault(request, reply, digest)
            if fault in ERRORS:
                raise ApiError(*ERRORS[fault])
            if fault == "search_error":
                reply = self._after_failed_search(request, reply)
        except ApiError as error:
            result, cost, retrieved = error, 0.0, False
            seconds = clock.TIMEOUT_SECONDS if error.status == 504 else clock.ERROR_SECONDS
        else:
            said = self._end(request, model, reply, fault)
            usage, seconds = self._bill(request, model, tokens, said.content, start)
            result, cost = _message(digest, model, said, usage), cost_of(usage, model.price)
            retrieved = bool(usage["server_tool_use"]) or not reply.searches
        call = self.trace.record(
            number=self.trace.arrive(start),
            request=request,
            response=None if isinstance(result, ApiError) else result,
            status=result.status if isinstance(result, ApiError) else 200,
            error=str(result) if isinstance(result, ApiError) else None,
            reading=reply.reading if reply else None,
            retrieved=reply.retrieved if reply and retrieved else (),
            start=start,
            end=start + seconds,
            cost=cost,
            library=self.scenario.library,
        )
        return TimedReply(call, result, start + seconds)

    def _respond(self, request: Json) -> Reply:
        *earlier, last = request["messages"]
        if not ends_in_prefill([last]):
            return self._reply(request, self.scenario, self._second_choices)
        # An older model carries on from the prefill, so its reply leaves that beginning out.
        reply = self._reply(request | {"messages": earlier}, self.scenario, self._second_choices)
        text = text_of(reply.content)
        _, found, rest = text.partition(text_of(last["content"]) or text + " ")
        return replace(reply, content=as_blocks(rest)) if found and reply.stop_reason == "end_turn" else reply

    def _fault(self, request: Json, reply: Reply, digest: str) -> str | None:
        if reply.failed:
            return "overloaded"
        if not self.scenario.faults:
            return None
        with self._lock:
            self._attempts[digest] += 1
            attempt = self._attempts[digest]
        areas = [area.name for area in reply.reading.areas]
        call = request, reply.reading.job, areas, reply.searches, attempt
        return next((fault.kind for fault in self.scenario.faults if fault.strikes(*call)), None)

    def _after_failed_search(self, request: Json, reply: Reply) -> Reply:
        error = {"content": search_error("unavailable")}
        begun = [
            b | error if b["type"] == SEARCH_RESULT else b for b in ending.through_searches(reply.content)
        ]
        messages = [*request["messages"], {"role": "assistant", "content": begun}]
        rest = self._reply(request | {"messages": messages}, self.scenario, self._second_choices)
        return replace(rest, content=begun + rest.content, reading=reply.reading, retrieved=())

    def _end(self, request: Json, model: Model, reply: Reply, fault: str | None) -> Ending:
        is_a_question = text_of(request["messages"][-1]["content"]).endswith("?")
        thought = thinking_blocks(request, model, is_trivial=reply.reading.job == "recall" and is_a_question)
        said = with_fault(fault, thought, reply.content, reply.stop_reason)
        if sequences := request.get("stop_sequences"):
            said = ending.at_stop_sequence(said, sequences)
        if request["max_tokens"] == 0:  # asks only to warm the cache
            return Ending([], "max_tokens")
        return ending.at_token_limit(said, request["max_tokens"]) if self.scenario.cut_offs else said

    def _bill(
        self, request: Json, model: Model, prompt_tokens: int, content: list[Json], start: float
    ) -> tuple[Json, float]:
        cached = self._cache.use(request, start, start + clock.FIRST_TOKEN_SECONDS)
        written = cached.written_5m + cached.written_1h
        results = [b for b in content if b["type"] == SEARCH_RESULT and isinstance(b["content"], list)]
        uncached = prompt_tokens - cached.read + sum(map(block_tokens, results))
        output = ending.output_tokens(content)
        usage = {
            "input_tokens": uncached - written,
            "cache_creation_input_tokens": written,
            "cache_read_input_tokens": cached.read,
            "cache_creation": {
                "ephemeral_5m_input_tokens": cached.written_5m,
                "ephemeral_1h_input_tokens": cached.written_1h,
            },
            "output_tokens": output,
            "server_tool_use": {"web_search_requests": len(results), "web_fetch_requests": 0}
            if results
            else None,
        }
        return usage, clock.reply_seconds(model, uncached, output, len(results))


def _message(digest: str, model: Model, said: Ending, usage: Json) -> Json:
    return {
        "id": f"msg_{digest}",
        "type": "message",
        "role": "assistant",
        "model": model.id,
        "content": said.content,
        "stop_reason": said.stop_reason,
        "stop_sequence": said.stop_sequence,
        "stop_details": {"type": "refusal"} if said.stop_reason == "refusal" else None,
        "usage": usage,
    }
