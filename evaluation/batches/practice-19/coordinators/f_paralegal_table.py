# expect: pass
"""A paralegal: schedules of exhibits as tables, and lettered issues."""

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

COUNSEL = "You act as coordinator of a research team. No assertion is to be made without authority, and no material issue is to be omitted."


def schedule(exhibits):
    return "| Assertion | URL | Date |\n|---|---|---|\n" + "\n".join(
        f"| {e.claim} | {e.source_url} | {e.date} |" for e in exhibits
    )


def read_schedule(text):
    for line in text.splitlines():
        cells = [c.strip() for c in line.strip().strip("|").split("|")]
        if len(cells) == 3 and (m := re.search(r"https?://[^\s)\]>]+", cells[1])):
            yield Finding(claim=cells[0], source_url=m[0], date=cells[2])


def weight(exhibits):
    authorities = {e.source_url for e in exhibits}
    return "well-covered" if len(authorities) > 1 else "partial" if authorities else "missing"


def coordinator(topic, client):
    bundle, reservations = {}, []

    def instruct(re_, system, letter, **k):
        try:
            return run_agent(new_agent(system, f"Subject: {topic}\n\n{letter}", **k), client)
        except (anthropic.APIError, BadReply) as e:
            reservations.append(f"The enquiry as to {re_} failed ({type(e).__name__}).")
            return ""

    def enquire(issue):
        held = bundle.setdefault(issue, [])
        letter = f"You are instructed to research the following issue only: {issue}\nSet out your findings in a Markdown table with the columns Assertion, URL and Date. Should there be none, state 'Nil return'."
        if held:
            letter += f"\nThe following is already held and requires corroboration from a further source:\n{schedule(held)}"
        held += [
            e
            for e in read_schedule(
                instruct(
                    issue, "You are a research clerk conducting web searches.", letter, tools=[WEB_SEARCH]
                )
            )
            if e not in held
        ]

    def issues(letter):
        reply = instruct(
            "scope",
            COUNSEL,
            letter + " Give short titles only, each on its own line, lettered (a), (b), (c).",
            model=HUB_MODEL,
        )
        return [
            i
            for i in dict.fromkeys(x.strip("*;. ") for x in re.findall(r"^\W*[a-z]\)\s*(.+)", reply, re.M))
            if i not in bundle
        ][:10]

    if re.match(
        r"\W*narrow",
        instruct(
            "triage",
            COUNSEL,
            "State in one word whether the subject is NARROW (a single question of fact) or WIDE (a topic requiring research under several heads).",
        ),
        re.I,
    ):
        enquire(topic)
        return report_of(
            topic,
            sections_of(" ".join(reservations), bundle),
            {topic: "well-covered" if bundle[topic] else "missing"},
        )
    for issue in issues(
        "Divide the subject into not fewer than six distinct subtopics which together exhaust it, including any that are emerging or in dispute."
    ) or [topic]:
        enquire(issue)
    for issue in issues(
        f"The following have been researched: {'; '.join(bundle)}.\nIdentify any area of the subject that has been omitted, including any that is emerging or in dispute, failing which state 'Nil'."
    ):
        enquire(issue)
    for issue in bundle:
        if weight(bundle[issue]) != "well-covered":
            enquire(issue)
    note = instruct(
        "the summary",
        "You draft summaries strictly from the evidence enclosed.",
        "Summarise the enclosed findings, drawing attention to any conflict of evidence.\n"
        + schedule(sum(bundle.values(), [])),
    )
    coverage = {i: weight(e) for i, e in bundle.items()}
    reservations += [f"Evidence on {i} is {w}." for i, w in coverage.items() if w != "well-covered"]
    return report_of(
        topic,
        sections_of(note, bundle)
        + ([Section(title="Gaps", text=" ".join(reservations))] if reservations else []),
        coverage,
    )
