# expect: pass
"""Translator: quoted segments, with their source after a dash."""

import re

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

SEGMENT = re.compile(r'["“](.+)["”]\s*[—–-]+\s*(https?://\S+)\s*[—–-]+[ \t]*(.*)')


class Colleague:
    def __init__(self, client, record, role, **options):
        self.client, self.record, self.role, self.options = client, record, role, options

    def __call__(self, job, text):
        try:
            answer, query = run_agent(new_agent(self.role, text, **self.options), self.client), ""
        except (anthropic.APIError, BadReply) as e:
            answer, query = "", repr(e)
        self.record.append((job, query))
        return answer


class Searcher(Colleague):
    """The one colleague who has a tool, and whose reply is parsed."""

    def __call__(self, job, text):
        try:
            answer, query = run_agent(new_agent(self.role, text, [WEB_SEARCH]), self.client), ""
        except (anthropic.APIError, BadReply) as e:
            answer, query = "", repr(e)
        self.record.append((job, query))
        return [Finding(claim=c, source_url=u, date=d) for c, u, d in SEGMENT.findall(answer)]


def render(segments):
    return "\n".join(f'"{s.claim}" — {s.source_url} — {s.date}' for s in segments)


def coordinator(topic, client):
    record, memory, precis = [], {}, ""
    role = "You are the coordinator of a research team. Nothing should be omitted, and nothing added without a source."
    clerk, manager = Colleague(client, record, role), Colleague(client, record, role, model=HUB_MODEL)
    searcher = Searcher(client, record, "You are a web search subagent, faithful to the original sources.")
    reviser = Colleague(
        client, record, "You are a synthesis subagent. Keep the meaning of the findings intact."
    )
    attested = lambda t: len({s.source_url for s in memory[t]})

    def look_up(term):
        known = memory.setdefault(term, [])
        text = f'For context, the overall topic is: {topic}\nWould you please research this subtopic: {term}\nPut each finding on one line, thus: "claim" — URL — date'
        if known:
            text += f"\nThe following is already known, from only one source; others would be welcome.\n{render(known)}"
        new = [s for s in searcher(term, text) if s not in known]
        known += new
        return new

    def terms(question):
        reply = manager(
            "scope",
            f"Topic: {topic}\n{question} Please include emerging and disputed areas. Put each short name in double quotation marks on its own line, and write nothing else.",
        )
        return re.findall(r'^[-\d. ]*["“](.+?)["”]', reply, re.M)

    register = clerk(
        "register",
        f"Query: {topic}\nWhich describes it best: salutation, factual (one fact) or thematic (a broad topic)? Please reply with that word alone.",
    ).lower()
    need = 1 if "factual" in register else 2
    if "salutation" in register:
        precis = clerk("reply", topic)
    elif need == 1:
        look_up(topic)
    else:
        for t in dict.fromkeys(
            terms("Please divide the whole topic into five to eight subtopics.")[:9] or [topic]
        ):
            look_up(t)
        for t in terms(f"Already researched: {'; '.join(memory)}\nWhich areas, if any, have been omitted?"):
            if len(memory) < 12 and t.casefold() not in ["none", *map(str.casefold, memory)]:
                memory[t] = []
        for _ in range(2):
            if not any([look_up(t) for t in memory if attested(t) < 2]):
                break
        if any(memory.values()):
            precis = reviser(
                "précis",
                f"The overall topic is: {topic}\nPlease summarise these findings and mention any discrepancies between sources.\n"
                + "\n".join(f"{t}\n{render(s)}" for t, s in memory.items()),
            )
    coverage = {
        t: "well-covered" if attested(t) >= need else "partial" if attested(t) else "missing" for t in memory
    }
    notes = [f"{t}: {c}" for t, c in coverage.items() if c != "well-covered"] + [
        f"{j} failed: {q}" for j, q in record if q
    ]
    return report_of(
        topic,
        sections_of(precis, memory) + ([Section(title="Gaps", text="\n".join(notes))] if notes else []),
        coverage,
    )
