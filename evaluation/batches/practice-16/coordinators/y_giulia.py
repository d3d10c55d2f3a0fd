# expect: pass
import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

PI = "You are the coordinator of a systematic review. The review must be exhaustive and declare its limits."


def run(client, agent):
    try:
        return run_agent(agent, client)
    except (anthropic.APIError, BadReply):
        return ""


def table(text):
    """Rows of a markdown table, without header and separator."""
    rows = [
        [c.strip(" *") for c in line.strip().strip("|").split("|")]
        for line in text.splitlines()
        if line.strip().startswith("|")
    ]
    return [r for r in rows[1:] if r[0].strip("-: ")]


def extract(client, topic, theme, previous):
    prompt = f"Aim of the research: {topic}\nYour subtopic: {theme}\nPresent the results in a Markdown table with columns Finding | URL | Date. In the URL column put only the plain address."
    if previous:
        prompt += "\nThe following is already known; it is necessary to find other sources:\n" + "\n".join(
            f"{f.claim} ({f.source_url})" for f in previous
        )
    rows = table(run(client, new_agent("You are a web search subagent.", prompt, [WEB_SEARCH])))
    new = [
        Finding(claim=r[0], source_url=r[1], date=r[2])
        for r in rows
        if len(r) >= 3 and r[1].startswith("http")
    ]
    return previous + [f for f in new if f not in previous]


def grade(found):
    n = len({f.source_url for f in found})
    return "missing" if n == 0 else "partial" if n == 1 else "well-covered"


def coordinator(topic, client):
    choice = run(
        client,
        new_agent(
            PI,
            f"Query: {topic}\nWhich kind of query is it?\nA) a question on one single fact\nB) a broad topic\nAnswer only with the letter.",
        ),
    )
    if choice.strip(" *\n").rstrip(").") == "A":
        found = extract(client, topic, topic, [])
        return report_of(
            topic, sections_of("", {topic: found}), {topic: "well-covered" if found else "missing"}
        )
    plan = table(
        run(
            client,
            new_agent(
                PI,
                f"Topic: {topic}\nDecompose it in at least 5 subtopics that cover it entirely, also the emerging and debated ones. Answer with a Markdown table with columns Subtopic | Motivation. Keep the names short.",
                model=HUB_MODEL,
            ),
        )
    )
    results = {t: extract(client, topic, t, []) for t in dict.fromkeys([r[0] for r in plan[:9]] or [topic])}
    omitted = table(
        run(
            client,
            new_agent(
                PI,
                f"Topic: {topic}\nSubtopics examined: {', '.join(results)}\nWhich areas of the topic are missing, also emerging and debated ones? Answer with a Markdown table with columns Area | Motivation. If none is missing, do not make the table.",
                model=HUB_MODEL,
            ),
        )
    )
    for row in omitted[:6]:
        results.setdefault(row[0], [])
    for _ in range(2):
        updated = {
            t: f if grade(f) == "well-covered" else extract(client, topic, t, f) for t, f in results.items()
        }
        if updated == results:
            break
        results = updated
    data = "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for fs in results.values() for f in fs)
    discussion = run(
        client,
        new_agent(
            "You are a synthesis subagent.",
            f"Aim of the research: {topic}\nSynthesise the findings and underline the discordant data.\nFindings:\n{data}",
        ),
    )
    coverage = {t: grade(f) for t, f in results.items()}
    limits = [f"{t} ({g})" for t, g in coverage.items() if g != "well-covered"]
    extra = (
        [Section(title="Gaps", text="Search failed or insufficient: " + "; ".join(limits))] if limits else []
    )
    return report_of(topic, sections_of(discussion, results) + extra, coverage)
