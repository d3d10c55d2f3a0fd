# expect: pass
"""A Spanish-speaking engineer: English as a second language, Spanish variable names, schemas and recursion."""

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

JEFE = "You are the coordinator of a team of investigation. Your objective is a report complete, with sources, and sincere about what lacks."
BUSCADOR = "You are an agent that searches informations in internet. Is forbidden to invent sources."
REDACTOR = "You are the agent of synthesis. You work only with the informations that I pass you."


class Tipo(BaseModel):
    is_only_greeting: bool
    is_one_fact_question: bool


class Revision(BaseModel):
    themes_that_lack: list[str]


class Resumen(BaseModel):
    summary: str
    contradictions: list[str]


def estado(datos):
    cuantas = len({d.source_url for d in datos})
    return "well-covered" if cuantas >= 2 else "partial" if cuantas else "missing"


class Equipo:
    def __init__(self, tema, client, registro):
        self.tema, self.client, self.registro = tema, client, registro
        self.datos, self.fallos, self.reintentos = {}, {}, 4

    def llamar(self, tarea, rol, texto, modelo=SPOKE_MODEL, **opciones):
        try:
            agente = new_agent(rol, texto, [WEB_SEARCH] if rol == BUSCADOR else [], modelo)
            respuesta = run_agent(agente, self.client, **opciones)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            self.fallos[tarea] = type(e).__name__
            self.registro.append({"task": tarea, "result": type(e).__name__})
            temporal = (
                isinstance(e, (anthropic.APIConnectionError, anthropic.RateLimitError))
                or getattr(e, "status_code", 0) >= 500
                or getattr(e, "kind", "") == "transient"
            )
            if temporal and self.reintentos:
                self.reintentos -= 1
                return self.llamar(tarea, rol, texto, modelo, **opciones)
            return None
        self.fallos.pop(tarea, None)
        self.registro.append({"task": tarea, "result": "ok"})
        return respuesta

    def buscar(self, subtema):
        texto = (
            f"The general theme of the investigation is: {self.tema}\nYou must investigate only this part: {subtema}\n"
            "For each data put the affirmation, the URL of the source and the date."
        )
        if subtema in self.datos:
            texto += (
                "\nWe need more sources for this part, different of these that we have already: "
                + Findings(findings=self.datos[subtema]).model_dump_json()
            )
        lista = self.datos.setdefault(subtema, [])
        r = self.llamar(subtema, BUSCADOR, texto, schema=Findings)
        nuevos = [d for d in r.findings if d.source_url and d not in lista] if r else []
        lista.extend(nuevos)
        return len(nuevos)

    def abrir(self, nombres):
        return sum(
            self.buscar(n.strip())
            for n in nombres
            if n.strip().lower() not in [k.lower() for k in self.datos]
        )

    def mejorar(self, rondas):
        r = self.llamar(
            "revision",
            JEFE,
            f"The theme is: {self.tema}\nUntil now we investigated: {'; '.join(self.datos)}\nWhich important "
            "areas of the theme are missing yet? Think also in the new or polemic ones. If nothing lacks, list empty.",
            HUB_MODEL,
            schema=Revision,
        )
        avance = sum(self.buscar(s) for s in list(self.datos) if estado(self.datos[s]) != "well-covered")
        avance += self.abrir(r.themes_that_lack[:8] if r else [])
        if avance and rondas > 1:
            self.mejorar(rondas - 1)


def coordinator(topic, client, log=None):
    eq = Equipo(topic, client, [] if log is None else log)
    tipo = eq.llamar("classify", JEFE, f"Tell me what class of message is this one: {topic}", schema=Tipo)
    if tipo and tipo.is_one_fact_question:
        cobertura = {topic: "well-covered" if eq.buscar(topic) else "missing"}
        secciones = sections_of("", eq.datos)
    elif tipo and tipo.is_only_greeting:
        cobertura, secciones = {}, [Section(title="Answer", text=eq.llamar("answer", JEFE, topic) or "")]
    else:
        plan = eq.llamar(
            "plan",
            JEFE,
            f"The theme is: {topic}\nDivide it in minimum 5 and maximum 8 subthemes with name short. They must "
            "cover all the theme without repeat, also the areas emergent or discussed.",
            HUB_MODEL,
            schema=Plan,
        )
        eq.abrir(plan.subtopics if plan and plan.subtopics else [topic])
        eq.mejorar(2)
        cobertura = {s: estado(d) for s, d in eq.datos.items()}
        llenos, r = {s: d for s, d in eq.datos.items() if d}, None
        if llenos:
            todo = "\n".join(s + "\n" + Findings(findings=d).model_dump_json() for s, d in llenos.items())
            r = eq.llamar(
                "synthesis",
                REDACTOR,
                f"Make a summary about {topic} with these findings. If two sources say different "
                f"things, explain the both with their URL.\n{todo}",
                schema=Resumen,
            )
        secciones = sections_of(r.summary if r else "", llenos)
        if r and r.contradictions:
            secciones.append(Section(title="Conflicts between the sources", text="\n".join(r.contradictions)))
    avisos = [
        f"For {s} there are not enough sources ({c})." for s, c in cobertura.items() if c != "well-covered"
    ]
    avisos += [f"The task {t} has failed: {e}." for t, e in eq.fallos.items()]
    if avisos:
        secciones.append(Section(title="Gaps", text="\n".join(avisos)))
    return report_of(topic, secciones, cobertura)
