# expect: pass
"""Structured data through forced tool calls. The hub model refuses those, so forms are filled on the small model."""

from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

HUB = "You are the coordinator of a research team. Record each decision with the tool provided."
STR = {"type": "string"}


def form(name, description, **fields):
    return {
        "name": name,
        "description": description,
        "input_schema": {"type": "object", "properties": fields, "required": list(fields)},
    }


CLASSIFY = form(
    "classify_query",
    "Record the type of the query.",
    query_type={"type": "string", "enum": ["greeting", "fact", "broad"]},
)
PLAN = form("submit_plan", "Submit the subtopics to research.", subtopics={"type": "array", "items": STR})
GAPS = form(
    "report_gaps", "Report areas that the plan left out.", missing_areas={"type": "array", "items": STR}
)
RECORD = form(
    "record_findings",
    "Record the findings in the notes.",
    findings={
        "type": "array",
        "items": {
            "type": "object",
            "properties": {"claim": STR, "source_url": STR, "date": STR},
            "required": ["claim", "source_url", "date"],
        },
    },
)


def coordinator(topic, client):
    store, trouble = {}, {}

    def fill(tool, prompt, system=HUB):
        try:
            reply = client.messages.create(
                model=SPOKE_MODEL,
                max_tokens=4000,
                system=system,
                tools=[tool],
                tool_choice={"type": "tool", "name": tool["name"]},
                messages=[{"role": "user", "content": prompt}],
            )
        except anthropic.APIError as e:
            trouble[tool["name"]] = type(e).__name__
            return {}
        return next((b.input for b in reply.content if b.type == "tool_use"), {})

    def prose(label, system, prompt, tools):
        try:
            text = run_agent(new_agent(system, prompt, tools), client)
        except (anthropic.APIError, BadReply) as e:
            trouble[label] = type(e).__name__
            return ""
        trouble.pop(label, None)
        return text

    def listing(name):
        return "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for f in store[name])

    def research(name):
        prompt = f"Research goal: {topic}\nInvestigate: {name}\nWrite out the full source URL and the date after every claim."
        if name in store:
            prompt += f"\nMore sources are needed. Skip what is already known:\n{listing(name)}"
        notes = prose(name, "You are a web research subagent.", prompt, [WEB_SEARCH])
        held = list(store.get(name, []))
        if "http" in notes:
            data = fill(
                RECORD,
                f"Research goal: {topic}\nExtract every finding on {name} from these notes.\n<notes>\n{notes}\n</notes>",
                "You are an extraction subagent. Copy claims, URLs and dates exactly.",
            )
            for row in data.get("findings", []):
                f = Finding(
                    claim=row.get("claim", ""), source_url=row.get("source_url", ""), date=row.get("date", "")
                )
                if f.source_url and f.source_url in notes and f not in held:
                    held.append(f)
        return held

    def batch(names):
        with ThreadPoolExecutor(6) as pool:
            got = dict(zip(names, pool.map(research, names)))
        grew = any(got[n] != store.get(n, []) for n in got)
        store.update(got)
        return grew

    depth = lambda n: len({f.source_url for f in store[n]})
    kind = fill(
        CLASSIFY, f"Is this a greeting, a question about one fact, or a broad topic?\nQuery: {topic}"
    ).get("query_type", "broad")
    if kind == "greeting":
        return report_of(topic, [Section(title="Reply", text="Glad to help. Send me a topic any time.")], {})
    if kind == "fact":
        import re

        answer = prose(
            topic,
            "You are a web research subagent.",
            f"{topic}\nAnswer briefly, with the full source URL and its date.",
            [WEB_SEARCH],
        )
        urls = list(dict.fromkeys(u.rstrip(".,;") for u in re.findall(r"https?://[^\s)\]>]+", answer)))
        return {
            "topic": topic,
            "sections": [{"title": "Answer", "text": answer or "The search failed.", "sources": urls}],
            "coverage": {topic: "well-covered" if urls else "missing"},
            "completeness": float(bool(urls)),
        }
    plan = fill(
        PLAN,
        f"Topic: {topic}\nPlan five to ten separate subtopics that span all of it, with emerging and disputed areas.",
    )
    batch(list(dict.fromkeys(plan.get("subtopics") or [topic]))[:12])
    for _ in range(2):
        gaps = fill(
            GAPS,
            f"Topic: {topic}\nResearched: {', '.join(store)}\nWhich areas of the topic are absent, counting emerging and disputed ones?",
        )
        new = [
            a for a in dict.fromkeys(gaps.get("missing_areas", [])) if a.lower() not in map(str.lower, store)
        ]
        if not batch([n for n in store if depth(n) < 2] + new[: 12 - len(store)]):
            break
    body = "\n".join(f"{n}\n{listing(n)}" for n in store if store[n])
    summary = body and prose(
        "synthesis",
        "You are a synthesis subagent.",
        f"Research goal: {topic}\nSummarise, noting any conflicts.\n{body}",
        [],
    )
    coverage = {n: ("missing", "partial", "well-covered")[min(depth(n), 2)] for n in store}
    notes = [f"{n}: {s}" for n, s in coverage.items() if s != "well-covered"] + [
        f"{k} failed ({v})" for k, v in trouble.items()
    ]
    return report_of(
        topic,
        sections_of(summary, store) + ([Section(title="Gaps", text="\n".join(notes))] if notes else []),
        coverage,
    )
