# expect: pass
"""Accountant: everything is a CSV ledger."""

import csv

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

PARTNER = "You are the coordinator of a research engagement. The final report must be complete and every figure supported."


class Ledger:
    def __init__(self, topic, client):
        self.topic, self.client, self.entries, self.journal = topic, client, {}, []

    def send(self, ref, agent):
        try:
            text, problem = run_agent(agent, self.client), None
        except (anthropic.APIError, BadReply) as e:
            text, problem = "", repr(e)
        self.journal.append((ref, problem))
        return text

    def open_accounts(self, request):
        text = self.send(
            "scope",
            new_agent(
                PARTNER,
                f"Topic: {self.topic}\n{request}\nAnswer as a numbered list of short names only.",
                model=HUB_MODEL,
            ),
        )
        for line in text.splitlines():
            number, _, name = line.strip().partition(". ")
            name = name.strip("*. ")
            if (
                number.isdigit()
                and name.lower() not in ["", "none", *map(str.lower, self.entries)]
                and len(self.entries) < 12
            ):
                self.entries[name] = []

    def extract(self, name):
        return "\n".join(f"- {c} ({u}, {d})" for c, u, d in self.entries[name])

    def post(self, name):
        book = self.entries.setdefault(name, [])
        brief = f"Research goal: {self.topic}\nSubtopic: {name}\nReturn your findings as CSV with the header claim,url,date. Put double quotes around every field."
        if book:
            brief += f"\nAlready on file:\n{self.extract(name)}\nWe need corroboration from a second, independent source."
        text = self.send(
            name,
            new_agent("You are a web search subagent. Record nothing without a source.", brief, [WEB_SEARCH]),
        )
        before = len(book)
        for line in text.splitlines():
            row = next(csv.reader([line], skipinitialspace=True), [])
            if len(row) == 3 and row[1].startswith("http") and row not in book:
                book.append(row)
        return len(book) - before

    def vouchers(self, name):
        return sorted({row[1] for row in self.entries[name]})


def coordinator(topic, client):
    books = Ledger(topic, client)
    size = books.send(
        "classify",
        new_agent(
            PARTNER,
            f"Query: {topic}\nIs this a greeting, a lookup of one fact, or a broad topic? Answer GREETING, LOOKUP or BROAD only.",
        ),
    ).upper()
    sections, need = [], 2
    if "GREETING" in size:
        sections.append(
            {"title": "Reply", "text": books.send("reply", new_agent(PARTNER, topic)), "sources": []}
        )
    elif "LOOKUP" in size:
        need = 1
        books.post(topic)
    else:
        books.open_accounts(
            "Break it down into five to eight non-overlapping subtopics which account for the whole topic, including emerging and disputed areas."
        )
        for name in list(books.entries) or [topic]:
            books.post(name)
        books.open_accounts(
            f"Subtopics researched: {', '.join(books.entries)}\nCompleteness test: which areas of the topic are omitted, including emerging and disputed ones? Write NONE if nothing is."
        )
        for _ in range(2):
            if not sum(books.post(n) for n in books.entries if len(books.vouchers(n)) < 2):
                break
        if any(books.entries.values()):
            schedule = "\n".join(f"{n}\n{books.extract(n)}" for n in books.entries)
            text = books.send(
                "summary",
                new_agent(
                    "You are a synthesis subagent. Use only the supplied findings.",
                    f"Research goal: {topic}\nSummarise the findings. Where figures do not reconcile, show both with their sources.\n<findings>\n{schedule}\n</findings>",
                ),
            )
            sections.append({"title": "Summary", "text": text, "sources": []})
    coverage = {}
    for name, rows in books.entries.items():
        urls = books.vouchers(name)
        coverage[name] = "well-covered" if len(urls) >= need else "partial" if urls else "missing"
        if rows:
            sections.append({"title": name, "text": books.extract(name), "sources": urls})
    exceptions = [f"{n} is {s}." for n, s in coverage.items() if s != "well-covered"]
    if exceptions_in_journal := [f"{ref} failed: {p}" for ref, p in books.journal if p]:
        exceptions += exceptions_in_journal
    if exceptions:
        sections.append({"title": "Gaps", "text": "\n".join(exceptions), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": list(coverage.values()).count("well-covered") / max(1, len(coverage)),
    }
