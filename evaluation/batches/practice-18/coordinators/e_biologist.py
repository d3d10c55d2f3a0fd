# expect: pass
"""Field biologist: BibTeX entries from each quadrat."""

import re
from collections import namedtuple

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

Record = namedtuple("Record", "note url date")
LEADER = (
    "You are the coordinator of a literature survey. Sample the full range of the topic and cite everything."
)


def bibtex(text):
    for entry in re.split(r"@\w+\s*\{", text)[1:]:
        f = {k.lower(): v.strip() for k, v in re.findall(r"(\w+)\s*=\s*\{+(.*?)\}", entry, re.S)}
        if f.get("note") and f.get("url", "").startswith("http"):
            yield Record(f["note"].replace("\\%", "%"), f["url"], f.get("date", "n.d."))


def describe(records):
    return "\n".join(f"{r.note} ({r.url}, {r.date})" for r in records)


def richness(records):
    return sorted({r.url for r in records})


def survey(topic, ask):
    plots = {}

    def sample(plot):
        got = plots.setdefault(plot, [])
        protocol = f"Study aim: {topic}\nYour subtopic: {plot}\nGive each finding as a BibTeX entry: @misc{{key, note = {{the claim}}, url = {{...}}, date = {{...}}}}"
        if got:
            protocol += (
                f"\nAlready recorded (one source only; replicate from other sources):\n{describe(got)}"
            )
        new = [
            r
            for r in bibtex(
                ask(
                    plot,
                    "You are a web search subagent. Record only what the literature states.",
                    protocol,
                    [WEB_SEARCH],
                )
            )
            if r not in got
        ]
        got += new
        return new

    def stratify(question):
        reply = ask(
            "design",
            LEADER,
            f"Topic: {topic}\n{question} Include emerging and disputed areas. Use a lettered list, (a), (b), (c), one short name per line.",
            model=HUB_MODEL,
        )
        for plot in re.findall(r"^\s*\(?[a-z]\) +(.*\S)", reply, re.M) or ([] if plots else [topic]):
            if len(plots) < 12 and plot.lower() not in ["none", *map(str.lower, plots)]:
                sample(plot)

    taxon = ask(
        "key",
        LEADER,
        f"Query: {topic}\nIdentify the type of query. Reply with one word: GREETING, NARROW (one fact) or BROAD.",
    ).upper()
    if "GREETING" in taxon:
        return ask("reply", LEADER, topic), plots, 1
    if "NARROW" in taxon:
        sample(topic)
        return "", plots, 1
    stratify("Divide the whole topic into five to eight subtopics.")
    stratify(
        f"Sampled so far: {'; '.join(plots)}\nWhich areas of the topic, if any, are absent from the sample?"
    )
    for _ in range(2):
        if not any([sample(p) for p in plots if len(richness(plots[p])) < 2]):
            break
    data = "\n".join(f"{p}\n{describe(r)}" for p, r in plots.items() if r)
    return (
        data
        and ask(
            "abstract",
            "You are a synthesis subagent. Use only the data provided.",
            f"Study aim: {topic}\nSummarise the findings and note conflicting results.\n{data}",
        ),
        plots,
        2,
    )


def coordinator(topic, client):
    notebook = []

    def ask(label, *a, **k):
        try:
            text, lost = run_agent(new_agent(*a, **k), client), None
        except (anthropic.APIError, BadReply) as e:
            text, lost = "", repr(e)
        notebook.append((label, lost))
        return text

    abstract, plots, n = survey(topic, ask)
    coverage = {
        p: "well-covered" if len(richness(r)) >= n else "partial" if r else "missing"
        for p, r in plots.items()
    }
    limits = [f"{p}: {c}" for p, c in coverage.items() if c != "well-covered"] + [
        f"{p} failed: {e}" for p, e in notebook if e
    ]
    parts = [
        ("Summary", abstract, []),
        *((p, describe(r), richness(r)) for p, r in plots.items()),
        ("Gaps", "\n".join(limits), []),
    ]
    return dict(
        topic=topic,
        sections=[dict(title=t, text=x, sources=s) for t, x, s in parts if x],
        coverage=coverage,
        completeness=sum(c == "well-covered" for c in coverage.values()) / max(len(coverage), 1),
    )
