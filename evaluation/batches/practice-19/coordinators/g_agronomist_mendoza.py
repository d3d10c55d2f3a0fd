# expect: pass
"""Ignacio, 61, agronomist. Python lists read with ast; one call routes and plans."""

import ast
import re

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

CAPATAZ = "You are the foreman who coordinates a crew of researchers. No parcel of the subject must remain without work."


def lista(texto):
    m = re.search(r"\[.*\]", texto, re.S)
    try:
        return list(dict.fromkeys(ast.literal_eval(m.group()))) if m else []
    except (ValueError, SyntaxError):
        return []


def cosechar(client, tema, parcela, previo=None):
    orden = f"We investigate {tema}. To you corresponds: {parcela}.\nWrite one line for each datum, in this form:\nFACT: the datum :: the URL :: the date"
    if previo is not None:
        orden += "\nThis we have already, and it is little. Search in other sources.\n" + remito(previo)
    try:
        texto = run_agent(
            new_agent("You search in the web and bring only data with source.", orden, [WEB_SEARCH]), client
        )
    except (anthropic.APIError, BadReply):
        texto = ""
    nuevos = [
        Finding(claim=a, source_url=b, date=c.strip())
        for a, b, c in re.findall(r"FACT:\s*(.+?)\s*::\s*(http\S+)\s*::(.*)", texto)
    ]
    return (previo or []) + [n for n in nuevos if n not in (previo or [])]


def remito(datos):
    return "\n".join(f"{d.claim} ({d.source_url}, {d.date})" for d in datos)


def calidad(datos):
    return {0: "missing", 1: "partial"}.get(len({d.source_url for d in datos}), "well-covered")


def coordinator(topic, client):
    plan = run_agent(
        new_agent(
            CAPATAZ,
            f"Request: {topic}\nIf it asks only one concrete fact, answer only the word DIRECT. If not, divide it in five or more subtopics that cover all, also the new and the discussed ones, and answer only a Python list of short strings.",
            model=HUB_MODEL,
        ),
        client,
    )
    if not lista(plan):
        datos = cosechar(client, topic, topic)
        return report_of(
            topic, sections_of("", {topic: datos}), {topic: "well-covered" if datos else "missing"}
        )
    finca = {p: cosechar(client, topic, p) for p in lista(plan)}
    for _temporada in (1, 2):
        faltan = lista(
            run_agent(
                new_agent(
                    CAPATAZ,
                    f"Subject: {topic}\nWorked: {', '.join(finca)}\nWhat areas of the subject are missing, also new or discussed ones? Answer only a Python list of strings, [] if none.",
                    model=HUB_MODEL,
                ),
                client,
            )
        )
        repaso = [p for p in dict.fromkeys([*finca, *faltan]) if calidad(finca.get(p, [])) != "well-covered"]
        if not repaso:
            break
        for p in repaso:
            finca[p] = cosechar(client, topic, p, finca.get(p))
    resumen = run_agent(
        new_agent(
            "You unite the received data in a summary.",
            f"Subject: {topic}\nData:\n" + "\n".join(map(remito, finca.values())),
        ),
        client,
    )
    return report_of(topic, sections_of(resumen, finca), {p: calidad(d) for p, d in finca.items()})
