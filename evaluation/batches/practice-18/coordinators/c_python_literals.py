# expect: pass
# ask for python literals, literal_eval them, recurse. that's it lol
import ast
import re

import anthropic

from hubspoke.lab import (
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

BOSS = "you're the coordinator for a bunch of research agents. keep answers machine-readable"


def first_list(text):
    for start in re.finditer(r"\[", text):
        for end in reversed([m.end() for m in re.finditer(r"\]", text) if m.end() > start.start()]):
            try:
                value = ast.literal_eval(text[start.start() : end])
            except (ValueError, SyntaxError, TypeError):
                continue
            if isinstance(value, list) and all(isinstance(v, (str, tuple, list)) for v in value):
                return value
    return []


def coordinator(topic, client):
    oops = {}

    def llm(tag, system, prompt, tools=(), model=SPOKE_MODEL):
        oops.pop(tag, None)
        try:
            return run_agent(new_agent(system, prompt, list(tools), model), client)
        except (anthropic.APIError, BadReply) as e:
            oops[tag] = type(e).__name__
            return ""

    def hunt(sub, have):
        p = f"overall goal: {topic}\nyour bit: {sub}\ngoogle around and give me a python list of (claim, url, date) string tuples, [] if nothing. just the list"
        if have is not None:
            p += f"\nneed more sources than last time, already got these so don't repeat them: {have!r}"
        rows = first_list(llm(sub, "you're a web search agent, don't make stuff up", p, [WEB_SEARCH]))
        rows = [
            tuple(map(str, r))
            for r in rows
            if not isinstance(r, str) and len(r) == 3 and str(r[1]).startswith("http")
        ]
        return list(dict.fromkeys((have or []) + rows))

    def ideas(p, got):
        names = first_list(
            llm(
                "planning",
                BOSS,
                f"topic: {topic}\n{p}\nreply w/ a python list of short strings only",
                model=HUB_MODEL,
            )
        )
        return list(
            {
                s.lower(): s for s in names if isinstance(s, str) and s.lower() not in map(str.lower, got)
            }.values()
        )[: 12 - len(got)]

    nsrc = lambda rows: len({r[1] for r in rows})

    def improve(got, fuel):
        if not fuel:
            return got
        todo = [s for s in got if nsrc(got[s]) < 2]
        todo += ideas(
            f"done so far: {list(got)}\nany big areas missing? emerging/disputed ones count. [] if not", got
        )
        nxt = got | {s: hunt(s, got.get(s)) for s in todo}
        return improve(nxt, fuel - 1) if sum(map(len, nxt.values())) > sum(map(len, got.values())) else nxt

    vibe = re.search(
        r"greeting|simple|broad",
        llm(
            "triage",
            BOSS,
            f"query: {topic}\nis that a 'greeting', 'simple' (one fact) or 'broad'? just the word",
        ).lower(),
    )
    vibe, tldr = vibe[0] if vibe else "broad", ""
    if vibe == "greeting":
        return report_of(topic, [Section(title="Reply", text="hey! ask me anything")], {})
    if vibe == "simple":
        got = {topic: hunt(topic, None)}
    else:
        plan = ideas(
            "split this into 5-10 different subtopics that cover the whole thing, incl emerging + disputed areas",
            {},
        )
        got = improve({s: hunt(s, None) for s in plan or [topic]}, 2)
        if any(got.values()):
            tldr = llm(
                "summary",
                "you're the synthesis agent, only use what you're given",
                f"overall goal: {topic}\nsummarize these findings in normal prose, and mention it if sources conflict\n{got!r}",
            )
    cov = {
        s: "missing" if not r else "well-covered" if vibe == "simple" or nsrc(r) > 1 else "partial"
        for s, r in got.items()
    }
    secs = sections_of(
        tldr, {s: [Finding(claim=c, source_url=u, date=d) for c, u, d in r] for s, r in got.items()}
    )
    if meh := [f"{s}: {v}" for s, v in cov.items() if v != "well-covered"] + [
        f"{k} failed ({v})" for k, v in oops.items()
    ]:
        secs.append(Section(title="Gaps", text="\n".join(meh)))
    return report_of(topic, secs, cov)
