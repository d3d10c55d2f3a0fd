# expect: pass
"""A report agent writes every chapter; code audits its citations against what was really found."""

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

COUNSEL = "You are lead counsel coordinating a due diligence team. An omission is as serious as an error."


class Intake(BaseModel):
    is_single_fact_question: bool


class Schedule(BaseModel):
    lines_of_inquiry: list[str]


class Omissions(BaseModel):
    omitted_areas: list[str]


class Exhibit(BaseModel):
    assertion: str
    citation_url: str
    dated: str


class Bundle(BaseModel):
    exhibits: list[Exhibit]


class Part(BaseModel):
    heading: str
    body: str
    cited_urls: list[str]


class Memo(BaseModel):
    executive_summary: str
    parts: list[Part]
    conflicts: list[str]


def coordinator(topic, client):
    file, reservations = {}, []

    def instruct(matter, schema, role, text, *tools, **kw):
        try:
            return run_agent(
                new_agent(role, f"Matter under investigation: {topic}\n\n{text}", *tools, **kw),
                client,
                schema=schema,
            )
        except (anthropic.APIError, BadReply, ValidationError) as e:
            reservations.append(f"Work on {matter} failed ({type(e).__name__}).")

    def cites(line):
        return sorted({e.citation_url for e in file[line]})

    def recite(line):
        return "\n".join(f"{e.assertion} ({e.citation_url}, {e.dated})" for e in file[line])

    def discover(line):
        held = file.setdefault(line, [])
        text = f"You are to research the following subtopic, and no other: {line}. If no evidence exists, return no exhibits."
        if held:
            text += f"\nThe following is already known but uncorroborated. Obtain independent sources.\n{recite(line)}"
        bundle = instruct(
            line, Bundle, "You are an associate who searches the public web for evidence.", text, [WEB_SEARCH]
        )
        new = [e for e in bundle.exhibits if e.citation_url and e not in held] if bundle else []
        held += new
        return len(new)

    intake = instruct(
        "intake", Intake, COUNSEL, "State whether the matter is a question answerable by one fact."
    )
    burden, memo = (1 if intake and intake.is_single_fact_question else 2), None
    if burden == 1:
        discover(topic)
    else:
        schedule = instruct(
            "the schedule",
            Schedule,
            COUNSEL,
            "Set out not fewer than five subtopics, briefly named, covering the matter in its entirety, including without limitation emerging and disputed areas.",
            model=HUB_MODEL,
        )
        for line in dict.fromkeys((schedule.lines_of_inquiry[:12] if schedule else []) or [topic]):
            discover(line)
        for _ in range(2):
            review = instruct(
                "the review",
                Omissions,
                COUNSEL,
                f"Inquiries made to date: {'; '.join(file)}. Identify any material area of the matter, whether established, emerging or disputed, that has been omitted.",
                model=HUB_MODEL,
            )
            outstanding = [l for l in file if len(cites(l)) < 2] + [
                a
                for a in (review.omitted_areas[:6] if review else [])
                if a.lower() not in map(str.lower, file)
            ]
            if not sum(map(discover, outstanding)):
                break
        if record := "\n\n".join(f"{l}:\n{recite(l)}" for l in file if file[l]):
            memo = instruct(
                "drafting",
                Memo,
                "You are the report writer. You rely solely upon the record.",
                f"Draft the report, with one part per subtopic under the same heading, citing sources, and list any conflicts between them.\n\n{record}",
            )

    drafted = {p.heading: p for p in memo.parts} if memo else {}
    sections = [{"title": "Summary", "text": memo.executive_summary, "sources": []}] if memo else []
    for line in filter(file.get, file):
        p = drafted.get(line)
        sound = p and p.cited_urls and set(p.cited_urls) <= set(cites(line))
        sections.append(
            {
                "title": line,
                "text": p.body if sound else recite(line),
                "sources": p.cited_urls if sound else cites(line),
            }
        )
    if memo and memo.conflicts:
        sections.append(
            {
                "title": "Conflicts between sources",
                "text": "\n".join(memo.conflicts),
                "sources": sorted(
                    {
                        u
                        for l in file
                        for e in file[l]
                        for u in [e.citation_url]
                        if u in " ".join(memo.conflicts)
                    }
                ),
            }
        )
    coverage = {
        l: "well-covered" if len(cites(l)) >= burden else "partial" if file[l] else "missing" for l in file
    }
    reservations += [f"{l}: {c}." for l, c in coverage.items() if c != "well-covered"]
    if reservations:
        sections.append({"title": "Gaps", "text": " ".join(dict.fromkeys(reservations)), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": list(coverage.values()).count("well-covered") / len(coverage),
    }
