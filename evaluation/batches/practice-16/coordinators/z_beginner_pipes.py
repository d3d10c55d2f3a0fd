# expect: pass
# My first real Python program! I kept everything simple.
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

boss = "You are the coordinator of my research helpers. Please be thorough."


def talk(client, diary, name, system, message, tools, model):
    try:
        answer = run_agent(new_agent(system, message, tools, model), client)
        diary.append(name + " worked")
        return answer
    except (anthropic.APIError, BadReply) as error:
        diary.append(name + " FAILED with " + type(error).__name__)
        return ""


def get_dashes(answer):
    names = []
    for line in answer.split("\n"):
        if line.strip().startswith("- "):
            name = line.strip()[2:].strip("* ")
            if name not in names and name.lower() != "none":
                names.append(name)
    return names[:12]


def as_text(facts):
    text = ""
    for fact in facts:
        text = text + fact.claim + " | " + fact.source_url + " | " + fact.date + "\n"
    return text


def count_links(facts):
    return len(set(fact.source_url for fact in facts))


def look_up(client, diary, topic, name, results):
    message = (
        "Hi! I am writing a report about " + topic + ". Could you please search for this part: " + name + "\n"
    )
    if name in results:
        message += (
            "I don't have enough sources yet, so please find different ones. Here is what I have:\n"
            + as_text(results[name])
        )
    else:
        results[name] = []
    message += "Please put each fact on its own line like this:\nfact | url | date\nThank you!"
    answer = talk(
        client, diary, name, "You are a helper who searches the web.", message, [WEB_SEARCH], SPOKE_MODEL
    )
    added = 0
    for line in answer.split("\n"):
        bits = line.strip("| ").split("|")
        if len(bits) == 3 and bits[1].strip().startswith("http"):
            fact = Finding(claim=bits[0].strip("- "), source_url=bits[1].strip(), date=bits[2].strip())
            if fact not in results[name]:
                results[name].append(fact)
                added += 1
    return added


def coordinator(topic, client):
    diary = []
    results = {}
    summary = ""
    kind = talk(
        client,
        diary,
        "sorting",
        boss,
        "Is this message a GREETING, a SIMPLE question with one fact as the answer, or a BIG topic? Please answer with just that one word.\n\n"
        + topic,
        [],
        SPOKE_MODEL,
    ).upper()
    if "GREETING" in kind:
        summary = talk(client, diary, "reply", boss, topic, [], SPOKE_MODEL)
    elif "SIMPLE" in kind:
        look_up(client, diary, topic, topic, results)
    else:
        answer = talk(
            client,
            diary,
            "planning",
            boss,
            "My topic is: "
            + topic
            + "\nPlease split it into at least 5 different subtopics that cover everything, even new or disputed areas. Just short names, each on a line starting with a dash.",
            [],
            HUB_MODEL,
        )
        for name in get_dashes(answer) or [topic]:
            look_up(client, diary, topic, name, results)
        for i in range(2):
            answer = talk(
                client,
                diary,
                "checking",
                boss,
                "My topic is: "
                + topic
                + "\nI already did: "
                + ", ".join(results)
                + "\nDid I forget any important areas, even new or disputed ones? Just short names, each on a line starting with a dash. If I didn't, say NONE.",
                [],
                HUB_MODEL,
            )
            for_later = [name for name in results if count_links(results[name]) < 2]
            for name in get_dashes(answer):
                if name.lower() not in [old.lower() for old in results]:
                    for_later.append(name)
            added = 0
            for name in for_later:
                added += look_up(client, diary, topic, name, results)
            if added == 0:
                break
        everything = as_text(sum(results.values(), []))
        if everything != "":
            summary = talk(
                client,
                diary,
                "summary",
                "You are a helper who writes summaries.",
                "Please summarize these findings about "
                + topic
                + ", keep the links, and tell me if any disagree.\n"
                + everything,
                [],
                SPOKE_MODEL,
            )
    coverage = {}
    problems = [line for line in diary if "FAILED" in line]
    for name in results:
        n = count_links(results[name])
        if n >= 2 or (n == 1 and "SIMPLE" in kind):
            coverage[name] = "well-covered"
        else:
            coverage[name] = "partial" if n == 1 else "missing"
            problems.append(name + " is " + coverage[name])
    sections = sections_of(summary, results)
    if problems:
        sections.append(Section(title="Gaps", text="\n".join(problems)))
    return report_of(topic, sections, coverage)
