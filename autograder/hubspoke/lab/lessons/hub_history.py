"""A hub part-way through its work, for a fork to copy."""

from typing import Any

from hubspoke.lab.tools import SEARCH_TOOL
from hubspoke.offline.api.billing import text_tokens
from hubspoke.offline.api.models import HUB_MODEL
from hubspoke.offline.library.topic import Topic
from hubspoke.offline.topic_file import built_in_topic

BANK = "why customers close their bank accounts"
UNRESEARCHED = 2  # the topic's last areas are left for a subagent
MINUTE = "Minute {:04}: the steering group noted this item, thanked its author and carried it over.\n"
DROP_BLOCK = {
    "thinking": {"type": "adaptive", "block_binding": {"prefix_mismatch_behavior": "drop_block"}},
    "extra_headers": {"anthropic-beta": "thinking-binding-controls-2026-08-01"},
}


def minutes(tokens: int) -> str:
    """Padding of about this many tokens, which stands in for a long conversation."""
    lines = round(tokens / text_tokens(MINUTE.format(0)))
    return "".join(MINUTE.format(number + 1) for number in range(lines))


def hub_request(topic: Topic | None = None, padding: int = 0, drop_block: bool = True) -> dict[str, Any]:
    """The arguments for `messages.create`: the hub holds findings on most areas, and is to review them.

    With `drop_block`, the API drops a thinking block that is resent after the request was changed. Without
    it, the API refuses that request.
    """
    topic = topic or built_in_topic(BANK)
    findings = "\n".join(
        f"{area.name}:\n" + "\n".join(f"- {f.text} ({f.document.url}, {f.document.date})" for f in area.facts)
        for area in topic.areas[:-UNRESEARCHED]
    )
    notes = f"<notes>\n{minutes(padding)}</notes>\n" if padding else ""
    material = f"{notes}<findings>\n{findings}\n</findings>"
    prompt = (
        f"Research goal: {topic.name}\n{material}\nReview the coverage so far. Which subtopics are missing?"
    )
    return {
        "model": HUB_MODEL,
        "max_tokens": 4000,
        "tools": [SEARCH_TOOL],
        "system": "You are the coordinator of a research team. Your subagents report only to you.",
        "messages": [{"role": "user", "content": prompt}],
        "cache_control": {"type": "ephemeral"},
    } | (DROP_BLOCK if drop_block else {})
