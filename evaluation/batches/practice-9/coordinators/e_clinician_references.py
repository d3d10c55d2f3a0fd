# expect: pass
"""Clinical researcher: a scoping review, with numbered citations and a reference list parsed from each reply."""

import re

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

CHAIR = "You chair and coordinate a scoping review. Reviewers perform the searches; you ensure that the question is addressed in full and that limitations are declared."
REVIEWER = "You are a reviewer who searches the web for evidence. Fabricating a reference is misconduct."
AUTHOR = "You are the author of the narrative synthesis. Confine yourself to the extracted evidence."


def extract(reply):
    """Pair each statement's [n] markers with the reference list."""
    references, statements = {}, []
    for line in reply.splitlines():
        entry = re.match(r"\W*(\d+)[\].)].*?(https?://[^\s>)\]]+)(.*)", line)
        if entry:
            references[entry[1]] = (entry[2].rstrip(".,;"), entry[3].strip(" ,.;()>-"))
        else:
            statements += re.findall(r"(.+?)((?:\s*\[\d+(?:\s*,\s*\d+)*\])+)\.?", line)
    return [
        Finding(claim=text.strip(" -*•"), source_url=references[n][0], date=references[n][1])
        for text, marks in statements
        for n in re.findall(r"\d+", marks)
        if n in references
    ]


def domains_in(reply):
    lines = [re.sub(r"^\s*(\d+[.)]|[-*•])\s*", "", ln).strip(" *") for ln in reply.splitlines()]
    return [
        ln.rstrip(".")
        for ln in lines
        if ln
        and ln[0] != "#"
        and not ln.endswith(":")
        and len(ln.split()) <= 9
        and not re.match(r"(nil|none)\b", ln, re.I)
    ]


def certainty(evidence):
    studies = len({e.source_url for e in evidence})
    return "missing" if studies == 0 else "partial" if studies == 1 else "well-covered"


def listing(evidence):
    return "\n".join(f"{e.claim} ({e.source_url}; {e.date})" for e in evidence)


def coordinator(topic, client, log=None):
    audit = log if log is not None else []
    chart, deviations = {}, {}

    def consult(stage, role, request, model=SPOKE_MODEL):
        tools = [WEB_SEARCH] if role is REVIEWER else []
        try:
            reply = run_agent(new_agent(role, request, tools, model), client)
        except (anthropic.APIError, BadReply) as event:
            reply, deviations[stage] = "", type(event).__name__
        else:
            deviations.pop(stage, None)
        audit.append({"stage": stage, "deviation": deviations.get(stage)})
        return reply

    def search(domain):
        request = f"Review question: {topic}\nDomain allocated to you: {domain}\n\n"
        if chart.get(domain):
            request += f"Evidence extracted previously:\n{listing(chart[domain])}\nThis derives from one source only; please identify further sources.\n\n"
        elif domain in chart:
            request += "The initial search identified no sources; please broaden the strategy.\n\n"
        request += (
            "State each finding on its own line, followed by a numbered citation such as [1]. End with a reference list, "
            "one entry per line, in the form [1] URL, date. If no evidence is identified, state this."
        )
        included = chart.setdefault(domain, [])
        added = [e for e in extract(consult(domain, REVIEWER, request)) if e not in included]
        included.extend(added)
        return len(added)

    def allocate(domains):
        for domain in domains[:9]:
            if domain.casefold() not in {d.casefold() for d in chart}:
                search(domain)

    def affirmative(stage, question):
        return (
            consult(stage, CHAIR, f"Submission: {topic}\n{question} Answer yes or no.")
            .strip(" *\n")
            .lower()
            .startswith("yes")
        )

    narrative = ""
    if affirmative("screening 1", "Is this merely a greeting or an expression of thanks?"):
        return report_of(topic, [Section(title="Reply", text=consult("reply", CHAIR, topic))], {})
    if affirmative("screening 2", "Can this be answered fully by looking up a single fact?"):
        coverage = {topic: "well-covered" if search(topic) else "missing"}
    else:
        allocate(
            domains_in(
                consult(
                    "protocol",
                    CHAIR,
                    f"Review question: {topic}\nSpecify six to eight distinct domains (subtopics) that together address the question comprehensively, including novel and controversial ones. One brief name per line and no other text.",
                    HUB_MODEL,
                )
            )
            or [topic]
        )
        allocate(
            domains_in(
                consult(
                    "peer review",
                    CHAIR,
                    f"Review question: {topic}\nDomains searched: {'; '.join(chart)}\nWhich important domains of the question have been omitted, including novel and controversial ones? One brief name per line and no other text; write Nil if there are no omissions.",
                    HUB_MODEL,
                )
            )
        )
        for _update in range(2):
            if sum(search(d) for d in list(chart) if certainty(chart[d]) != "well-covered") == 0:
                break
        coverage = {d: certainty(e) for d, e in chart.items()}
        if any(chart.values()):
            extracted = "\n\n".join(f"{d}\n{listing(e)}" for d, e in chart.items() if e)
            narrative = consult(
                "synthesis",
                AUTHOR,
                f"Review question: {topic}\nPrepare a brief narrative synthesis of these findings, commenting on any inconsistency between sources.\n\n{extracted}",
            )
    sections = list(sections_of(narrative, {d: e for d, e in chart.items() if e}))
    limitations = [f"Evidence on {d} is {c}." for d, c in coverage.items() if c != "well-covered"]
    limitations += [
        f"The stage '{s}' failed ({why}), so absence of evidence should not be inferred."
        for s, why in deviations.items()
    ]
    if limitations:
        sections.append(Section(title="Gaps", text=" ".join(limitations)))
    return report_of(topic, sections, coverage)
