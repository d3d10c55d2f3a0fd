# expect: pass
"""Estudiante de Valencia. Cada subtema se refina en su propio hilo. Con esquemas."""

from concurrent.futures import ThreadPoolExecutor

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

JEFE = "You are the coordinator of a investigation team. You reparts the work and you look that the report is complete and with sources."


class Tipo(BaseModel):
    is_punctual_question: bool


class Apartados(BaseModel):
    subthemes: list[str]


def coordinator(topic, client):
    avisos = []

    def llamar(nombre, agente, esquema=None):
        try:
            return run_agent(agente, client, schema=esquema)
        except (anthropic.APIError, BadReply, ValidationError) as fallo:
            avisos.append(f"Failed '{nombre}': {type(fallo).__name__}.")

    def fuentes(datos):
        return len({d.source_url for d in datos})

    def investigar(sub, intentos=2, datos=()):
        if not intentos or fuentes(datos) >= 2:
            return list(datos)
        texto = f"The general theme is: {topic}\nYour subtheme is: {sub}\nSearch informations in internet and give each one with the link and the date."
        if datos:
            texto += (
                "\nWe have already this, but it lacks a second source:\n"
                + Findings(findings=list(datos)).model_dump_json()
            )
        r = llamar(
            sub,
            new_agent(
                "You are an investigator that searches in the web. Don't invent nothing.", texto, [WEB_SEARCH]
            ),
            Findings,
        )
        nuevos = [d for d in (r.findings if r else []) if d.source_url and d not in datos]
        return investigar(sub, intentos - 1, [*datos, *nuevos])

    def repartir(peticion, hechos):
        r = llamar("plan", new_agent(JEFE, f"Theme: {topic}\n{peticion}", model=HUB_MODEL), Apartados)
        subs = [s for s in dict.fromkeys(r.subthemes if r else []) if s not in hechos][:10]
        with ThreadPoolExecutor(6) as hilos:
            return hechos | dict(zip(subs, hilos.map(investigar, subs)))

    tipo = llamar(
        "tipo",
        new_agent(
            JEFE, f"Tell me if this is a punctual question, that is answered with only one fact: {topic}"
        ),
        Tipo,
    )
    if tipo and tipo.is_punctual_question:
        datos = investigar(topic, 1)
        return report_of(
            topic,
            sections_of(" ".join(avisos), {topic: datos}),
            {topic: "well-covered" if datos else "missing"},
        )
    todo = repartir(
        "Divide it in minimum 6 different subthemes, with short names, that cover all the theme, also the most new and the discussed ones.",
        {},
    ) or {topic: investigar(topic)}
    todo = repartir(
        f"We investigated already: {', '.join(todo)}.\nWhich parts of the theme are lacking? Also new or discussed parts. Put only the lacking ones.",
        todo,
    )
    resumen = llamar(
        "resumen",
        new_agent(
            "You are the redactor. You use only the data that I give you.",
            f"Make a summary about {topic} and say if the sources contradict.\n"
            + Findings(findings=sum(todo.values(), [])).model_dump_json(),
        ),
    )
    cobertura = {s: ["missing", "partial", "well-covered"][min(2, fuentes(d))] for s, d in todo.items()}
    avisos += [f"{s}: {c}." for s, c in cobertura.items() if c != "well-covered"]
    secciones = sections_of(resumen or "", todo)
    if avisos:
        secciones.append(Section(title="Gaps", text=" ".join(avisos)))
    return report_of(topic, secciones, cobertura)
