# expect: pass
"""A long-time Claude user: XML tags in, XML tags out, read with regular expressions."""

import re
from concurrent.futures import ThreadPoolExecutor
from xml.sax.saxutils import unescape

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

LEAD = "You will be acting as the lead of a research team. Your job is to plan, delegate to subagents, and judge whether their work answers the whole query."
SCOUT = "You will be acting as a web researcher. Accuracy matters more than volume, and every claim must be traceable to a page you retrieved."
SCRIBE = "You will be acting as the team's writer, synthesizing findings that others collected."

CLASSIFY = """Here is the user's query:
<query>{topic}</query>

Decide whether it is chitchat, a lookup of a single fact, or a research topic. Put exactly one of the words
chitchat, lookup or research in <category> tags."""

DECOMPOSE = """Here is the topic to be researched:
<topic>{topic}</topic>

First think briefly in <scratchpad> tags about the full extent of the field, including emerging and disputed areas.
Then give five to eight distinct subtopics, each as a short name inside its own <subtopic> tags."""

RESEARCH = """<goal>{topic}</goal>
<your_subtopic>{name}</your_subtopic>
{known}
Search the web on your subtopic. Format every finding as follows:
<finding>
<claim>one sentence</claim>
<url>where you read it</url>
<date>when it was published</date>
</finding>
If nothing relevant exists, output <no_results/> instead."""

CRITIQUE = """<topic>{topic}</topic>
<already_researched>
{names}
</already_researched>

Which important areas of the topic are absent from that list? Remember the emerging and disputed ones. Name each
in its own <missing_area> tags. If there are none, output <complete/>."""

WRITE = """<goal>{topic}</goal>
<findings>
{findings}
</findings>

Write a summary of the findings in <summary> tags. Then describe each disagreement between sources, if there are
any, in its own <conflict> tags."""


def tags(name, text):
    return [unescape(t.strip()) for t in re.findall(rf"<{name}>(.*?)</{name}>", text, re.S) if t.strip()]


def to_xml(findings):
    return "\n".join(
        f"<finding><claim>{c}</claim><url>{u}</url><date>{d}</date></finding>" for c, u, d in findings
    )


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    errors, notes = {}, {}

    def complete(task, system, prompt, model=SPOKE_MODEL, **kwargs):
        messages, text, error = [{"role": "user", "content": prompt}], "", None
        try:
            for _ in range(3):
                response = client.messages.create(
                    model=model, max_tokens=6000, system=system, messages=messages, **kwargs
                )
                for block in response.content:
                    if block.type == "text":
                        text += block.text
                    elif block.type == "web_search_tool_result" and hasattr(block.content, "error_code"):
                        if block.content.error_code != "max_uses_exceeded":
                            error = f"web search returned {block.content.error_code}"
                if response.stop_reason != "pause_turn":
                    break
                messages = messages + [{"role": "assistant", "content": response.content}]
            if response.stop_reason != "end_turn":
                error = f"the reply stopped early ({response.stop_reason})"
        except anthropic.APIError as e:
            error = str(e)
        errors[task] = error
        log.append({"task": task, "error": error})
        return text

    def sources(name):
        return list(dict.fromkeys(url for _, url, _ in notes[name]))

    def status(name, need=2):
        if not notes[name]:
            return "missing"
        return "well-covered" if len(sources(name)) >= need and not errors[name] else "partial"

    def research(name):
        known = ""
        if notes[name]:
            known = f"<already_known>\n{to_xml(notes[name])}\n</already_known>\n<gap>More independent sources are needed.</gap>\n"
        text = complete(name, SCOUT, RESEARCH.format(topic=topic, name=name, known=known), tools=[WEB_SEARCH])
        for chunk in re.findall(r"<finding>(.*?)</finding>", text, re.S):
            claim, url, date = ((tags(t, chunk) or [""])[0] for t in ("claim", "url", "date"))
            if claim and "://" in url and (claim, url, date) not in notes[name]:
                notes[name].append((claim, url, date))

    def sweep(new_names):
        for name in new_names[:9]:
            if all(name.lower() != old.lower() for old in notes):
                notes[name] = []
        start = sum(map(len, notes.values()))
        with ThreadPoolExecutor(5) as pool:
            list(pool.map(research, [n for n in notes if status(n) != "well-covered"]))
        return sum(map(len, notes.values())) > start

    category = (tags("category", complete("classify", LEAD, CLASSIFY.format(topic=topic))) or ["research"])[
        0
    ].lower()
    top = {}
    if category == "chitchat":
        top["Reply"] = complete("reply", LEAD, topic)
    elif category == "lookup":
        sweep([topic])
    else:
        sweep(
            tags("subtopic", complete("decompose", LEAD, DECOMPOSE.format(topic=topic), HUB_MODEL)) or [topic]
        )
        for _ in range(2):
            critique = complete(
                "critique", LEAD, CRITIQUE.format(topic=topic, names="\n".join(notes)), HUB_MODEL
            )
            if not sweep(tags("missing_area", critique)):
                break
        if any(notes.values()):
            body = "\n".join(
                f'<subtopic name="{n}">\n{to_xml(f)}\n</subtopic>' for n, f in notes.items() if f
            )
            written = complete("write", SCRIBE, WRITE.format(topic=topic, findings=body))
            top["Summary"] = "\n".join(tags("summary", written)) or written
            top["Conflicts"] = "\n".join(tags("conflict", written))

    coverage = {n: status(n, 1 if category == "lookup" else 2) for n in notes}
    sections = [{"title": t, "text": x, "sources": []} for t, x in top.items() if x]
    for name, found in notes.items():
        if found:
            sections.append(
                {
                    "title": name,
                    "text": "\n".join(f"{c} ({u}, {d})" for c, u, d in found),
                    "sources": sources(name),
                }
            )
    gaps = [f"Coverage of {n} is {s}." for n, s in coverage.items() if s != "well-covered"]
    gaps += [f"Failure during '{t}': {e}" for t, e in errors.items() if e]
    if gaps:
        sections.append({"title": "Gaps", "text": "\n".join(gaps), "sources": []})
    share = sum(s == "well-covered" for s in coverage.values()) / (len(coverage) or 1)
    return {"topic": topic, "sections": sections, "coverage": coverage, "completeness": share}
