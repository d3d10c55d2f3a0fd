# expect: pass
"""GPT-3 veteran: every prompt is a few-shot pattern with worked examples on other topics."""

import re

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

HUB = "You coordinate a research team. Follow the pattern of the examples and answer only the last item, with no commentary."
ROUTE = "Label each query.\n\nQuery: How tall is Mount Fuji?\nLabel: lookup\n\nQuery: the history of jazz\nLabel: report\n\nQuery: Why do startups fail?\nLabel: report\n\nQuery: {}\nLabel:"
SPLIT = "Split the topic into five or more distinct subtopics, including emerging and disputed ones.\n\nTopic: sleep\nSubtopics: Circadian rhythm; Insomnia; Dreams; Shift work; Sleep trackers; Polyphasic sleep\n\nTopic: {}\nSubtopics:"
GAPS = "Name the areas of the topic that have not been researched, emerging and disputed included.\n\nTopic: string quartet instruments\nResearched: Violin; Viola\nMissing: Cello\n\nTopic: primary colours of light\nResearched: Red; Green; Blue\nMissing: none\n\nTopic: {}\nResearched: {}\nMissing:"
SEARCH = "You search the web and list what you find, in this format.\n\nExample:\nAdults need seven hours of sleep. => https://example.org/sleep\n\nExample when there are no results:\nnone"
WRITE = "You merge notes into a paragraph.\n\nExample notes:\nCats sleep 15 hours.\nDogs sleep 12 hours.\nExample paragraph:\nCats sleep 15 hours a day, while dogs sleep 12."


def coordinator(topic, client):
    def go(system, prompt, **kw):
        r = client.messages.create(
            model=HUB_MODEL if system == HUB else SPOKE_MODEL,
            max_tokens=5000,
            system=system,
            messages=[{"role": "user", "content": prompt}],
            **kw,
        )
        return "".join(b.text for b in r.content if b.type == "text").strip()

    def items(text):
        return [
            x
            for x in (p.strip(" .") for p in re.split(r"[;\n]", re.sub(r"^(Subtopics|Missing):", "", text)))
            if x and x.lower() != "none"
        ]

    def urls(s):
        return sorted({u for _, u in facts[s]})

    def show(s):
        return "\n".join(f"{f} => {u}" for f, u in facts[s])

    lookup = "lookup" in go(HUB, ROUTE.format(topic)).lower()
    facts = {s: [] for s in ([topic] if lookup else items(go(HUB, SPLIT.format(topic))))}
    for _ in range(3):
        for s in [s for s in facts if len(urls(s)) < 2]:
            try:
                out = go(
                    SEARCH,
                    f"Topic: {topic}\nSubtopic: {s}"
                    + (f"\nAlready have (find other sources):\n{show(s)}" if facts[s] else ""),
                    tools=[WEB_SEARCH],
                )
            except Exception:
                continue
            facts[s] += [p for p in re.findall(r"(.+?)\s*=>\s*(https?://\S+)", out) if p not in facts[s]]
        if lookup:
            break
        for s in items(go(HUB, GAPS.format(topic, "; ".join(facts)))):
            facts.setdefault(s, [])
        if all(len(urls(s)) > 1 for s in facts):
            break
    sections = []
    for s in filter(urls, facts):
        try:
            text = (
                show(s)
                if lookup
                else go(WRITE, f"Topic: {topic}\nSubtopic: {s}\nNotes:\n{show(s)}\nParagraph:")
            )
        except Exception:
            text = show(s)
        sections.append({"title": s, "text": text, "sources": urls(s)})
    cov = {s: ["missing", "partial", "well-covered"][min(2, len(urls(s)))] for s in facts}
    return {
        "topic": topic,
        "sections": sections,
        "coverage": cov,
        "completeness": list(cov.values()).count("well-covered") / len(cov),
    }
