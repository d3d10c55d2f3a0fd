"""Results as the learner sees them."""

import json
import textwrap
from dataclasses import asdict
from typing import Any

from hubspoke.checks.framework.judging import JudgedCheck
from hubspoke.checks.verdicts import message, shown, verdict_of, what_happened
from hubspoke.course import display
from hubspoke.course.outline import Exercise
from hubspoke.course.progress import LABELS, VERDICTS
from hubspoke.offline.api.blocks import as_blocks
from hubspoke.offline.trace import Call

_ORDER = ("failed", "not-started", "blocked", "passed")


def rendered(exercise: Exercise, results: list[JudgedCheck]) -> dict[str, Any]:
    verdicts = [asdict(verdict_of(result)) for result in results]
    if len(results) > 1 and len({(each["status"], each["message"]) for each in verdicts}) == 1:
        ordered = results[:1]  # an untouched exercise says so once
    else:
        ordered = sorted(results, key=lambda result: _ORDER.index(result.status))
    heading = summary(exercise, results) if len(results) > 1 else ""
    return {VERDICTS: {"verdicts": verdicts}} | display.rendered(
        "\n".join(filter(None, [heading, *map(_as_text, ordered)])),
        "feedback.html",
        heading=heading,
        cards=[_card(result) for result in ordered],
    )


def summary(exercise: Exercise, results: list[JudgedCheck]) -> str:
    statuses = [result.status for result in results]
    label = LABELS[min(statuses, key=_ORDER.index)]
    most = sum(result.check.points for result in results)
    points = f"{sum(result.points for result in results)} of {most} {'point' if most == 1 else 'points'}"
    if len(results) == 1:
        return f"{label}: {results[0].check.id} ({points})."
    return f"{label}: {exercise.name} passes {statuses.count('passed')} of {len(results)} checks ({points})."


def _as_text(result: JudgedCheck) -> str:
    heading = f"{LABELS[result.status]}: {result.check.title} [{result.check.id}]"
    return f"{heading}\n{textwrap.indent(message(result), '  ')}"


def _card(result: JudgedCheck) -> dict[str, Any]:
    judgement = result.judgement
    card = {
        "check": result.check,
        "status": result.status,
        "label": LABELS[result.status],
        "points": result.points,
    }
    if result.blocked_by or not judgement.mistake:
        return card | {"text": message(result) if result.blocked_by else shown(judgement.praise)}
    mistake = judgement.mistake
    compared = mistake.expected is not None
    return card | {
        "text": what_happened(judgement),
        "code": mistake.code,
        "pair": compared and [("Expected", shown(mistake.expected)), ("Yours", shown(mistake.actual))],
        "advice": mistake.advice,
        "call": mistake.at and {"number": mistake.at.number, "parts": _parts(mistake.at)},
        "printed": shown(judgement.run.ending.printed) if judgement.run else "",
    }


def _parts(call: Call) -> list[tuple[str, str]]:
    request = call.request
    if call.reading is None:  # not valid, so nothing can be assumed about its shape
        parts = [("Request", json.dumps(request, indent=1, ensure_ascii=False))]
    else:
        parts = [("System prompt", _content(request.get("system") or "(none)"))]
        if tools := request.get("tools"):
            parts.append(("Tools", ", ".join(str(tool.get("name")) for tool in tools)))
        turns = list(enumerate(request["messages"], 1))
        for number, turn in turns if len(turns) <= 4 else [turns[0], *turns[-3:]]:
            parts.append((f"Message {number} of {len(turns)}, {turn['role']}", _content(turn["content"])))
    reply = _content(call.response["content"]) if call.response else f"Error {call.status}: {call.error}"
    return [(name, shown(text, longest=4000)) for name, text in [*parts, ("Reply", reply)]]


def _content(content: Any) -> str:
    def described(block: dict[str, Any]) -> str:
        if block["type"] == "text":
            return str(block["text"])
        if "input" in block:
            return f"[calls {block.get('name')} with {json.dumps(block['input'], ensure_ascii=False)}]"
        if block["type"] == "tool_result":
            return f"[tool result] {_content(block.get('content') or '')}"
        return f"[{block['type'].replace('_', ' ')}]"

    return "\n".join(map(described, as_blocks(content)))
