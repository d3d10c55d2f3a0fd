# expect: pass
"""A journalist: labelled FACT / SOURCE / DATE blocks."""

import re
from dataclasses import dataclass, field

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

EDITOR = "You're the assigning editor, coordinating reporters on a big explainer. House rule: two sources, and no angle left uncovered."


@dataclass
class Beat:
    slug: str
    copy: list = field(default_factory=list)

    @property
    def standing(self):
        return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in self.copy}))]

    def __str__(self):
        return "\n\n".join(f"FACT: {f.claim}\nSOURCE: {f.source_url}\nDATE: {f.date}" for f in self.copy)


def coordinator(topic, client):
    disclosures = []

    def phone(who, *a, **k):
        try:
            return run_agent(new_agent(*a, **k), client).replace("**", "")
        except (anthropic.APIError, BadReply) as e:
            disclosures.append(f"Work on {who} fell through ({type(e).__name__}).")
            return ""

    def send(beat):
        memo = f"The story: {topic}\nYour beat: {beat.slug}\nFile each item as three lines:\nFACT: what you learned\nSOURCE: the URL\nDATE: when it ran\nIf you come up dry, say so."
        if beat.copy:
            memo += f"\n\nWe already have this. Get me a second source.\n{beat}"
        for c, u, d in re.findall(
            r"FACT:\s*(.+?)\s*SOURCE:\s*(https?://\S+)\s*DATE:[ ]*([^\n]*)",
            phone(
                beat.slug, "You're a reporter. Search the web and attribute everything.", memo, [WEB_SEARCH]
            ),
            re.S,
        ):
            if (f := Finding(claim=c, source_url=u, date=d.strip())) not in beat.copy:
                beat.copy.append(f)
        return beat

    def angles(memo):
        return list(
            dict.fromkeys(
                a.strip()
                for a in re.findall(
                    r"^\W*ANGLE:\s*(.+)",
                    phone("planning", EDITOR, f"The story: {topic}\n{memo}", model=HUB_MODEL),
                    re.M,
                )
            )
        )[:10]

    if re.search(
        r"CALL:\s*BRIEF",
        phone(
            "triage",
            EDITOR,
            f"Pitch: {topic}\nIs it a quick fact check or a broad piece? Reply 'CALL: BRIEF' for a single fact or 'CALL: FEATURE' for a broad topic.",
        ),
        re.I,
    ):
        b = send(Beat(topic))
        return report_of(
            topic,
            sections_of(" ".join(disclosures), {topic: b.copy}),
            {topic: "well-covered" if b.copy else "missing"},
        )
    beats = [
        send(Beat(a))
        for a in angles(
            "Carve it into six to ten subtopics that cover the whole story, up-and-coming and contested ones too. One per line, as 'ANGLE: short name'."
        )
        or [topic]
    ]
    slugs = [b.slug for b in beats]
    beats += [
        send(Beat(a))
        for a in angles(
            f"Assigned already: {', '.join(slugs)}\nWhat are we missing, up-and-coming and contested areas included? One per line, as 'ANGLE: short name'. If nothing, write ALL SET."
        )
        if a not in slugs
    ]
    for b in beats:
        if b.standing != "well-covered" and send(b).standing != "well-covered":
            disclosures.append(f"We could not get two sources on {b.slug}.")
    lede = phone(
        "the summary",
        "You're on the rewrite desk. Use only what reporters filed.",
        f"The story: {topic}\nWrite a summary. Where sources differ, give both.\n\n"
        + "\n\n".join(map(str, beats)),
    )
    page = sections_of(lede, {b.slug: b.copy for b in beats})
    if disclosures:
        page.append(Section(title="Gaps", text=" ".join(disclosures)))
    return report_of(topic, page, {b.slug: b.standing for b in beats})
