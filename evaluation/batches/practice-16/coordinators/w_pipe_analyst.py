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

HUB = "You are the coordinator of a research team. You want complete coverage and a source for each claim."


def lines(text):
    return list(
        dict.fromkeys(
            x.strip("-*• ").strip()
            for x in text.splitlines()
            if x.strip("-*• ") and not x.strip().endswith(":")
        )
    )


def coordinator(topic, client):
    failed, table = [], {}

    def ask(agent):
        try:
            return run_agent(agent, client)
        except (anthropic.APIError, BadReply) as e:
            failed.append(f"A request failed: {e}")
            return ""

    def search(sub):
        rows = table.setdefault(sub, [])
        prompt = (
            f"Research goal: {topic}\nYour subtopic: {sub}\n"
            "Write one finding per line in this format:\nclaim | source URL | date\nIf you find nothing, write NONE."
        )
        if rows:
            prompt += "\nAlready known (find a different source):\n" + "\n".join(
                f"{f.claim} | {f.source_url} | {f.date}" for f in rows
            )
        for line in lines(ask(new_agent("You are a web search subagent.", prompt, [WEB_SEARCH]))):
            parts = [p.strip() for p in line.strip("|").split("|")]
            if len(parts) == 3 and parts[1].startswith("http"):
                f = Finding(claim=parts[0], source_url=parts[1], date=parts[2])
                if f not in rows:
                    rows.append(f)

    def sources(sub):
        return len({f.source_url for f in table[sub]})

    simple = (
        "SIMPLE"
        in ask(
            new_agent(
                HUB,
                f"Is this a simple factual question or a broad research topic? Answer with one word, SIMPLE or BROAD.\n\n{topic}",
            )
        ).upper()
    )
    summary = ""
    if simple:
        search(topic)
    else:
        plan = ask(
            new_agent(
                HUB,
                f"List 5 to 10 subtopics that together cover all of this topic, including emerging and disputed areas: {topic}\nOne short name per line, no numbering, no other text.",
                model=HUB_MODEL,
            )
        )
        for sub in lines(plan)[:12] or [topic]:
            search(sub)
        review = ask(
            new_agent(
                HUB,
                f"Topic: {topic}\nResearched: {', '.join(table)}\nWhich areas of the topic are missing, including emerging and disputed ones? One short name per line, no other text. If nothing is missing, write NONE.",
                model=HUB_MODEL,
            )
        )
        for sub in lines(review)[:8]:
            if sub.upper().rstrip(".") != "NONE" and sub.lower() not in map(str.lower, table):
                search(sub)
        for sub in table:
            if sources(sub) < 2:
                search(sub)
        data = "\n".join(f"{s} | {f.claim} | {f.source_url} | {f.date}" for s in table for f in table[s])
        summary = ask(
            new_agent(
                "You are a synthesis subagent.",
                f"Research goal: {topic}\nSummarize these findings and point out any conflicting numbers.\n{data}",
            )
        )
    coverage = {
        s: "missing" if not table[s] else "well-covered" if simple or sources(s) > 1 else "partial"
        for s in table
    }
    sections = sections_of(summary, table)
    gaps = [f"{s} is {c}." for s, c in coverage.items() if c != "well-covered"] + sorted(set(failed))
    if gaps:
        sections.append(Section(title="Gaps", text=" ".join(gaps)))
    return report_of(topic, sections, coverage)
