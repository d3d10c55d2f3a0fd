# expect: pass
"""Historian: statements with footnotes; uses the archive as well as the web."""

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

EDITOR = "You are the coordinator of a collaborative research volume, which ought to survey its whole subject and document every statement."
READERS = {
    "web": ("You are a web search subagent, scrupulous about provenance.", [WEB_SEARCH]),
    "archive": (
        "You are a document analysis subagent. Read the documents and report what they attest.",
        [DOCUMENTS_TOOL],
    ),
}
STYLE = "Write each finding as one sentence on its own line, ending with a footnote number such as [1]. Below, list the footnotes, one to a line, as: [1] URL, date"


def footnoted(text):
    notes = {
        n: (u.rstrip(",."), d.strip())
        for n, u, d in re.findall(r"^\s*\[(\d+)\]:?\s*(\w+://\S+)[ \t]*(.*)$", text, re.M)
    }
    for line in text.splitlines():
        if not line.strip().startswith("["):
            for n in re.findall(r"\[(\d+)\]", line):
                if n in notes:
                    yield Finding(
                        claim=re.sub(r"\s*\[\d+\]", "", line).strip("- "),
                        source_url=notes[n][0],
                        date=notes[n][1],
                    )


def quote(evidence):
    return "\n".join(f"{e.claim} ({e.source_url}, {e.date})" for e in evidence)


def coordinator(topic, client):
    annals, public, private = [], {}, {}

    def write_to(subject, *letter, **kw):
        try:
            reply, lost = run_agent(new_agent(*letter, **kw), client), ""
        except (anthropic.APIError, BadReply) as e:
            reply, lost = "", repr(e)
        annals.append((subject, lost))
        return reply

    def chapters(question):
        reply = write_to(
            "contents",
            EDITOR,
            f"Topic: {topic}\n{question} Do not neglect emerging or contested areas. Give a numbered list of brief titles, without discussion.",
            model=HUB_MODEL,
        )
        return [
            t.strip("*. ")
            for t in re.findall(r"^\d+[.)] (.+)", reply, re.M)
            if t.strip("*. ").lower() != "none"
        ]

    def consult(where, theme, known=()):
        letter = f"Our research goal: {topic}\nYour subtopic: {theme}\n{STYLE}"
        if known:
            letter += f"\nWe know the following already, though from a single source; please seek others.\n{quote(known)}"
        return [
            e
            for e in footnoted(write_to(theme, READERS[where][0], letter, READERS[where][1]))
            if e not in known
        ]

    def take_up(themes):
        for t in themes:
            if len(public) < 12 and t.lower() not in map(str.lower, public):
                public[t], private[t] = consult("web", t), consult("archive", t)

    evidence = lambda t: public[t] + [e for e in private.get(t, []) if e not in public[t]]
    witnesses = lambda t: len({e.source_url for e in evidence(t)})
    genre = (
        write_to(
            "genre",
            EDITOR,
            f"Query: {topic}\nIs this a mere greeting, a request for one fact, or a broad topic? Answer in a single word: greeting, fact or broad.",
        )
        .lower()
        .strip("*. \n")
    )
    preface = ""
    if genre == "greeting":
        preface = write_to("reply", EDITOR, topic)
    elif genre == "fact":
        public[topic] = consult("web", topic)
    else:
        take_up(
            chapters("Divide it into five to eight subtopics that between them cover the whole.") or [topic]
        )
        take_up(
            chapters(
                f"Treated thus far: {'; '.join(public)}\nWhich areas of the topic, if any, have been left out?"
            )
        )
        for t in public:
            for _ in range(2):
                if witnesses(t) >= 2 or not (more := consult("web", t, public[t])):
                    break
                public[t] += more
        if any(map(evidence, public)):
            preface = write_to(
                "preface",
                "You are a synthesis subagent; go no further than the evidence given.",
                f"Our research goal: {topic}\nCompose a summary of these findings, observing where the sources contradict one another.\n"
                + "\n".join(f"{t}\n{quote(evidence(t))}" for t in public),
            )
    coverage = {
        t: "missing"
        if not witnesses(t)
        else "well-covered"
        if witnesses(t) > 1 or genre == "fact"
        else "partial"
        for t in public
    }
    lacunae = [f"The record on {t} is {s}." for t, s in coverage.items() if s != "well-covered"] + [
        f"The enquiry on {s} failed: {e}" for s, e in annals if e
    ]
    return report_of(
        topic,
        sections_of(preface, {t: evidence(t) for t in public})
        + ([Section(title="Gaps", text="\n".join(lacunae))] if lacunae else []),
        coverage,
    )
