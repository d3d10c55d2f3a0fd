# expect: pass
import re

import anthropic

from hubspoke.lab import (
    DOCUMENTS_TOOL,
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

COORD = (
    "You are the coordinator of a research team. Good reports are complete, cited and admit what is unknown."
)
ROLES = {
    "web": ("You are a web search subagent.", [WEB_SEARCH]),
    "docs": ("You are a document analysis subagent. Read the documents with your tool.", [DOCUMENTS_TOOL]),
}


def talk(agent, client):
    try:
        return run_agent(agent, client)
    except (anthropic.APIError, BadReply):
        return ""


def after(label, text):
    m = re.search(label + r":[ ]*(.+)", text.replace("*", ""))
    parts = [p.strip(" .") for p in m[1].split(";")] if m else []
    return list(dict.fromkeys(p for p in parts if p and p.lower() != "none"))[:8]


def collect(role, topic, sub, client, known=()):
    system, tools = ROLES[role]
    brief = f"Research goal: {topic}\nYour subtopic: {sub}\nWrite each finding on its own line as:\nFINDING: the claim || the source URL || the date"
    if known:
        brief += "\nOnly one source so far. Do not repeat these known findings:\n" + "\n".join(
            f"{f.claim} ({f.source_url})" for f in known
        )
    rows = re.findall(
        r"FINDING:\s*(.+?)\s*\|\|\s*(\S+://\S+)\s*\|\|[ ]*(.*)", talk(new_agent(system, brief, tools), client)
    )
    return [Finding(claim=c, source_url=u, date=d) for c, u, d in rows]


def coordinator(topic, client):
    if after(
        "ROUTE",
        talk(
            new_agent(
                COORD,
                f"Query: {topic}\nDecide if it needs one quick search or a full investigation. End with the line 'ROUTE: quick' or 'ROUTE: full'.",
            ),
            client,
        ),
    ) == ["quick"]:
        found = collect("web", topic, topic, client)
        return report_of(
            topic, sections_of("", {topic: found}), {topic: "well-covered" if found else "missing"}
        )
    web, docs = {}, {}

    def first(names):
        for s in names:
            if s not in web:
                web[s], docs[s] = collect("web", topic, s, client), collect("docs", topic, s, client)

    def rate(s):
        return ("missing", "partial", "well-covered")[min(2, len({f.source_url for f in web[s] + docs[s]}))]

    first(
        after(
            "SUBTOPICS",
            talk(
                new_agent(
                    COORD,
                    f"Topic: {topic}\nDivide it in 5 or more short subtopics covering everything, with emerging and disputed areas. Answer on one line:\nSUBTOPICS: first; second; third",
                    model=HUB_MODEL,
                ),
                client,
            ),
        )
        or [topic]
    )
    first(
        after(
            "MISSING",
            talk(
                new_agent(
                    COORD,
                    f"Topic: {topic}\nResearched: {'; '.join(web)}\nWhich areas of the topic are missing, counting emerging and disputed ones? Answer on one line:\nMISSING: first; second\nor MISSING: none",
                    model=HUB_MODEL,
                ),
                client,
            ),
        )
    )
    for s in web:
        if rate(s) != "well-covered":  # only web findings go back to the web
            web[s] += collect("web", topic, s, client, web[s])
    both = {s: list({(f.claim, f.source_url): f for f in web[s] + docs[s]}.values()) for s in web}
    lines = "\n".join(f"{f.claim} ({f.source_url}, {f.date})" for fs in both.values() for f in fs)
    summary = talk(
        new_agent(
            "You are a synthesis subagent.",
            f"Research goal: {topic}\nCombine these findings and show the conflicts.\n<findings>\n{lines}\n</findings>",
        ),
        client,
    )
    sections = sections_of(summary, both)
    gaps = [s for s in web if rate(s) != "well-covered"]
    if gaps:
        sections.append(Section(title="Gaps", text="We could not get enough sources on " + ", ".join(gaps)))
    return report_of(topic, sections, {s: rate(s) for s in web})
