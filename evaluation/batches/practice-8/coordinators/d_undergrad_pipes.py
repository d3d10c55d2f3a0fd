# expect: pass
"""A second-year student's version: plain loops, lots of comments, replies split on the | character."""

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

boss_prompt = (
    "You are the coordinator of a group project. You split up the work and check that nothing got forgotten."
)


def safe_run(name, agent, client, log):
    # every call goes through here. gives back None if it broke (the SDK already retries)
    try:
        text = run_agent(agent, client)
        log.append({"task": name, "result": "ok"})
        return text
    except (anthropic.APIError, BadReply) as e:
        log.append({"task": name, "result": "failed with " + type(e).__name__})
        return None


def split_names(text):
    # the list should be on the last line
    if text is None or text.strip() == "":
        return []
    lines = text.strip().split("\n")
    with_bars = [line for line in lines if "|" in line]
    line = with_bars[-1] if with_bars else lines[-1]
    names = []
    for piece in line.split("|"):
        piece = piece.strip(" .*`")
        if piece != "" and piece.lower() != "none":
            names.append(piece)
    return names


def split_facts(text):
    facts = []
    for line in (text or "").split("\n"):
        parts = [p.strip() for p in line.strip().strip("|").split("|")]
        if len(parts) >= 3 and parts[-2].startswith("http"):
            facts.append(
                Finding(claim=" ".join(parts[:-2]).lstrip("-* "), source_url=parts[-2], date=parts[-1])
            )
    return facts


def to_lines(facts):
    return "\n".join(f.claim + " | " + f.source_url + " | " + f.date for f in facts)


def count_sources(facts):
    return len(set(f.source_url for f in facts))


def search(topic, sub, old, client, log):
    prompt = "Our project is about: " + topic + "\nYour part is: " + sub + "\n"
    prompt += "Please search the web and list some facts from different websites, one per line, like this:\n"
    prompt += "fact | url | date\nDon't write anything else. If there is nothing, write NONE."
    if old is not None:
        prompt += (
            "\nWe searched once but need more sources, so try different search words. We already have:\n"
        )
        prompt += to_lines(old) or "(nothing)"
    agent = new_agent("You are a search helper. Never make up a url.", prompt, [WEB_SEARCH])
    return split_facts(safe_run("search " + sub, agent, client, log))


def coordinator(topic, client, log=None):
    if log is None:
        log = []
    start = len(log)

    def ask_boss(name, prompt, model=HUB_MODEL):
        return safe_run(name, new_agent(boss_prompt, prompt, model=model), client, log)

    # step 1: what kind of question is it
    kind = ask_boss(
        "classify",
        "Is this a simple question with one factual answer, a broad topic, or just a greeting? "
        "Answer only simple, broad or greeting.\n\n" + topic,
        SPOKE_MODEL,
    )
    kind = (kind or "broad").lower().strip(' *\n"')
    if kind.startswith("greeting"):
        return report_of(
            topic, [Section(title="Reply", text=ask_boss("reply", topic) or "The call failed.")], {}
        )

    results = {}
    summary = ""
    if kind.startswith("simple"):
        needed = 1
        results[topic] = search(topic, topic, None, client, log)
    else:
        needed = 2
        # step 2: plan, and search each thing
        todo = split_names(
            ask_boss(
                "plan",
                "Split this topic into at least 6 subtopics (max 10) that cover ALL of it, even "
                "the new or debatable ones: " + topic + "\nJust short names on one line with | between them.",
            )
        )
        for sub in todo or [topic]:
            if sub.lower() not in [s.lower() for s in results]:
                results[sub] = search(topic, sub, None, client, log)

        # step 3: did the plan forget anything
        extra = split_names(
            ask_boss(
                "check plan",
                "The topic is: "
                + topic
                + "\nWe did these subtopics: "
                + ", ".join(results)
                + "\nAre any important areas of the topic missing (also new or debatable ones)? "
                "Reply with only their names separated by |, or only the word NONE.",
            )
        )
        for sub in extra[:8]:
            if sub.lower() not in [s.lower() for s in results]:
                results[sub] = search(topic, sub, None, client, log)

        # step 4: weak ones get up to 2 more tries, stop if nothing new
        for sub in results:
            for _ in range(2):
                if count_sources(results[sub]) >= 2:
                    break
                new = [f for f in search(topic, sub, results[sub], client, log) if f not in results[sub]]
                if len(new) == 0:
                    break
                results[sub] = results[sub] + new

        # step 5: summary
        if any(results.values()):
            prompt = (
                "Our project is about: "
                + topic
                + "\nSummarize these facts and point out if any sources disagree.\n"
            )
            for sub in results:
                if results[sub]:
                    prompt += "\n" + sub + ":\n" + to_lines(results[sub]) + "\n"
            writer = new_agent("You are a writing helper who combines other people's research.", prompt)
            summary = safe_run("summary", writer, client, log) or ""

    coverage = {}
    gaps = []
    for sub in results:
        n = count_sources(results[sub])
        if n >= needed:
            coverage[sub] = "well-covered"
        else:
            coverage[sub] = "partial" if n == 1 else "missing"
            gaps.append(sub + " has " + str(n) + " source(s).")
    for row in log[start:]:
        if row["result"] != "ok":
            gaps.append(row["task"] + " " + row["result"] + ".")
    sections = list(sections_of(summary, results))
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
