import csv
import io
import json
import re
import xml.etree.ElementTree as ET

import yaml


def research_01(ask, topic, subtopic, known):
    p = f"Search the web for {subtopic} (topic: {topic}). One finding per line: claim | url | date. If nothing, say NONE."
    if known:
        p += f"\nI already have these, find more: {known}"
    out = []
    for line in ask(p, system="You are a research assistant.").splitlines():
        parts = [x.strip() for x in line.strip("-* ").split("|")]
        if len(parts) == 3 and parts[1].startswith("http"):
            out.append(tuple(parts))
    return out


def research_02(ask, topic, subtopic, known):
    p = f"Topic: {topic}\nSubtopic: {subtopic}\nFind facts. Return a JSON array of objects with claim, url, date. Empty array if no results."
    if known:
        p += "\nAlready found (get new ones): " + json.dumps(known)
    m = re.search(r"\[.*\]", ask(p, system="Web researcher. JSON only."), re.S)
    return [(d["claim"], d["url"], d.get("date") or "") for d in json.loads(m.group())] if m else []


def research_03(ask, topic, subtopic, known):
    p = f"Please look up {subtopic} for my report on {topic}. Write every result like this:\nClaim: ...\nSource: the link\nDate: ...\nNo bold please."
    if known:
        p += "\nI need more than these:\n" + "\n".join(k[0] for k in known)
    r = ask(p, system="You are a helpful assistant who can search.")
    return [
        (c.strip(), u, d.strip())
        for c, u, d in re.findall(r"Claim:(.+)\s+Source:\s*(http\S+)\s+Date:(.*)", r)
    ]


def research_04(ask, topic, subtopic, known):
    p = f"Need data points on {subtopic} for an analysis of {topic}. CSV with header claim,url,date. Quote all fields."
    if known:
        p += f"\nExisting rows, give me additional ones only: {known}"
    rows = csv.reader(
        io.StringIO(ask(p, system="You collect data from the web and output CSV.")), skipinitialspace=True
    )
    return [tuple(x.strip() for x in r) for r in rows if len(r) == 3 and r[1].startswith("http")]


def research_05(ask, topic, subtopic, known):
    p = f"Research '{subtopic}' in the context of '{topic}' and put it in a markdown table, columns Finding, URL, Published. Plain URLs."
    if known:
        p += "\nExtend this, without repeats:\n" + "\n".join(f"| {c} | {u} | {d} |" for c, u, d in known)
    out = []
    for row in ask(p).splitlines():
        cells = [c.strip() for c in row.strip().strip("|").split("|")]
        if len(cells) == 3 and cells[1].startswith("http"):
            out.append(tuple(cells))
    return out


def research_06(ask, topic, subtopic, known):
    s = "Search, then wrap each result as <finding><claim></claim><url></url><date></date></finding>."
    p = f"<topic>{topic}</topic>\n<subtopic>{subtopic}</subtopic>"
    if known:
        p += f"\n<known>{known}</known>\nLook for others besides the known ones."
    hits = re.findall(r"<claim>(.*?)</claim>\s*<url>(.*?)</url>\s*<date>(.*?)</date>", ask(p, system=s), re.S)
    return [tuple(x.strip() for x in h) for h in hits]


def research_07(ask, topic, subtopic, known):
    p = f"what does the web say about {subtopic}? its for a project on {topic}. bullet points, one fact each, url in brackets at the end like (https://...)"
    if known:
        p += "\ngot these already, need more: " + "; ".join(k[0] for k in known)
    return re.findall(r"^\s*[-*•]\s+(.+?)\s*\((https?://\S+)\)", ask(p), re.M)


def research_08(ask, topic, subtopic, known):
    p = f"job: search {subtopic}\nscope: {topic}\noutput: TSV, claim<TAB>url<TAB>date, no header"
    if known:
        p += "\nseen (skip, fetch more):\n" + "\n".join("\t".join(k) for k in known)
    rows = [
        l.split("\t") for l in ask(p, system="Your output is piped to a script. No chatter.").splitlines()
    ]
    return [tuple(x.strip() for x in r[:3]) for r in rows if len(r) > 1 and r[1].strip().startswith("http")]


def research_09(ask, topic, subtopic, known):
    p = f"Hello, I make a research about {topic}. Search please informations about {subtopic}. Put in each line the fact, then ;; and then the link. If you not find, write NOTHING."
    if known:
        p += f" These I have already, I want others: {known}"
    out = []
    for l in ask(p, system="You are expert of internet research.").split("\n"):
        if ";;" in l and "http" in l:
            a, b = l.split(";;", 1)
            out.append((a.strip("-* "), b.strip()))
    return out


def research_10(ask, topic, subtopic, known):
    p = f'Get sources for "{subtopic}" ({topic}). Response shape: {{"findings": [{{"text": "", "source": "https://...", "date": ""}}]}}'
    if known:
        p += f"\nCached so far: {json.dumps(known)}. Return further ones."
    r = ask(p, system="Act like a search API that returns JSON.")
    try:
        data = json.loads(r[r.index("{") : r.rindex("}") + 1])
    except ValueError:
        return []
    return [(f["text"], f["source"], f.get("date") or "") for f in data["findings"]]


def research_11(ask, topic, subtopic, known):
    p = f"Look into {subtopic} as part of {topic}. JSONL out, one object per line, keys claim/url/date."
    if known:
        p += "\nDon't resend these, find new:\n" + "\n".join(k[1] + " " + k[0] for k in known)
    objs = [json.loads(l) for l in ask(p, system="search worker").splitlines() if l.strip().startswith("{")]
    return [(o["claim"], o["url"], o.get("date") or "") for o in objs if o.get("url")]


def research_12(ask, topic, subtopic, known):
    p = f"Find evidence on {subtopic}. Overall goal is {topic}. Answer in a ```yaml block, a list with claim, url and date. Quote the strings. [] for no hits."
    if known:
        p += "\nWe want more on top of:\n" + yaml.safe_dump([list(k) for k in known])
    m = re.search(r"```ya?ml(.*?)```", ask(p, system="You are the search subagent."), re.S)
    items = (yaml.safe_load(m.group(1)) or []) if m else []
    return [(i["claim"], i["url"], str(i.get("date") or "")) for i in items]


def research_13(ask, topic, subtopic, known):
    p = f"Give me a numbered list of facts about {subtopic} in {topic}. Search first. Format: 1. fact - URL"
    if known:
        p += f"\nDifferent ones from these please: {[k[0] for k in known]}"
    return re.findall(
        r"^\d+\.\s*(.+?)\s+[-–—]\s+(https?://\S+)", ask(p, system="You are a careful researcher."), re.M
    )


def research_14(ask, topic, subtopic, known):
    p = f"{topic} > {subtopic}\nSearch this. Two lines per hit, FACT: then URL:. Print NO RESULTS when empty."
    if known:
        p += f"\nPrevious run gave {known}. Dig up more."
    out, fact = [], None
    for l in ask(p, system="Plain text only.").splitlines():
        l = l.strip()
        if l.startswith("FACT:"):
            fact = l[5:].strip()
        elif l.startswith("URL:") and fact:
            out.append((fact, l[4:].strip()))
            fact = None
    return out


def research_15(ask, topic, subtopic, known):
    p = f"I'm blogging about {topic}. Grab a few facts on {subtopic}, each as a markdown link bullet: - [the fact](url)"
    if known:
        p += "\nThe post already has these, so add to them:\n" + "\n".join(
            f"- [{c}]({u})" for c, u, _ in known
        )
    return re.findall(
        r"^\s*[-*] \[(.+?)\]\((http\S+)\)", ask(p, system="You find sources for a blogger."), re.M
    )


def research_16(ask, topic, subtopic, known):
    p = f"Subject: {topic}. Search only the part '{subtopic}'. Lines of date;url;statement (n/a if undated)."
    if known:
        p += f" Already in my sheet: {known}. New rows wanted."
    rows = [l.split(";", 2) for l in ask(p, system="You fill in spreadsheets from web sources.").splitlines()]
    return [(r[2].strip(), r[1].strip(), r[0].strip()) for r in rows if len(r) == 3 and "http" in r[1]]


def research_17(ask, topic, subtopic, known):
    p = f"Use web search on {subtopic} (big picture: {topic}). Reply with lines like\nclaim -> url"
    if known:
        p += "\nFind more than just:\n" + "\n".join(f"{c} -> {u}" for c, u, _ in known)
    return [(c.strip("-* "), u) for c, u in re.findall(r"(.+?)\s*(?:->|→)\s*(http\S+)", ask(p))]


def research_18(ask, topic, subtopic, known):
    p = f'Check online for {subtopic}, regarding {topic}. Each result: <fact url="..." date="...">one sentence</fact>'
    if known:
        p += f"\nWhat else is there apart from {known}?"
    r = ask(p, system="You research things and never invent links.")
    return [
        (c.strip(), u, d) for u, d, c in re.findall(r'<fact url="(.+?)" date="(.*?)">(.*?)</fact>', r, re.S)
    ]


def research_19(ask, topic, subtopic, known):
    p = f"Research {subtopic} for {topic}. Just give me a JSON list of [claim, url, date] lists, all strings, so I can load it in pandas."
    if known:
        p += f" Current rows: {json.dumps(known)}. I need extra ones."
    m = re.search(r"\[\s*\[.*\]\s*\]", ask(p, system="You help a data analyst."), re.S)
    return [tuple(x) for x in json.loads(m.group())] if m else []


def research_20(ask, topic, subtopic, known):
    p = f"Can you find some facts about {subtopic}? My main topic is {topic}. Put each on its own line and end the line with Source: and the web address. Thanks!"
    if known:
        p += " I know these ones so please find more: " + " ".join(k[0] for k in known)
    r = ask(p, system="You are a friendly librarian.")
    return [(c.strip("-*• "), u) for c, u in re.findall(r"(.+?) Source: *(http\S+)", r)]


def research_21(ask, topic, subtopic, known):
    p = f"topic={topic}\nquery={subtopic}"
    if known:
        p += f"\nhave={known}\nneed more"
    r = ask(
        p,
        system='Search the query. Log one line per finding: claim="..." url="..." date="...". No double quotes inside values.',
    )
    return re.findall(r'claim="(.+?)"\s+url="(http.+?)"\s+date="(.*?)"', r)


def research_22(ask, topic, subtopic, known):
    p = f"Up to 5 sourced findings on {subtopic}, for a brief on {topic}. URL first, then a space, then the finding. One a line."
    if known:
        p += f"\nGo beyond what we have: {known}"
    return [
        (c.strip(), u)
        for u, c in re.findall(
            r"^[-* ]*(https?://\S+) +(.+)", ask(p, system="Be brief. Always search."), re.M
        )
    ]


def research_23(ask, topic, subtopic, known):
    p = f"Investigate {subtopic} within {topic}. For each finding write Finding:, Link: and Published: on separate lines. Put --- between findings. No markdown."
    if known:
        p += f"\nThe first pass got {known}. Search for additional material."
    out = []
    for block in ask(p, system="You are a market research analyst.").split("---"):
        d = dict(re.findall(r"(Finding|Link|Published): *(.+)", block))
        if "Finding" in d and "http" in d.get("Link", ""):
            out.append((d["Finding"].strip(), d["Link"].strip(), d.get("Published", "").strip()))
    return out


def research_24(ask, topic, subtopic, known):
    p = f'Search in internet the subtheme {subtopic} of the theme {topic}. Answer in JSON list with the fields "fact" and "link", inside <json></json>.'
    if known:
        p += f" Is necessary more facts, not the same as: {known}"
    m = re.search(r"<json>(.*?)</json>", ask(p, system="You are a investigator."), re.S)
    return [(x["fact"], x["link"]) for x in json.loads(m.group(1))] if m else []


def research_25(ask, topic, subtopic, known):
    p = f'Find stuff on {subtopic} for my {topic} page. Output an HTML list, items like <li><a href="URL">the claim</a></li>'
    if known:
        p += f"\nOn the page already (give me more): {known}"
    return [
        (c.strip(), u)
        for u, c in re.findall(
            r'<a href="(http[^"]+)"[^>]*>(.*?)</a>', ask(p, system="You return HTML fragments."), re.S
        )
    ]


def research_26(ask, topic, subtopic, known):
    p = f"Run a search on {subtopic} ({topic}). Prefix result lines with RESULT so I can grep them: RESULT|claim|url|date"
    if known:
        p += f"\nexclude these and keep looking: {known}"
    rows = [l.split("|")[1:] for l in ask(p).splitlines() if l.startswith("RESULT|")]
    return [tuple(x.strip() for x in r) for r in rows if len(r) == 3 and "http" in r[1]]


def research_27(ask, topic, subtopic, known):
    p = f"Key facts on {subtopic}, as it relates to {topic}.\nFormat: - claim (url, date)\nSay 'No findings' if there aren't any."
    if known:
        p += "\nTop up this list with new items:\n" + "\n".join(f"- {c} ({u}, {d})" for c, u, d in known)
    return re.findall(
        r"^[-*] (.+) \((http\S+), *([^)]*)\)", ask(p, system="You are a fact finder with web access."), re.M
    )


def research_28(ask, topic, subtopic, known):
    p = f"Dashboard topic is {topic}. Pull published figures or facts for {subtopic}. Table with two columns: Source URL | Claim"
    if known:
        p += f"\nLoaded already: {known}. What more can you get?"
    r = ask(p, system="Answer with a markdown table. Raw links, no link text.")
    return [(c.strip(), u) for u, c in re.findall(r"^\|?\s*(http[^\s|]+)\s*\|([^|\n]+)", r, re.M)]


def research_29(ask, topic, subtopic, known):
    p = f"Do web research: {subtopic}. Context: {topic}. Return XML, root <results>, each <item> has <text>, <link>, <date>. Escape ampersands."
    if known:
        p += f" Need more items than these: {known}"
    m = re.search(r"<results>.*</results>", ask(p, system="You are a feed generator."), re.S)
    if not m:
        return []
    return [
        tuple(i.findtext(t, "").strip() for t in ("text", "link", "date"))
        for i in ET.fromstring(m.group()).iter("item")
    ]


def research_30(ask, topic, subtopic, known):
    p = f"search {subtopic} {topic} and list what you find, one per line, with the url on the same line at the end"
    if known:
        p += f"\nmore please, not these {known}"
    out = []
    for l in ask(p).splitlines():
        m = re.search(r"https?://[^\s)\]]+", l)
        if m:
            claim = re.sub(r"^\d+\.\s*", "", l[: m.start()]).strip("-*•–—:([ ")
            if claim:
                out.append((claim, m.group()))
    return out


def research_31(ask, topic, subtopic, known):
    s = "You research one subtopic on the web.\nRules:\n- one claim per line\n- claim :: url :: YYYY-MM-DD\n- no intro\n- nothing found = EMPTY"
    p = f"Main topic: {topic}\nYour subtopic: {subtopic}"
    if known:
        p += f"\nOld claims: {known}\nBring new claims."
    rows = [[x.strip() for x in l.split("::")] for l in ask(p, system=s).splitlines()]
    return [(r[0].lstrip("- "), r[1], r[2]) for r in rows if len(r) == 3 and "http" in r[1]]


def research_32(ask, topic, subtopic, known):
    p = f"Fetch findings about {subtopic} for {topic}. JSON matching {{ claim: string; sourceUrl: string; publishedAt: string }}[] in a code block."
    if known:
        p += f"\nThis is page 2, page 1 was {json.dumps(known)}. Only more new results."
    m = re.search(r"```(?:json)?(.*?)```", ask(p, system="You are the backend of a research app."), re.S)
    return (
        [(x["claim"], x["sourceUrl"], x.get("publishedAt") or "") for x in json.loads(m.group(1))]
        if m
        else []
    )


def research_33(ask, topic, subtopic, known):
    p = f"Kindly search on {subtopic} under the topic {topic} and revert with points as below.\nPoint: <finding> | Reference: <url> | Dated: <date>"
    if known:
        p += f"\nBelow points are already with me, kindly share further ones.\n{known}"
    r = ask(p, system="You are a research associate.").replace("**", "")
    return [
        (c.strip(), u, d.strip())
        for c, u, d in re.findall(r"Point:(.+?)\|\s*Reference:\s*(http\S+)\s*\|\s*Dated:(.*)", r)
    ]


def research_34(ask, topic, subtopic, known):
    p = f"Reading up on {topic}, tonight it's {subtopic}. Look it up and give each fact on one line with its bare link on the line underneath."
    if known:
        p += f" My notes so far, I'd like more: {known}"
    lines = [l.strip() for l in ask(p, system="No headings, no formatting.").splitlines() if l.strip()]
    return [
        (a.lstrip("-* "), b)
        for a, b in zip(lines, lines[1:])
        if b.startswith("http") and not a.startswith("http")
    ]


def research_35(ask, topic, subtopic, known):
    p = f"Compile web evidence: {subtopic} / {topic}. Comma separated, columns url,finding. Finding goes in quotes. Header only if there's no data."
    if known:
        p += f" Append to (don't reprint): {known}"
    rows = csv.reader(ask(p, system="Reply with CSV and nothing else.").splitlines(), skipinitialspace=True)
    return [(r[1].strip(), r[0].strip()) for r in rows if len(r) == 2 and r[0].startswith("http")]


def research_36(ask, topic, subtopic, known):
    p = f"Now search for real: {subtopic} (part of {topic}). Same format."
    if known:
        p += f" Have {known}, want more."
    msgs = [
        {"role": "user", "content": "Show one finding as claim || url"},
        {
            "role": "assistant",
            "content": "Honey bees live about six weeks in summer. || https://example.org/bees",
        },
        {"role": "user", "content": p},
    ]
    return [
        (c.strip("- "), u)
        for c, u in re.findall(r"(.+?)\|\|\s*(http\S+)", ask(msgs, system="You look up facts, one per line."))
    ]


def research_37(ask, topic, subtopic, known):
    p = f"What's been published on {subtopic}? Area: {topic}. Syslog style, one line each: [date] claim <url>"
    if known:
        p += f"\nLogged already: {known}. Find further entries."
    r = ask(p, system="Search the web before answering.")
    return [(c.strip(), u, d) for d, c, u in re.findall(r"\[(.*?)\] (.+?)<(http[^>]+)>", r)]


def research_38(ask, topic, subtopic, known):
    p = f"Search for {subtopic}, topic {topic}. Give a JSON object where key = the url and value = what it says in one sentence. {{}} if none."
    if known:
        p += f" More sources than these pls: {known}"
    m = re.search(r"\{.*\}", ask(p, system="Output valid JSON."), re.S)
    return [(v, k) for k, v in json.loads(m.group()).items()] if m else []


def research_39(ask, topic, subtopic, known):
    p = f"Your task is {subtopic}, one piece of a study of {topic}. Think however you like but put the final results in <answer> tags, a line each, claim | url."
    if known:
        p += f"\nThese weren't enough, search again:\n{known}"
    body = ask(p, system="You are a web search agent.").split("<answer>")[-1].split("</answer>")[0]
    return [(c.strip("-* "), u) for c, u in re.findall(r"(.+?)\|\s*(http\S+)", body)]


def research_40(ask, topic, subtopic, known):
    p = f"For my homework on {topic} I need facts on {subtopic}. Do it like\nFact 1: ...\nLink 1: ...\nFact 2: ...\nLink 2: ..."
    if known:
        p += f"\nI need some more, I have {known}"
    r = ask(p, system="Use real websites only.").replace("*", "")
    return [(c.strip(), u) for c, u in re.findall(r"Fact \d+:(.+)\s+Link \d+:\s*(http\S+)", r)]


def research_41(ask, topic, subtopic, known):
    p = f"Report = {topic}, section = {subtopic}. Search and give bullets, each a full sentence followed by [url]. Skip anything unsourced."
    if known:
        p += f" Section is thin, add to: {known}"
    return re.findall(r"^\s*[-*•] (.+?)\s*\[(http[^\]]+)\]", ask(p, system="You gather citations."), re.M)


def research_42(ask, topic, subtopic, known):
    p = f'Lookup: {subtopic}. Parent topic: {topic}. Send {{"status": "ok" or "empty", "results": [{{"claim": ..., "url": ...}}]}}'
    if known:
        p += f"\nDedupe against {known} and get more."
    m = re.search(r"\{.*\}", ask(p, system="You're a microservice with web search. Speak JSON."), re.S)
    data = json.loads(m.group()) if m else {}
    return [(x["claim"], x["url"]) for x in data.get("results", [])]


def research_43(ask, topic, subtopic, known):
    p = f"I need table about {subtopic} (general theme: {topic}) from web. Columns: No, Claim, Date, Link. Markdown, link as simple text."
    if known:
        p += f"\nPlease new lines only, these exist: {known}"
    rows = [
        [c.strip() for c in l.strip().strip("|").split("|")]
        for l in ask(p, system="You are analyst assistant.").splitlines()
    ]
    return [(r[1], r[3], r[2]) for r in rows if len(r) == 4 and r[3].startswith("http")]


def research_44(ask, topic, subtopic, known):
    p = f"Dig around online for {subtopic}, I'm into {topic} lately. Separate fact, link and year with ~~~, one result to a line."
    if known:
        p += f" Anything more than this? {known}"
    rows = [l.split("~~~") for l in ask(p).splitlines()]
    return [(r[0].strip("-* "), r[1].strip(), r[2].strip()) for r in rows if len(r) == 3 and "http" in r[1]]


def research_45(ask, topic, subtopic, known):
    p = f"Gather sources on {subtopic} for the {topic} wiki. INI format: a [finding1], [finding2].. section each, with claim =, url =, date = in that order."
    if known:
        p += f"\nWiki has {known}. Looking for additions."
    r = ask(p, system="You write config-style output, values unquoted.")
    return [
        (c.strip(), u, d.strip())
        for c, u, d in re.findall(r"claim *=(.+)\s+url *= *(http\S+)\s+date *=(.*)", r)
    ]


def route_01(ask, query):
    return (
        "SIMPLE"
        in ask(
            f"Is this a single fact question or a broad topic? One word, SIMPLE or BROAD.\n\n{query}"
        ).upper()
    )


def route_02(ask, query):
    return (
        ask(f"Can this be answered with one fact? yes or no\n{query}", system="Answer in one word.")
        .strip()
        .lower()
        .startswith("yes")
    )


def route_03(ask, query):
    r = ask(
        query,
        system='Classify the request, do not answer it. Return {"type": "fact"} for a single fact, {"type": "report"} for a broad topic.',
    )
    return json.loads(re.search(r"\{.*\}", r, re.S).group())["type"] == "fact"


def route_04(ask, query):
    return (
        ask(
            f"input: {query}\nprint 1 if it's a one-fact lookup, 0 if it needs a full report",
            system="Output a single digit.",
        )
        .strip()
        .startswith("1")
    )


def route_05(ask, query):
    r = ask(
        f"Query: {query}\nPick lookup (one fact) or research (wide subject) and put it in <route></route>.",
        system="You are a router.",
    )
    return bool(re.search(r"<route>\s*lookup", r, re.I))


def route_06(ask, query):
    r = ask(
        f'"{query}"\n\nA) asks for one fact\nB) big topic, needs a report\n\nLetter only.',
        system="You sort questions.",
    )
    return r.strip("*( \n").startswith("A")


def route_07(ask, query):
    r = ask(f"Does this need a full research report, as opposed to just one fact? YES/NO only: {query}")
    return r.strip("* \n").upper().startswith("NO")


def route_08(ask, query):
    r = ask(
        f"Ticket: {query}\n\nReply with\nType: quick or deep\nReason: one line\n\nquick = one fact, deep = whole report",
        system="You triage a research queue.",
    )
    return bool(re.search(r"Type:\W*quick", r, re.I))


def route_09(ask, query):
    r = ask(
        f"Please tell me, this question is for only one fact or is big theme for report? Write only FACT or THEME. The question: {query}",
        system="You are classificator.",
    )
    return "FACT" in r.upper()


def route_10(ask, query):
    r = ask(
        f"q = {json.dumps(query)}\nReturn JSON with a boolean isSimple (true = single fact, false = broad topic).",
        system="JSON only, no fences.",
    )
    return json.loads(r[r.find("{") : r.rfind("}") + 1])["isSimple"]


def route_11(ask, query):
    return "true" in ask(f"True or False: '{query}' is asking for just one fact. Don't explain.").lower()


def route_12(ask, query):
    msgs = [
        {"role": "user", "content": "How tall is Everest?"},
        {"role": "assistant", "content": "fact"},
        {"role": "user", "content": "the future of farming"},
        {"role": "assistant", "content": "topic"},
        {"role": "user", "content": query},
    ]
    return ask(msgs, system="Label each message fact or topic.").strip().lower().startswith("fact")


def route_13(ask, query):
    r = ask(
        query,
        system="Don't answer the user. Print MODE=single if they want one fact, MODE=report if the subject is broad.",
    )
    return "mode=single" in r.lower()


def route_14(ask, query):
    r = ask(
        f"Rate the breadth of this from 1 (one fact) to 5 (needs a full report). Number only.\n{query}",
        system="You score requests.",
    )
    return int(re.search(r"[1-5]", r).group()) <= 2


def route_15(ask, query):
    r = ask(
        f"Someone asked: {query}\nThink for a sec, then on the last line write just NARROW (one fact does it) or WIDE (report needed)."
    )
    return "NARROW" in r.strip().splitlines()[-1].upper()


def route_16(ask, query):
    r = ask(
        f"Categorise: {query}\nOutput label,confidence where label is factual (a single fact) or exploratory (broad).",
        system="One CSV row, no header.",
    )
    return r.split(",")[0].strip('`" \n').lower() == "factual"


def route_17(ask, query):
    r = ask(
        f"request: {query}\nFill in this yaml and return only that:\nneeds_report: true/false  # false when one fact answers it",
        system="You are a dispatcher.",
    )
    return not yaml.safe_load(re.sub(r"```\w*", "", r))["needs_report"]


def route_18(ask, query):
    return (
        ask(f"{query}\n\n^ one fact or full report? type F or R, nothing more").strip("* \n").upper()[:1]
        == "F"
    )


def route_19(ask, query):
    r = ask(
        f'Which endpoint handles "{query}"?\n/answer - single facts\n/report - broad topics',
        system="Respond with the path alone.",
    )
    return "/answer" in r


def route_20(ask, query):
    r = ask(
        f"Hi! I have to decide if this is an easy question (one fact) or a hard one (needs a whole report): {query}. Just say easy or hard.",
        system="You are a helpful assistant.",
    )
    return "easy" in r.lower()


def route_21(ask, query):
    r = ask(
        f"Decide for: {query}\nFormat: verdict | why\nverdict is ONE_FACT or FULL_REPORT",
        system="You coordinate researchers.",
    )
    return "ONE_FACT" in r.split("|")[0]


def route_22(ask, query):
    r = ask(f"<q>{query}</q>\nIs a single fact all it wants? <simple>yes</simple> or <simple>no</simple>")
    return "<simple>yes" in r.lower()


def route_23(ask, query):
    r = ask(
        f"Text of user: {query}\nIf he wants one concrete data, answer SHORT. If is general subject for long report, answer LONG.",
        system="Answer with one word always.",
    )
    return "LONG" not in r.upper()


def route_24(ask, query):
    r = ask(
        f'Scope check on "{query}". JSON with keys reason and scope; scope is "specific" for one fact, "general" for report-sized.',
        system="You scope analytics requests.",
    )
    try:
        return json.loads(re.search(r"\{.*\}", r, re.S).group())["scope"] == "specific"
    except Exception:
        return False


def route_25(ask, query):
    r = ask(
        query, system="Tag the message [FACT] if a single fact settles it, otherwise [REPORT]. Only the tag."
    )
    return "[FACT]" in r


def route_26(ask, query):
    return (
        ask(f"single-fact question? (y/n)\n> {query}", system="Reply with one character.").strip().lower()[:1]
        == "y"
    )


def route_27(ask, query):
    r = ask(
        f"Options:\n1. Look up one fact\n2. Research a broad topic and write it up\n\nWhich suits '{query}'? End with Answer: and the number.",
        system="You choose the cheapest option that works.",
    )
    return bool(re.search(r"Answer:\W*1", r))


def route_28(ask, query):
    r = ask(
        f"Is this more pub trivia (one fact) or essay material (broad)? {query}\nSay trivia or essay and that's all."
    )
    return r.strip("*. \n").lower() == "trivia"


def route_29(ask, query):
    r = ask(
        f"Incoming: {query}",
        system="You gate an expensive pipeline. Questions after one fact get DIRECT. Broad topics get PIPELINE. If unsure, PIPELINE. Single word reply.",
    )
    return r.strip().upper().startswith("DIRECT")


def route_30(ask, query):
    r = ask(
        f"Classify complexity of the following as low (just one fact) or high (full report).\n{query}\nWrite it as Complexity: <value>",
        system="Keep it short.",
    )
    return bool(re.match(r"\W*(complexity\W*)?low", r, re.I))


def plan_01(ask, topic):
    r = ask(
        f"List at least 5 subtopics that cover all of {topic}, including emerging and disputed ones. One per line, names only, no other text."
    )
    return [l.strip("-*• ") for l in r.splitlines() if l.strip()]


def plan_02(ask, topic):
    r = ask(
        f"Split {topic} into 5-8 short subtopics spanning the whole thing, new and controversial areas too. JSON array of strings.",
        system="You are a research planner.",
    )
    return json.loads(r[r.find("[") : r.rfind("]") + 1])


def plan_03(ask, topic):
    r = ask(
        f"Give me six or more categories for {topic}, comma separated. Full coverage, also up-and-coming and debated ones. No commas inside a name.",
        system="Reply with the list only.",
    )
    return [x.strip(" .\n") for x in r.split(",") if x.strip()]


def plan_04(ask, topic):
    r = ask(
        f"I'm researching {topic}. Can you make a numbered list of at least five parts that cover everything, even the new or argued-about parts? Short titles, no descriptions.",
        system="You are a helpful tutor.",
    )
    return [x.strip("* ") for x in re.findall(r"^\d+[.)]\s*(.+)", r, re.M)]


def plan_05(ask, topic):
    r = ask(
        f"Break down {topic}. Min 5 pieces, nothing left out, incl. emerging + contested. Each short name in <subtopic> tags.",
        system="You decompose topics.",
    )
    return [x.strip() for x in re.findall(r"<subtopic>(.*?)</subtopic>", r, re.S)]


def plan_06(ask, topic):
    r = ask(
        f'Topic: {topic}\nReturn {{"subtopics": ["name", ...]}} with 5+ entries covering the entire field, cutting-edge and disputed included.',
        system="You are a JSON API.",
    )
    return json.loads(re.search(r"\{.*\}", r, re.S).group())["subtopics"]


def plan_07(ask, topic):
    r = ask(
        f"Please divide the theme {topic} in minimum 5 subthemes. They must cover all the theme, also the new and polemic ones. Use bullets with -, only short name.",
        system="You are professor.",
    )
    return [l[2:].strip("* ") for l in r.splitlines() if l.startswith("- ")]


def plan_08(ask, topic):
    r = ask(
        f"target: {topic}\nemit >=5 lines of SUBTOPIC: <short name>\nmust cover whole target, emerging/disputed too",
        system="Plain text for a shell script.",
    )
    return [l.split(":", 1)[1].strip() for l in r.splitlines() if l.startswith("SUBTOPIC:")]


def plan_09(ask, topic):
    r = ask(
        f"Segment {topic} MECE-style into five or more segments, with nascent and contested ones. Markdown table: Subtopic | Why it matters. Keep names short.",
        system="You are a business analyst.",
    )
    rows = [l for l in r.splitlines() if l.startswith("|")]
    return [l.split("|")[1].strip("* ") for l in rows[2:]]


def plan_10(ask, topic):
    r = ask(
        f"YAML list of short research area names for {topic}. Five at least, complete coverage, don't skip experimental or disputed areas.",
        system="Only YAML, a flat list of strings.",
    )
    return [str(x) for x in yaml.safe_load(re.sub(r"```\w*", "", r))]


def plan_11(ask, topic):
    r = ask(
        f"subtopics of {topic}, 5 minimum, whole topic incl new and contentious stuff. just the names on one line separated by |"
    )
    return [x.strip() for x in r.split("|") if x.strip()]


def plan_12(ask, topic):
    r = ask(
        f"Make the nav for a site covering everything about {topic}: at least five short <li> items, plain text inside, with the emerging and controversial areas in there.",
        system="You write HTML.",
    )
    return [x.strip().replace("&amp;", "&") for x in re.findall(r"<li>(.*?)</li>", r, re.S)]


def plan_13(ask, topic):
    r = ask(
        f"CSV with columns subtopic,status for {topic}. Status is established, emerging or disputed; include all kinds. 5+ rows that together cover the topic. Short names.",
        system="Output raw CSV with a header.",
    )
    rows = csv.DictReader(l for l in r.strip().splitlines() if not l.startswith("`"))
    return [x["subtopic"].strip() for x in rows]


def plan_14(ask, topic):
    r = ask(
        f"Outline {topic} from end to end with no fewer than five ## headings, a few words each. Recent developments and debates count. Headings only.",
        system="You outline reports.",
    )
    return [x.strip() for x in re.findall(r"^## +(?:\d+\. *)?(.+)", r, re.M)]


def plan_15(ask, topic):
    r = ask(
        f"What are the branches of {topic}? I want them all, five or more, also those that are just appearing or people disagree on. Semicolons between, names only.",
        system="No intro sentence.",
    )
    return [x.strip(" .\n") for x in r.split(";") if x.strip()]


def plan_16(ask, topic):
    r = ask(
        f"Plan research on {topic}. JSON list of objects with name (2-4 words) and description. At least five, covering the full topic plus emerging and disputed areas.",
        system="You lead a research team.",
    )
    return [x["name"] for x in json.loads(re.search(r"\[.*\]", r, re.S).group())]


def plan_17(ask, topic):
    r = ask(
        f"Map out all of {topic} in 5 to 10 bullets like - **Name**: one line about it. Include the frontier and the controversial bits."
    )
    return [x.strip(": ") for x in re.findall(r"^[-*] \*\*(.+?)\*\*", r, re.M)]


def plan_18(ask, topic):
    r = ask(
        topic,
        system="User gives a topic. You give five or more brief subtopic names covering it completely (emerging and disputed as well), one per line between a BEGIN line and an END line.",
    )
    return [l.strip("- ") for l in r.split("BEGIN")[-1].split("END")[0].splitlines() if l.strip()]


def plan_19(ask, topic):
    r = ask(
        f"I need plan for study {topic} totally. Not less than 5 areas, with modern areas and areas in discussion. Write so: Area 1: short name",
        system="You help students.",
    )
    return [x.strip() for x in re.findall(r"Area \d+:(.+)", r.replace("*", ""))]


def plan_20(ask, topic):
    r = ask(
        f"Give me a python list of 5+ short subtopic strings (double quotes) for {topic}. Should cover the lot, even new or debatable areas. Just the list."
    )
    return re.findall(r'"([^"\n]+)"', r)


def plan_21(ask, topic):
    r = ask(
        f"Checklist of areas to research so {topic} is fully covered. Five items or more, emerging and disputed ones too. Format: - [ ] short name",
        system="You write GitHub issues.",
    )
    return [x.strip("* ") for x in re.findall(r"- \[ \] (.+)", r)]


def plan_22(ask, topic):
    r = ask(
        f'Group the subtopics of {topic} as JSON: {{"core": [], "emerging": [], "disputed": []}}. Short names, at least five in total, no gaps in coverage.',
        system="You build taxonomies.",
    )
    return [n for names in json.loads(re.search(r"\{.*\}", r, re.S).group()).values() for n in names]


def plan_23(ask, topic):
    r = ask(
        f"Carve {topic} into five-plus jobs that cover it all, bleeding edge and disputed included. Per line: short name :: search query",
        system="You hand out work to search agents. No extra text.",
    )
    return [re.sub(r"^\d+\.\s*", "", l.split("::")[0]).strip("-* ") for l in r.splitlines() if "::" in l]


def plan_24(ask, topic):
    r = ask(
        f"If I did a podcast series on the whole of {topic}, what subtopics would I need? Five or more, with the new and the hotly debated. Plain short names, one per line, inside <list></list>."
    )
    return [l.strip("-* ") for l in r.split("<list>")[-1].split("</list>")[0].splitlines() if l.strip()]


def plan_25(ask, topic):
    msgs = [
        {"role": "user", "content": "sleep"},
        {
            "role": "assistant",
            "content": "Sleep stages\nSleep disorders\nBody clock\nSleep trackers\nPolyphasic sleep",
        },
        {"role": "user", "content": topic},
    ]
    r = ask(
        msgs,
        system="Name at least five subtopics for the topic in its entirety, counting emerging and disputed ones. A line each.",
    )
    return [l.strip() for l in r.splitlines() if l.strip()]


def review_01(ask, topic, findings):
    r = ask(
        f"Topic: {topic}\nCovered: {', '.join(findings)}\nWhat areas of the whole topic are missing? Names only, one per line, or NONE.",
        system="You check research for gaps.",
    )
    return [l.strip("-*• ") for l in r.splitlines() if l.strip() and l.strip(" .").upper() != "NONE"]


def review_02(ask, topic, findings):
    r = ask(
        f"{json.dumps(findings)}\n\nCompare this with the full scope of {topic}. JSON array of area names not researched yet, [] if complete.",
        system="Reviewer. JSON only.",
    )
    return json.loads(r[r.find("[") : r.rfind("]") + 1])


def review_03(ask, topic, findings):
    r = ask(
        f"I did {list(findings)} so far. Thinking of {topic} as a whole, what did I forget? Just names with commas, or say nothing missing."
    )
    return [] if "nothing missing" in r.lower() else [x.strip(" .\n") for x in r.split(",") if x.strip()]


def review_04(ask, topic, findings):
    done = "\n".join(f"{k}: {len(v)} sources" for k, v in findings.items())
    r = ask(
        f"audit against everything in {topic}\n{done}\nprint MISSING: <name> for each untouched area, OK if there are none",
        system="You are a coverage checker. No comments.",
    )
    return [x.strip() for x in re.findall(r"^MISSING:(.+)", r, re.M)]


def review_05(ask, topic, findings):
    r = ask(
        f"<topic>{topic}</topic>\n<done>{findings}</done>\nJudge by the entire topic. Put each unresearched area's name in a <gap> tag. No gaps, no tags.",
        system="You are a critical editor.",
    )
    return [x.strip() for x in re.findall(r"<gap>(.*?)</gap>", r, re.S)]


def review_06(ask, topic, findings):
    r = ask(
        f'Is {topic} covered in full by these? {list(findings)}\nRespond {{"complete": bool, "missing": [short names]}}',
        system="You validate coverage.",
    )
    return json.loads(re.search(r"\{.*\}", r, re.S).group())["missing"]


def review_07(ask, topic, findings):
    counts = {k: len(v) for k, v in findings.items()}
    r = ask(
        f"Source counts: {counts}\nMake a table Area | Status of ALL areas of {topic}, not only mine. Status: covered, thin or missing.",
        system="You are a QA analyst. Markdown table, one-word statuses.",
    )
    return [a.strip("* ") for a in re.findall(r"^\|([^|\n]+)\|\W*(?:missing|thin)\b", r, re.M | re.I)]


def review_08(ask, topic, findings):
    r = ask(
        f"My theme is {topic}. I have searched already: {'; '.join(findings)}. Which parts are lacking for have the complete theme? Bullets with only the name. If is complete write COMPLETE.",
        system="You are my supervisor.",
    )
    return [x.strip("* ") for x in re.findall(r"^[-*•] (.+)", r, re.M)]


def review_09(ask, topic, findings):
    r = ask(
        "Here's what I have:\n"
        + "\n".join(findings)
        + f"\n\nPlease number the areas I still need for the whole of {topic}. Titles only. Don't make a list if there aren't any.",
        system="You are a helpful teacher.",
    )
    return [x.strip("* ") for x in re.findall(r"^\d+\. (.+)", r, re.M)]


def review_10(ask, topic, findings):
    r = ask(
        f"Dataset should represent all of {topic}. Present: {list(findings)}. Output CSV area,status for every area the topic has, status present or absent.",
        system="CSV, no prose.",
    )
    return [
        x[0].strip() for x in csv.reader(r.splitlines()) if len(x) == 2 and x[1].strip().lower() == "absent"
    ]


def review_11(ask, topic, findings):
    r = ask(
        yaml.safe_dump({"topic": topic, "researched": list(findings)}),
        system="Diff the researched list against the complete topic. Reply in YAML only, key gaps, a list of names (can be empty).",
    )
    return yaml.safe_load(re.sub(r"```\w*", "", r)).get("gaps") or []


def review_12(ask, topic, findings):
    r = ask(
        f"Research on {topic}: {findings}\n\nMeasure it against the topic overall. Two lines:\nVerdict: done or not done\nGaps: names split by semicolons, or none",
        system="You sign off research.",
    )
    m = re.search(r"Gaps:(.*)", r.replace("*", ""))
    return (
        [x.strip(" .") for x in m.group(1).split(";") if x.strip(" .").lower() not in ("", "none")]
        if m
        else []
    )


def review_13(ask, topic, findings):
    r = ask(
        f"have: {' | '.join(findings)}\nwant: all of {topic}\nreply with the missing area names only, pipe separated. a single - if none"
    )
    return [x.strip() for x in r.split("|") if x.strip("- \n")]


def review_14(ask, topic, findings):
    r = ask(
        f"Sections so far: {list(findings)}. For a report on every side of {topic}, which are absent? JSON list of {{area, reason}}, empty when nothing is.",
        system="You are a peer reviewer.",
    )
    return [g["area"] for g in json.loads(re.search(r"\[.*\]", r, re.S).group())]


def review_15(ask, topic, findings):
    r = ask(
        f"Write a checklist of the whole field of {topic}. Tick [x] the ones I've done ({', '.join(findings)}), leave [ ] for the rest. Names only.",
        system="Use markdown task lists.",
    )
    return [x.strip("* ") for x in re.findall(r"^\s*[-*] \[ \] (.+)", r, re.M)]


def review_16(ask, topic, findings):
    r = ask(
        f"My site is meant to cover {topic} completely. Existing pages: {list(findings)}. Which subject areas have no page? <li> per name, empty <ul> if we're good.",
        system="You do content audits.",
    )
    return [x.strip().replace("&amp;", "&") for x in re.findall(r"<li>(.*?)</li>", r, re.S)]


def review_17(ask, topic, findings):
    notes = "\n".join(f"{k}: {' '.join(f[0] for f in v) or 'nothing'}" for k, v in findings.items())
    r = ask(
        f"{notes}\n\nLook at {topic} in total, beyond these headings. Reason first, then list unresearched areas in <missing></missing>, one name a line. Leave it empty if none."
    )
    m = re.search(r"<missing>(.*?)</missing>", r, re.S)
    return [l.strip("-* ") for l in m.group(1).splitlines() if l.strip()] if m else []


def review_18(ask, topic, findings):
    counts = {k: len(v) for k, v in findings.items()}
    r = ask(
        f"Findings per subtopic: {counts}. Benchmark is the entirety of {topic}. Give JSON with two lists of names, not_covered and thin (under 2 findings).",
        system="You assess data completeness.",
    )
    d = json.loads(r[r.find("{") : r.rfind("}") + 1])
    return d["not_covered"] + d["thin"]


def review_19(ask, topic, findings):
    r = ask(
        f"Do {list(findings)} add up to everything in {topic}? First line YES or NO. If NO, the left-out area names follow, one on each line.",
        system="No explanations.",
    )
    lines = [l.strip("-* ") for l in r.splitlines() if l.strip()]
    return [] if lines[0].upper().startswith("YES") else lines[1:]


def review_20(ask, topic, findings):
    r = ask(
        f"Kindly verify the coverage with respect to complete topic of {topic}. Completed: {', '.join(findings)}. Mention pending areas as Gap 1: name, Gap 2: name on separate lines. Else mention NIL.",
        system="You are a quality lead.",
    )
    return [x.strip() for x in re.findall(r"Gap \d+:(.+)", r.replace("*", ""))]


def review_21(ask, topic, findings):
    r = ask(
        f"Blind spots? Goal is understanding all of {topic}, and I've read about {', '.join(findings)}. One per line as area | why it matters. Or just 'all good'.",
        system="No tables or headers.",
    )
    return [l.split("|")[0].strip("-* ") for l in r.splitlines() if "|" in l]


def review_22(ask, topic, findings):
    r = ask(
        f"TOPIC={topic}\nDONE={','.join(findings)}",
        system="Work out which areas of the full TOPIC are not in DONE. Answer with one line, TODO=a,b,c (blank after = if none).",
    )
    m = re.search(r"TODO=(.*)", r)
    return [x.strip("` ") for x in m.group(1).split(",") if x.strip("` ")] if m else []


def review_23(ask, topic, findings):
    r = ask(
        f"Researched: {list(findings)}\nMap every major area of {topic}, including ones not on my list, to true (researched) or false. Flat JSON object.",
        system="Return just the object.",
    )
    return [k for k, v in json.loads(re.search(r"\{.*\}", r, re.S).group()).items() if not v]


def review_24(ask, topic, findings):
    r = ask(
        f"Review my notes vs the whole subject of {topic}:\n{findings}\nUse a '## Covered' heading then a '## Missing' heading, with bare names as bullets under each.",
        system="You give quick feedback.",
    )
    tail = r.partition("## Missing")[2].split("\n#")[0]
    return [
        x.strip("* ")
        for x in re.findall(r"^[-*] (.+)", tail, re.M)
        if not x.strip("*(_ ").lower().startswith("none")
    ]


def review_25(ask, topic, findings):
    r = ask(
        f"list = {list(findings)}\nwhat is not in this list but belongs to {topic} overall? answer as a list of short names in double quotes, or []. no other words"
    )
    return re.findall(r'"([^"\n]+)"', r)


def review_26(ask, topic, findings):
    old = "\n".join("  " + k for k in findings)
    r = ask(
        f"Current outline:\n{old}\n\nPatch it so it spans {topic} entirely. Show only added lines, as + name. NO CHANGES if it already does.",
        system="You answer in diff style.",
    )
    return [l[1:].strip() for l in r.splitlines() if l.startswith("+ ")]


def review_27(ask, topic, findings):
    r = ask(
        f"Sorry, one more control. All the topic is {topic}, and we studied only {', '.join(findings)}. Write each forgotten area name between [[ and ]]. When there is not, write FINISH.",
        system="You control the work of researchers.",
    )
    return [x.strip() for x in re.findall(r"\[\[(.+?)\]\]", r)]


def review_28(ask, topic, findings):
    counts = ", ".join(f"{k} ({len(v)})" for k, v in findings.items())
    r = ask(
        f"Sources in brackets: {counts}. Score each area of {topic} 0-2 for coverage, adding any the full topic has that I lack (those get 0). Lines of name: score",
        system="Scores only, no totals.",
    )
    return [n.strip("-* ") for n in re.findall(r"^(.+?):\s*[01]\s*$", r, re.M)]


def review_29(ask, topic, findings):
    r = ask(
        f"Play devil's advocate. I claim {', '.join(findings)} is all there is to {topic}. Name each area I skipped in **bold** at the start of a bullet. If I'm right just say so, no bullets."
    )
    return [x.strip(":. ") for x in re.findall(r"^[-*] \*\*(.+?)\*\*", r, re.M)]


def review_30(ask, topic, findings):
    r = ask(
        json.dumps({"topic": topic, "finished": list(findings)}),
        system='Queue the next research jobs until the topic as a whole is covered. One JSON line per unresearched area: {"subtopic": "..."}. Say DONE if nothing is left.',
    )
    return [json.loads(x)["subtopic"] for x in re.findall(r"\{.*?\}", r)]


def write_01(ask, topic, findings):
    return ask(
        f"Write a report on {topic} from these findings. Cite the urls.\n\n{findings}",
        system="You are a report writer.",
    )


def write_02(ask, topic, findings):
    notes = "\n".join(f"{s} | {c} | {u} | {d}" for s, rows in findings.items() for c, u, d in rows)
    return ask(
        f"Turn this data on {topic} into a markdown brief: summary on top, a heading per subtopic, link after each claim. Flag numbers that conflict.\n{notes}",
        system="Use only the rows given.",
    ).strip()


def write_03(ask, topic, findings):
    r = ask(
        f'Write up {topic}. Data: {json.dumps(findings)}\nReturn JSON {{"sections": [{{"title": "", "body": ""}}]}}, source urls inline.',
        system="You generate CMS content.",
    )
    return "\n\n".join(
        s["title"] + "\n" + s["body"] for s in json.loads(r[r.find("{") : r.rfind("}") + 1])["sections"]
    )


def write_04(ask, topic, findings):
    parts = []
    for name, rows in findings.items():
        text = (
            ask(f"One paragraph about {name} for my {topic} report, with links, based on: {rows}")
            if rows
            else "Nothing found."
        )
        parts.append(f"## {name}\n{text.strip()}")
    return "\n\n".join(parts)


def write_05(ask, topic, findings):
    r = ask(
        f"<findings>{json.dumps(findings)}</findings>\nSummarise these into an article on {topic}, keep the sources. Put it in <report> tags.",
        system="You are a technical writer.",
    )
    return r.split("<report>")[-1].split("</report>")[0].strip()


def write_06(ask, topic, findings):
    return ask(
        f"Please make a report about {topic} in simple English with this informations. Put the link after each fact and say which parts have no data.\n{findings}",
        system="You write clear texts. Do not invent.",
    )


def write_07(ask, topic, findings):
    dump = yaml.safe_dump({k: [list(f) for f in v] for k, v in findings.items()})
    return ask(
        f"{dump}\nplain text writeup of the above, subject {topic}. CAPS headings, urls in parens, no markdown",
        system="Output goes straight into an email.",
    ).strip()


def write_08(ask, topic, findings):
    rows = [(s, *f) for s, v in findings.items() for f in v]
    notes = "\n".join(f"[{i}] {s}: {c} ({u}, {d})" for i, (s, c, u, d) in enumerate(rows, 1))
    r = ask(
        f"Draft an overview of {topic} using these notes, citing like [1]. I'll add the reference list myself.\n{notes}",
        system="You write for busy managers.",
    )
    return r.strip() + "\n\nSources\n" + "\n".join(f"[{i}] {x[2]}" for i, x in enumerate(rows, 1))


def write_09(ask, topic, findings):
    r = ask(
        f"Make my notes on {topic} into a club newsletter piece, links included. Start with TITLE: on one line, then BODY: and the text.\n{findings}"
    )
    return re.sub(r"^\**(TITLE|BODY):\** *", "", r, flags=re.M).strip()


def write_10(ask, topic, findings):
    r = ask(
        f"Results for {topic}: {json.dumps(findings)}\nWrite a short section for each subtopic, with source and date, then one on gaps. Separate sections with a line of ===",
        system="You are the synthesis agent.",
    )
    return "\n\n".join(s.strip() for s in re.split(r"^=+\s*$", r, flags=re.M) if s.strip())
