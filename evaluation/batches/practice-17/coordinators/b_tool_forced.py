# expect: pass
"""Forced tool calls for all structured data. HUB_MODEL refuses those, so it all runs on the small model."""

from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

SYSTEM = "You are a research coordinator. Record your decisions with the tool provided."
NAMES = {"type": "array", "items": {"type": "string"}}


def tool(name, description, **fields):
    return {
        "name": name,
        "description": description,
        "input_schema": {"type": "object", "properties": fields, "required": list(fields)},
    }


ROUTE = tool(
    "route_query",
    "Record what kind of query this is.",
    route={"type": "string", "enum": ["fact_lookup", "full_research"]},
)
PLAN = tool("save_plan", "Save the subtopics to be researched.", subtopics=NAMES)
GAPS = tool("flag_gaps", "Flag areas of the topic that nobody has researched.", missing_areas=NAMES)
RECORD = {
    "name": "record_findings",
    "description": "Record the findings contained in the notes.",
    "input_schema": Findings.model_json_schema(),
}


def coordinator(topic, client):
    issues, data = set(), {}

    def force(t, prompt, system=SYSTEM):
        try:
            reply = client.messages.create(
                model=SPOKE_MODEL,
                max_tokens=4000,
                system=system,
                tools=[t],
                tool_choice={"type": "tool", "name": t["name"]},
                messages=[{"role": "user", "content": prompt}],
            )
        except anthropic.APIError as e:
            issues.add(f"{t['name']} failed ({type(e).__name__}).")
            return {}
        return next((b.input for b in reply.content if b.type == "tool_use"), {})

    def prose(label, agent):
        try:
            return run_agent(agent, client)
        except (anthropic.APIError, BadReply) as e:
            issues.add(f"{label} failed ({type(e).__name__}).")
            return ""

    def research(sub):
        old = data.get(sub, [])
        brief = f"Main topic: {topic}\nSubtopic to research: {sub}\nInclude the URL and date of the source for each fact."
        if old:
            brief += "\nAlready known, so look for other sources:\n" + "\n".join(
                f"{f.claim} ({f.source_url})" for f in old
            )
        notes = prose(sub, new_agent("You are a web research agent.", brief, [WEB_SEARCH]))
        if "http" not in notes:
            return old
        rows = force(
            RECORD,
            f"Main topic: {topic}\nSubtopic: {sub}\nExtract every finding from these notes.\n<notes>\n{notes}\n</notes>",
        ).get("findings", [])
        new = [
            Finding(claim=r["claim"], source_url=r["source_url"], date=r.get("date") or "")
            for r in rows
            if r.get("claim") and r.get("source_url") and r["source_url"] in notes
        ]
        return old + [f for f in new if f not in old]

    if force(ROUTE, f"Route this query: {topic}").get("route") == "fact_lookup":
        import re

        answer = prose(
            "The search",
            new_agent(
                "You are a web research agent.",
                f"Answer this, giving the source URL and date: {topic}",
                [WEB_SEARCH],
            ),
        )
        urls = list(dict.fromkeys(u.rstrip(".,;") for u in re.findall(r"https?://[^\s)\]>]+", answer)))
        return {
            "topic": topic,
            "sections": [{"title": "Answer", "text": answer or " ".join(issues), "sources": urls}],
            "coverage": {topic: "well-covered" if urls else "missing"},
            "completeness": float(bool(urls)),
        }

    level = lambda s: ("missing", "partial", "well-covered")[min(2, len({f.source_url for f in data[s]}))]
    batch = force(
        PLAN,
        f"Plan research on: {topic}\nGive 5 to 10 short subtopics that cover the whole topic, including emerging and disputed areas.",
    ).get("subtopics", [])[:12] or [topic]
    for rounds_left in (2, 1, 0):
        batch = list(dict.fromkeys(batch))
        with ThreadPoolExecutor(6) as pool:
            got = dict(zip(batch, pool.map(research, batch)))
        progress = any(got[s] != data.get(s, []) for s in got)
        data.update(got)
        if not rounds_left or (not progress and rounds_left < 2):
            break
        missing = force(
            GAPS,
            f"Topic: {topic}\nResearched: {', '.join(data)}\nWhich major areas are missing, including emerging and disputed ones?",
        ).get("missing_areas", [])
        batch = [s for s in data if level(s) != "well-covered"] + [
            m for m in missing[:6] if m.lower() not in map(str.lower, data)
        ]
    facts = "\n".join(f"{s}: {f.claim} ({f.source_url}, {f.date})" for s in data for f in data[s])
    sections = sections_of(
        facts
        and prose(
            "Synthesis",
            new_agent(
                "You are a synthesis agent.",
                f"Main topic: {topic}\nSummarize these findings and note conflicts.\n{facts}",
            ),
        ),
        data,
    )
    if gaps := [f"{s} is {level(s)}." for s in data if level(s) != "well-covered"] + sorted(issues):
        sections.append(Section(title="Gaps", text=" ".join(gaps)))
    return report_of(topic, sections, {s: level(s) for s in data})
