# expect: pass
# Forced tool calls, the way we do it at work. HUB_MODEL refuses tool_choice, so these run on the small model.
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

HUB = "You are a research coordinator. You plan research, hand it to subagents and check it for completeness."
STRINGS = {"type": "array", "items": {"type": "string"}}


def tool(name, description, **props):
    return {
        "name": name,
        "description": description,
        "input_schema": {"type": "object", "properties": props, "required": list(props)},
    }


CLASSIFY = tool(
    "classify_query",
    "Record what kind of query this is.",
    kind={"type": "string", "enum": ["simple_fact", "broad_topic"]},
)
PLAN = tool("submit_plan", "Submit the list of subtopics.", subtopics=STRINGS)
GAPS = tool("report_gaps", "Report areas of the topic that were not researched.", missing_areas=STRINGS)
RECORD = tool(
    "record_findings",
    "Record the findings.",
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
    issues, findings = set(), {}

    def force(spec, prompt):
        try:
            reply = client.messages.create(
                model=SPOKE_MODEL,
                max_tokens=4000,
                system=HUB,
                tools=[spec],
                tool_choice={"type": "tool", "name": spec["name"]},
                messages=[{"role": "user", "content": prompt}],
            )
        except anthropic.APIError as e:
            issues.add(f"{spec['name']} failed: {type(e).__name__}")
            return {}
        return next((b.input for b in reply.content if b.type == "tool_use"), {})

    def subagent(label, *args):
        try:
            return run_agent(new_agent(*args), client)
        except (anthropic.APIError, BadReply) as e:
            issues.add(f"{label} failed: {type(e).__name__}")
            return ""

    def listing(name):
        return "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for f in findings[name])

    def research(name):
        have = findings.setdefault(name, [])
        brief = f"Research goal: {topic}\nSubtopic: {name}\nGive the full source URL and date next to every claim."
        if have:
            brief += f"\nAlready found, so look for different sources:\n{listing(name)}"
        notes = subagent(name, "You are a web search subagent.", brief, [WEB_SEARCH])
        if "http" in notes:
            for row in force(
                RECORD,
                f"Extract the findings from these notes on {name} (goal: {topic}).\n<notes>\n{notes}\n</notes>",
            ).get("findings", []):
                f = Finding(
                    claim=row.get("claim", ""), source_url=row.get("source_url", ""), date=row.get("date", "")
                )
                if f.source_url and f.source_url in notes and f not in have:
                    have.append(f)

    count = lambda name: len({f.source_url for f in findings[name]})
    simple = force(CLASSIFY, f"Classify this query: {topic}").get("kind") == "simple_fact"
    summary = ""
    if simple:
        research(topic)
    else:
        plan = force(
            PLAN,
            f"Split this topic into at least five distinct subtopics covering all of it, with emerging and disputed areas: {topic}",
        )
        for name in dict.fromkeys(plan.get("subtopics", [topic])[:12]):
            research(name)
        for name in force(
            GAPS,
            f"Topic: {topic}\nResearched: {', '.join(findings)}\nWhich areas are missing, counting emerging and disputed ones?",
        ).get("missing_areas", [])[:8]:
            if name.lower() not in map(str.lower, findings):
                research(name)
        for name in findings:
            if count(name) < 2:
                research(name)
        summary = subagent(
            "Synthesis",
            "You are a synthesis subagent.",
            f"Research goal: {topic}\nSummarize the findings and note conflicts.\n"
            + "\n".join(f"{n}\n{listing(n)}" for n in findings),
        )
    coverage = {
        n: "missing" if not count(n) else "well-covered" if simple or count(n) > 1 else "partial"
        for n in findings
    }
    gaps = [f"{n}: {s}" for n, s in coverage.items() if s != "well-covered"] + sorted(issues)
    return report_of(
        topic,
        sections_of(summary, findings) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        coverage,
    )
