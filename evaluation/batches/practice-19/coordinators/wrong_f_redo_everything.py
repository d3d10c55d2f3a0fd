# expect: refinement
"""An ML engineer. Mistake: while any gap remains, each epoch searches every subtopic again, including the well-covered ones."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

SYS = "You are the coordinator of research agents. Maximise recall over the topic, with citations."
urls = lambda t: sorted({u.rstrip(".,;") for u in re.findall(r"https?://[^\s)\]>]+", t)})


def coordinator(topic, client):
    buf, errors = {}, []

    def gen(system, prompt, **k):
        try:
            return run_agent(new_agent(system, f"Topic: {topic}\n{prompt}", **k), client)
        except (anthropic.APIError, BadReply) as e:
            errors.append(f"Call failed: {type(e).__name__}.")
            return ""

    def step(s):
        old = buf.setdefault(s, "")
        out = gen(
            "You are a web search agent.",
            f"Subtopic: {s}\nOne finding per line, ending with its URL and date."
            + (f"\nAlready known, find other sources:\n{old}" if old else ""),
            tools=[WEB_SEARCH],
        )
        buf[s] += "".join(l + "\n" for l in out.splitlines() if urls(l) and l not in old)

    labels = lambda p: [
        s.strip()
        for s in re.findall(
            r"(?m)^- (.+)",
            gen(SYS, p + " Output short names, one per line, each starting with '- '.", model=HUB_MODEL),
        )
    ][:10]

    if (
        gen(SYS, "Label this as simple (one fact) or broad. Output the label only.")
        .strip()
        .lower()
        .startswith("simple")
    ):
        step(topic)
        return report_of(
            topic,
            [Section(title="Answer", text=buf[topic] or "Not found.", sources=urls(buf[topic]))],
            {topic: "well-covered" if buf[topic] else "missing"},
        )
    for s in dict.fromkeys(
        labels("Split into 6-10 subtopics covering the whole topic, including emerging and disputed ones.")
        or [topic]
    ):
        step(s)
    for s in labels(
        f"Researched: {', '.join(buf)}\nList missing areas, including emerging and disputed ones; output nothing but OK if there are none."
    ):
        buf.setdefault(s, "")
    for epoch in range(2):
        if all(len(urls(t)) >= 2 for t in buf.values()):
            break
        for s in buf:
            step(s)
    cov = {s: ["missing", "partial", "well-covered"][min(2, len(urls(t)))] for s, t in buf.items()}
    out = [
        Section(
            title="Summary",
            text=gen(
                "You are a summarisation agent.",
                "Summarise these findings, noting conflicts.\n" + "".join(buf.values()),
            ),
        )
    ]
    out += [Section(title=s, text=t, sources=urls(t)) for s, t in buf.items() if t]
    errors += [f"{s}: {c}." for s, c in cov.items() if c != "well-covered"]
    return report_of(topic, out + ([Section(title="Gaps", text=" ".join(errors))] if errors else []), cov)
