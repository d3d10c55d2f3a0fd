# expect: pass
import html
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

COUNSEL = "You are the coordinator of an investigation. No assertion may stand without evidence, and open points must be disclosed."


def instruct(agent, client):
    try:
        return run_agent(agent, client)
    except (anthropic.APIError, BadReply):
        return ""


def heads(topic, question, client):
    reply = instruct(
        new_agent(
            COUNSEL,
            f"<topic>{topic}</topic>\n{question} Emerging and disputed areas are to be considered as well. Answer as XML with short names: <areas><area>...</area></areas>",
            model=HUB_MODEL,
        ),
        client,
    )
    return list(
        dict.fromkeys(html.unescape(a.strip()) for a in re.findall(r"<area>(.+?)</area>", reply, re.S))
    )[:8]


def take_evidence(topic, head, on_file, client):
    brief = f'<goal>{topic}</goal>\n<subtopic>{head}</subtopic>\nResearch the subtopic. Each piece of evidence is to be given as follows:\n<evidence source="URL" date="YYYY-MM-DD">the statement</evidence>'
    if on_file:
        brief += (
            "\nThe following is already known and requires corroboration from another source:\n"
            + "\n".join(f"{f.claim} ({f.source_url})" for f in on_file)
        )
    reply = instruct(
        new_agent("You are a web search subagent. Hearsay is not admissible.", brief, [WEB_SEARCH]), client
    )
    new = [
        Finding(claim=html.unescape(c.strip()), source_url=u, date=d)
        for u, d, c in re.findall(
            r'<evidence source="(http[^"]+)"\s+date="([^"]*)">(.*?)</evidence>', reply, re.S
        )
    ]
    return on_file + [f for f in new if f not in on_file]


def weigh(evidence):
    match len({f.source_url for f in evidence}):
        case 0:
            return "missing"
        case 1:
            return "partial"
    return "well-covered"


def coordinator(topic, client):
    ruling = instruct(
        new_agent(
            COUNSEL,
            f"<query>{topic}</query>\nDoes the query ask merely for one single fact? Give your reason in one sentence, then <answer>yes</answer> or <answer>no</answer>.",
        ),
        client,
    )
    if re.search(r"<answer>\s*yes", ruling, re.I):
        evidence = take_evidence(topic, topic, [], client)
        return report_of(
            topic, sections_of("", {topic: evidence}), {topic: "well-covered" if evidence else "missing"}
        )
    dossier = {
        h: take_evidence(topic, h, [], client)
        for h in heads(topic, "Divide the topic completely into at least five subtopics.", client) or [topic]
    }
    for h in heads(
        topic,
        f"<researched>{'; '.join(dossier)}</researched>\nWhich areas of the topic have not yet been dealt with? The list may be empty.",
        client,
    ):
        dossier.setdefault(h, [])
    for _ in range(2):
        dossier |= {
            h: take_evidence(topic, h, e, client) for h, e in dossier.items() if weigh(e) != "well-covered"
        }
    bundle = "\n".join(f"{f.claim} ({f.source_url}, {f.date})" for e in dossier.values() for f in e)
    opinion = instruct(
        new_agent(
            "You are a synthesis subagent.",
            f"<goal>{topic}</goal>\n<findings>\n{bundle}\n</findings>\nSummarise the findings in prose. Contradictions are to be named.",
        ),
        client,
    )
    coverage = {h: weigh(e) for h, e in dossier.items()}
    sections = sections_of(opinion, dossier)
    unproven = [h for h in coverage if coverage[h] != "well-covered"]
    if unproven:
        sections.append(
            Section(
                title="Gaps", text="Sufficient evidence could not be obtained for: " + "; ".join(unproven)
            )
        )
    return report_of(topic, sections, coverage)
