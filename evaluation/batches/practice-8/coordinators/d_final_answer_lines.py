# expect: pass
"""An NLP researcher: reason step by step, read only what follows a final marker, and review with the findings in view."""

import re
from concurrent.futures import ThreadPoolExecutor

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

META = "You are an expert research coordinator. You will be given an instruction about a query, which other agents will then act upon."
PROMPTS = {
    "type": "Query: {q}\n\nInstruction: Determine whether the query is (a) phatic, (b) factoid or (c) open-ended. Explain briefly, "
    'then end with a line of the form "Final answer: <phatic/factoid/open-ended>".',
    "decompose": "Query: {q}\n\nInstruction: Decompose the query into k non-redundant aspects (6 <= k <= 10), maximising coverage. Include "
    "low-frequency aspects, i.e. emerging or disputed ones. Each aspect is a short noun phrase. Explain briefly, then end with "
    'a line of the form "Final answer: aspect; aspect; aspect".',
    "critique": "Query: {q}\n\nEvidence so far:\n{e}\n\nInstruction: Critique the set of aspects with respect to the query. Which major aspects, "
    "emerging or disputed ones included, do not appear as a heading at all? Explain briefly, then end with "
    '"Final answer: aspect; aspect" or "Final answer: N/A".',
    "retrieve": "Query: {q}\nAspect: {a}\n{h}\nInstruction: Use search to find evidence on the aspect. Output atomic facts as a numbered list, "
    'each in the form "1. <fact> (Source: <url>, Date: <date>)". Output "N/A" if there is no evidence.',
    "fuse": "Query: {q}\n\nEvidence:\n{e}\n\nInstruction: Write a faithful multi-document summary. State any contradictions between passages explicitly.",
}
FACT = re.compile(
    r"(?:\d+\.\s+)?(.+?)\s*\(Source:.*?(https?://[^\s>\])]+?)[>\])]*(?:\(\S+\))?[,;]\s*Date:\s*([^)]*)\)"
)


def final(text):
    matches = re.findall(r"final answer:\s*(.+)", text.replace("*", ""), re.I)
    items = [item.strip(' ."') for item in matches[-1].split(";")] if matches else []
    return [item for item in items if item and item.lower() not in ("n/a", "none")]


def facts(text):
    return [Finding(claim=c.strip(), source_url=u, date=d.strip()) for c, u, d in FACT.findall(text)]


def linearise(memory):
    return "\n".join(
        f"## {a}\n"
        + ("\n".join(f"{f.claim} (Source: {f.source_url}, Date: {f.date})" for f in fs) or "(no evidence)")
        for a, fs in memory.items()
    )


def coordinator(topic, client, log=None):
    trace, memory, errors, seen = [] if log is None else log, {}, [], {}

    def generate(step, agent):
        try:
            output = run_agent(agent, client)
        except (anthropic.APIError, BadReply) as e:
            output = ""
            errors.append(f"Step '{step}' raised {type(e).__name__}.")
        trace.append({"step": step, "output": output})
        return output

    def meta(step, **slots):
        return final(generate(step, new_agent(META, PROMPTS[step].format(q=topic, **slots), model=HUB_MODEL)))

    def support(aspect):
        return len({f.source_url for f in memory[aspect]})

    def retrieve(aspect):
        hint = ""
        if seen.get(aspect):
            hint = f"Previously retrieved (insufficient, as two sources are required; find novel ones):\n{linearise({aspect: memory[aspect]})}\n"
        seen[aspect] = seen.get(aspect, 0) + 1
        agent = new_agent(
            "You are a retrieval-augmented research agent.",
            PROMPTS["retrieve"].format(q=topic, a=aspect, h=hint),
            [WEB_SEARCH],
        )
        memory[aspect] += [f for f in facts(generate(aspect, agent)) if f not in memory[aspect]]

    def extend(aspects):
        for aspect in aspects:
            if aspect.lower() not in [a.lower() for a in memory]:
                memory[aspect] = []

    label = "".join(meta("type")[:1]).lower()
    if "phatic" in label:
        return report_of(
            topic, [Section(title="Reply", text=generate("reply", new_agent(META, topic)) or errors[-1])], {}
        )
    tau, summary = 2, ""
    if "factoid" in label:
        tau = 1
        extend([topic])
        retrieve(topic)
    else:
        extend(meta("decompose") or [topic])
        for t in range(3):
            frontier = [a for a in list(memory)[:16] if support(a) < tau and seen.get(a, 0) < 2]
            if not frontier:
                break
            with ThreadPoolExecutor(8) as pool:
                list(pool.map(retrieve, frontier))
            if t < 2:
                extend(meta("critique", e=linearise(memory)))
        if any(memory.values()):
            summary = generate(
                "fuse",
                new_agent(
                    "You are a summarisation agent.", PROMPTS["fuse"].format(q=topic, e=linearise(memory))
                ),
            )

    coverage = {
        a: "well-covered" if support(a) >= tau else "partial" if support(a) else "missing" for a in memory
    }
    limits = [f"{a}: {c}." for a, c in coverage.items() if c != "well-covered"] + errors
    sections = list(sections_of(summary, memory)) + (
        [Section(title="Gaps", text="\n".join(limits))] if limits else []
    )
    return report_of(topic, sections, coverage)
