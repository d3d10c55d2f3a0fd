"""Calls as text, for feedback and for the instructor, who cannot open the run that they were part of."""

import json
import re

from hubspoke.checks.framework.judging import Judgement
from hubspoke.marking.results import CallRecord
from hubspoke.offline.api.turns import readable
from hubspoke.offline.trace import Call, Trace
from hubspoke.offline.trace.conversations import conversations, tool_uses

LONGEST = 3000  # characters of one part
MOST_NAMED, MOST_IN_A_TRACE = 3, 60


def calls_named(judgement: Judgement) -> list[CallRecord]:
    """The call at which a check failed, and the others that its message gives by number."""
    mistake, run = judgement.mistake, judgement.run
    if not (mistake and run):
        return []
    numbers = [mistake.at.number] if mistake.at else []
    numbers += map(int, re.findall(r"\b[Cc]all (\d{1,4})\b", mistake.message))
    return _records(run.trace, set(list(dict.fromkeys(numbers))[:MOST_NAMED])) if numbers else []


def trace_records(trace: Trace) -> tuple[CallRecord, ...]:
    return tuple(_records(trace, set(range(1, MOST_IN_A_TRACE + 1))))


def _records(trace: Trace, numbers: set[int]) -> list[CallRecord]:
    labels = {
        call: "coordinator" if each.is_hub else each.label
        for each in conversations(trace)
        for call in each.calls
    }
    return [
        {"number": call.number, "label": labels[call], "request": _request(call), "reply": _reply(call)}
        for call in trace
        if call.number in numbers
    ]


def _request(call: Call) -> str:
    request = call.request
    if call.reading is None:  # not valid, so nothing can be assumed about its shape
        return _cut(json.dumps(request, indent=1, ensure_ascii=False))
    parts = [f"Model: {request['model']}", f"System prompt: {_cut(call.turns.system) or '(none)'}"]
    if tools := request.get("tools"):
        parts.append(f"Tools: {', '.join(str(tool.get('name')) for tool in tools)}")
    turns = list(enumerate(request["messages"], 1))
    for number, turn in turns if len(turns) <= 3 else [turns[0], *turns[-2:]]:
        parts.append(f"Message {number} of {len(turns)}, {turn['role']}:\n{_cut(readable(turn['content']))}")
    return "\n\n".join(parts)


def _reply(call: Call) -> str:
    if not call.response:
        return _cut(f"Error {call.status}: {call.error}")
    uses = [f"[calls {use['name']} with {json.dumps(use['input'])}]" for use in tool_uses(call)]
    return _cut("\n".join([call.text, *uses]).strip())


def _cut(text: str) -> str:
    return text if len(text) <= LONGEST else f"{text[:LONGEST]}\n(cut short here)"
