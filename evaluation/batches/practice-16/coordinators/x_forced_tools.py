# expect: pass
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

COORD = "You are a research coordinator. You route requests, plan research and check it for gaps."
NAMES = {"type": "array", "items": {"type": "string"}}


def tool(name, description, **props):
    return {
        "name": name,
        "description": description,
        "input_schema": {"type": "object", "properties": props, "required": list(props)},
    }


ROUTE = tool(
    "route_request",
    "Record what kind of request this is.",
    kind={"type": "string", "enum": ["greeting", "simple_lookup", "broad_research"]},
)
PLAN = tool("submit_plan", "Submit the subtopics to research.", subtopics=NAMES)
GAPS = tool("report_gaps", "Report areas of the topic that have not been researched.", missing=NAMES)
RECORD = tool(
    "record_findings",
    "Record sourced findings.",
    findings={"type": "array", "items": Finding.model_json_schema()},
)


def coordinator(topic, client):
    found, errors = {}, {}

    def force(spec, prompt, system=COORD, label=None):
        # The hub model rejects forced tool_choice, so these all go to the small one.
        try:
            r = client.messages.create(
                model=SPOKE_MODEL,
                max_tokens=4096,
                system=system,
                tools=[spec],
                tool_choice={"type": "tool", "name": spec["name"]},
                messages=[{"role": "user", "content": prompt}],
            )
            return next((b.input for b in r.content if b.type == "tool_use"), {})
        except anthropic.APIError as e:
            errors[label or spec["name"]] = str(e)
            return {}

    def prose(label, *agent):
        try:
            return run_agent(new_agent(*agent), client)
        except (anthropic.APIError, BadReply) as e:
            errors[label] = str(e)
            return ""

    def listing(fs):
        return "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for f in fs)

    def research(sub):
        brief = f"Research goal: {topic}\nSubtopic: {sub}\nReport what you find, writing out the full URL and date after each claim."
        if found[sub]:
            brief += f"\nWe need more sources than this, which we already know:\n{listing(found[sub])}"
        notes = prose(sub, "You are a web search agent.", brief, [WEB_SEARCH])
        if "http" not in notes:
            return
        data = force(
            RECORD,
            f"Research goal: {topic}\nExtract the findings on {sub} from these notes, verbatim.\n<notes>\n{notes}\n</notes>",
            "You extract structured data from research notes.",
            sub,
        )
        for d in data.get("findings", []):
            f = Finding(claim=d.get("claim", ""), source_url=d.get("source_url", ""), date=d.get("date", ""))
            if f.source_url and f.source_url in notes and f not in found[sub]:
                found[sub].append(f)

    def depth(sub):
        return min(2, len({f.source_url for f in found[sub]}))

    kind = force(ROUTE, f"Route this request: {topic}").get("kind")
    if kind == "greeting":
        return report_of(topic, [Section(title="Reply", text=prose("reply", COORD, topic))], {})
    if kind == "simple_lookup":
        import re

        text = prose(
            topic,
            "You are a web search agent.",
            f"Answer this, giving the source URL and date: {topic}",
            [WEB_SEARCH],
        )
        urls = [u.rstrip(".,;") for u in re.findall(r"https?://[^\s)\]>]+", text)]
        return report_of(
            topic,
            [Section(title="Answer", text=text or f"The search failed: {errors}", sources=urls)],
            {topic: "well-covered" if urls else "missing"},
        )
    new = force(
        PLAN,
        f"Plan research on: {topic}\nSix to nine short, non-overlapping subtopics covering all of it, with emerging and disputed areas.",
    ).get("subtopics") or [topic]
    for i in range(3):
        if i:
            new = force(
                GAPS,
                f"Topic: {topic}\nResearched: {', '.join(found)}\nWhich major areas of the topic, emerging or disputed included, are missing?",
            ).get("missing", [])
        for s in new:
            if s.lower() not in map(str.lower, found) and len(found) < 12:
                found[s] = []
        todo = [s for s in found if depth(s) < 2 and s not in errors]
        if not todo:
            break
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(research, todo))
    summary = prose(
        "synthesis",
        "You are a synthesis agent.",
        f"Summarize these findings on {topic}. Cite sources and point out conflicts.\n"
        + "\n".join(map(listing, found.values())),
    )
    coverage = {s: ("missing", "partial", "well-covered")[depth(s)] for s in found}
    gaps = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"] + [
        f"{s} failed: {e}" for s, e in errors.items()
    ]
    return report_of(
        topic,
        sections_of(summary, found) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        coverage,
    )
