# expect: pass
"""A finance analyst who lives in spreadsheets: evidence comes back as Markdown tables, with a 1/2/3 triage."""

import re

import anthropic

from hubspoke.lab import (
    DOCUMENTS_TOOL,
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

MANAGER = "Act as the engagement manager coordinating a due diligence team. Scope must be complete and exceptions must be reported."
EXTERNAL = (
    "Act as an associate performing external research on the web. Unsupported figures are not acceptable."
)
DATA_ROOM = "Act as an associate reviewing the documents in the data room with the tool you have."
MEMO = "Act as the senior who drafts the memo from the team's working papers, and from nothing else."
HEADER = "| Finding | Source URL | Date |\n|---|---|---|"


def read_table(text):
    grid = [
        [c.strip(" *") for c in line.strip().strip("|").split("|")]
        for line in text.splitlines()
        if "|" in line
    ]
    rules = [i for i, row in enumerate(grid) if re.fullmatch(r"[:\- ]+", row[0])]
    return [row for i, row in enumerate(grid) if i not in rules and i + 1 not in rules]


def write_table(findings):
    return HEADER + "".join(f"\n| {f.claim} | {f.source_url} | {f.date} |" for f in findings)


def coordinator(topic, client, log=None):
    journal = [] if log is None else log
    exceptions, external, internal = [], {}, {}

    def instruct(ref, who, text, tool=None, model=SPOKE_MODEL):
        try:
            reply, status = run_agent(new_agent(who, text, [tool] if tool else [], model), client), "complete"
        except (anthropic.APIError, BadReply) as e:
            reply, status = "", type(e).__name__
            exceptions.append(f"Procedure '{ref}' failed: {status}.")
        journal.append({"ref": ref, "status": status})
        return reply

    def evidence(item, who, tool, addendum=""):
        reply = instruct(
            item,
            who,
            f"Engagement subject: {topic}\nLine item to research: {item}\n{addendum}Present the results as a "
            f"Markdown table with these columns, and no rows if there is no evidence:\n{HEADER}",
            tool,
        )
        out = []
        for row in read_table(reply):
            url = re.search(r"\w+://[^\s)\]>]+", row[1]) if len(row) >= 3 else None
            if url:
                out.append(Finding(claim=row[0], source_url=url[0], date=row[2]))
        return out

    def combined(item):
        return external[item] + [f for f in internal[item] if f not in external[item]]

    def tally(item):
        return len({f.source_url for f in combined(item)})

    def open_items(names):
        for item in names:
            if item and item.lower() not in ["none", "n/a", *map(str.lower, external)]:
                external[item], internal[item] = (
                    evidence(item, EXTERNAL, WEB_SEARCH),
                    evidence(item, DATA_ROOM, DOCUMENTS_TOOL),
                )

    tier = re.search(
        r"[123]",
        instruct(
            "triage",
            MANAGER,
            f"Request: {topic}\nAssign a tier and reply with the digit only.\n"
            "1 = courtesy message, no work\n2 = lookup of a single fact or figure\n3 = broad review",
        ),
    )
    tier = tier[0] if tier else "3"
    if tier == "1":
        coverage, body = {}, [Section(title="Response", text=instruct("response", MANAGER, topic))]
    elif tier == "2":
        answer = evidence(topic, EXTERNAL, WEB_SEARCH)
        coverage, body = {topic: "well-covered" if answer else "missing"}, sections_of("", {topic: answer})
    else:
        scope = instruct(
            "scoping",
            MANAGER,
            f"Engagement subject: {topic}\nDraw up the scope as a Markdown table with columns Subtopic and "
            "Rationale. Six to eight rows, short names, no double counting, whole subject covered including emerging and "
            "contested areas.",
            model=HUB_MODEL,
        )
        open_items([row[0] for row in read_table(scope)] or [topic])
        for _ in range(2):
            opening_balance = sum(len(combined(i)) for i in external)
            for item in [i for i in external if tally(i) < 2]:
                more = evidence(
                    item,
                    EXTERNAL,
                    WEB_SEARCH,
                    f"A second, corroborating source is required. Already on file:\n{write_table(external[item])}\n\n",
                )
                external[item] += [f for f in more if f not in external[item]]
            omitted = instruct(
                "completeness test",
                MANAGER,
                f"Engagement subject: {topic}\nIn scope to date: {'; '.join(external)}\nWhich material "
                "areas of the subject are omitted, emerging and contested included? Markdown table with columns Subtopic and "
                "Rationale, listing omissions only. If there are none, write None.",
                model=HUB_MODEL,
            )
            open_items([row[0] for row in read_table(omitted)][:8])
            if sum(len(combined(i)) for i in external) == opening_balance:
                break
        coverage = {i: ("missing", "partial", "well-covered")[min(tally(i), 2)] for i in external}
        papers = {i: combined(i) for i in external if tally(i)}
        schedules = "\n\n".join(f"### {i}\n{write_table(f)}" for i, f in papers.items())
        memo = (
            instruct(
                "memo",
                MEMO,
                f"Draft a summary memo on {topic}. Reference sources. Where figures conflict, show both "
                f"with their dates.\n\n{schedules}",
            )
            if papers
            else ""
        )
        body = sections_of(memo, papers)
    exceptions += [f"Insufficient evidence on {i}: {c}." for i, c in coverage.items() if c != "well-covered"]
    if exceptions:
        body.append(Section(title="Gaps and exceptions", text="\n".join(exceptions)))
    return report_of(topic, body, coverage)
