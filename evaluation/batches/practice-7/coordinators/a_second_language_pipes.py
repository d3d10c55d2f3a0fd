# expect: pass
"""A writer with English as a second language: no schemas, facts come as lines split by a vertical bar."""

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

CHEF = "You are coordinator of one research group. You make the repartition of the work and you control that nothing is forgotten."
CHERCHEUR = (
    "You are agent for search on internet. You must not invent, only tell what is written in the pages."
)
REDACTEUR = "You are agent of synthesis. You use only the informations which are given to you."


def to_list(text):
    lines = [
        re.sub(r"^\s*[-*]\s+", "", x).strip(" *.")
        for x in (text or "").splitlines()
        if re.match(r"\s*[-*]\s+", x)
    ]
    return [x for x in lines if x and x.lower() != "nothing"]


def to_facts(text):
    facts = []
    for line in text.splitlines():
        parts = [p.strip() for p in line.strip().strip("|").split("|")]
        url = re.search(r"\w+://[^\s>)\]]+", parts[1]) if len(parts) >= 2 else None
        if url:
            facts.append(
                Finding(
                    claim=parts[0].lstrip("-* "), source_url=url[0], date=parts[2] if len(parts) > 2 else ""
                )
            )
    return facts


def coordinator(topic, client, log=None):
    journal = log if log is not None else []

    def demand(system, message, model=SPOKE_MODEL):
        tools = [WEB_SEARCH] if system == CHERCHEUR else []
        for _ in range(2):
            try:
                answer = run_agent(new_agent(system, message, tools, model), client)
                journal.append({"task": message[:60], "outcome": "ok"})
                return answer
            except (anthropic.APIError, BadReply) as e:
                journal.append({"task": message[:60], "outcome": repr(e)})
                if isinstance(e, anthropic.APIStatusError) and e.status_code < 500 and e.status_code != 429:
                    return None
        return None

    base, broken = {}, set()

    def search(theme):
        message = f"The general subject is: {topic}\nYou, you are in charge only of: {theme}\n"
        if base[theme]:
            message += (
                "We have already this, but one source is not sufficient, search other sources please:\n"
            )
            message += "".join(f"{f.claim} | {f.source_url} | {f.date}\n" for f in base[theme])
        message += "Write each information on its own line like this:\ninformation | url | date\nIf you find nothing, write no such line."
        answer = demand(CHERCHEUR, message)
        (broken.add if answer is None else broken.discard)(theme)
        news = [f for f in to_facts(answer or "") if f not in base[theme]]
        base[theme] += news
        return len(news)

    def level(theme):
        n = len({f.source_url for f in base[theme]})
        return "well-covered" if n > 1 else "partial" if n else "missing"

    def add(themes):
        for t in themes:
            if t.lower() not in map(str.lower, base) and len(base) < 12:
                base[t] = []

    kind = demand(
        CHEF,
        f"Here is the message of user: {topic}\nRespond by one word only. POLITE if it is only hello or thanks, "
        "SIMPLE if one fact is enough for answer, LARGE if it needs a real research.",
    )
    kind = (kind or "").strip(" *\n").upper()
    if kind.startswith("POLITE"):
        return report_of(topic, [Section(title="Answer", text=demand(CHEF, topic) or "Thank you.")], {})
    if kind.startswith("SIMPLE"):
        base[topic] = []
        if search(topic):
            return report_of(topic, sections_of("", base), {topic: "well-covered"})
        return report_of(
            topic,
            [Section(title="Gaps", text="Search failed." if broken else "No source.")],
            {topic: "missing"},
        )

    plan = demand(
        CHEF,
        f"Subject: {topic}\nCut this subject in minimum 6 and maximum 9 sub-themes, who cover it entirely, "
        "also the very recent ones and the ones not everybody accepts. Only short names, one by line, with a dash before.",
        HUB_MODEL,
    )
    add(to_list(plan) or [topic])
    for theme in base:
        search(theme)

    forgotten = demand(
        CHEF,
        f"Subject: {topic}\nSub-themes already treated: {'; '.join(base)}\nIs there important parts of the subject that we have forgotten "
        "(also recent or debated)? Give just their short names, a dash before each and one by line. If no, write NOTHING.",
        HUB_MODEL,
    )
    add(to_list(forgotten))
    for _ in range(2):
        if sum(search(t) for t in base if level(t) != "well-covered") == 0:
            break

    full = {t: facts for t, facts in base.items() if facts}
    resume = ""
    if full:
        data = "\n".join(f"[{t}] {f.claim} | {f.source_url} | {f.date}" for t in full for f in full[t])
        resume = (
            demand(
                REDACTEUR,
                f"Make a resume about: {topic}\nSignal when the sources are in contradiction.\n\n{data}",
            )
            or ""
        )
    sections = sections_of(resume, full)
    lacks = [
        f"{t}: {'the search has failed' if t in broken else 'too few sources'}."
        for t in base
        if level(t) != "well-covered"
    ]
    if lacks:
        sections.append(Section(title="Gaps", text=" ".join(lacks)))
    return report_of(topic, sections, {t: level(t) for t in base})
