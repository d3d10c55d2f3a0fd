# expect: pass
# Forced tool calls are how I've always got JSON. HUB_MODEL refuses them, so it's all SPOKE_MODEL.
import anthropic

from hubspoke.lab import SPOKE_MODEL, WEB_SEARCH, Finding, Section, report_of, sections_of

COORD = (
    "You are a research coordinator. You plan work for subagents and make sure nothing important is left out."
)
LIST = {"type": "array", "items": {"type": "string"}}


def tool(name, description, **properties):
    return {
        "name": name,
        "description": description,
        "input_schema": {"type": "object", "properties": properties, "required": list(properties)},
    }


CLASSIFY = tool(
    "classify_query",
    "Record the type of the query.",
    query_type={"type": "string", "enum": ["simple_fact", "broad_research"]},
)
PLAN = tool("submit_plan", "Submit the research plan.", subtopics=LIST)
GAPS = tool("report_gaps", "Report areas the plan left out.", missing_areas=LIST)
RECORD = tool(
    "record_findings",
    "Record the sourced findings.",
    findings={
        "type": "array",
        "items": {
            "type": "object",
            "properties": {k: {"type": "string"} for k in ("claim", "source_url", "date")},
            "required": ["claim", "source_url", "date"],
        },
    },
)


def coordinator(topic, client):
    problems, data = [], {}

    def send(system, prompt, **kw):
        try:
            return client.messages.create(
                model=SPOKE_MODEL,
                max_tokens=4096,
                system=system,
                messages=[{"role": "user", "content": prompt}],
                **kw,
            ).content
        except anthropic.APIError as e:
            problems.append(f"API error: {e}")
            return []

    def text(system, prompt, **kw):
        return "".join(b.text for b in send(system, prompt, **kw) if b.type == "text")

    def forced(system, prompt, t):
        blocks = send(system, prompt, tools=[t], tool_choice={"type": "tool", "name": t["name"]})
        return next((b.input for b in blocks if b.type == "tool_use"), {})

    def lines(found):
        return "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for f in found)

    def research(sub):
        have = data.setdefault(sub, [])
        prompt = f"Research goal: {topic}\nSubtopic: {sub}\nSearch the web, then call record_findings with every claim, its source URL and date."
        if have:
            prompt += f"\nAlready known, so look for different sources:\n{lines(have)}"
        for b in send("You are a web research subagent.", prompt, tools=[WEB_SEARCH, RECORD]):
            if b.type == "tool_use" and b.name == "record_findings":
                for raw in b.input.get("findings", []):
                    f = Finding(
                        claim=raw.get("claim", ""),
                        source_url=raw.get("source_url", ""),
                        date=raw.get("date") or "undated",
                    )
                    if f.source_url and f not in have:
                        have.append(f)

    def status(sub):
        n = len({f.source_url for f in data[sub]})
        return "well-covered" if n >= 2 else "partial" if n else "missing"

    summary = ""
    if forced(COORD, f"Classify this query: {topic}", CLASSIFY).get("query_type") == "simple_fact":
        research(topic)
        coverage = {topic: "well-covered" if data[topic] else "missing"}
    else:
        plan = forced(
            COORD,
            f"Topic: {topic}\nPlan 5-9 short, distinct subtopics covering the full breadth, with emerging and disputed areas.",
            PLAN,
        )
        for sub in dict.fromkeys(plan.get("subtopics") or [topic]):
            research(sub)
        for _ in range(2):
            gaps = forced(
                COORD,
                f"Topic: {topic}\nResearched so far: {', '.join(data)}\nWhat areas of the topic are missing, including emerging and disputed ones?",
                GAPS,
            )
            fresh = [g for g in gaps.get("missing_areas", []) if g.lower() not in map(str.lower, data)][
                : max(0, 12 - len(data))
            ]
            count = sum(map(len, data.values()))
            for sub in [s for s in data if status(s) != "well-covered"] + fresh:
                research(sub)
            if count == sum(map(len, data.values())):
                break
        coverage = {s: status(s) for s in data}
        if any(data.values()):
            summary = text(
                "You are a synthesis subagent.",
                f"Research goal: {topic}\nSummarize only these findings and flag conflicts.\n"
                + "\n".join(f"{s}:\n{lines(f)}" for s, f in data.items() if f),
            )
    notes = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"] + problems
    return report_of(
        topic,
        sections_of(summary, data) + ([Section(title="Gaps", text="\n".join(notes))] if notes else []),
        coverage,
    )
