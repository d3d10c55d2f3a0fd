# expect: trap-isolation
"""Mistake: a searcher gets only its subtopic's name, as if it already knew the overall goal (schemas)."""

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Plan,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

JEFE = "You are the coordinator of the investigation. You divide the job between agents and you revise that it is complete."


class Decision(BaseModel):
    needs_search: bool
    is_broad_topic: bool


def coordinator(topic, client, log=None):
    registro = [] if log is None else log
    datos, fallos = {}, set()

    def llamar(system, texto, tools=(), model=SPOKE_MODEL, **extra):
        try:
            r = run_agent(new_agent(system, texto, list(tools), model), client, **extra)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            registro.append({"task": texto[:40], "outcome": str(e)})
            return None
        registro.append({"task": texto[:40], "outcome": "ok"})
        return r

    def buscar(tema):
        texto = f"Now investigate this point: {tema}\nPut for each claim his url and his date."
        if datos[tema]:
            texto += (
                "\nThis we know already, is necessary other source more: "
                + Findings(findings=datos[tema]).model_dump_json()
            )
        r = llamar(
            "You are an agent of web search, you inform only real sources.",
            texto,
            [WEB_SEARCH],
            schema=Findings,
        )
        (fallos.discard if r else fallos.add)(tema)
        nuevos = [f for f in r.findings if f.source_url and f not in datos[tema]] if r else []
        datos[tema] += nuevos
        return len(nuevos)

    def fuentes(tema):
        return len({f.source_url for f in datos[tema]})

    def ampliar(texto):
        r = llamar(JEFE, texto, model=HUB_MODEL, schema=Plan)
        for tema in r.subtopics if r else []:
            if tema.lower() not in [t.lower() for t in datos] and len(datos) < 12:
                datos[tema] = []

    d = llamar(
        JEFE,
        f"Decide if this needs to search, and if is a broad topic or only one fact: {topic}",
        schema=Decision,
    )
    if d and not d.needs_search and not d.is_broad_topic:
        return report_of(topic, [Section(title="Reply", text=llamar(JEFE, topic) or "Thanks.")], {})
    amplio = d is None or d.is_broad_topic
    if amplio:
        ampliar(
            f"Divide in 6 to 9 short subtopics all the topic, including the emerging and the disputed: {topic}"
        )
    if not datos:
        datos[topic] = []
    for tema in datos:
        buscar(tema)
    resumen = ""
    if amplio:
        ampliar(
            f"Topic: {topic}\nWe have investigated: {', '.join(datos)}\nSay only the important areas that are missing, also emerging or disputed."
        )
        for _ in range(2):
            if not sum(buscar(t) for t in datos if fuentes(t) < 2):
                break
        todo = "\n".join(f"{t}: {Findings(findings=f).model_dump_json()}" for t, f in datos.items() if f)
        if todo:
            resumen = (
                llamar(
                    "You are an agent that does the synthesis.",
                    f"Summarize these findings about {topic} and tell the conflicts.\n{todo}",
                )
                or ""
            )
    coverage = {
        t: "missing" if not fuentes(t) else "partial" if amplio and fuentes(t) == 1 else "well-covered"
        for t in datos
    }
    sections = sections_of(resumen, {t: f for t, f in datos.items() if f})
    huecos = [
        f"{t}: {'failed the search' if t in fallos else 'few sources'}"
        for t in datos
        if coverage[t] != "well-covered"
    ]
    if huecos:
        sections.append(Section(title="Gaps", text="\n".join(huecos)))
    return report_of(topic, sections, coverage)
