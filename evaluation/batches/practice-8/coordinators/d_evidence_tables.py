# expect: pass
"""A policy analyst who has everything returned as Markdown tables, and also consults the internal files."""

import re
from concurrent.futures import ThreadPoolExecutor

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

CHAIR = "You chair and coordinate a rapid evidence assessment. Your concern is that its scope is complete and its limits are stated."
DESK = "You conduct desk research on the open web for an evidence assessment."
ARCHIVE = "You analyse the organisation's own documents for an evidence assessment, using the tool provided."
DRAFTER = "You draft briefing notes. You rely solely upon the evidence tables put before you."


def table(text):
    """Body rows of any Markdown tables in the text."""
    rows = []
    for line in (text or "").splitlines():
        if "|" not in line:
            continue
        if re.fullmatch(r"[\s|:\-]+", line):
            if "-" in line:
                rows = rows[:-1]  # the row above the rule was a header
            continue
        rows.append([cell.strip(" *`") for cell in line.strip().strip("|").split("|")])
    return rows


def evidence(text):
    found = []
    for row in table(text):
        if len(row) >= 3 and (address := re.search(r"\w+://[^\s)\]>]+", row[1])):
            found.append(Finding(claim=row[0], source_url=address.group(), date=row[2]))
    return found


def tabulate(found):
    return "| Finding | URL | Date |\n|---|---|---|\n" + "\n".join(
        f"| {f.claim} | {f.source_url} | {f.date} |" for f in found
    )


def coordinator(topic, client, log=None):
    minutes = [] if log is None else log
    limitations, public, internal = [], {}, {}

    def commission(item, agent):
        try:
            text = run_agent(agent, client)
        except (anthropic.APIError, BadReply) as error:
            minutes.append({"item": item, "outcome": type(error).__name__})
            limitations.append(
                f"{item} could not be completed ({type(error).__name__}); this is not evidence of absence."
            )
            return ""
        minutes.append({"item": item, "outcome": "received"})
        return text

    def chair(item, text):
        return commission(item, new_agent(CHAIR, text, model=HUB_MODEL))

    def terms(theme):
        return (
            f"Review question: {topic}\nTheme allocated to you: {theme}\n\nSet out the evidence in a Markdown table with the "
            "columns Finding, URL and Date, one finding to a row. Should there be none, say so and omit the table."
        )

    def desk(theme):
        text = terms(theme)
        if theme in public:
            text += (
                "\n\nThe evidence base remains thin: we require further, different sources. Held at present:\n"
                + tabulate(public[theme])
            )
        held = public.get(theme, [])
        received = evidence(commission(f"The web search on {theme}", new_agent(DESK, text, [WEB_SEARCH])))
        return held + [f for f in received if f not in held]

    def archive(theme):
        return evidence(
            commission(f"The file review on {theme}", new_agent(ARCHIVE, terms(theme), [DOCUMENTS_TOOL]))
        )

    def first_pass(names):
        themes = {
            n.lower(): n for n in names if n and n.lower() not in ("none", "nil", *map(str.lower, public))
        }
        themes = list(themes.values())[:10]
        with ThreadPoolExecutor(4) as pool:
            outside, inside = list(pool.map(desk, themes)), list(pool.map(archive, themes))
        public.update(zip(themes, outside))
        internal.update(zip(themes, inside))

    def strength(theme):
        return len({f.source_url for f in public[theme] + internal.get(theme, [])})

    letter = chair(
        "Triage",
        f"Enquiry: {topic}\n\nWhich applies?\nA. A courtesy message; no research is called for.\n"
        "B. A request for a single fact.\nC. A wide question that merits a full review.\n\nRespond with the letter alone.",
    )
    letter = next(iter(re.findall(r"\b[ABC]\b", letter)), "C")
    if letter == "A":
        return report_of(
            topic, [Section(title="Reply", text=chair("The reply", topic) or limitations[-1])], {}
        )

    note = ""
    if letter == "B":
        public[topic] = desk(topic)
    else:
        scope = chair(
            "Scoping",
            f"Review question: {topic}\n\nPropose six to nine distinct themes which jointly exhaust the question, not "
            "neglecting emergent or contested ones. Use a Markdown table with two columns: Theme (a brief name) and Rationale.",
        )
        first_pass([row[0] for row in table(scope)] or [topic])
        second = chair(
            "The scope review",
            f"Review question: {topic}\nThemes examined: {'; '.join(public)}\n\nHas any principal area of the "
            "question been overlooked, emergent or contested ones included? If so, tabulate them in Markdown under Theme "
            "(a brief name) and Rationale. If not, reply 'Nil'.",
        )
        first_pass([row[0] for row in table(second)])
        for theme in [t for t in public if strength(t) < 2]:
            public[theme] = desk(theme)

    findings = {t: public[t] + internal.get(t, []) for t in public}
    if letter == "C" and any(findings.values()):
        annex = "\n\n".join(f"### {t}\n{tabulate(found)}" for t, found in findings.items() if found)
        note = commission(
            "The summary",
            new_agent(
                DRAFTER,
                f"Review question: {topic}\n\n{annex}\n\nDraft a one-page summary of this "
                "evidence, drawing attention to any figures on which the sources are at variance.",
            ),
        )
    coverage = {
        t: "missing" if not strength(t) else "well-covered" if strength(t) > 1 or letter == "B" else "partial"
        for t in public
    }
    limitations += [
        f"Evidence on {t} is {grade}." for t, grade in coverage.items() if grade != "well-covered"
    ]
    sections = list(sections_of(note, findings))
    if limitations:
        sections.append(Section(title="Gaps", text="\n".join(dict.fromkeys(limitations))))
    return report_of(topic, sections, coverage)
