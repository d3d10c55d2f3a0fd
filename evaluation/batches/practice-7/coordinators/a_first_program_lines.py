# expect: pass
"""A near-total beginner: chatty prompts, no regular expressions, just split() and "Source:" at the end of each line."""

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

leader = "You are the team leader (coordinator) of a research project. Your job is to share out the work so the report ends up really complete."
finder = "You are good at finding things on the web. Please be honest and only use real websites you found."
summer = "You are good at writing summaries of other peoples notes."


def talk(role, message, client, log):
    tools = []
    model = SPOKE_MODEL
    if role == finder:
        tools = [WEB_SEARCH]
    if role == leader:
        model = HUB_MODEL
    try:
        answer = run_agent(new_agent(role, message, tools, model), client)
        log.append({"message": message[:40], "worked": True})
    except (anthropic.APIError, BadReply):
        answer = ""
        log.append({"message": message[:40], "worked": False})
    return answer


def get_links(lines):
    links = []
    for line in lines:
        for word in line.replace("(", " ").replace("[", " ").replace("]", " ").split():
            word = word.strip("<>).,;*")
            if word.startswith("http") and "://" in word and word not in links:
                links.append(word)
    return links


def add_names(answer, notes):
    for line in answer.split("\n"):
        name = line.strip().lstrip("-*• ").strip("*. ")
        number, dot, rest = name.partition(". ")
        if number.isdigit():
            name = rest.strip("* ")
        if name == "" or name.endswith(":") or name.lower() == "no" or len(name.split()) > 8:
            continue
        if name.lower() not in [n.lower() for n in notes] and len(notes) < 12:
            notes[name] = []


def look_up(topic, name, notes, problems, client, log):
    message = f"Hi! My project is about {topic} and I need some facts on {name}. "
    message += "Can you put each fact on one line and finish that line with Source: and then the link and the date? Thanks!"
    if notes[name] != []:
        message += "\nI found this before but I need it from other websites too:\n" + "\n".join(notes[name])
    answer = talk(finder, message, client, log)
    problems[name] = answer == ""
    new = 0
    previous = ""
    for line in answer.split("\n"):
        line = line.strip()
        if line.lower().strip("*-( ").startswith("source"):  # sometimes it goes on the next line
            line = previous + " " + line
        if get_links([line]) != []:
            if line not in notes[name]:
                notes[name].append(line)
                new = new + 1
        elif line != "":
            previous = line
    return new


def coordinator(topic, client, log=None):
    if log is None:
        log = []
    notes = {}
    problems = {}

    answer = talk(
        leader,
        f"Somebody said this: {topic}\nSay EASY if its a question with one short answer, HARD if its a big topic, or CHAT if they are only being friendly. Just the one word please.",
        client,
        log,
    )
    answer = answer.upper().strip("*. \n")
    if answer.startswith("CHAT"):
        section = {"title": "Reply", "text": talk(leader, topic, client, log), "sources": []}
        return {"topic": topic, "sections": [section], "coverage": {}, "completeness": 1.0}
    easy = answer.startswith("EASY")

    if not easy:
        message = f"What are all the different parts of {topic}? I need 6 to 9 and dont leave out new ones or ones people argue about. Only write their short names, each on a new line, nothing else."
        add_names(talk(leader, message, client, log), notes)
    if notes == {}:
        notes[topic] = []
    for name in notes:
        look_up(topic, name, notes, problems, client, log)

    if not easy:
        message = f"For my project on {topic} I have done {', '.join(notes)}. Did I miss any important parts, even new or argued about ones? If so write only their short names on separate lines. If not write only the word No."
        add_names(talk(leader, message, client, log), notes)
        for i in range(2):
            total = 0
            for name in notes:
                if len(get_links(notes[name])) < 2:
                    total = total + look_up(topic, name, notes, problems, client, log)
            if total == 0:
                break

    sections = []
    coverage = {}
    gaps = ""
    everything = ""
    good = 0
    for name in notes:
        links = get_links(notes[name])
        if len(links) > 0:
            sections.append({"title": name, "text": "\n".join(notes[name]), "sources": links})
            everything += "\n\n" + name + "\n" + "\n".join(notes[name])
        if len(links) >= 2 or (easy and len(links) == 1):
            coverage[name] = "well-covered"
            good = good + 1
        else:
            coverage[name] = "partial" if len(links) == 1 else "missing"
            gaps += name + (
                " - the search did not work.\n" if problems[name] else " - I could not find enough.\n"
            )
    if not easy and everything != "":
        summary = talk(
            summer,
            f"Could you summarise my notes about {topic}? Tell me if any of them dont agree." + everything,
            client,
            log,
        )
        sections.insert(
            0, {"title": "Summary", "text": summary or "The summary did not work.", "sources": []}
        )
    if gaps != "":
        sections.append({"title": "Gaps", "text": gaps, "sources": []})
    return {"topic": topic, "sections": sections, "coverage": coverage, "completeness": good / len(coverage)}
