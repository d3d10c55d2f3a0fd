# expect: pass
import csv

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

PARTNER = "You are the coordinator of a research engagement. Completeness and supporting evidence are your priorities."


def coordinator(topic, client):
    ledger = []  # (area, Finding)
    areas, exceptions = [], []

    def request(ref, agent):
        try:
            return run_agent(agent, client)
        except (anthropic.APIError, BadReply) as e:
            exceptions.append(f"{ref}: request failed ({type(e).__name__})")
            return ""

    def entries(area):
        return [f for a, f in ledger if a == area]

    def support(area):
        return len({f.source_url for f in entries(area)})

    def open_areas(reply):
        opened = []
        for name in reply.strip().split("\n")[-1].split(","):
            name = name.strip(" .")
            if (
                name
                and name.upper() != "N/A"
                and name.lower() not in map(str.lower, areas)
                and len(areas) < 16
            ):
                areas.append(name)
                opened.append(name)
        return opened

    def fieldwork(area):
        text = f"Research goal: {topic}\nArea assigned to you: {area}\nReturn your results as CSV with the header claim,url,date. Put every field in double quotes. No commentary."
        if entries(area):
            text += "\nAlready on file (corroborate from another source): " + "; ".join(
                f"{f.claim} ({f.source_url})" for f in entries(area)
            )
        for row in csv.reader(
            request(area, new_agent("You are a web search associate.", text, [WEB_SEARCH])).splitlines(),
            skipinitialspace=True,
        ):
            if len(row) == 3 and row[1].startswith("http"):
                entry = (area, Finding(claim=row[0], source_url=row[1], date=row[2]))
                if entry not in ledger:
                    ledger.append(entry)

    scope = request(
        "Scoping",
        new_agent(
            PARTNER,
            f"Request: {topic}\nEnter 1 if this asks for a single fact, or 2 if it is a broad topic. Reply with the digit only.",
        ),
    )
    required, summary = (1 if scope.strip().startswith("1") else 2), ""
    if required == 1:
        areas.append(topic)
        fieldwork(topic)
    else:
        open_areas(
            request(
                "Planning",
                new_agent(
                    PARTNER,
                    f"Topic: {topic}\nList at least five subtopics covering the topic in full, including emerging and disputed areas. Reply with a single comma-separated line of short names, with no commas inside a name.",
                    model=HUB_MODEL,
                ),
            )
        )
        if not areas:
            areas.append(topic)
        for area in areas:
            fieldwork(area)
        for area in open_areas(
            request(
                "Review",
                new_agent(
                    PARTNER,
                    f"Topic: {topic}\nAreas researched: {', '.join(areas)}\nWhich areas have been omitted, including emerging and disputed ones? Reply with a single comma-separated line of short names, or N/A.",
                    model=HUB_MODEL,
                ),
            )
        ):
            fieldwork(area)
        for area in areas:
            if support(area) < 2:
                fieldwork(area)
        schedule = "\n".join(f"{a}: {f.claim} ({f.source_url}, {f.date})" for a, f in ledger)
        summary = request(
            "Summary",
            new_agent(
                "You are a synthesis associate.",
                f"Research goal: {topic}\nSummarise the findings below. Disclose any figures that do not reconcile.\n{schedule}",
            ),
        )
    coverage = {
        a: "well-covered" if support(a) >= required else "partial" if support(a) else "missing" for a in areas
    }
    exceptions += [f"{a}: {c}" for a, c in coverage.items() if c != "well-covered"]
    sections = sections_of(summary, {a: entries(a) for a in areas})
    if exceptions:
        sections.append(Section(title="Gaps", text="\n".join(dict.fromkeys(exceptions))))
    return report_of(topic, sections, coverage)
