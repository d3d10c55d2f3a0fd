# expect: pass
"""XML in, XML out, following the prompting guide."""

import html
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

LEAD = "<role>You are the lead of a research group. You plan and review; specialists do the searching.</role>"
SCOUT = "<role>You are a web researcher. Every statement you make is backed by a page you retrieved.</role>"
EDITOR = "<role>You are a synthesis editor. You work only from the evidence supplied.</role>"


def tags(name, text):
    return [html.unescape(t.strip()) for t in re.findall(rf"<{name}>(.*?)</{name}>", text, re.S) if t.strip()]


class Study:
    def __init__(self, topic, client):
        self.topic, self.client = topic, client
        self.evidence, self.errors = {}, {}

    def send(self, label, system, body, model=SPOKE_MODEL, **extra):
        messages = [{"role": "user", "content": f"<goal>{self.topic}</goal>\n{body}"}]
        try:
            for _ in range(3):
                r = self.client.messages.create(
                    model=model, max_tokens=8000, system=system, messages=messages, **extra
                )
                if r.stop_reason != "pause_turn":
                    break
                messages.append({"role": "assistant", "content": r.content})
        except anthropic.APIError as exc:
            self.errors[label] = type(exc).__name__
            return ""
        if r.stop_reason != "end_turn":
            self.errors[label] = r.stop_reason
        for b in r.content:
            if (
                b.type == "web_search_tool_result"
                and getattr(b.content, "error_code", "max_uses_exceeded") != "max_uses_exceeded"
            ):
                self.errors[label] = "search error"
        return "".join(b.text for b in r.content if b.type == "text")

    def lines(self, area):
        return "\n".join(f"- {c} ({u}, {d})" for c, u, d in self.evidence[area])

    def urls(self, area):
        return sorted({u for _, u, _ in self.evidence[area]})

    def investigate(self, area):
        held = self.evidence.setdefault(area, [])
        body = f"<subtopic>{area}</subtopic>\n"
        if held:
            body += f"<already_known>\n{self.lines(area)}\n</already_known>\nThis rests on a single source. Find additional, different sources.\n"
        body += (
            "<instructions>Research the subtopic. Wrap each result as "
            "<finding><claim>...</claim><url>...</url><date>...</date></finding>. "
            "If there are no sources, return <no_results/>.</instructions>"
        )
        for f in tags("finding", self.send(area, SCOUT, body, tools=[WEB_SEARCH])):
            c, u, d = tags("claim", f), tags("url", f), tags("date", f) or ["undated"]
            if c and u and (c[0], u[0], d[0]) not in held:
                held.append((c[0], u[0], d[0]))

    def report(self, needed, summary=""):
        cov = {
            a: "well-covered" if len(self.urls(a)) >= needed else "partial" if self.urls(a) else "missing"
            for a in self.evidence
        }
        sections = [{"title": "Summary", "text": summary, "sources": []}] if summary else []
        sections += [
            {"title": a, "text": self.lines(a), "sources": self.urls(a)} for a in cov if self.urls(a)
        ]
        gaps = [f"{a} is {s}." for a, s in cov.items() if s != "well-covered"]
        gaps += [f"Work on {a} hit a failure: {e}." for a, e in self.errors.items()]
        if gaps:
            sections.append({"title": "Gaps", "text": " ".join(gaps), "sources": []})
        return {
            "topic": self.topic,
            "sections": sections,
            "coverage": cov,
            "completeness": list(cov.values()).count("well-covered") / len(cov),
        }


def coordinator(topic, client):
    s = Study(topic, client)
    verdict = s.send(
        "triage",
        LEAD,
        "Classify the goal. Write <type>lookup</type> if it asks for a single fact, or <type>research</type> if it is a broad subject.",
    )
    if tags("type", verdict)[-1:] == ["lookup"]:
        s.investigate(topic)
        return s.report(1)
    plan = s.send(
        "planning",
        LEAD,
        "Decompose the goal into five to ten non-overlapping subtopics spanning the whole field, emerging and contested parts included. Put each short name in its own <subtopic> tag.",
        HUB_MODEL,
    )
    for area in dict.fromkeys(tags("subtopic", plan)[:10] or [topic]):
        s.investigate(area)
    for _ in range(2):
        review = s.send(
            "review",
            LEAD,
            f"<researched>{', '.join(s.evidence)}</researched>\nCompare this list with the goal as a whole. Name each important area that was left out, emerging or contested ones too, in a <gap> tag (short name only). Use no tags if nothing is missing.",
            HUB_MODEL,
        )
        seen = {a.casefold() for a in s.evidence}
        work = [a for a in s.evidence if len(s.urls(a)) < 2] + [
            g for g in tags("gap", review) if g.casefold() not in seen
        ][:6]
        size = sum(map(len, s.evidence.values()))
        for area in work:
            s.investigate(area)
        if sum(map(len, s.evidence.values())) == size:
            break
    pack = "\n".join(f'<area name="{a}">\n{s.lines(a)}\n</area>' for a in s.evidence if s.urls(a))
    text = pack and s.send(
        "synthesis",
        EDITOR,
        f"<evidence>\n{pack}\n</evidence>\nWrite an overview inside <summary> tags. Where figures conflict, give both.",
    )
    return s.report(2, (tags("summary", text) or [text])[0])
