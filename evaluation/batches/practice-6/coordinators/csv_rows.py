# expect: pass
"""An analyst who asks for CSV."""

import csv

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent


def read_csv(text, first_column):
    lines = [x for x in text.splitlines() if x.strip() and not x.startswith("```")]
    start = next(
        (i for i, x in enumerate(lines) if x.lower().lstrip('"').startswith(first_column)), len(lines)
    )
    return list(csv.DictReader(lines[start:], skipinitialspace=True))


def coordinator(topic, client):
    sheet, tabs = [], []

    def lead(prompt):
        return run_agent(
            new_agent(
                "You are the lead analyst, coordinating other analysts. No commentary.",
                prompt,
                model=HUB_MODEL,
            ),
            client,
        )

    def rows_of(tab):
        return [r for r in sheet if r["tab"] == tab]

    def distinct(tab):
        return sorted({r["url"] for r in rows_of(tab)})

    def populate(tab):
        prompt = f"Analysis question: {topic}\nSegment to research: {tab}\nReturn CSV with the header claim,url,date and quote any field with a comma."
        if rows_of(tab):
            prompt += "\nRows we have already; add rows from other sources:\n" + "\n".join(
                f"{r['claim']} {r['url']}" for r in rows_of(tab)
            )
        try:
            reply = run_agent(
                new_agent("You are an analyst who gathers facts by web search.", prompt, [WEB_SEARCH]), client
            )
        except (anthropic.APIError, BadReply):
            return
        sheet.extend(
            r | {"tab": tab} for r in read_csv(reply, "claim") if (r.get("url") or "").startswith("http")
        )

    sections = []
    if lead(f"Question: {topic}\nIs the answer one single fact? Y or N.").strip().upper().startswith("Y"):
        tabs.append(topic)
        populate(topic)
    else:
        tabs += [
            r["segment"]
            for r in read_csv(
                lead(
                    f"Divide {topic} into six or more non-overlapping subtopics that cover it all, emerging and disputed included. Return CSV with the header segment,scope"
                ),
                "segment",
            )
        ]
        for _ in range(3):
            short = [t for t in tabs if len(distinct(t)) < 2]
            if not short:
                break
            for tab in short:
                populate(tab)
            reply = lead(
                f"Topic: {topic}\nResearched: {'; '.join(tabs)}\nWhich areas of the topic are missing, emerging and disputed included? Return CSV with the header area,reason and only the header if none."
            )
            tabs += [r["area"] for r in read_csv(reply, "area") if r["area"] not in tabs]
        sections.append(
            Section(
                title="Summary",
                text=run_agent(
                    new_agent(
                        "You write up the findings of analysts.",
                        f"Question: {topic}\nSummarise in prose: {sheet}",
                    ),
                    client,
                ),
            )
        )
    sections += [
        Section(title=t, text=" ".join(r["claim"] for r in rows_of(t)), sources=distinct(t))
        for t in tabs
        if distinct(t)
    ]
    return report_of(
        topic, sections, {t: ["missing", "partial", "well-covered"][min(2, len(distinct(t)))] for t in tabs}
    )
