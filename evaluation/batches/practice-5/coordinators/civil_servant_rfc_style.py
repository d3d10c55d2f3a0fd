# expect: pass
"""Policy officer: commissioning emails, MUST and SHOULD rules, and the client-side search tool."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, SEARCH_TOOL, SPOKE_MODEL, Report, Section, run_tool

SECRETARIAT = """You are the secretariat coordinating a cross-departmental evidence review.
1.1 You MUST NOT gather evidence yourself.
1.2 Strands MUST NOT overlap, and SHOULD extend to emerging and contested areas.
1.3 Lists MUST be lettered (a), (b), (c), one short title to a line, without commentary."""
OFFICER = """You are an evidence officer with a search tool.
2.1 Each point MUST be on its own line and end "Source: <URL>".
2.2 You MUST NOT cite anything that the tool did not return.
2.3 Where there is no evidence, reply "Nil return"."""
DRAFTER = "You are a drafting officer. You MUST write in plain English, include every point of evidence supplied, and add none."


def commission(client, to, subject, body, tools=()):
    thread = [
        {
            "role": "user",
            "content": f"Subject: Evidence review on {subject}\n\nDear colleague,\n\n{body}\n\nWith thanks",
        }
    ]
    for _ in range(8):
        r = client.messages.create(
            model=HUB_MODEL if to == SECRETARIAT else SPOKE_MODEL,
            max_tokens=6000,
            system=to,
            tools=list(tools),
            messages=thread,
        )
        if r.stop_reason != "tool_use":
            break
        thread += [
            {"role": "assistant", "content": r.content},
            {"role": "user", "content": [run_tool(b, client) for b in r.content if b.type == "tool_use"]},
        ]
    return "".join(b.text for b in r.content if b.type == "text")


def lettered(text):
    return [x.strip(" ;.*") for x in re.findall(r"(?m)^\s*\([a-z]\)\s*(.+)$", text)]


def refs(points):
    return sorted({u.rstrip(".,") for u in re.findall(r"https?://[^\s)\]>]+", " ".join(points))})


def coordinator(topic, client):
    routine = (
        "ROUTINE"
        in commission(
            client,
            SECRETARIAT,
            topic,
            "Please advise, in one word, whether this is ROUTINE (a single fact) or SUBSTANTIVE (a broad subject).",
        ).upper()
    )
    annex = {
        s: []
        for s in (
            [topic]
            if routine
            else lettered(
                commission(
                    client,
                    SECRETARIAT,
                    topic,
                    "I should be grateful if you would divide the subject into at least five strands which cover it in full.",
                )
            )
        )
    }
    for _ in range(3):
        outstanding = [s for s in annex if len(refs(annex[s])) < 2]
        if not outstanding:
            break
        for s in outstanding:
            body = f"Please gather evidence on the following strand: {s}."
            if annex[s]:
                body += (
                    " We already hold the points below, which rest on one source, and require others.\n"
                    + "\n".join(annex[s])
                )
            try:
                annex[s] += [
                    x
                    for x in commission(client, OFFICER, topic, body, [SEARCH_TOOL]).splitlines()
                    if "http" in x and x not in annex[s]
                ]
            except Exception:
                continue
        if routine:
            break
        for s in lettered(
            commission(
                client,
                SECRETARIAT,
                topic,
                f"The strands commissioned to date are: {'; '.join(annex)}. Having regard to the subject as a whole, please list any areas that have been omitted, or reply 'Nil return'.",
            )
        ):
            annex.setdefault(s, [])
    sections = []
    for s, points in annex.items():
        if points:
            text = "\n".join(points)
            try:
                text = (
                    text
                    if routine
                    else commission(
                        client,
                        DRAFTER,
                        topic,
                        f"Please draft the paragraph on {s} from this evidence:\n{text}",
                    )
                )
            except anthropic.APIError:
                pass
            sections.append(Section(title=s, text=text, sources=refs(points)))
    cov = {s: ["missing", "partial", "well-covered"][min(2, len(refs(p)))] for s, p in annex.items()}
    return Report(
        topic=topic,
        sections=sections,
        coverage=cov,
        completeness=list(cov.values()).count("well-covered") / len(cov),
    )
