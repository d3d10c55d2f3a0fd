# expect: pass
"""Jiwoo, 25, data scientist. JSON asked for in the prompt, dug out with raw_decode."""

import json
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

PM = "You coordinate research agents. Respond in valid JSON only."


def llm_json(client, system, prompt, key, tools=()):
    try:
        text = run_agent(
            new_agent(system, prompt, list(tools), HUB_MODEL if system == PM else SPOKE_MODEL), client
        )
    except (anthropic.APIError, BadReply):
        return None
    for i, ch in enumerate(text):
        if ch == "{":
            try:
                return json.JSONDecoder().raw_decode(text[i:])[0][key]
            except (ValueError, KeyError):
                pass


def coordinator(topic, client):
    def sample(name, seen=None):
        p = f'Research question: {topic}\nFocus: {name}\nFormat: {{"rows": [{{"text": "...", "url": "...", "date": "..."}}]}}'
        if seen is not None:
            p += f"\nAlready collected: {json.dumps(seen)}\nSample size is too small. Add different sources."
        rows = (
            llm_json(client, "You collect data by web search. Respond in JSON.", p, "rows", [WEB_SEARCH])
            or []
        )
        return (seen or []) + [r for r in rows if r.get("url") and r.get("text") and r not in (seen or [])]

    nunique = lambda rows: sorted({r["url"] for r in rows})

    label = llm_json(
        client,
        PM,
        f'Label this query: {topic}\n{{"label": "factoid"}} if one fact answers it, {{"label": "exploratory"}} if it is broad.',
        "label",
    )
    head, k = [], 1
    if label == "factoid":
        data = {topic: sample(topic)}
    else:
        k, data = 2, {}
        batch = llm_json(
            client,
            PM,
            f'Cluster "{topic}" into 5+ MECE subtopics. Keep the long tail (emerging, disputed).\nFormat: {{"clusters": ["name", ...]}}',
            "clusters",
        ) or [topic]
        for epoch in range(3):
            batch = list(dict.fromkeys(batch))
            with ThreadPoolExecutor() as ex:
                data.update(zip(batch, list(ex.map(lambda n: sample(n, data.get(n)), batch))))
            unseen = (
                llm_json(
                    client,
                    PM,
                    f'Topic: {topic}\nCovered: {json.dumps(list(data))}\nCheck recall against the full topic, emerging and disputed areas included. What is missing?\nFormat: {{"missing": ["name", ...]}}',
                    "missing",
                )
                if epoch < 2
                else []
            )
            batch = [n for n in [*data, *(unseen or [])] if len(nunique(data.get(n, []))) < k]
            if not batch:
                break
        s = llm_json(
            client,
            "You summarize collected data.",
            f'Research question: {topic}\nData: {json.dumps(data)}\nSummarize it. Format: {{"summary": "..."}}',
            "summary",
        )
        head = [{"title": "Summary", "text": s, "sources": []}] if s else []
    cov = {
        n: "well-covered" if len(nunique(r)) >= k else "partial" if r else "missing" for n, r in data.items()
    }
    body = [
        {
            "title": n,
            "text": " ".join(f"{x['text']} ({x['url']})" for x in r) or "No data could be collected.",
            "sources": nunique(r),
        }
        for n, r in data.items()
    ]
    return {
        "topic": topic,
        "sections": head + body,
        "coverage": cov,
        "completeness": sum(v == "well-covered" for v in cov.values()) / len(cov),
    }
