# expect: pass
"""German-flavoured English, dataclass notation for replies, and a scored review."""

import json

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

LEITER = "You are the Coordinator of a Research-Group. Please work exactly and completely."


def frage(client, rolle, text, klasse, modell=HUB_MODEL, werkzeuge=()):
    text += f"\n\nAnswer only with JSON, which fits to this Python class:\n{klasse}"
    antwort = run_agent(new_agent(rolle, text, list(werkzeuge), modell), client)
    return json.loads(antwort[antwort.index("{") : antwort.rindex("}") + 1])


def recherche(client, thema, gebiet, bisher):
    text = f"The Overall-Goal is: {thema}\nYour Sub-Area is: {gebiet}"
    if bisher:
        text += f"\nFollowing is already known, we need however further sources: {bisher}"
    klasse = "class Evidence:\n    statement: str\n    url: str\n    date: str\n\nclass Result:\n    evidences: list[Evidence]"
    try:
        belege = frage(
            client,
            "You make Web-Research and name always the source.",
            text,
            klasse,
            SPOKE_MODEL,
            [WEB_SEARCH],
        )["evidences"]
        return [
            Finding(claim=b["statement"], source_url=b["url"], date=b["date"] or "")
            for b in belege
            if b["url"]
        ]
    except (anthropic.APIError, BadReply, ValueError, KeyError):
        return []


def stand(akte):
    stufen = {0: "missing", 1: "partial"}
    return {g: stufen.get(len({b.source_url for b in belege}), "well-covered") for g, belege in akte.items()}


def coordinator(topic, client):
    art = frage(
        client,
        LEITER,
        f"Request: {topic}\nHandles it about only one single fact?",
        "class Decision:\n    only_one_fact: bool",
    )
    if art["only_one_fact"]:
        akte = {topic: recherche(client, topic, topic, [])}
        return report_of(topic, sections_of("", akte), stand(akte))
    gliederung = frage(
        client,
        LEITER,
        f"Theme: {topic}\nDivide it in at least six overlap-free Sub-Areas, which cover all, also emerging and disputed ones.",
        "class Structure:\n    sub_areas: list[str]  # short names",
    )
    akte = {g: [] for g in gliederung["sub_areas"]}
    for _runde in range(3):
        offen = [g for g, s in stand(akte).items() if s != "well-covered"]
        if not offen:
            break
        for gebiet in offen:
            akte[gebiet] += recherche(client, topic, gebiet, akte[gebiet])
        text = f"Theme: {topic}\nUntil now researched: {', '.join(akte)}\nControl this against the entire Theme. Which areas are still missing, also emerging and disputed ones?"
        urteil = frage(
            client,
            LEITER,
            text,
            "class Control:\n    score: int  # 0 to 10\n    missing_areas: list[str]  # short names, can be empty",
        )
        print("Score:", urteil.get("score"))
        for gebiet in urteil["missing_areas"]:
            akte.setdefault(gebiet, [])
    fazit = run_agent(
        new_agent("You summarize given findings together.", f"Goal: {topic}\nFindings: {akte}"), client
    )
    return report_of(topic, sections_of(fazit, akte), stand(akte))
