# expect: pass
"""Non-native English, JSON shown by example."""

import json

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

CHEF = "You are coordinator of one research equipe. You divide the work and you control the result."


def read_json(text):
    return json.loads(text[text.index("{") : text.rindex("}") + 1])


def search_theme(topic, theme, before, client):
    message = f"The global objective is: {topic}\nYou must to search only this theme: {theme}\n"
    if before:
        message += f"We have already these informations, it is not enough, find other sources please: {json.dumps(before)}\n"
    message += 'Answer only JSON like this: {"informations": [{"phrase": "...", "link": "https://...", "date": "..."}]}. If nothing is found, let the list empty.'
    try:
        answer = read_json(
            run_agent(
                new_agent(
                    "You are agent for search in internet. Do not invent nothing.", message, [WEB_SEARCH]
                ),
                client,
            )
        )
        return before + [i for i in answer["informations"] if i.get("link") and i not in before]
    except (anthropic.APIError, BadReply, ValueError, KeyError):
        print("problem with", theme)
        return before


def note(infos):
    number = len({i["link"] for i in infos})
    if number >= 2:
        return "well-covered"
    return "partial" if number == 1 else "missing"


def coordinator(topic, client):
    def ask_chef(message):
        return read_json(run_agent(new_agent(CHEF, message, model=HUB_MODEL), client))

    result, sections = {}, []
    if ask_chef(
        f'The demand of user: {topic}\nIt is a simple question with only one fact? Answer only {{"simple": true}} or {{"simple": false}}'
    )["simple"]:
        result[topic] = search_theme(topic, topic, [], client)
    else:
        themes = ask_chef(
            f'Subject: {topic}\nCut it in minimum 6 different themes for cover all the subject, also the emerging and the disputed ones. Answer only like {{"themes": ["short name", "short name"]}}'
        )["themes"]
        for _tour in range(3):
            for theme in themes:
                result[theme] = search_theme(topic, theme, result.get(theme, []), client)
            control = ask_chef(
                f'Subject: {topic}\nWe did search on: {", ".join(result)}\nWhich domains of the subject are forgotten, also emerging or disputed? Answer only like {{"forgotten": ["short name"]}}, empty list if is complete.'
            )
            for theme in control["forgotten"]:
                result.setdefault(theme, [])
            themes = [t for t in result if note(result[t]) != "well-covered"]
            if len(themes) == 0:
                break
        resume = run_agent(
            new_agent(
                "You are agent of synthesis. Use only what we give you.",
                f"Make a summary about {topic} with these informations:\n{json.dumps(result)}",
            ),
            client,
        )
        sections.append(Section(title="Summary", text=resume))
    for theme, infos in result.items():
        if infos:
            sections.append(
                Section(
                    title=theme,
                    text=" ".join(i["phrase"] for i in infos),
                    sources=sorted({i["link"] for i in infos}),
                )
            )
    return report_of(topic, sections, {t: note(i) for t, i in result.items()})
