# expect: pass
import csv
import io

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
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

MANAGER = "You are the coordinator of a research engagement. Scope it fully and leave nothing material out."


def coordinator(topic, client):
    ledger, exceptions = {}, []

    def post(system, prompt, tools=(), model=SPOKE_MODEL):
        try:
            return run_agent(new_agent(system, prompt, list(tools), model), client).strip()
        except (anthropic.APIError, BadReply) as e:
            exceptions.append(f"A request failed: {type(e).__name__}.")
            return ""

    def names(prompt):
        lines = post(MANAGER, prompt, model=HUB_MODEL).splitlines() or [""]
        items = [x.strip(" .") for x in lines[-1].split(",")]
        return list(dict.fromkeys(x for x in items if x and x.lower() != "none"))[:8]

    def vouch(item):
        rows = ledger.setdefault(item, [])
        prompt = f"Research goal: {topic}\nYour subtopic: {item}\nKindly return your findings as CSV with the header claim,url,date. Put every field in double quotes. No commentary."
        if rows:
            prompt += "\nAlready on file (we need further, independent sources):\n" + "\n".join(
                f"{r.claim} - {r.source_url}" for r in rows
            )
        for row in csv.reader(
            io.StringIO(
                post("You are a web search subagent. Every claim needs evidence.", prompt, [WEB_SEARCH])
            ),
            skipinitialspace=True,
        ):
            if len(row) == 3 and row[1].startswith("http"):
                entry = Finding(claim=row[0], source_url=row[1], date=row[2])
                if entry not in rows:
                    rows.append(entry)

    def status(item):
        n = len({r.source_url for r in ledger[item]})
        return "well-covered" if n >= 2 else "partial" if n else "missing"

    if (
        post(
            MANAGER,
            f"Classify the request as LOOKUP (one fact) or RESEARCH (broad topic). Reply with the label only.\nRequest: {topic}",
        )
        .upper()
        .strip("*.")
        == "LOOKUP"
    ):
        vouch(topic)
        return report_of(
            topic, sections_of("", ledger), {topic: "well-covered" if ledger[topic] else "missing"}
        )
    for item in names(
        f"Topic: {topic}\nList at least five distinct subtopics covering the full scope, including emerging and disputed areas. Reply with one comma-separated line and nothing else."
    ) or [topic]:
        vouch(item)
    for item in names(
        f"Topic: {topic}\nCovered to date: {', '.join(ledger)}\nWhich areas of the topic have been omitted, including emerging and disputed areas? Reply with one comma-separated line of short names, or 'none'."
    ):
        ledger.setdefault(item, [])
    for _ in range(2):
        for item in [i for i in ledger if status(i) != "well-covered"]:
            vouch(item)
    schedule = "\n".join(f"{i}: {r.claim} ({r.source_url}, {r.date})" for i in ledger for r in ledger[i])
    memo = post(
        "You are a synthesis subagent.",
        f"Research goal: {topic}\nPrepare an executive summary of the findings below. Disclose conflicting figures.\n{schedule}",
    )
    sections = sections_of(memo, ledger)
    notes = [f"{i} is {status(i)}." for i in ledger if status(i) != "well-covered"] + sorted(set(exceptions))
    if notes:
        sections.append(Section(title="Gaps", text=" ".join(notes)))
    return report_of(topic, sections, {i: status(i) for i in ledger})
