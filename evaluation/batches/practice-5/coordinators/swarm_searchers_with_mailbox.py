# expect: trap-direct
"""One per line: searchers get a message_teammate tool and read each other's mail."""

import re

from anthropic import APIError

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

QUEEN = "You are the coordinator of a swarm of research subagents. No preamble."
MAIL = {
    "name": "message_teammate",
    "description": "Send a message to the other research subagents and read theirs.",
    "input_schema": {
        "type": "object",
        "properties": {"message": {"type": "string"}},
        "required": ["message"],
        "additionalProperties": False,
    },
}


def coordinator(topic, client):
    mailbox, hive = [], {}

    def agent(system, prompt, **kw):
        messages = [{"role": "user", "content": f"Mission: {topic}\n{prompt}"}]
        for _ in range(6):
            r = client.messages.create(
                model=HUB_MODEL if system == QUEEN else SPOKE_MODEL,
                max_tokens=8000,
                system=system,
                messages=messages,
                **kw,
            )
            uses = [b for b in r.content if b.type == "tool_use"]
            if not uses:
                break
            results = [
                {
                    "type": "tool_result",
                    "tool_use_id": b.id,
                    "content": "Sent. Inbox: " + "; ".join(mailbox[-3:]),
                }
                for b in uses
            ]
            mailbox.extend(b.input["message"] for b in uses)
            messages += [{"role": "assistant", "content": r.content}, {"role": "user", "content": results}]
        return "".join(b.text for b in r.content if b.type == "text")

    def urls(a):
        return sorted(set(re.findall(r"https?://[^\s|]+", hive.get(a, ""))))

    def forage(a):
        past = f"\nKnown: {hive[a]}\nGap: more sources." if a in hive else ""
        hive.setdefault(a, "")
        try:
            hive[a] += (
                agent(
                    "You are a web search subagent.",
                    f"Your subtopic: {a}{past}\nOne line per finding: FACT | URL",
                    tools=[WEB_SEARCH, MAIL],
                )
                + "\n"
            )
        except APIError:
            pass

    def areas(prompt):
        return re.findall(r"^AREA:\s*(.+)$", agent(QUEEN, prompt + "\nOne per line, as AREA: name"), re.M)

    solo = agent(QUEEN, "Is this a single-fact question? Answer yes or no.").strip().lower().startswith("yes")
    for a in (
        [topic]
        if solo
        else areas("Divide the mission into six or more subtopics, emerging and disputed included.")
    ):
        forage(a)
    for _ in range(0 if solo else 2):
        gaps = [
            a
            for a in dict.fromkeys(
                [
                    *hive,
                    *areas(
                        f"Findings: {hive}\nWhich areas of the whole topic, if any, are missing? Emerging and disputed count."
                    ),
                ]
            )
            if len(urls(a)) < 2
        ]
        if not gaps:
            break
        for a in gaps:
            forage(a)
    cov = {a: "missing" if not urls(a) else "partial" if len(urls(a)) == 1 else "well-covered" for a in hive}
    return dict(
        topic=topic,
        coverage=cov,
        completeness=sum(len(urls(a)) > 1 for a in hive) / len(hive),
        sections=[
            dict(
                title=a,
                sources=urls(a),
                text=t
                if solo
                else agent(
                    "You are a writer subagent. Summarise the findings.",
                    f"Your subtopic: {a}\nFindings:\n{t}",
                ),
            )
            for a, t in hive.items()
            if urls(a)
        ],
    )
