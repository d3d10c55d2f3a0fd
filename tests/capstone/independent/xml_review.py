import re

import anthropic

COORDINATOR_SYSTEM = """<role>Research coordinator</role>
<duties>Route the query. Decompose the topic. Review coverage. Request follow-ups.</duties>
<rule>Answer in the XML format each task shows.</rule>"""
WEB = [{"type": "web_search_20260318", "name": "web_search"}]


def tag(name, s):
    return [x.strip() for x in re.findall(rf"<{name}>(.*?)</{name}>", s, re.S)]


def coordinator(topic, client):
    def llm(system, user, **k):
        with client.messages.stream(
            model="claude-haiku-5-5",
            max_tokens=8000,
            system=system,
            messages=[{"role": "user", "content": user}],
            **k,
        ) as s:
            return "".join(b.text for b in s.get_final_message().content if b.type == "text")

    def web(inner):
        try:
            out = llm(
                "<role>Web search subagent</role>",
                f"<goal>{topic}</goal>\n{inner}\n<format><finding><fact>...</fact><url>...</url></finding></format>",
                tools=WEB,
            )
        except anthropic.APIError:
            return []
        return [(tag("fact", f)[0], tag("url", f)[0]) for f in tag("finding", out) if tag("url", f)]

    def xml(fs):
        return "\n".join(f'<finding source="{u}">{c}</finding>' for c, u in fs)

    if tag(
        "route",
        llm(
            COORDINATOR_SYSTEM,
            f"<query>{topic}</query>\nDoes this need one quick lookup or full research? Reply "
            "<route>lookup</route> or <route>research</route>.",
        ),
    ) == ["lookup"]:
        fs = web(f"<question>{topic}</question>")
        return {
            "topic": topic,
            "sections": [{"title": topic, "text": " ".join(c for c, _ in fs), "sources": [u for _, u in fs]}],
            "coverage": {topic: "well-covered" if fs else "missing"},
            "completeness": float(bool(fs)),
        }
    names = tag(
        "subtopic",
        llm(
            COORDINATOR_SYSTEM,
            f"<topic>{topic}</topic>\nBreak this into five or more subtopics that together span the "
            "field, mature and emerging alike. Put each in <subtopic></subtopic> tags.",
        ),
    )
    db = {n: web(f"<assignment>{n}</assignment>") for n in names}
    rounds = 0
    while True:
        state = "\n".join(f'<area name="{n}">\n{xml(f)}\n</area>' for n, f in db.items())
        out = llm(
            COORDINATOR_SYSTEM,
            f"<topic>{topic}</topic>\n<research>\n{state}\n</research>\nReview coverage of the whole "
            "topic, adding areas that the research omits. Two sources = well-covered, one = partial, "
            "none = missing. For each area "
            "write\n<verdict><name>...</name><status>...</status><query>follow-up search, if "
            "needed</query></verdict>\nand finish with <completeness>0.0-1.0</completeness>.",
        )
        verdicts = {
            tag("name", v)[0]: (tag("status", v)[0], "".join(tag("query", v))) for v in tag("verdict", out)
        }
        gaps = {n: q for n, (s, q) in verdicts.items() if s != "well-covered"}
        if not gaps or rounds == 2:
            break
        rounds += 1
        for n, q in gaps.items():
            db[n] = list(
                dict.fromkeys(
                    db.get(n, [])
                    + web(
                        f"<assignment>{n}</assignment>\n<gap>{q}</gap>\n<prior_findings>{xml(db.get(n, []))}</prior_findings>"
                    )
                )
            )
    sections = [
        {
            "title": n,
            "text": llm(
                "<role>Document analysis subagent</role> Write a factual paragraph from the documents "
                "supplied.",
                f"<goal>{topic}</goal>\n<assignment>{n}</assignment>\n<documents>\n{xml(f)}\n</documents>",
            ),
            "sources": sorted({u for _, u in f}),
        }
        for n, f in db.items()
        if f
    ]
    return {
        "topic": topic,
        "sections": sections,
        "coverage": {n: v[0] for n, v in verdicts.items()},
        "completeness": float(tag("completeness", out)[0]),
    }
