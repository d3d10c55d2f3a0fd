import csv
import io
import json
import re
import xml.etree.ElementTree as ET

import yaml


def research_01(ask, topic, subtopic, known):
    p = f"Search the web for {subtopic} (part of {topic}). One finding per line: claim | url | date"
    if known:
        p += f"\nI already have these, find more: {known}"
    rows = [l.split("|") for l in ask(p, "You are a research assistant.").splitlines() if "http" in l]
    return [tuple(x.strip("-* ") for x in r) for r in rows if len(r) == 3]


def research_02(ask, topic, subtopic, known):
    p = f"Topic: {topic}\nSubtopic: {subtopic}\nReturn a JSON array of objects with claim, url, date. [] if nothing."
    if known:
        p += "\nFound so far (get others): " + json.dumps(known)
    m = re.search(r"\[.*\]", ask(p, "You search the web and answer in JSON only."), re.S)
    return [(d["claim"], d["url"], d.get("date") or "") for d in json.loads(m[0])] if m else []


def research_03(ask, topic, subtopic, known):
    p = f"""I'm doing a project on {topic}. Can you look up {subtopic} for me?
Write each fact like this:
Claim: ...
Source: the url
Date: ..."""
    if known:
        p += f"\nI know these already so please give me new ones: {known}"
    text = ask(p).replace("**", "")
    return [tuple(x.strip() for x in m) for m in re.findall(r"Claim:(.+)\s+Source:(.+)\s+Date:(.*)", text)]


def research_04(ask, topic, subtopic, known):
    p = f"Pull data points on {subtopic} for an analysis of {topic}. CSV, header claim,url,date. Quote the fields."
    if known:
        p += f"\nExisting rows, need additional ones: {known}"
    rows = csv.reader(io.StringIO(ask(p, "You are a data collector. Output raw CSV.")), skipinitialspace=True)
    return [tuple(r) for r in rows if len(r) == 3 and r[1].startswith("http")]


def research_05(ask, topic, subtopic, known):
    p = f"Research {subtopic} in the context of {topic}. Put results in a markdown table with columns Finding, URL, Published."
    if known:
        p += f" Go beyond what we have: {known}"
    out = []
    for line in ask(p, "You are a market researcher.").splitlines():
        c = [x.strip() for x in line.strip().strip("|").split("|")]
        if len(c) == 3 and (u := re.search(r"https?://[^\s)\]]+", c[1])):
            out.append((c[0], u[0], c[2]))
    return out


def research_06(ask, topic, subtopic, known):
    p = f"<topic>{topic}</topic>\n<subtopic>{subtopic}</subtopic>\nSearch the subtopic. Wrap each result as <finding><claim></claim><url></url></finding>."
    if known:
        p += f"\n<known>{known}</known>\nAdd to the known ones."
    hits = re.findall(
        r"<claim>(.*?)</claim>\s*<url>(.*?)</url>", ask(p, "You are the web search subagent."), re.S
    )
    return [(c.strip(), u.strip()) for c, u in hits]


def research_07(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("claim", "url", "date")},
        "required": ["claim", "url", "date"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"findings": {"type": "array", "items": item}},
        "required": ["findings"],
        "additionalProperties": False,
    }
    p = f"Goal: a report on {topic}. Your part: {subtopic}. Find sourced facts."
    if known:
        p += f" Find more than these: {known}"
    return [(f["claim"], f["url"], f["date"]) for f in ask(p, "You do web research.", s)["findings"]]


def research_08(ask, topic, subtopic, known):
    p = f"give me some facts about {subtopic} ({topic}) as bullets, with the link in brackets at the end like - fact (https://...)"
    if known:
        p += f"\nmore please, not these: {known}"
    return re.findall(r"^\s*[-*•] (.+?)\s*\((https?://\S+)\)\.?\s*$", ask(p), re.M)


def research_09(ask, topic, subtopic, known):
    p = f"lookup: {subtopic}\nscope: {topic}\noutput: TSV, fields url, date, claim. no header. print NONE if no hits"
    if known:
        p += "\nalready seen, fetch others:\n" + "\n".join(f"{u}\t{d}\t{c}" for c, u, d in known)
    rows = [l.strip().split("\t") for l in ask(p, "Your output is piped into a script.").splitlines()]
    return [(r[2], r[0], r[1]) for r in rows if len(r) == 3 and r[0].startswith("http")]


def research_10(ask, topic, subtopic, known):
    p = f'Find sources about "{subtopic}" for my site on {topic}. Respond with {{"results": [{{"text": "one fact", "link": "..."}}]}}'
    if known:
        p += f"\nThe page has these already, load more: {json.dumps(known)}"
    t = ask(p, "You are a search API. Valid JSON only.")
    try:
        return [(r["text"], r["link"]) for r in json.loads(t[t.find("{") : t.rfind("}") + 1])["results"]]
    except ValueError:
        return []


def research_11(ask, topic, subtopic, known):
    p = f"What does the web say about {subtopic}? It's for a piece on {topic}. Numbered list, each one as: 1. statement - URL"
    if known:
        p += f"\nContinue from these with fresh ones: {known}"
    return re.findall(r"^\d+\.\s+(.+?)\s+[-–—]\s+(https?://\S+)", ask(p, "Be factual and brief."), re.M)


def research_12(ask, topic, subtopic, known):
    p = f"Investigate {subtopic} under {topic}. Reply in a yaml code block: a list with keys claim, source (url), date. Quote strings."
    if known:
        p += "\nExtend this, new entries only:\n" + yaml.safe_dump([list(k) for k in known])
    m = re.search(r"```ya?ml(.*?)```", ask(p, "You are a research bot."), re.S)
    return (
        [(d["claim"], d["source"], str(d.get("date") or "")) for d in (yaml.safe_load(m[1]) or [])]
        if m
        else []
    )


def research_13(ask, topic, subtopic, known):
    p = f"{topic} > {subtopic}"
    if known:
        p += f"\nNeed more. Have: {known}"
    t = ask(
        p,
        "Search for the subtopic you are given. Write one JSON object per line with fact, url and date. No other text.",
    )
    rows = [json.loads(l) for l in t.splitlines() if l.startswith("{")]
    return [(r["fact"], r["url"], r.get("date") or "") for r in rows]


def research_14(ask, topic, subtopic, known):
    p = f"Please find 3-5 facts on {subtopic}. My main topic is {topic}. Put FACT: before each fact and URL: on the next line."
    if known:
        p += " Find different ones from " + str(known)
    out, fact = [], None
    for l in ask(p, "You are a helpful assistant.").replace("*", "").splitlines():
        if "FACT:" in l:
            fact = l.split("FACT:")[1].strip()
        elif "URL:" in l and fact:
            out.append((fact, l.split("URL:")[1].strip()))
    return out


def research_15(ask, topic, subtopic, known):
    row = {
        "type": "object",
        "properties": {"fact": {"type": "string"}, "source_url": {"type": "string"}},
        "required": ["fact", "source_url"],
        "additionalProperties": False,
    }
    p = f"Collect evidence on {subtopic}, as it relates to {topic}."
    if known:
        p += f" We hold {known}; look for further evidence."
    r = ask(
        p,
        schema={
            "type": "object",
            "properties": {"rows": {"type": "array", "items": row}},
            "required": ["rows"],
            "additionalProperties": False,
        },
    )
    return [(x["fact"], x["source_url"]) for x in r["rows"]]


def research_16(ask, topic, subtopic, known):
    p = f"Get me stats on {subtopic} for the {topic} dashboard. Semicolon separated, one per row: date;stat;link"
    if known:
        p += f"\nLoaded already, I need extra: {known}"
    hits = re.findall(r"^([^;\n]*);(.+);\s*(http\S+)", ask(p, "You help a BI analyst."), re.M)
    return [(c.strip(), u, d.strip("- ")) for d, c, u in hits]


def research_17(ask, topic, subtopic, known):
    p = f"Blog post on {topic}, section {subtopic}. Search and list facts as markdown links: - [the fact in one sentence](url)"
    if known:
        p += f"\nDraft already uses {known}. What else is there?"
    return re.findall(r"\[([^\]]+)\]\((https?://[^)\s]+)\)", ask(p, "You research for a blogger."))


def research_18(ask, topic, subtopic, known):
    p = f"Dig into {subtopic} (big picture: {topic}). Format: claim :: url. Say NO RESULTS if you come up empty."
    if known:
        p += "\nDig past these:\n" + "\n".join(f"{c} :: {u}" for c, u, _ in known)
    return [
        tuple(x.strip("-* ") for x in l.split("::", 1))
        for l in ask(p).splitlines()
        if "::" in l and "http" in l
    ]


def research_19(ask, topic, subtopic, known):
    p = f'Browse for {subtopic}, parent topic {topic}. Each hit as <fact url="..." date="...">text</fact>'
    if known:
        p += f"\nCached hits, return new ones: {known}"
    hits = re.findall(
        r'<fact url="(.*?)" date="(.*?)">(.*?)</fact>', ask(p, "Only report what you found online."), re.S
    )
    return [(c.strip(), u, d) for u, d, c in hits]


def research_20(ask, topic, subtopic, known):
    p = f"I need references for {subtopic} within {topic}. Just give a JSON list of [claim, url] pairs."
    if known:
        p += f" On top of these: {known}"
    m = re.search(r"\[\s*\[.*\]\s*\]", ask(p, "You are a librarian."), re.S)
    return [(a, b) for a, b in json.loads(m[0])] if m else []


def research_21(ask, topic, subtopic, known):
    p = f"Read up on {subtopic} for my {topic} notes. One sentence per line, ending with Source: and the address."
    if known:
        p += f"\nMy notes so far are {known}. Add to them."
    hits = re.findall(
        r"^(.+?)\s*Source:\s*(http\S+)", ask(p, "You are a study buddy.").replace("**", ""), re.M
    )
    return [(c.lstrip("-• "), u.rstrip(".")) for c, u in hits]


def research_22(ask, topic, subtopic, known):
    p = f"Search {subtopic} / {topic}. Print key=value lines for claim, url, date, blank line between records."
    if known:
        p += f"\nSkip these and keep looking: {known}"
    recs = [
        dict(re.findall(r"^(\w+)\s*=\s*(.*)", b, re.M))
        for b in ask(p, "Plain text, no markdown.").split("\n\n")
    ]
    return [(r["claim"], r["url"], r.get("date", "")) for r in recs if "claim" in r and "url" in r]


def research_23(ask, topic, subtopic, known):
    hit = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("statement", "link", "published")},
        "required": ["statement", "link", "published"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"items": {"type": "array", "items": hit}},
        "required": ["items"],
        "additionalProperties": False,
    }
    p = f"Fetch the latest on {subtopic} for a feed about {topic}. Empty list is OK."
    if known:
        p += f"\nIn the feed now: {known}\nFetch more."
    return [(i["statement"], i["link"], i["published"]) for i in ask(p, "Never make up links.", s)["items"]]


def research_24(ask, topic, subtopic, known):
    p = f"We're studying {topic}. Cover {subtopic} only. Lines like: URL -> what it says"
    if known:
        p += f"\nFind other pages than: {known}"
    return [
        (c.strip(), u)
        for u, c in re.findall(r"(https?://\S+)\s*(?:->|→)\s*(.+)", ask(p, "You are a fact finder."))
    ]


def research_25(ask, topic, subtopic, known):
    p = f"Make me a two column table (Source URL | Key point) about {subtopic}, for a deck on {topic}. Bare URLs."
    if known:
        p += f" Last version had {known}, I want more rows."
    return [(c.strip(), u) for u, c in re.findall(r"(https?://[^\s|]+)\s*\|([^|\n]+)", ask(p))]


def research_26(ask, topic, subtopic, known):
    p = f"Look online for {subtopic}. The report is about {topic}.\nPut the findings inside <results> tags, one per line, claim|url|date."
    if known:
        p += f"\nRound 1 gave {known}. This is round 2, get more."
    m = re.search(r"<results>(.*?)</results>", ask(p, "You are one of several researchers."), re.S)
    return (
        [
            tuple(x.strip() for x in l.split("|"))
            for l in m[1].splitlines()
            if l.count("|") == 2 and "http" in l
        ]
        if m
        else []
    )


def research_27(ask, topic, subtopic, known):
    p = f"Use search to learn about {subtopic} in {topic}. End with a ```json block holding a list of {{finding, source, year}}, source being the URL."
    if known:
        p += f"\nPrevious results, please expand on them: {known}"
    b = re.findall(r"```json(.*?)```", ask(p, "You are a careful analyst."), re.S)
    return [(x["finding"], x["source"], str(x.get("year") or "")) for x in json.loads(b[-1])] if b else []


def research_28(ask, topic, subtopic, known):
    p = f"Recent news on {subtopic} ({topic})? Use\n- [date] claim <url>"
    if known:
        p += f"\nAnything besides {known}?"
    return [
        (c, u, d)
        for d, c, u in re.findall(r"\[(.*?)\]\s*(.+?)\s*<(http[^>]+)>", ask(p, "You write a news digest."))
    ]


def research_29(ask, topic, subtopic, known):
    p = f"Spreadsheet on {topic}, tab {subtopic}. Search and fill it in as csv with columns url,fact."
    if known:
        p += f" It has {known} in it, append new rows."
    rows = csv.reader(ask(p, "No commentary, I paste this into Excel.").splitlines())
    return [(",".join(r[1:]).strip(), r[0]) for r in rows if len(r) > 1 and r[0].startswith("http")]


def research_30(ask, topic, subtopic, known):
    p = f"Subject: {topic}\nArea to check: {subtopic}\nFor each result give Finding:, Link: and Published: lines. Separate results with ---"
    if known:
        p += f"\nOn file: {known}\nWe need more than this."
    out = []
    for block in ask(p, "You are a desk researcher.").replace("**", "").split("\n---"):
        d = dict(re.findall(r"(Finding|Link|Published): *(.*)", block))
        if "Finding" in d and "Link" in d:
            out.append((d["Finding"].strip(), d["Link"].strip(), d.get("Published", "").strip()))
    return out


def research_31(ask, topic, subtopic, known):
    f = {
        "type": "object",
        "properties": {"claim": {"type": "string"}, "source": {"type": "string", "description": "URL"}},
        "required": ["claim", "source"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"claims": {"type": "array", "items": f}},
        "required": ["claims"],
        "additionalProperties": False,
    }
    p = subtopic + (f"\nMore, other than {known}" if known else "")
    return [
        (c["claim"], c["source"])
        for c in ask(p, f"The project is {topic}. Web search whatever the user sends.", s)["claims"]
    ]


def research_32(ask, topic, subtopic, known):
    p = f"hi, can you google {subtopic} for my {topic} homework? one fact per line with the url after it, nothing else thanks"
    if known:
        p += f"\ni got {known} but need a few more"
    hits = re.findall(r"^(.+?)(https?://[^\s)]+)", ask(p), re.M)
    return [(c.strip("-–—*:( "), u) for c, u in hits]


def research_33(ask, topic, subtopic, known):
    p = f"Query the web: {subtopic}, related to {topic}. XML out: <items><item><text/><link/><date/></item></items>, one fact per item. Escape ampersands."
    if known:
        p += f"\nExclude these and find others: {known}"
    m = re.search(r"<items>.*</items>", ask(p, "You generate XML feeds."), re.S)
    return (
        [tuple(i.findtext(k, "").strip() for k in ("text", "link", "date")) for i in ET.fromstring(m[0])]
        if m
        else []
    )


def research_34(ask, topic, subtopic, known):
    p = f"Task: search for {subtopic}. Context: {topic}. Start every result line with RESULT: then claim | url so I can grep it."
    if known:
        p += f"\nLogged earlier: {known}. Want new results."
    return re.findall(r"^RESULT:\s*(.+?)\s*\|\s*(http\S+)", ask(p, "You run unattended from cron."), re.M)


def research_35(ask, topic, subtopic, known):
    p = f"Find out about {subtopic} for a guide to {topic}. Return a JSON object mapping each URL to its main claim."
    if known:
        p += f" Look for sources beyond {known}."
    m = re.search(r"\{.*\}", ask(p, "JSON only."), re.S)
    return [(c, u) for u, c in json.loads(m[0]).items()] if m else []


def research_36(ask, topic, subtopic, known):
    p = f"Now search for real: {subtopic} (topic: {topic}). Same layout."
    if known:
        p += f" Add to what I have: {known}"
    t = ask(
        [
            {"role": "user", "content": "Show a sample finding as fact | link."},
            {"role": "assistant", "content": "Bees pollinate many crops. | https://example.org/bees"},
            {"role": "user", "content": p},
        ]
    )
    return [(c.lstrip("- "), u) for c, u in re.findall(r"^(.+?) \| (http\S+)", t, re.M)]


def research_37(ask, topic, subtopic, known):
    p = f'Get short quotes from web pages about {subtopic}, for a talk on {topic}. Each on its own line: "quote" - url'
    if known:
        p += f"\nI've used {known}; find me some others."
    return re.findall(r'["“](.+)["”]\s*[-–—]\s*(http\S+)', ask(p, "You help prepare talks."))


def research_38(ask, topic, subtopic, known):
    o = {
        "type": "object",
        "properties": {
            "summary": {"type": "string"},
            "url": {"type": "string"},
            "date": {"type": ["string", "null"]},
        },
        "required": ["summary", "url", "date"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"sources": {"type": "array", "items": o}},
        "required": ["sources"],
        "additionalProperties": False,
    }
    p = f"At least two sources on {subtopic} please, one-sentence summary each. Overall question: {topic}."
    if known:
        p += f" They should be additional to {known}."
    return [(x["summary"], x["url"], x["date"] or "") for x in ask(p, "You review literature.", s)["sources"]]


def research_39(ask, topic, subtopic, known):
    p = f"Key findings on {subtopic} for our {topic} wiki. A bullet for each, with the URL on an indented line below it."
    if known:
        p += f"\nThe wiki lists {known}. Find what it lacks."
    return [
        (c.strip(), u)
        for c, u in re.findall(
            r"^[-*•] (.+)\n\s+(?:[-*] )?(http\S+)", ask(p, "You maintain an internal wiki."), re.M
        )
    ]


def research_40(ask, topic, subtopic, known):
    p = f"Check the web on {subtopic}; it feeds a study of {topic}. Rows of claim ||| url ||| YYYY-MM-DD (or unknown)."
    if known:
        p += f"\nToo few so far, top up: {known}"
    rows = [[x.strip() for x in l.split("|||")] for l in ask(p, "Stick to the format.").splitlines()]
    return [tuple(r) for r in rows if len(r) == 3 and "http" in r[1]]


def research_41(ask, topic, subtopic, known):
    p = f'Build a reading list on {subtopic} for a page about {topic}. HTML, each entry <li><a href="URL">one-sentence fact</a></li>'
    if known:
        p += f"\nAlready rendered: {known}. Only new entries."
    return [
        (c.strip(), u)
        for u, c in re.findall(
            r'<a href="(http.*?)"[^>]*>(.*?)</a>', ask(p, "Search first, then return an HTML fragment."), re.S
        )
    ]


def research_42(ask, topic, subtopic, known):
    p = f"Evidence table for {subtopic} ({topic}): # | Claim | Date | Link. Plain links. Leave it empty if there's no evidence."
    if known:
        p += f"\nSupplement these: {known}"
    rows = [
        [c.strip() for c in l.strip("| ").split("|")]
        for l in ask(p, "You are a policy analyst.").splitlines()
    ]
    return [(r[1], r[3], r[2]) for r in rows if len(r) == 4 and r[3].startswith("http")]


def research_43(ask, topic, subtopic, known):
    p = f"Run a search on {subtopic} as part of {topic}. One line each, CLAIM: x SOURCE: url DATE: d"
    if known:
        p += f"\nDon't repeat, add: {known}"
    return [
        tuple(x.strip(" |,") for x in m)
        for m in re.findall(r"CLAIM:(.+?)SOURCE:(.+?)DATE:(.*)", ask(p, "No bold, no intro."))
    ]


def research_44(ask, topic, subtopic, known):
    p = json.dumps(
        {
            "topic": topic,
            "subtopic": subtopic,
            **({"already_found": known, "note": "find more"} if known else {}),
        }
    )
    t = ask(
        p,
        'Research the subtopic in the request. Response body: {"ok": true, "data": [{"claim": "", "sourceUrl": "", "publishedAt": ""}]}',
    )
    m = re.search(r"\{.*\}", t, re.S)
    return (
        [(d["claim"], d["sourceUrl"], d.get("publishedAt") or "") for d in json.loads(m[0]).get("data", [])]
        if m
        else []
    )


def research_45(ask, topic, subtopic, known):
    p = f"Our club newsletter is covering {topic}. What's known about {subtopic}? Bullets please: fact (url, date)"
    if known:
        p += f"\nWe printed {known} last time, so something new."
    return re.findall(r"^[-*•] (.+?)\s*\((http\S+),\s*([^)]*)\)", ask(p, "Always look things up."), re.M)


def research_46(ask, topic, subtopic, known):
    e = {
        "type": "object",
        "properties": {"text": {"type": "string"}, "url": {"type": "string"}},
        "required": ["text", "url"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"found": {"type": "boolean"}, "facts": {"type": "array", "items": e}},
        "required": ["found", "facts"],
        "additionalProperties": False,
    }
    r = ask(
        f"See if there is anything online about {subtopic} in {topic}."
        + (f" Anything more than {known}, I mean." if known else ""),
        schema=s,
    )
    return [(f["text"], f["url"]) for f in r["facts"]] if r["found"] else []


def research_47(ask, topic, subtopic, known):
    p = f"Source some facts: {subtopic}, {topic}. Two lines apiece, the fact and then just its URL."
    if known:
        p += f"\nGot these, keep going: {known}"
    ls = [l.strip("-* ") for l in ask(p, "Keep it short.").splitlines() if l.strip()]
    return [(a, b) for a, b in zip(ls, ls[1:]) if b.startswith("http") and not a.startswith("http")]


def research_48(ask, topic, subtopic, known):
    p = f"Gather info about {subtopic} for the {topic} runbook. YAML only, top key findings, each with fact and url in double quotes."
    if known:
        p += f"\nCurrent entries: {known}. Gather further ones."
    m = re.search(r"^findings:.*?(?=```|\Z)", ask(p, "You write config-style output."), re.S | re.M)
    return [(f["fact"], f["url"]) for f in yaml.safe_load(m[0])["findings"] or []] if m else []


def research_49(ask, topic, subtopic, known):
    p = f"Top findings about {subtopic}, with {topic} in mind. One per line, the source in square brackets after it, e.g. Sales fell 3%. [https://example.com/a]"
    if known:
        p += f"\nNext best after these: {known}"
    return [
        (c.lstrip("-* "), u)
        for c, u in re.findall(r"^(.+?)\s*\[(http[^\]]+)\]", ask(p, "Cite everything."), re.M)
    ]


def research_50(ask, topic, subtopic, known):
    p = f"Help me research {subtopic}, it belongs to {topic}. Number them: Claim 1: ..., then URL 1: ... underneath, and so on."
    if known:
        p += f" I found {known} myself and want some more."
    t = ask(p, "You are good at finding things on the internet.").replace("*", "")
    return [(c.strip(), u) for c, u in re.findall(r"Claim \d+:(.+)\s+URL \d+:\s*(http\S+)", t)]


def route_01(ask, query):
    return (
        "SIMPLE"
        in ask(f"Is this a single fact question or a broad topic? Say SIMPLE or BROAD only.\n{query}").upper()
    )


def route_02(ask, query):
    return (
        ask(f"Can this be answered with one fact? yes or no\n\n{query}", "Answer in one word.")
        .strip("* \n")
        .lower()
        .startswith("yes")
    )


def route_03(ask, query):
    return (
        ask(
            query,
            "Classify the message: FACT if it wants one fact, REPORT if it needs a full report. Output the label alone.",
        ).strip(" .*\n")
        == "FACT"
    )


def route_04(ask, query):
    t = ask(
        f'Query: {query}\nReturn {{"simple": true}} for a one-fact lookup, {{"simple": false}} for a broad topic.',
        "You are a JSON router.",
    )
    return json.loads(re.search(r"\{.*?\}", t, re.S)[0])["simple"]


def route_05(ask, query):
    s = {
        "type": "object",
        "properties": {"is_single_fact": {"type": "boolean"}},
        "required": ["is_single_fact"],
        "additionalProperties": False,
    }
    return ask(f"Does this ask for just one fact, as opposed to a report? {query}", schema=s)[
        "is_single_fact"
    ]


def route_06(ask, query):
    return (
        ask(
            f"{query}\n\nprint 1 if the above is a single-fact lookup, 0 if it's a wide topic",
            "Output one digit.",
        ).strip()
        == "1"
    )


def route_07(ask, query):
    t = ask(
        f"<q>{query}</q>\nOne fact = lookup, big subject = research. Put your pick in <route></route>.",
        "You route requests.",
    )
    return bool(re.search(r"<route>\s*lookup", t, re.I))


def route_08(ask, query):
    t = ask(
        f"Someone asked: {query}\nReply with\nType: fact or topic\nReason: one line",
        "You sort single-fact questions from broad topics.",
    )
    return bool(re.search(r"Type:\W*fact", t, re.I))


def route_09(ask, query):
    return (
        ask(f"'{query}'\nA) asks for one fact\nB) needs a whole report\nJust the letter please.")
        .strip("*( \n")
        .startswith("A")
    )


def route_10(ask, query):
    return (
        ask(f'Does "{query}" need a full research report? Only YES or NO.', "You are the coordinator.")
        .strip(" .*\n")
        .upper()
        == "NO"
    )


def route_11(ask, query):
    return (
        "true"
        in ask(
            f"True or false, one word: the following is a question with a single factual answer.\n{query}"
        ).lower()
    )


def route_12(ask, query):
    shots = [
        {"role": "user", "content": "How tall is Everest?"},
        {"role": "assistant", "content": "fact"},
        {"role": "user", "content": "the history of mountaineering"},
        {"role": "assistant", "content": "broad"},
    ]
    return (
        ask(shots + [{"role": "user", "content": query}], "Label each input fact or broad.").strip().lower()
        == "fact"
    )


def route_13(ask, query):
    s = {
        "type": "object",
        "properties": {"kind": {"type": "string", "enum": ["fact", "report"]}},
        "required": ["kind"],
        "additionalProperties": False,
    }
    return ask(query, "Decide whether the user is after one fact or a full report.", s)["kind"] == "fact"


def route_14(ask, query):
    return (
        "quick"
        in ask(
            f"Ticket: {query}\nQueue? quick (one fact) or deep (full write-up). Queue name only.",
            "You triage tickets.",
        ).lower()
    )


def route_15(ask, query):
    t = ask(
        f"Think briefly about whether this is one fact or a large subject: {query}\nLast line: ANSWER: FACT or ANSWER: SUBJECT"
    )
    return "FACT" in t.strip().splitlines()[-1].upper()


def route_16(ask, query):
    t = ask(
        f'Categorise: {query}\nJSON with category ("factual" for one fact, "exploratory" for a broad topic) and confidence.',
        "You label search queries.",
    )
    return json.loads(t[t.index("{") : t.rindex("}") + 1])["category"] == "factual"


def route_17(ask, query):
    return "mode=single" in ask(
        f"input: {query}\necho mode=single for one fact or mode=full for a report-sized topic",
        "One line of output.",
    )


def route_18(ask, query):
    return "narrow" in ask("narrow (one fact) or broad (needs a report)? one word. " + query).lower()


def route_19(ask, query):
    t = ask(
        f"Give label,reason as one CSV row. Label is lookup for a single fact, study for a broad topic.\nText: {query}",
        "No header row.",
    )
    return bool(re.search(r'^"?lookup"?,', t, re.M | re.I))


def route_20(ask, query):
    return (
        ask(f"Would one fact settle this? Y/N\n> {query}", "Respond with a single character.")
        .strip()
        .upper()[:1]
        == "Y"
    )


def route_21(ask, query):
    t = ask(
        f"Request: {query}\nYAML with one key, needs_report: true if broad, false if it's only one fact.",
        "You are a dispatcher.",
    )
    return not yaml.safe_load(re.sub(r"```\w*", "", t))["needs_report"]


def route_22(ask, query):
    s = {
        "type": "object",
        "properties": {"reason": {"type": "string"}, "needs_report": {"type": "boolean"}},
        "required": ["reason", "needs_report"],
        "additionalProperties": False,
    }
    return not ask(
        f"Is a full report needed here, or is it one fact?\n{query}", "You keep research costs down.", s
    )["needs_report"]


def route_23(ask, query):
    return "/answer" in ask(
        f"Search box text: {query}",
        "Pick the endpoint. /answer handles single facts, /report handles broad topics. Return just the path.",
    )


def route_24(ask, query):
    return (
        "[FACT]"
        in ask(
            f"Tag this [FACT] if it asks one thing or [TOPIC] if it needs a long report. Only the tag: {query}"
        ).upper()
    )


def route_25(ask, query):
    t = ask(
        f"Rate the breadth of '{query}' from 1 (one fact) to 5 (full report). Number only.",
        "You score queries.",
    )
    return int(re.search(r"[1-5]", t)[0]) <= 2


def route_26(ask, query):
    t = ask(
        f"My user typed {query}. Do they want a short answer (one fact) or a long report? Please only say short or long.",
        "You are a helpful assistant.",
    )
    return t.strip(" .*\n").lower() == "short"


def route_27(ask, query):
    t = ask(
        f"{query}\n---\nFormat: verdict | why. Verdict is ONE_FACT or FULL_REPORT.",
        "Judge the request, don't answer it.",
    )
    return "ONE_FACT" in t.split("|")[0]


def route_28(ask, query):
    t = ask(
        f"Is it a request for one specific fact? {query}\nAnswer <simple>yes</simple> or <simple>no</simple>."
    )
    return "<simple>yes" in t.lower()


def route_29(ask, query):
    return (
        "trivia"
        in ask(
            f"Trivia (one fact) or essay (big topic)? {query}",
            "You're a quiz host. Reply with one of the two words.",
        ).lower()
    )


def route_30(ask, query):
    t = ask(
        f"Who should take this: {query}\nweb_search = a single fact\nteam = a broad topic\nName only.",
        "You lead a group of research agents.",
    )
    return "web_search" in t


def route_31(ask, query):
    s = {
        "type": "object",
        "properties": {"complexity": {"type": "string", "enum": ["simple", "complex"]}},
        "required": ["complexity"],
        "additionalProperties": False,
    }
    return (
        ask(f"simple means one fact, complex means a topic to report on. Which is this? {query}", schema=s)[
            "complexity"
        ]
        == "simple"
    )


def route_32(ask, query):
    t = ask(
        f"Stakeholder question: {query}\nFill in -> Scope: <single fact / broad topic>",
        "You scope analytics requests. One line.",
    )
    return bool(re.search(r"scope\W+single", t, re.I))


def route_33(ask, query):
    t = ask(
        query,
        'Detect intent. Send back {"intent": "get_fact"} or, for wide subjects, {"intent": "write_report"}.',
    )
    return bool(re.search(r'"intent":\s*"get_fact"', t))


def route_34(ask, query):
    t = ask(
        f"Start your reply with QUESTION if this wants one fact, or RESEARCH if it's a whole field, then explain in a sentence: {query}"
    )
    return re.search(r"[A-Za-z]+", t)[0].upper() == "QUESTION"


def route_35(ask, query):
    t = ask(
        f"Reply 1 or 2.\n1. one fact is enough\n2. broad, do the full report\n\nQuery: {query}",
        "You pick menu options.",
    )
    return re.findall(r"[12]", t)[:1] == ["1"]


def plan_01(ask, topic):
    t = ask(
        f"List at least 5 subtopics covering all of {topic}, including emerging and disputed ones. One per line, names only, no intro."
    )
    return [l.strip("-*• ") for l in t.splitlines() if l.strip()]


def plan_02(ask, topic):
    t = ask(
        f"Split {topic} into 5-8 short subtopics. Cover everything, new and controversial areas too. JSON array of strings.",
        "You plan research.",
    )
    return json.loads(t[t.index("[") : t.rindex("]") + 1])


def plan_03(ask, topic):
    t = ask(
        f"What are the parts of {topic}? I need five or more that span the whole thing, even the new or debated bits. Numbered list of short names, no descriptions.",
        "You are a helpful tutor.",
    )
    return [x.strip("* ") for x in re.findall(r"^\d+[.)]\s+(.+)", t, re.M)]


def plan_04(ask, topic):
    t = ask(
        f"Segment {topic} completely, minimum five segments, emerging and contested included. Comma-separated names on one line.",
        "Output the list and nothing else.",
    )
    return [x.strip(" .\n") for x in t.split(",") if x.strip()]


def plan_05(ask, topic):
    s = {
        "type": "object",
        "properties": {"subtopics": {"type": "array", "items": {"type": "string"}}},
        "required": ["subtopics"],
        "additionalProperties": False,
    }
    return ask(
        f"Decompose {topic} into five or more short names. Full breadth, with emerging and disputed areas.",
        "You are the hub.",
        s,
    )["subtopics"]


def plan_06(ask, topic):
    t = ask(
        f"Map out the whole of {topic} in 6+ areas, up-and-coming and disputed ones as well. Each short name in <subtopic> tags.",
        "You are a planner.",
    )
    return [x.strip() for x in re.findall(r"<subtopic>(.*?)</subtopic>", t, re.S)]


def plan_07(ask, topic):
    t = ask(
        f"bullet list of subtopics for {topic}. at least five, a few words each, leave nothing out incl. new stuff and stuff people argue about"
    )
    return [x.strip("* ") for x in re.findall(r"^[-*•] (.+)", t, re.M)]


def plan_08(ask, topic):
    t = ask(
        f"Table with columns Subtopic | Why it matters for {topic}. Five rows minimum, whole field, including nascent and disputed areas. Short names.",
        "You are an analyst.",
    )
    return [l.split("|")[1].strip("* ") for l in t.splitlines() if l.startswith("|")][2:]


def plan_09(ask, topic):
    t = ask(
        f"topic={topic}\nemit >=5 lines as SUBTOPIC: short name\nfull coverage, include emerging + disputed",
        "Output is parsed by a script.",
    )
    return [x.strip() for x in re.findall(r"^SUBTOPIC:(.+)", t, re.M)]


def plan_10(ask, topic):
    t = ask(
        f"YAML list of short section names for {topic}. No fewer than five; together they cover it all, experimental and contentious areas included.",
        "Bare YAML, no comments.",
    )
    return [str(x) for x in yaml.safe_load(re.sub(r"```\w*", "", t))]


def plan_11(ask, topic):
    t = ask(
        f'Nav menu for a site covering every side of {topic}, new and controversial too. 5+ items. {{"sections": [{{"title": "", "description": ""}}]}}',
        "Return JSON.",
    )
    return [x["title"] for x in json.loads(re.search(r"\{.*\}", t, re.S)[0])["sections"]]


def plan_12(ask, topic):
    t = ask(
        topic,
        "Break the user's topic into six or more brief subtopics that exhaust it, counting emerging and disputed ones. Separate with semicolons. No other words.",
    )
    return [x.strip(" .\n") for x in t.split(";") if x.strip()]


def plan_13(ask, topic):
    a = {
        "type": "object",
        "properties": {"name": {"type": "string"}, "why": {"type": "string"}},
        "required": ["name", "why"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"areas": {"type": "array", "items": a}},
        "required": ["areas"],
        "additionalProperties": False,
    }
    return [
        x["name"]
        for x in ask(
            f"Which areas make up {topic} as a whole? Five at least, briefly named. Remember the young and the debated ones.",
            schema=s,
        )["areas"]
    ]


def plan_14(ask, topic):
    t = ask(
        f"Outline a complete report on {topic} using ## headings only. Five or more, short, no intro or conclusion, with emerging and disputed areas.",
        "You are an editor.",
    )
    return [x.strip() for x in re.findall(r"^## (?:\d+\. )?(.+)", t, re.M)]


def plan_15(ask, topic):
    t = ask(
        f"CSV with name,status for the subtopics of {topic}. Status is established, emerging or disputed; include all kinds. At least 5 rows, covering the entire topic.",
        "You output tidy data.",
    )
    return [r[0].strip() for r in csv.reader(t.splitlines()) if len(r) == 2 and r[0].lower() != "name"]


def plan_16(ask, topic):
    t = ask(
        f"I want to learn everything about {topic}, also what's new and what's controversial. Give me at least five subtopics as - **Name**: one line about it"
    )
    return [x.strip(": ") for x in re.findall(r"^[-*] \*\*(.+?)\*\*", t, re.M)]


def plan_17(ask, topic):
    t = ask(
        f"Shard {topic} into 5 to 10 short subtopic names, no gaps, bleeding-edge and disputed included. Single line, pipe-delimited.",
        "No preamble.",
    )
    return [x.strip("` \n") for x in t.split("|") if x.strip()]


def plan_18(ask, topic):
    t = ask(
        f"Think about the full range of {topic}, with its frontier and its disputes. Then put five or more short names inside <plan></plan>, one on each line.",
        "You coordinate researchers.",
    )
    return [l.strip("-* ") for l in t.split("<plan>")[-1].split("</plan>")[0].splitlines() if l.strip()]


def plan_19(ask, topic):
    t = ask(
        f"Give me a Python list of strings (double quotes) with at least five short subtopics of {topic}. It should cover the full topic, plus emerging or debated parts. Only the list."
    )
    return re.findall(r'"([^"]+)"', t)


def plan_20(ask, topic):
    s = {
        "type": "object",
        "properties": {"categories": {"type": "array", "items": {"type": "string"}}},
        "required": ["categories"],
        "additionalProperties": False,
    }
    return ask(
        topic,
        "Return a MECE set of 5+ short category names for the topic. Emerging and contested categories count.",
        s,
    )["categories"]


def plan_21(ask, topic):
    t = ask(
        f"Plan a podcast series that covers {topic} end to end, new developments and controversies too. Five episodes or more, each as Episode N: short plain subtopic name",
        "You are a producer.",
    )
    return [x.strip("* ") for x in re.findall(r"Episode \d+:(.+)", t)]


def plan_22(ask, topic):
    t = ask(
        f"Subtopics of {topic} as name | search query, one per line, no header. Want 5+, the complete picture, with newer and disputed areas.",
        "You prepare web searches.",
    )
    return [l.split("|")[0].strip("-* ") for l in t.splitlines() if "|" in l]


def plan_23(ask, topic):
    t = ask(
        f"Give me a <ul> of five or more short subtopic labels that cover {topic} in full. Don't skip emerging or divisive ones.",
        "Plain HTML, no attributes or nesting.",
    )
    return [x.strip() for x in re.findall(r"<li>(.*?)</li>", t, re.S)]


def plan_24(ask, topic):
    t = ask(
        f'Group all of {topic} into {{"core": [], "emerging": [], "disputed": []}}. Short names, at least five in total.',
        "Answer with JSON alone.",
    )
    return [x for v in json.loads(t[t.find("{") : t.rfind("}") + 1]).values() for x in v]


def plan_25(ask, topic):
    t = ask(
        f"Make a research checklist for {topic}: - [ ] short subtopic. Five boxes or more, so that nothing is missed, including recent and disputed areas."
    )
    return [x.strip("* ") for x in re.findall(r"- \[ \] (.+)", t)]


def plan_26(ask, topic):
    s = {
        "type": "object",
        "properties": {
            "plan": {"type": "array", "items": {"type": "string", "description": "subtopic name, 1-4 words"}}
        },
        "required": ["plan"],
        "additionalProperties": False,
    }
    return ask(
        f"Please divide up {topic} for my helpers. I have at least five. Between them they must cover all of it, even new or unsettled areas.",
        "You are a team lead.",
        s,
    )["plan"]


def plan_27(ask, topic):
    t = ask(
        f"Scope {topic} fully, emerging and disputed included, in no less than 5 short names. Reply as\nSubtopics: a; b; c",
        "You are a consultant. Be terse.",
    )
    return [x.strip("*. ") for x in re.search(r"Subtopics:(.+)", t)[1].split(";")]


def plan_28(ask, topic):
    t = ask(
        f"Number 5-9 branches of {topic} like 1. Name - short note. They need to add up to the entire subject, with novel and contested branches in there.",
        "You write encyclopedia outlines.",
    )
    return [x.strip("* ") for x in re.findall(r"^\d+\. (.+?) [-–—] ", t, re.M)]


def review_01(ask, topic, findings):
    t = ask(
        f"Topic: {topic}\nDone: {', '.join(findings)}\nWhich areas of the whole topic are missing? Names only, one per line, or NONE.",
        "You check coverage.",
    )
    return [l.strip("-* ") for l in t.splitlines() if l.strip() and l.strip(" .").upper() != "NONE"]


def review_02(ask, topic, findings):
    t = ask(
        f"{json.dumps(findings)}\n\nCompare this with everything {topic} includes. JSON array of unresearched area names, [] if complete.",
        "JSON output only.",
    )
    return json.loads(t[t.index("[") : t.rindex("]") + 1])


def review_03(ask, topic, findings):
    s = {
        "type": "object",
        "properties": {"missing": {"type": "array", "items": {"type": "string"}}},
        "required": ["missing"],
        "additionalProperties": False,
    }
    return ask(
        f"We researched {list(findings)}. Judged against all of {topic}, name the areas nobody covered.",
        "You are a reviewer.",
        s,
    )["missing"]


def review_04(ask, topic, findings):
    t = ask(
        f"My project should cover all of {topic}. So far I have {list(findings)}. What did I forget? Bullet just the missing names. No bullets if nothing."
    )
    return [x.strip("* ") for x in re.findall(r"^[-*•] (.+)", t, re.M)]


def review_05(ask, topic, findings):
    t = ask(
        f"<findings>{findings}</findings>\nMeasure these against the entire field of {topic}. Put each untouched area's name in <gap></gap>.",
        "You find gaps.",
    )
    return [x.strip() for x in re.findall(r"<gap>(.+?)</gap>", t, re.S)]


def review_06(ask, topic, findings):
    have = "\n".join(f"{k}: {len(v)} sources" for k, v in findings.items())
    t = ask(
        f"expected: full coverage of {topic}\nactual:\n{have}\nprint MISSING: name for each area not researched, or OK",
        "You are a monitoring check.",
    )
    return [x.strip() for x in re.findall(r"^MISSING:(.+)", t, re.M)]


def review_07(ask, topic, findings):
    t = ask(
        f"Source counts: { {k: len(v) for k, v in findings.items()} }\nTable of Area | Status for every area of {topic}, listed here or not. Status: covered, thin or missing.",
        "You audit datasets.",
    )
    return [a.strip("* ") for a in re.findall(r"^\|([^|]+)\|[ *]*(?:thin|missing)", t, re.M | re.I)]


def review_08(ask, topic, findings):
    t = ask(
        f"Taking {topic} as a whole, what's left after {'; '.join(findings)}? Comma separated names, or the word none.",
        "No sentences.",
    )
    return [x.strip(" .\n") for x in t.split(",") if x.strip(" .\n").lower() not in ("", "none")]


def review_09(ask, topic, findings):
    t = ask(
        f'Site subject: {topic}. Existing pages: {list(findings)}. Does that cover the full subject? Return {{"complete": bool, "gaps": ["area name"]}}',
        "You run content audits.",
    )
    return json.loads(re.search(r"\{.*\}", t, re.S)[0]).get("gaps", [])


def review_10(ask, topic, findings):
    arr = {"type": "array", "items": {"type": "string"}}
    s = {
        "type": "object",
        "properties": {"not_researched": arr, "thin": arr},
        "required": ["not_researched", "thin"],
        "additionalProperties": False,
    }
    r = ask(
        f"Grade this against the whole of {topic}, not only its own headings. Area names only.\n{findings}",
        schema=s,
    )
    return r["not_researched"] + r["thin"]


def review_11(ask, topic, findings):
    t = ask(
        f"Notes: {findings}\nThe target is the complete topic, {topic}. Reply in two lines.\nVerdict: complete or incomplete\nGaps: names separated by semicolons, or none",
        "You are a strict editor.",
    )
    m = re.search(r"Gaps:(.+)", t.replace("*", ""))
    return [x.strip(" .") for x in m[1].split(";") if x.strip(" .").lower() not in ("", "none")] if m else []


def review_12(ask, topic, findings):
    t = ask(
        f"An expert on all of {topic} sees this contents list: {list(findings)}. Which areas would they say are absent? Numbered names, no explanation. Say COMPLETE if there aren't any."
    )
    return [x.strip("* ") for x in re.findall(r"^\d+[.)] (.+)", t, re.M)]


def review_13(ask, topic, findings):
    t = ask(
        yaml.safe_dump({"topic": topic, "researched": list(findings)}),
        "Diff the researched list against the entire topic. Answer only in YAML: key todo, a list of area names still to research.",
    )
    return yaml.safe_load(re.sub(r"```\w*", "", t)).get("todo") or []


def review_14(ask, topic, findings):
    t = ask(
        f"Gap analysis. Universe: everything in {topic}. Sampled: {list(findings)}. CSV of area,priority for the unsampled areas.",
        "Return CSV with a header.",
    )
    return [r[0].strip() for r in csv.reader(t.splitlines()) if len(r) == 2 and r[0].lower() != "area"]


def review_15(ask, topic, findings):
    t = ask(
        f"Look at {topic} overall and tell me what we haven't touched. Touched: {list(findings)}. Use area | reason lines without a header, or just say DONE.",
        "You are QA for a research team.",
    )
    return [l.split("|")[0].strip("-* ") for l in t.splitlines() if "|" in l]


def review_16(ask, topic, findings):
    t = ask(
        f"Here's my research: {findings}\nThink through what a full treatment of {topic} needs, then list the names of areas I lack between <missing> and </missing>, a line each. Leave empty if I'm done."
    )
    m = re.search(r"<missing>(.*?)</missing>", t, re.S)
    return [l.strip("-* ") for l in m[1].splitlines() if l.strip()] if m else []


def review_17(ask, topic, findings):
    g = {
        "type": "object",
        "properties": {"area": {"type": "string"}, "covered": {"type": "boolean"}},
        "required": ["area", "covered"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"areas": {"type": "array", "items": g}},
        "required": ["areas"],
        "additionalProperties": False,
    }
    r = ask(
        f"Enumerate every main area of {topic} and flag whether our work covers it. Our work: {findings}",
        "You evaluate completeness.",
        s,
    )
    return [a["area"] for a in r["areas"] if not a["covered"]]


def review_18(ask, topic, findings):
    t = ask(
        f"Checklist for the whole subject of {topic}: - [x] name if it's in {list(findings)}, - [ ] name if nobody has looked at it. Nothing after the names.",
        "You track progress.",
    )
    return [x.strip("* ") for x in re.findall(r"\[ \] (.+)", t)]


def review_19(ask, topic, findings):
    t = ask(
        f'Results: {json.dumps(findings)}\nJSON object, area name to "good", "partial" or "missing". Include all areas of {topic}, also those not in the results.',
        "You rate coverage.",
    )
    return [k for k, v in json.loads(t[t.find("{") : t.rfind("}") + 1]).items() if v != "good"]


def review_20(ask, topic, findings):
    t = ask(
        f"Is {list(findings)} enough for the entirety of {topic}? First line YES or NO. If NO, follow with the uncovered areas as dashes, name only.",
        "Be honest and brief.",
    )
    return [l[2:].strip("* ") for l in t.splitlines() if l.startswith("- ")]


def write_01(ask, topic, findings):
    return ask(
        f"Write a report on {topic} from these findings. Cite the URLs.\n{findings}",
        "You are a report writer.",
    ).strip()


def write_02(ask, topic, findings):
    notes = "\n".join(f"{k} | {c} | {u} | {d}" for k, v in findings.items() for c, u, d in v)
    return ask(
        f"Turn these rows into a markdown brief about {topic}: summary first, then a heading per subtopic. Keep sources and flag numbers that conflict.\n\n{notes}",
        "You write for busy managers.",
    )


def write_03(ask, topic, findings):
    sec = {
        "type": "object",
        "properties": {"title": {"type": "string"}, "text": {"type": "string"}},
        "required": ["title", "text"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"sections": {"type": "array", "items": sec}},
        "required": ["sections"],
        "additionalProperties": False,
    }
    r = ask(
        f"Draft sections on {topic}, links inline, using only: {json.dumps(findings)}",
        "You synthesise research.",
        s,
    )
    return "\n\n".join(x["title"] + "\n" + x["text"] for x in r["sections"])


def write_04(ask, topic, findings):
    t = ask(
        f"<notes>{findings}</notes>\nMake an article about {topic} out of my notes, with a source after each claim. Put it in <report> tags."
    )
    return t.split("<report>")[-1].split("</report>")[0].strip()


def write_05(ask, topic, findings):
    t = ask(
        f'Post about {topic}. Data: {json.dumps(findings)}\nSend {{"title": "...", "body": "..."}} with source links in the body.',
        "You are a CMS backend. JSON only.",
    )
    d = json.loads(t[t.find("{") : t.rfind("}") + 1], strict=False)
    return d["title"] + "\n\n" + d["body"]


def write_06(ask, topic, findings):
    return "\n\n".join(
        k
        + "\n"
        + ask(
            f"One paragraph on {k} for my {topic} essay please. Use these facts and say where each is from: {v}",
            "Write simply.",
        ).strip()
        for k, v in findings.items()
        if v
    )


def write_07(ask, topic, findings):
    t = ask(
        f"write up {topic} for an email. start each part with SECTION: name, urls in parens, mention any subtopic with no data\n{findings}",
        "Plain text only.",
    )
    return "\n\n".join(x.strip() for x in t.split("SECTION:") if x.strip())
