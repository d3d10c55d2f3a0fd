# expect: pass
# Every agent hands in its work by calling a tool. No tool_choice, so it works on both models.
import json

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

MANAGER = "You manage a research team as its coordinator. Always answer by calling one of your tools."
TEXT = {"type": "string"}


def spec(name, description, field, schema):
    return {
        "name": name,
        "description": description,
        "input_schema": {"type": "object", "properties": {field: schema}, "required": [field]},
    }


QUICK = spec("quick_lookup", "Use for a simple question that one fact answers.", "question", TEXT)
PROJECT = spec(
    "plan_research",
    "Use for a broad topic. Give 5-10 distinct subtopics that cover all of it, including emerging and disputed areas.",
    "subtopics",
    {"type": "array", "items": TEXT},
)
EXTEND = spec(
    "add_subtopics",
    "Add the areas that the research has left out. Pass an empty list if there are none.",
    "subtopics",
    {"type": "array", "items": TEXT},
)
SUBMIT = spec(
    "submit_findings",
    "Hand in your findings once you have finished searching.",
    "findings",
    {
        "type": "array",
        "items": {
            "type": "object",
            "properties": {"claim": TEXT, "url": TEXT, "date": TEXT},
            "required": ["claim", "url", "date"],
        },
    },
)


def coordinator(topic, client):
    board, trouble = {}, set()

    def turn(model, system, prompt, tools=None):
        messages = [{"role": "user", "content": prompt}]
        for _ in range(3):
            try:
                reply = client.messages.create(
                    model=model,
                    system=system,
                    messages=messages,
                    max_tokens=6000,
                    **({"tools": tools} if tools else {}),
                )
            except anthropic.APIError as e:
                trouble.add(f"A request failed ({type(e).__name__}).")
                break
            for block in reply.content:
                if block.type == "tool_use":
                    return block.name, block.input
            if not tools:
                return "text", {"text": "".join(b.text for b in reply.content if b.type == "text")}
            messages.append({"role": "assistant", "content": reply.content})
            if reply.stop_reason != "pause_turn":
                messages.append({"role": "user", "content": "Please hand that in by calling the tool."})
        return None, {}

    def links(name):
        return sorted({f["url"] for f in board[name]})

    def assign(name):
        have = board.setdefault(name, [])
        prompt = f"Project: {topic}\nYour subtopic: {name}\nSearch the web, then call submit_findings."
        if have:
            prompt += f"\nWe already have {json.dumps(have)} and need a different source."
        _, args = turn(
            SPOKE_MODEL,
            "You are a web researcher. Submit only claims that you found in search results.",
            prompt,
            [WEB_SEARCH, SUBMIT],
        )
        have += [f for f in args.get("findings", []) if f.get("url") and f.get("claim") and f not in have]

    choice, args = turn(HUB_MODEL, MANAGER, f"New request: {topic}", [QUICK, PROJECT])
    quick, sections = choice == "quick_lookup", []
    for name in dict.fromkeys(args.get("subtopics") or [topic]):
        assign(name)
    if not quick:
        _, args = turn(
            HUB_MODEL,
            MANAGER,
            f"Topic: {topic}\nResearched so far: {', '.join(board)}\nWhat has been left out? Think of emerging and disputed areas too.",
            [EXTEND],
        )
        for name in args.get("subtopics", [])[:8]:
            if name.lower() not in map(str.lower, board):
                assign(name)
        for name in [n for n in board if len(links(n)) < 2]:
            assign(name)
        _, out = turn(
            SPOKE_MODEL,
            "You are a synthesis writer.",
            f"Project: {topic}\nSummarize these findings and point out disagreements.\n{json.dumps(board)}",
        )
        if out:
            sections.append({"title": "Summary", "text": out["text"], "sources": []})
    coverage = {
        n: "missing" if not board[n] else "well-covered" if quick or len(links(n)) > 1 else "partial"
        for n in board
    }
    sections += [
        {
            "title": n,
            "text": "\n".join(f"{f['claim']} ({f['url']}, {f.get('date', '')})" for f in fs),
            "sources": links(n),
        }
        for n, fs in board.items()
        if fs
    ]
    weak = [f"{n}: {s}" for n, s in coverage.items() if s != "well-covered"]
    if weak or trouble:
        sections.append({"title": "Gaps", "text": "\n".join(weak + sorted(trouble)), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(weak) / len(coverage),
    }
