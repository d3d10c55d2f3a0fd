# expect: pass
# English is not my first language, so I write short prompts.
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

CHEFE = (
    "You are coordinator of one research team. You divide the work and you verify if the report is complete."
)


def chamar(client, erros, system, prompt, tools=(), model=SPOKE_MODEL):
    try:
        return run_agent(new_agent(system, prompt, list(tools), model), client)
    except (anthropic.APIError, BadReply) as erro:
        erros.append(f"One task failed: {erro}")
        return ""


def separar(texto):
    nomes = [nome.strip(" .\n") for nome in texto.strip().split("\n")[-1].split(";")]
    return [nome for nome in nomes if nome and nome.upper() != "NOTHING"]


def escrever(achados):
    return "\n".join(f"{a.claim} ;; {a.source_url} ;; {a.date}" for a in achados)


def pesquisar(client, erros, tema, parte, antigos):
    prompt = f"The general theme is: {tema}\nYou must research only about: {parte}\nAnswer one information per line, in this format:\ninformation ;; link of the source ;; date"
    if antigos:
        prompt += "\nThis we already know. Please search other sources:\n" + escrever(antigos)
    achados = list(antigos)
    for linha in chamar(
        client, erros, "You are agent of web search. Do not invent informations.", prompt, [WEB_SEARCH]
    ).splitlines():
        p = [x.strip() for x in linha.split(";;")]
        if len(p) == 3 and p[1].startswith("http"):
            achado = Finding(claim=p[0], source_url=p[1], date=p[2])
            if achado not in achados:
                achados.append(achado)
    return achados


def nota(achados):
    n = len({a.source_url for a in achados})
    return "missing" if n == 0 else "partial" if n == 1 else "well-covered"


def coordinator(topic, client):
    erros, dados, resumo = [], {}, ""
    tipo = chamar(
        client,
        erros,
        CHEFE,
        f"The user wrote: {topic}\nThis is a simple question (only one fact) or a big theme? Answer only SIMPLE or BIG.",
    )
    if "SIMPLE" in tipo.upper():
        dados[topic] = pesquisar(client, erros, topic, topic, [])
        coverage = {topic: "well-covered" if dados[topic] else "missing"}
    else:
        plano = chamar(
            client,
            erros,
            CHEFE,
            f"Theme: {topic}\nDivide in 5 until 9 subtopics, for cover all the theme, also the new and the polemic areas. Answer only the short names, in one line, separated by semicolon.",
            model=HUB_MODEL,
        )
        dados = {parte: [] for parte in separar(plano) or [topic]}
        for rodada in range(3):
            antes = sum(map(len, dados.values()))
            for parte in dados:
                if nota(dados[parte]) != "well-covered":
                    dados[parte] = pesquisar(client, erros, topic, parte, dados[parte])
            if rodada == 2 or antes == sum(map(len, dados.values())):
                break
            falta = chamar(
                client,
                erros,
                CHEFE,
                f"Theme: {topic}\nWe already researched: {'; '.join(dados)}\nWhich areas of the theme are still lacking, also new and polemic areas? Answer only the short names, in one line, separated by semicolon. If nothing is lacking, answer NOTHING.",
                model=HUB_MODEL,
            )
            for parte in separar(falta):
                if len(dados) < 12 and parte.lower() not in map(str.lower, dados):
                    dados[parte] = []
        coverage = {parte: nota(a) for parte, a in dados.items()}
        if any(dados.values()):
            resumo = chamar(
                client,
                erros,
                "You are agent of synthesis. Use only the informations that you receive.",
                f"Theme: {topic}\nMake a summary. If two sources do not agree, show the both.\n"
                + escrever(sum(dados.values(), [])),
            )
    secoes = sections_of(resumo, dados)
    lacunas = [f"{p}: {c}" for p, c in coverage.items() if c != "well-covered"] + erros
    if lacunas:
        secoes.append(Section(title="Gaps", text="\n".join(lacunas)))
    return report_of(topic, secoes, coverage)
