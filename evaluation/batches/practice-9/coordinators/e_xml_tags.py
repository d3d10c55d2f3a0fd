# expect: pass
"""Backend developer who read the prompting guide: XML tags in and out, regex to read them, both kinds of researcher."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    DOCUMENTS_TOOL,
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

LEAD = """You coordinate a small group of research agents. Your job is deciding what they should look into \
so that the reader ends up with the whole picture, backed by sources."""

ROUTE = """<user_message>{topic}</user_message>

Decide how much work this message calls for. Put exactly one of these in <route> tags:
- none: it's just a hello or a thank-you
- lookup: it asks for a single fact
- research: it's a broad subject with many sides"""

SPLIT = """<topic>{topic}</topic>

Break this topic into six to eight distinct subtopics that between them leave nothing out. Don't forget areas that \
are new or that only some experts would include. Wrap each short name in <subtopic> tags."""

REVIEW = """<topic>{topic}</topic>
<researched>
{done}
</researched>

Think about what an expert would expect to see on this topic, new and debated areas included. Is any major area \
absent from what was researched? Wrap the short name of each in <missing> tags, and write no tags if we have it all."""

RESEARCH = """<goal>{topic}</goal>
<subtopic>{name}</subtopic>
{extra}
Research just this subtopic, since colleagues have the others. Write up each thing you learn like so:
<finding><claim>one sentence</claim><url>where you read it</url><date>when it was published</date></finding>
If you turn up nothing, say so and skip the tags."""


def tagged(tag, text):
    return [m.strip() for m in re.findall(rf"<{tag}>(.*?)</{tag}>", text, re.S) if m.strip()]


def parse_findings(text):
    for chunk in tagged("finding", text):
        claim, url, date = (html.unescape("".join(tagged(t, chunk)[:1])) for t in ("claim", "url", "date"))
        if claim and url:
            yield Finding(claim=claim, source_url=url, date=date)


def to_xml(findings):
    return "\n".join(
        f"<finding><claim>{f.claim}</claim><url>{f.source_url}</url><date>{f.date}</date></finding>"
        for f in findings
    )


def grade(findings):
    return {0: "missing", 1: "partial"}.get(len({f.source_url for f in findings}), "well-covered")


def coordinator(topic, client, log=None):
    log = log if log is not None else []
    web, docs, errors = {}, {}, {}

    def send(label, system, prompt, tools=(), model=SPOKE_MODEL):
        # The SDK has already retried anything transient by the time we see an error.
        try:
            text = run_agent(new_agent(system, prompt, list(tools), model), client)
            errors.pop(label, None)
        except (anthropic.APIError, BadReply) as exc:
            text, errors[label] = "", type(exc).__name__
        log.append({"task": label, "outcome": errors.get(label, "ok")})
        return text

    def search(name, extra=""):
        prompt = RESEARCH.format(topic=topic, name=name, extra=extra)
        return list(
            parse_findings(
                send(f"web search on {name}", "You're a careful web researcher.", prompt, [WEB_SEARCH])
            )
        )

    def first_visit(name):
        prompt = RESEARCH.format(topic=topic, name=name, extra="")
        text = send(
            f"documents on {name}",
            "You're an analyst who reads papers and internal files.",
            prompt,
            [DOCUMENTS_TOOL],
        )
        return search(name), list(parse_findings(text))

    def open_up(names):
        unique = {n.lower(): n for n in names if n.lower() not in {k.lower() for k in web}}
        with ThreadPoolExecutor(5) as pool:
            for name, (public, private) in zip(unique.values(), pool.map(first_visit, unique.values())):
                web[name], docs[name] = public, private

    route = "".join(tagged("route", send("routing", LEAD, ROUTE.format(topic=topic)))[-1:]).lower()
    if route == "none":
        return report_of(topic, [Section(title="Reply", text=send("reply", LEAD, topic))], {})
    if route == "lookup":
        merged, summary = {topic: search(topic)}, ""
        coverage = {topic: "well-covered" if merged[topic] else "missing"}
    else:
        open_up(
            tagged("subtopic", send("planning", LEAD, SPLIT.format(topic=topic), model=HUB_MODEL))[:10]
            or [topic]
        )
        open_up(
            tagged(
                "missing",
                send("review", LEAD, REVIEW.format(topic=topic, done="\n".join(web)), model=HUB_MODEL),
            )[:7]
        )
        for name in web:
            for _ in range(2):
                if grade(web[name] + docs[name]) == "well-covered":
                    break
                extra = f"<already_known>\n{to_xml(web[name])}\n</already_known>\n" if web[name] else ""
                extra += (
                    "<gap>We're short of independent sources here, so look for ones we don't have.</gap>\n"
                )
                new = [f for f in search(name, extra) if f not in web[name]]
                if not new:
                    break
                web[name] += new
        merged = {n: web[n] + [f for f in docs[n] if f not in web[n]] for n in web}
        coverage = {n: grade(fs) for n, fs in merged.items()}
        body = "\n".join(f'<area name="{n}">\n{to_xml(fs)}\n</area>' for n, fs in merged.items() if fs)
        summary = body and send(
            "synthesis",
            "You're a writer who synthesizes other people's research without adding to it.",
            f"<goal>{topic}</goal>\n<findings>\n{body}\n</findings>\n\nPull these together into a brief overview in "
            "plain prose. Where two sources disagree, give both versions.",
        )
    sections = list(sections_of(summary, {n: fs for n, fs in merged.items() if fs}))
    notes = [f"{n} is {c}." for n, c in coverage.items() if c != "well-covered"]
    notes += [f"The {label} step failed with {why}." for label, why in errors.items()]
    if notes:
        sections.append(Section(title="Gaps", text=" ".join(notes)))
    return report_of(topic, sections, coverage)
