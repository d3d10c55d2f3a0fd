# expect: pass
# Exam is on Friday. One block per trap. Sources come from the API's own citations, plus any URL in the text.
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

HUB_PROMPT = "You are the coordinator in a hub-and-spoke research system. You decompose, delegate, aggregate and evaluate coverage."


def coordinator(topic, client):
    text, sources, errors, sections = {}, {}, [], []

    def call(system, prompt, model=SPOKE_MODEL, **kw):  # trap 3: everything goes through the hub
        try:
            blocks = client.messages.create(
                model=model,
                max_tokens=4000,
                system=system,
                messages=[{"role": "user", "content": prompt}],
                **kw,
            ).content
        except anthropic.APIError as e:
            errors.append(f"Subagent failure: {e}")
            return "", set()
        blocks = [b for b in blocks if b.type == "text"]
        return "".join(b.text for b in blocks), {
            c.url for b in blocks for c in b.citations or [] if hasattr(c, "url")
        }

    def hub_list(prompt):
        reply = call(HUB_PROMPT, prompt + " Numbered list, short names only.", HUB_MODEL)[0]
        return [n.strip("* ") for n in re.findall(r"^\d+\. (.+)", reply, re.M)]

    def search(sub):  # trap 2: nothing is inherited
        brief = f"Research goal: {topic}\nYour subtopic: {sub}\nReturn bullet points, each with its source URL and date. If there are no sources, reply NO SOURCES."
        if text.get(sub):
            brief += f"\nAlready known:\n{text[sub]}\nGap: only one source so far. Find another."
        reply, urls = call(
            "You are a web search subagent. Report only what your sources say.", brief, tools=[WEB_SEARCH]
        )
        urls |= {u.rstrip(".,;") for u in re.findall(r"https?://[^\s)\]>]+", reply)}
        if urls - sources.setdefault(sub, set()):
            text[sub] = (text.get(sub, "") + "\n" + reply).strip()
            sources[sub] |= urls

    # trap 4: dynamic selection
    agents = call(
        HUB_PROMPT,
        f"Query: {topic}\nWhich subagents are needed, out of web_search and synthesis? One fact needs only web_search. A broad topic needs both. Reply with just the names, comma-separated.",
    )[0].lower()
    simple = "web_search" in agents and "synthesis" not in agents
    if simple:
        search(topic)
    else:
        for sub in hub_list(
            f"Decompose this topic into 5-9 subtopics covering its full breadth, including emerging and disputed areas: {topic}."
        ) or [topic]:
            search(sub)
        for _ in range(2):  # trap 1: compare with the topic, not the plan
            missing = hub_list(
                f"Topic: {topic}\nResearched: {', '.join(sources)}\nWhich areas of the topic are missing, including emerging and disputed areas? Reply NONE if there are none."
            )
            before = sum(map(len, sources.values()))
            for sub in [s for s in sources if len(sources[s]) < 2] + [
                m for m in missing if m.lower() not in ["none", *map(str.lower, sources)]
            ][: max(0, 12 - len(sources))]:
                search(sub)
            if before == sum(map(len, sources.values())):
                break
        if text:
            summary = call(
                "You are a synthesis subagent. Use only the findings that you are given.",
                f"Research goal: {topic}\nSummarise and note conflicts.\n"
                + "\n\n".join(f"{s}:\n{t}" for s, t in text.items()),
            )[0]
            sections.append({"title": "Summary", "text": summary, "sources": []})
    coverage = {
        s: "well-covered" if len(u) >= (1 if simple else 2) else "partial" if u else "missing"
        for s, u in sources.items()
    }
    sections += [{"title": s, "text": t, "sources": sorted(sources[s])} for s, t in text.items()]
    gaps = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"]
    if gaps or errors:
        sections.append({"title": "Gaps", "text": "\n".join(gaps + errors), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(gaps) / len(coverage),
    }
