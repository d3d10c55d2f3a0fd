# expect: pass
"""A prompt engineer: XML tags in both directions, read with regular expressions, on the raw SDK."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

LEAD = "You're the lead on a multi-agent research project. You scope the work, hand it to specialists, and hold the bar on breadth."
SCOUT = "You're a research specialist with web access. Ground every claim in a page you actually retrieved."
EDITOR = "You're a synthesis specialist. Stay inside the evidence provided."

TRIAGE = """<query>{topic}</query>

Decide how much effort the query deserves:
- chat: conversational, nothing to look up
- lookup: a single fact settles it
- research: open-ended, many angles

Put your verdict in <effort></effort> tags."""

SCOPE = """<topic>{topic}</topic>

Map the full landscape of this topic as six to nine non-overlapping subtopics. Don't stop at the mainstream; nascent and debated areas belong on the map.
Wrap each one in <subtopic></subtopic> tags, a few words apiece."""

BLIND_SPOTS = """<topic>{topic}</topic>
<researched>
{done}
</researched>

Picture an expert reading a report limited to the areas above. Which major areas, nascent or debated ones included, would they say are missing?
Name each briefly inside <missing></missing> tags. Use no tags if the list is already complete."""

DIG = """<goal>{topic}</goal>
<assignment>{area}</assignment>
{prior}
Investigate your assignment as it bears on the goal. Format every result like so:
<finding><claim>one sentence</claim><url>page address</url><date>publication date</date></finding>
Returning zero findings is fine when the search turns up nothing."""


def tags(name, text):
    return [html.unescape(m.strip()) for m in re.findall(rf"<{name}>(.*?)</{name}>", text or "", re.S)]


def as_xml(items):
    return "\n".join(
        f"<finding><claim>{c}</claim><url>{u}</url><date>{d}</date></finding>" for c, u, d in items
    )


def complete(client, log, system, prompt, model=SPOKE_MODEL, **extra):
    """The text of a finished reply, or None. Transient HTTP errors are retried by the SDK."""
    turns, blocks = [{"role": "user", "content": prompt}], []
    try:
        for _ in range(4):
            r = client.messages.create(model=model, max_tokens=8000, system=system, messages=turns, **extra)
            blocks += r.content
            if r.stop_reason != "pause_turn":
                break
            turns = turns + [{"role": "assistant", "content": r.content}]
        outcome = r.stop_reason
    except anthropic.APIError as err:
        outcome = type(err).__name__
    worked = [isinstance(b.content, list) for b in blocks if b.type == "web_search_tool_result"]
    if worked and not any(worked):
        outcome = "search_error"
    log.append({"system": system[:40], "outcome": outcome})
    return "".join(b.text for b in blocks if b.type == "text") if outcome == "end_turn" else None


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    evidence, errored = {}, {}

    def dig(area):
        prior = ""
        if evidence[area]:
            prior = f"<already_known>\n{as_xml(evidence[area])}\n</already_known>\nThat rests on a lone source; we need independent ones.\n"
        out = complete(
            client, log, SCOUT, DIG.format(topic=topic, area=area, prior=prior), tools=[WEB_SEARCH]
        )
        errored[area], gained = out is None, 0
        for chunk in tags("finding", out):
            item = tuple((tags(t, chunk) or [""])[0] for t in ("claim", "url", "date"))
            if item[0] and "://" in item[1] and item not in evidence[area]:
                evidence[area].append(item)
                gained += 1
        return gained

    def links(area):
        return list(dict.fromkeys(u for _, u, _ in evidence[area]))

    def adopt(areas):
        for a in areas:
            if a and len(evidence) < 12 and a.casefold() not in {k.casefold() for k in evidence}:
                evidence[a] = []

    def sweep():
        with ThreadPoolExecutor(8) as pool:
            return sum(pool.map(dig, [a for a in evidence if len(links(a)) < 2]))

    effort = (tags("effort", complete(client, log, LEAD, TRIAGE.format(topic=topic))) or ["research"])[
        -1
    ].lower()
    if effort == "chat":
        text = complete(client, log, LEAD, topic) or "Happy to help."
        return {
            "topic": topic,
            "sections": [{"title": "Reply", "text": text, "sources": []}],
            "coverage": {},
            "completeness": 1.0,
        }

    if effort == "lookup":
        adopt([topic])
        dig(topic)
    else:
        adopt(tags("subtopic", complete(client, log, LEAD, SCOPE.format(topic=topic), HUB_MODEL)) or [topic])
        sweep()
        for _ in range(2):
            adopt(
                tags(
                    "missing",
                    complete(
                        client,
                        log,
                        LEAD,
                        BLIND_SPOTS.format(topic=topic, done="\n".join(evidence)),
                        HUB_MODEL,
                    ),
                )
            )
            if not sweep():
                break

    bar = 1 if effort == "lookup" else 2
    coverage = {
        a: "well-covered" if len(links(a)) >= bar else "partial" if links(a) else "missing" for a in evidence
    }
    sections = [
        {"title": a, "text": " ".join(f"{c} ({u}, {d})" for c, u, d in items), "sources": links(a)}
        for a, items in evidence.items()
        if items
    ]
    if effort != "lookup" and sections:
        docs = "\n".join(
            f'<area name="{a}">\n{as_xml(items)}\n</area>' for a, items in evidence.items() if items
        )
        ask = "Write an executive summary in <summary> tags. Then describe each disagreement between sources in its own <conflict> tags."
        out = complete(client, log, EDITOR, f"<goal>{topic}</goal>\n<evidence>\n{docs}\n</evidence>\n\n{ask}")
        if out:
            sections.insert(
                0, {"title": "Summary", "text": (tags("summary", out) or [out])[0], "sources": []}
            )
        if tags("conflict", out):
            sections.append({"title": "Conflicts", "text": "\n".join(tags("conflict", out)), "sources": []})
    holes = [
        f"{a}: {'research errored' if errored[a] else 'sources are scarce or absent'}"
        for a in coverage
        if coverage[a] != "well-covered"
    ]
    if holes:
        sections.append({"title": "Gaps", "text": "\n".join(holes), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(holes) / len(coverage),
    }
