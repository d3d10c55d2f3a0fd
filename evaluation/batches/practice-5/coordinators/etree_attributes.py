# expect: pass
"""XML with attributes, parsed by ElementTree."""

import re
import xml.etree.ElementTree as ET

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

DIRECTOR = "You are the research director. Subagents do the research; you assign and review it."


def post(client, model, system, user, **kw):
    r = client.messages.create(
        model=model, max_tokens=8000, system=system, messages=[{"role": "user", "content": user}], **kw
    )
    return "".join(b.text for b in r.content if b.type == "text")


def root(text, name):
    m = re.search(rf"<{name}>.*</{name}>", text, re.S)
    return ET.fromstring(re.sub(r"&(?!#?\w+;)", "&amp;", m[0])) if m else ET.Element(name)


def render(facts):
    return "\n".join(f'<fact url="{u}">{t}</fact>' for t, u in facts)


def fetch(client, topic, area, tail=""):
    try:
        out = post(
            client,
            SPOKE_MODEL,
            'You are a web searcher. Reply in this XML format:\n<facts>\n  <fact url="https://...">statement</fact>\n</facts>',
            f"Goal: {topic}\nTask: research {area}\n{tail}",
            tools=[WEB_SEARCH],
        )
        return [(f.text.strip(), f.get("url")) for f in root(out, "facts") if f.text and f.get("url")]
    except (anthropic.APIError, ET.ParseError):
        return []


def coordinator(topic, client):
    single = (
        post(
            client,
            SPOKE_MODEL,
            DIRECTOR,
            f"Request: {topic}\nReply SINGLE if one fact answers it, or MULTI if it needs research across several areas. One word.",
        )
        .strip()
        .upper()
        .startswith("SINGLE")
    )
    areas = [topic]
    if not single:
        areas = [
            a.text.strip()
            for a in root(
                post(
                    client,
                    HUB_MODEL,
                    DIRECTOR,
                    f"Topic: {topic}\nPlan at least five distinct areas, with emerging and disputed ones.\nFormat: <plan><area>name</area>...</plan>",
                ),
                "plan",
            )
        ]
    facts = {a: fetch(client, topic, a) for a in areas}

    def urls(a):
        return sorted({u for _, u in facts[a]})

    for _ in range(0 if single else 2):
        body = "\n".join(f'<research area="{a}">\n{render(f)}\n</research>' for a, f in facts.items())
        review = root(
            post(
                client,
                HUB_MODEL,
                DIRECTOR,
                f'Topic: {topic}\n{body}\nGrade coverage of the topic itself. List each area above under its own name, and any major area we never assigned.\nFormat: <review><area name="..." status="good|thin|missing">what is lacking</area></review>',
            ),
            "review",
        )
        sent = False
        for el in review:
            a = el.get("name")
            facts.setdefault(a, [])
            if len(urls(a)) < 2:
                facts[a] += fetch(
                    client,
                    topic,
                    a,
                    f"Known already:\n{render(facts[a])}\nLacking: {el.text or 'a second source'}",
                )
                sent = True
        if not sent:
            break
    sections = []
    for a in filter(urls, facts):
        text = " ".join(t for t, _ in facts[a])
        try:
            if not single:
                text = post(
                    client,
                    SPOKE_MODEL,
                    "You are a technical writer. Write plain prose from the facts supplied.",
                    f"Goal: {topic}\nTask: write the section on {a}\n{render(facts[a])}",
                )
        except anthropic.APIError:
            pass
        sections.append({"title": a, "text": text, "sources": urls(a)})
    cov = {a: ("missing", "partial", "well-covered")[min(2, len(urls(a)))] for a in facts}
    return {
        "topic": topic,
        "sections": sections,
        "coverage": cov,
        "completeness": sum(c == "well-covered" for c in cov.values()) / len(cov),
    }
