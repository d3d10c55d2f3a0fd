# expect: pass
"""Competitive programmer: a BFS queue, short names and problem-statement prompts."""

import re
from collections import deque

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

H = "You coordinate researchers. Print only the required output."


def coordinator(topic, client):
    def f(s, p, **k):
        r = client.messages.create(
            model=HUB_MODEL if s == H else SPOKE_MODEL,
            max_tokens=5000,
            system=s,
            messages=[{"role": "user", "content": f"Topic: {topic}\n{p}"}],
            **k,
        )
        return [
            x.strip()
            for x in "".join(b.text for b in r.content if b.type == "text").splitlines()
            if x.strip()
        ]

    def U(v):
        return sorted({u.rstrip(".,") for x in g[v] for u in re.findall(r"https?://[^\s)\]]+", x)})

    def push(vs):
        for v in vs:
            if v != "-1" and v not in g:
                g[v] = []
                q.append((v, 0))

    g, q = {}, deque()
    one = "YES" in "".join(f(H, "Print YES if this asks for a single fact, otherwise NO.")).upper()
    push(
        [topic]
        if one
        else f(
            H,
            "Print n >= 5 pairwise disjoint subtopics whose union is the topic, incl. emerging and disputed ones. One name per line, do not print n.",
        )
    )
    for it in range(3):
        while q:
            v, d = q.popleft()
            p = f"Subtopic: {v}"
            if d:
                p += "\nNeed 2+ distinct sources, try new queries. Known:\n" + (
                    "\n".join(g[v]) or "nothing yet"
                )
            try:
                g[v] += [
                    x
                    for x in f(
                        "Search the web. Output: one fact per line, then a space, then its URL. If none, -1.",
                        p,
                        tools=[WEB_SEARCH],
                    )
                    if "http" in x and x not in g[v]
                ]
            except Exception:
                continue
            if len(U(v)) < 2 and d < 2 and not one:
                q.append((v, d + 1))
        if one:
            break
        push(
            f(
                H,
                "Researched: "
                + "; ".join(g)
                + "\nPrint areas of the topic (incl. emerging, disputed) not researched, one name per line. If none, print -1.",
            )
        )
        if not q:
            break
    ans = []
    for v in filter(U, g):
        t = g[v]
        if not one:
            try:
                t = f(
                    "Summarise the given facts in one paragraph. Keep all of them.",
                    f"Subtopic: {v}\nFacts:\n" + "\n".join(t),
                )
            except Exception:
                pass
        ans.append(dict(title=v, text=" ".join(t), sources=U(v)))
    c = {v: ["missing", "partial", "well-covered"][min(2, len(U(v)))] for v in g}
    return dict(topic=topic, sections=ans, coverage=c, completeness=sum(len(U(v)) > 1 for v in g) / len(g))
