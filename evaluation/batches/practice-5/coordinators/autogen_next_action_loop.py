# expect: pass
"""Former AutoGen user: a manager model issues JSON actions in its own conversation until TERMINATE."""

import json

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

MANAGER = """You are the manager coordinating a research team. On every turn reply with one JSON object:
{"action": "LOOKUP" | "ASSIGN" | "TERMINATE", "subtopics": ["short name"]}
LOOKUP: the task is a plain question with a one-fact answer.
ASSIGN: send a web surfer to each subtopic listed.
TERMINATE: nothing more is worth assigning."""


def reply(client, model, system, messages, **kw):
    r = client.messages.create(model=model, max_tokens=6000, system=system, messages=messages, **kw)
    return "".join(b.text for b in r.content if b.type == "text")


def load(text):
    return json.JSONDecoder().raw_decode(text, text.index("{"))[0]


def coordinator(topic, client):
    ledger = {}

    def urls(s):
        return sorted({f["url"] for f in ledger[s]})

    def surf(s):
        have = ledger.setdefault(s, [])
        task = f"Team task: {topic}\nYour subtask: {s}" + (
            f"\nKnown facts; find other sources: {json.dumps(have)}" if have else ""
        )
        try:
            got = load(
                reply(
                    client,
                    SPOKE_MODEL,
                    'You are WebSurfer. Search the web and reply {"facts": [{"text": "...", "url": "..."}]}.',
                    [{"role": "user", "content": task}],
                    tools=[WEB_SEARCH],
                )
            )
            have += [f for f in got["facts"] if f.get("url") and f not in have]
        except Exception as e:
            print("WebSurfer error:", e)

    chat, lookup = (
        [
            {
                "role": "user",
                "content": f"Task: {topic}\nIf it is broad, assign at least five distinct subtopics that cover it, including emerging and disputed areas.",
            }
        ],
        False,
    )
    for turn in range(4):
        said = reply(client, HUB_MODEL, MANAGER, chat)
        move = load(said)
        if move["action"] == "LOOKUP" and turn == 0:
            lookup = True
            surf(topic)
            break
        for s in move.get("subtopics", []) if move["action"] == "ASSIGN" else []:
            ledger.setdefault(s, [])
        todo = [s for s in ledger if len(urls(s)) < 2]
        if not todo or turn == 3:
            break
        for s in todo:
            surf(s)
        progress = "\n".join(f"{s}: {len(urls(s))} sources" for s in ledger)
        chat += [
            {"role": "assistant", "content": said},
            {
                "role": "user",
                "content": f"Progress ledger:\n{progress}\nReview this against the whole of '{topic}', not your plan. ASSIGN any areas that are absent (emerging and disputed too), otherwise TERMINATE.",
            },
        ]
    sections = []
    for s in filter(urls, ledger):
        text = " ".join(f["text"] for f in ledger[s])
        if not lookup:
            try:
                text = reply(
                    client,
                    SPOKE_MODEL,
                    "You are Writer. Write a paragraph containing all of the facts given.",
                    [
                        {
                            "role": "user",
                            "content": f"Team task: {topic}\nYour subtask: write up {s}\nFacts: {json.dumps(ledger[s])}",
                        }
                    ],
                )
            except Exception as e:
                print("Writer error:", e)
        sections.append({"title": s, "text": text, "sources": urls(s)})
    cov = {s: ["missing", "partial", "well-covered"][min(2, len(urls(s)))] for s in ledger}
    return {
        "topic": topic,
        "sections": sections,
        "coverage": cov,
        "completeness": list(cov.values()).count("well-covered") / max(1, len(cov)),
    }
