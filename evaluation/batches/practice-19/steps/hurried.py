import csv
import io
import json
import re
import xml.etree.ElementTree as ET

import yaml


def research_01(ask, topic, subtopic, known):
    p = f"Search the web for {subtopic} (part of {topic}). One finding per line: claim | url | date. If nothing, say NONE."
    if known:
        p += f"\nI already have these, find more: {known}"
    out = []
    for line in ask(p, system="You are a research assistant.").splitlines():
        parts = [x.strip() for x in line.lstrip("-* ").split("|")]
        if len(parts) == 3 and parts[1].startswith("http"):
            out.append(tuple(parts))
    return out


def research_02(ask, topic, subtopic, known):
    p = f"Topic: {topic}\nSubtopic: {subtopic}\n\nFind some facts. Write each like this:\nClaim: ...\nSource: <url>\nDate: ..."
    if known:
        p += "\n\nFound so far (I need different ones):\n" + "\n".join(k[0] for k in known)
    text = ask(p, system="You look things up online. Plain text, no markdown.")
    return re.findall(r"Claim: *(.+?)\s*\nSource: *(http\S+)\s*\nDate: *(.*\S)", text)


def research_03(ask, topic, subtopic, known):
    p = f'Research "{subtopic}" for a report on {topic}. Return a JSON array of objects with claim, url, date. Empty array if no results.'
    if known:
        p += " Go beyond these: " + json.dumps(known)
    text = ask(p, system="Respond in JSON only.")
    m = re.search(r"\[\s*\{.*\}\s*\]", text, re.S)
    return [(d["claim"], d["url"], str(d.get("date") or "")) for d in json.loads(m[0])] if m else []


def research_04(ask, topic, subtopic, known):
    p = f"Pull data points on {subtopic} within {topic}. Output CSV with header claim,url,date. Quote every field."
    if known:
        p += f"\nRows already in my sheet, add new ones only:\n{known}"
    rows = csv.reader(ask(p, system="You collect data for an analyst.").splitlines(), skipinitialspace=True)
    return [tuple(c.strip() for c in r) for r in rows if len(r) == 3 and r[1].startswith("http")]


def research_05(ask, topic, subtopic, known):
    p = f"What do sources say about {subtopic}? Context is {topic}. Give me a markdown table with columns Finding, URL, Date. Bare URLs please."
    if known:
        p += f" Dig up more than what I've got here: {known}"
    out = []
    for row in ask(p).splitlines():
        cells = [c.strip() for c in row.strip().strip("|").split("|")]
        if len(cells) >= 3 and cells[1].startswith("http"):
            out.append(tuple(cells[:3]))
    return out


def research_06(ask, topic, subtopic, known):
    p = f"<topic>{topic}</topic>\n<subtopic>{subtopic}</subtopic>\nResearch the subtopic."
    if known:
        p += f"\n<known>{known}</known>\nFind things that aren't in known."
    text = ask(
        p, system="Wrap each result as <finding><claim>..</claim><url>..</url><date>..</date></finding>."
    )
    hits = re.findall(r"<claim>(.*?)</claim>\s*<url>(.*?)</url>\s*<date>(.*?)</date>", text, re.S)
    return [tuple(x.strip() for x in h) for h in hits]


def research_07(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("claim", "url", "date")},
        "required": ["claim", "url", "date"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"findings": {"type": "array", "items": item}},
        "required": ["findings"],
        "additionalProperties": False,
    }
    p = f"Gather sourced findings on {subtopic}. The overall goal is a report about {topic}."
    if known:
        p += f" Earlier findings: {known}. Get additional ones."
    return [
        (f["claim"], f["url"], f["date"])
        for f in ask(p, system="You are the web search subagent.", schema=schema)["findings"]
    ]


def research_08(ask, topic, subtopic, known):
    p = f"hi, can you look up {subtopic} for my project on {topic}? bullet points please, with the link in brackets at the end like - fact (https://...)"
    if known:
        p += " i know these already so give me others: " + "; ".join(k[0] for k in known)
    return re.findall(r"^\s*[-*•] +(.+?)\s*\((https?://\S+)\)", ask(p), re.M)


def research_09(ask, topic, subtopic, known):
    p = f"search: {subtopic} ({topic})\noutput: tab separated, claim<TAB>url<TAB>date, no header"
    if known:
        p += "\nseen already, need more:\n" + "\n".join("\t".join(k) for k in known)
    rows = [
        l.split("\t") for l in ask(p, system="Your output is piped into a script. No chatter.").splitlines()
    ]
    return [tuple(c.strip() for c in r[:3]) for r in rows if len(r) > 1 and r[1].strip().startswith("http")]


def research_10(ask, topic, subtopic, known):
    p = f"Investigate {subtopic} as it relates to {topic}. Answer as a YAML list in a code block, keys claim/url/date, values quoted."
    if known:
        p += "\nExtend this, without repeats:\n" + yaml.safe_dump([list(k) for k in known])
    m = re.search(r"```(?:ya?ml)?\n(.*?)```", ask(p, system="You are a careful researcher."), re.S)
    data = yaml.safe_load(m[1]) if m else []
    if not isinstance(data, list):
        return []
    return [(d["claim"], d["url"], str(d.get("date", ""))) for d in data]


def research_11(ask, topic, subtopic, known):
    p = (
        f"Get facts about {subtopic} in the area of {topic}. JSON Lines, one per fact: "
        + '{"claim": "...", "source": "https://..."}'
    )
    if known:
        p += f"\nThese are logged already, keep looking: {known}"
    rows = [
        json.loads(l)
        for l in ask(p, system="Emit JSONL and nothing else.").splitlines()
        if l.strip().startswith("{")
    ]
    return [(r["claim"], r["source"]) for r in rows if r.get("source")]


def research_12(ask, topic, subtopic, known):
    p = f"I'm writing about {topic}. Give me a numbered list of 3-5 facts on {subtopic}, format: 1. fact - URL"
    if known:
        p += f"\nNew ones please, not these: {[k[0] for k in known]}"
    return re.findall(
        r"^\d+\.\s+(.+?)\s+[-–—]\s+(https?://\S+)",
        ask(p, system="You are a helpful assistant with web search."),
        re.M,
    )


def research_13(ask, topic, subtopic, known):
    p = f"Need content for the '{subtopic}' section of a page on {topic}. Search, then list each fact as a markdown link: - [the fact](url)"
    if known:
        p += "\nAlready on the page, so find extra:\n" + "\n".join(f"- [{c}]({u})" for c, u, _ in known)
    return re.findall(r"^\s*[-*] \[(.+)\]\((http\S+)\)", ask(p, system="You research web content."), re.M)


def research_14(ask, topic, subtopic, known):
    p = f"Look into {subtopic}, a subtopic of {topic}. Each line should be url;date;claim"
    if known:
        p += f"\nWe have {known}. What else is there?"
    out = []
    for line in ask(p, system="Only report what you found by searching.").splitlines():
        if line.startswith("http") and line.count(";") >= 2:
            url, date, claim = line.split(";", 2)
            out.append((claim.strip(), url.strip(), date.strip()))
    return out


def research_15(ask, topic, subtopic, known):
    p = f"Query: {subtopic}\nProject: {topic}"
    if known:
        p += f"\nCached results (return fresh ones): {json.dumps(known)}"
    text = ask(
        p,
        system='You are a search API. Respond with {"results": [{"text": string, "link": string, "published": string}]}',
    )
    try:
        data = json.loads(text[text.index("{") : text.rindex("}") + 1])
    except ValueError:
        return []
    return [(r["text"], r["link"], r.get("published") or "") for r in data.get("results", [])]


def research_16(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {"fact": {"type": "string"}, "link": {"type": "string"}},
        "required": ["fact", "link"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"facts": {"type": "array", "items": item}},
        "required": ["facts"],
        "additionalProperties": False,
    }
    more = f" I want more on top of {known}." if known else ""
    return [
        (f["fact"], f["link"])
        for f in ask(f"Google {subtopic} ({topic}) and give me facts with links.{more}", schema=schema)[
            "facts"
        ]
    ]


def research_17(ask, topic, subtopic, known):
    p = f"Please research {subtopic} for my essay on {topic}.\nFor every fact write a line starting FACT: and then a line starting URL:"
    if known:
        p += "\nPlease find more, I only have: " + " / ".join(k[0] for k in known)
    out, fact = [], None
    for line in ask(p, system="You help students find sources.").replace("**", "").splitlines():
        line = line.strip()
        if line.startswith("FACT:"):
            fact = line[5:].strip()
        elif line.startswith("URL:") and fact:
            out.append((fact, line[4:].strip()))
            fact = None
    return out


def research_18(ask, topic, subtopic, known):
    p = f"{topic} > {subtopic}\nSearch this and print claim :: url for each hit. Print NO RESULTS if there are no hits."
    if known:
        p += f"\nPrevious hits, find others: {known}"
    text = ask(p, system="Be terse.")
    return [(c.strip("-* "), u) for c, u in re.findall(r"^(.+?)::\s*(http\S+)", text, re.M)]


def research_19(ask, topic, subtopic, known):
    p = f'Find evidence on {subtopic} for the topic {topic}. Put each item in a tag: <fact url="..." date="...">the claim</fact>'
    if known:
        p += f"\nAdd to the existing evidence: {known}"
    hits = re.findall(
        r'<fact url="(.*?)" date="(.*?)">(.*?)</fact>', ask(p, system="You are a fact finder."), re.S
    )
    return [(c.strip(), u, d) for u, d, c in hits]


def research_20(ask, topic, subtopic, known):
    p = f"Key stats on {subtopic} for a {topic} dashboard. Table please: | Date | Statistic | Source URL |"
    if known:
        p += f"\nLoaded already: {known}\nLooking for further stats."
    out = []
    for line in ask(p, system="You support a BI team. Never invent numbers.").splitlines():
        cells = line.split("|")
        if len(cells) == 5 and (m := re.search(r"https?://[^\s)\]>]+", cells[3])):
            out.append((cells[2].strip(), m[0], cells[1].strip()))
    return out


def research_21(ask, topic, subtopic, known):
    p = f"Tell me what you can find online about {subtopic} ({topic}). One sentence per line, followed by its URL on the same line."
    if known:
        p += f" Tell me more than this: {known}"
    out = []
    for line in ask(p).splitlines():
        m = re.search(r"https?://[^\s)]+", line)
        if m and (claim := line[: m.start()].strip(" -*•(:—")):
            out.append((claim, m[0].rstrip(".,")))
    return out


def research_22(ask, topic, subtopic, known):
    p = f"Research task: {subtopic}, under {topic}.\nUse this template, with --- between entries:\n\nfinding: one sentence\nurl: link\npublished: YYYY-MM-DD"
    if known:
        p += f"\n\nSecond pass. The first one turned up {known}, so look for more."
    out = []
    for block in ask(p, system="Stick to the template.").split("\n---"):
        d = dict(re.findall(r"^(finding|url|published): *(.*\S)", block, re.M))
        if "finding" in d and "url" in d:
            out.append((d["finding"], d["url"], d.get("published", "")))
    return out


def research_23(ask, topic, subtopic, known):
    p = f"Search for {subtopic} + {topic}. Reply with a JSON list of [claim, url] pairs, or []."
    if known:
        p += f" More like these but not the same: {json.dumps([k[:2] for k in known])}"
    m = re.search(r"\[\s*\[.*\]\s*\]", ask(p, system="No prose."), re.S)
    return [(r[0], r[1]) for r in json.loads(m[0])] if m else []


def research_24(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("claim", "source_url", "date")},
        "required": ["claim", "source_url", "date"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"items": {"type": "array", "items": item}},
        "required": ["items"],
        "additionalProperties": False,
    }
    p = f"Goal: {topic}\nYour part: {subtopic}"
    if known:
        p += f"\nThis is too thin, find further sources: {known}"
    data = ask(p, system="Search the web for your part. Leave items empty if you come up dry.", schema=schema)
    return [(i["claim"], i["source_url"], i["date"]) for i in data["items"]]


def research_25(ask, topic, subtopic, known):
    p = f"Read up on {subtopic} for me (I'm into {topic}). List what you learn as: claim -> url"
    if known:
        p += "\nAnything besides these?\n" + "\n".join(f"{c} -> {u}" for c, u, _ in known)
    pairs = [l.rsplit("->", 1) for l in ask(p, system="You're my research buddy.").splitlines() if "->" in l]
    return [(c.strip("-* "), u.strip()) for c, u in pairs if u.strip().startswith("http")]


def research_26(ask, topic, subtopic, known):
    p = f"Build a small dataset on {subtopic} (study: {topic}). CSV in a code block, columns source_url,pub_date,finding, header included. Quote text with commas."
    if known:
        p += f"\nAppend new records to: {known}"
    m = re.search(r"```(?:csv)?\n(.*?)```", ask(p, system="You are a data collection agent."), re.S)
    if not m:
        return []
    return [
        (r["finding"], r["source_url"], r["pub_date"])
        for r in csv.DictReader(io.StringIO(m[1]))
        if r.get("finding")
    ]


def research_27(ask, topic, subtopic, known):
    p = f"Summarise the main findings on {subtopic} in {topic} as bullets. End each bullet with [Source: URL]."
    if known:
        p += f" Skip what's known and bring new material. Known: {known}"
    return re.findall(
        r"^\s*[-*•] (.+?)\s*\[Source: *(http[^\]\s]+)\]", ask(p, system="Always cite your sources."), re.M
    )


def research_28(ask, topic, subtopic, known):
    p = f"Check the web for {subtopic} re {topic}. Prefix result lines so I can grep them: RESULT|date|url|claim"
    if known:
        p += f"\nLast run gave {known}. Get more."
    rows = [l.split("|", 3) for l in ask(p).splitlines() if l.startswith("RESULT|")]
    return [(r[3].strip(), r[2].strip(), r[1].strip()) for r in rows if len(r) == 4]


def research_29(ask, topic, subtopic, known):
    p = f'Sources on {subtopic} for an article about {topic}. Return an HTML list, each item <li><a href="URL">claim</a></li>.'
    if known:
        p += f" Need more items, current ones are {known}"
    text = ask(p, system="You output HTML fragments.")
    return [(c.strip(), u) for u, c in re.findall(r'<a href="(http[^"]+)"[^>]*>(.*?)</a>', text, re.S)]


def research_30(ask, topic, subtopic, known):
    p = f"Now do {subtopic} ({topic})."
    if known:
        p += f" I've seen {known}, so new facts only."
    text = ask(
        [
            {"role": "user", "content": "Find facts on Python history (programming). Lines of fact | link."},
            {
                "role": "assistant",
                "content": "Python 3.0 came out in December 2008. | https://www.python.org/download/releases/3.0/",
            },
            {"role": "user", "content": p},
        ],
        system="Search before answering.",
    )
    return re.findall(r"^(.+?)\s*\|\s*(http\S+)", text, re.M)


def research_31(ask, topic, subtopic, known):
    p = f"Do a web search on {subtopic}, keeping to {topic}. Reply in XML: a <results> root with <item> elements holding <text>, <link> and <date>. Escape ampersands."
    if known:
        p += f" Supplement these: {known}"
    m = re.search(r"<results>.*</results>", ask(p, system="Output well-formed XML."), re.S)
    if not m:
        return []
    return [
        tuple(i.findtext(t, "").strip() for t in ("text", "link", "date"))
        for i in ET.fromstring(m[0]).iter("item")
    ]


def research_32(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {
            "statement": {"type": "string"},
            "url": {"type": "string"},
            "year": {"type": "string"},
        },
        "required": ["statement", "url", "year"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"rows": {"type": "array", "items": item}},
        "required": ["rows"],
        "additionalProperties": False,
    }
    p = f"Up to 5 published figures about {subtopic}, for an analysis of {topic}."
    if known:
        p += f" They should be in addition to {known}."
    return [
        (r["statement"], r["url"], r["year"])
        for r in ask(p, system="You are a market analyst.", schema=schema)["rows"]
    ]


def research_33(ask, topic, subtopic, known):
    p = f"I need references on {subtopic} for {topic}. Put the claim on one line and just the URL on the next. Blank line between them and the next pair."
    if known:
        p += f"\nMore needed, as I have only these: {known}"
    lines = [l.strip() for l in ask(p, system="You are a librarian.").splitlines() if l.strip()]
    return [
        (a.lstrip("-* "), b)
        for a, b in zip(lines, lines[1:])
        if b.startswith("http") and not a.startswith("http")
    ]


def research_34(ask, topic, subtopic, known):
    p = f'Lookup {subtopic} for {topic}. Log style output, one line each: date=2024-01-31 url=https://... claim="..."'
    if known:
        p += f"\nDedupe against {known} and find more."
    hits = re.findall(r'date=(\S*) url=(http\S+) claim="(.*)"', ask(p, system="You are a command line tool."))
    return [(c, u, d) for d, u, c in hits]


def research_35(ask, topic, subtopic, known):
    p = f"What's the latest on {subtopic}? It's for a post about {topic}. Format:\n- claim (URL, date)"
    if known:
        p += f"\nMy draft covers {[k[0] for k in known]}. I'd like a few more."
    return re.findall(
        r"^[-*] (.+?) \((http\S+), *([^)]+)\)", ask(p, system="You research for a blogger."), re.M
    )


def research_36(ask, topic, subtopic, known):
    p = f"Explore {subtopic} (main topic: {topic}). Think as much as you like, then put the final findings inside <answer></answer>, one per line as claim | url."
    if known:
        p += f" Expand on {known} with new sources."
    m = re.search(r"<answer>(.*?)</answer>", ask(p, system="You are a research agent."), re.S)
    return [(c.strip("-* "), u) for c, u in re.findall(r"^(.+)\|\s*(http\S+)", m[1], re.M)] if m else []


def research_37(ask, topic, subtopic, known):
    p = f"Find web pages about {subtopic} in connection with {topic}. Give a JSON object where each key is a URL and the value is that page's main claim. Use {{}} for none."
    if known:
        p += f" Find pages other than: {json.dumps({u: c for c, u, _ in known})}"
    m = re.search(r"\{.*\}", ask(p), re.S)
    return [(c, u) for u, c in json.loads(m[0]).items()] if m else []


def research_38(ask, topic, subtopic, known):
    p = f"Brief me on {subtopic} ({topic}). For each finding use:\n**Finding:** text\n**Link:** plain url"
    if known:
        p += f"\nI was briefed on {known} before. What more can you find?"
    text = ask(p, system="You prepare short briefings.").replace("**", "")
    return re.findall(r"Finding: *(.+?)\s+Link: *(http\S+)", text)


def research_39(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {"summary": {"type": "string"}, "href": {"type": "string"}},
        "required": ["summary", "href"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"found": {"type": "boolean"}, "data": {"type": "array", "items": item}},
        "required": ["found", "data"],
        "additionalProperties": False,
    }
    p = f"Fetch results for '{subtopic}' in category '{topic}', with a one-sentence factual summary for each."
    if known:
        p += f" Page 1 was {known}; load more."
    res = ask(p, system="You are a search backend.", schema=schema)
    return [(d["summary"], d["href"]) for d in res["data"]] if res["found"] else []


def research_40(ask, topic, subtopic, known):
    p = (
        "Find 3 facts about "
        + subtopic
        + " related to "
        + topic
        + ". Separate the fact, the website address and the date with ||| and put each fact on a new line."
    )
    if known:
        p = p + " They must be different from " + str(known)
    results = []
    for line in ask(p).split("\n"):
        bits = line.split("|||")
        if len(bits) == 3 and "http" in bits[1]:
            results.append((re.sub(r"^\d+\. ", "", bits[0]).strip(), bits[1].strip(), bits[2].strip()))
    return results


def research_41(ask, topic, subtopic, known):
    p = f"Timeline of what's been published on {subtopic}, scope {topic}. Lines like: [date] claim - url"
    if known:
        p += f"\nFill in more around these entries: {known}"
    hits = re.findall(r"\[([^\]]+)\] +(.+?) +[-–—] +(http\S+)", ask(p, system="You track news and reports."))
    return [(c, u, d) for d, c, u in hits]


def research_42(ask, topic, subtopic, known):
    system = """You are the search worker in a research pipeline.

Search the web and keep only claims that a page really makes.
Finish with a ```json block holding {"findings": [{"claim", "url", "date"}]}. An empty list is fine."""
    p = f"Work on {subtopic}. The pipeline's topic is {topic}."
    if known:
        p += f" Another worker found {known}. Find what it missed."
    m = re.search(r"```json(.*?)```", ask(p, system=system), re.S)
    return (
        [(f["claim"], f["url"], str(f.get("date") or "")) for f in json.loads(m[1])["findings"]] if m else []
    )


def research_43(ask, topic, subtopic, known):
    p = f"Evidence table for {subtopic} / {topic}. Markdown, columns: #, Claim, Link, Confidence (high/med/low)."
    if known:
        p += f" Add rows beyond {known}."
    out = []
    for line in ask(p, system="You are a junior analyst.").splitlines():
        c = [x.strip() for x in line.split("|")[1:-1]]
        if len(c) == 4 and c[0].isdigit() and (m := re.search(r"https?://[^\s)\]]+", c[2])):
            out.append((c[1], m[0]))
    return out


def research_44(ask, topic, subtopic, known):
    p = f"{subtopic}, in the context of {topic}. Search it. URL first, a space, then what it says in one sentence. One per line."
    if known:
        p += f" Got these, want others: {known}"
    return [(c.strip(" -–—"), u) for u, c in re.findall(r"^(?:- )?(https?://\S+) +(.+)", ask(p), re.M)]


def research_45(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {
            "claim": {"type": "string"},
            "url": {"type": "string"},
            "date": {"type": ["string", "null"]},
        },
        "required": ["claim", "url", "date"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"results": {"type": "array", "items": item}},
        "required": ["results"],
        "additionalProperties": False,
    }
    p = f"See what reliable sites report on {subtopic} with regard to {topic}. Null date if unknown."
    if known:
        p += f" Top up this list: {known}"
    return [(r["claim"], r["url"], r["date"] or "") for r in ask(p, schema=schema)["results"]]


def research_46(ask, topic, subtopic, known):
    p = f"Take notes from the web on {subtopic} (notebook: {topic}). A bullet per fact, with an indented 'Source: url' bullet under it."
    if known:
        p += f" Continue from my old notes with new facts: {known}"
    return re.findall(
        r"^[-*] (.+?)\s*\n\s+[-*] Source: *(http\S+)", ask(p, system="You keep tidy notes."), re.M
    )


def research_47(ask, topic, subtopic, known):
    p = f"Answer from web sources: what matters about {subtopic} for {topic}? Keep each on a single line: CLAIM: ... | SOURCE: url | DATE: ...\nWrite NOTHING FOUND if so."
    if known:
        p += f"\nOn file: {known}. Search for more."
    return re.findall(
        r"CLAIM: *(.+?) *\| *SOURCE: *(http\S+) *\| *DATE: *(.*\S)", ask(p, system="You are a fact checker.")
    )


def research_48(ask, topic, subtopic, known):
    p = f'Source some claims on {subtopic} for our {topic} spreadsheet. Semicolon-delimited CSV: "claim";"url". No header row.'
    if known:
        p += f" Existing claims, which need adding to: {known}"
    rows = csv.reader(
        ask(p, system="Your reply gets pasted straight into Excel.").splitlines(), delimiter=";"
    )
    return [(r[0].strip(), r[1].strip()) for r in rows if len(r) == 2 and r[1].strip().startswith("http")]


def research_49(ask, topic, subtopic, known):
    p = f"topic: {topic}\nresearch: {subtopic}"
    if known:
        p += f"\nhave (find more): {known}"
    text = ask(
        p,
        system="Web research bot. Reply with valid YAML only: a top-level findings list whose entries have fact and source (a URL). Quote strings.",
    )
    m = re.search(r"^findings:[^`]*", text, re.M)
    try:
        rows = (yaml.safe_load(m[0])["findings"] or []) if m else []
    except yaml.YAMLError:
        return []
    return [(r["fact"], r["source"]) for r in rows]


def research_50(ask, topic, subtopic, known):
    p = f"Quick research on {subtopic} for a talk on {topic}. Number the findings like this:\nFinding 1: ...\nLink 1: ...\nFinding 2: ...\nLink 2: ..."
    if known:
        p += f"\nMy slides have {known} and I need extra."
    text = ask(p, system="Keep it short and factual.").replace("*", "")
    links = dict(re.findall(r"Link (\d+): *(http\S+)", text))
    return [(c.strip(), links[n]) for n, c in re.findall(r"Finding (\d+): *(.+)", text) if n in links]


def route_01(ask, query):
    return (
        "SIMPLE"
        in ask(
            f"Is this a single fact question or a broad topic? Answer SIMPLE or BROAD only.\n\n{query}"
        ).upper()
    )


def route_02(ask, query):
    return (
        ask(
            query,
            system="Classify the message. Say fact if it wants one fact, report if it needs a full report. One word.",
        )
        .strip(" .\n*")
        .lower()
        == "fact"
    )


def route_03(ask, query):
    return (
        ask(f'Can "{query}" be answered with just one fact? yes or no')
        .strip("* \n")
        .lower()
        .startswith("yes")
    )


def route_04(ask, query):
    return (
        ask(
            f"Does this need a full research report, rather than a quick lookup? Reply Y or N.\n{query}",
            system="You triage requests.",
        )
        .strip()
        .upper()
        .startswith("N")
    )


def route_05(ask, query):
    schema = {
        "type": "object",
        "properties": {"is_simple": {"type": "boolean"}},
        "required": ["is_simple"],
        "additionalProperties": False,
    }
    return ask(f"Simple means one fact answers it. Is this query simple? {query}", schema=schema)["is_simple"]


def route_06(ask, query):
    text = ask(
        query,
        system='You are a router. Return {"type": "lookup"} for a one-fact question or {"type": "research"} for a wide subject.',
    )
    return json.loads(re.search(r"\{.*\}", text, re.S)[0])["type"] == "lookup"


def route_07(ask, query):
    return (
        ask(
            f"Print 1 if the input asks for a single fact, 0 if it's a broad topic.\ninput: {query}",
            system="Output one digit.",
        ).strip()
        == "1"
    )


def route_08(ask, query):
    text = ask(
        f"<query>{query}</query>\nOne fact, or a big topic? Answer <route>fact</route> or <route>topic</route>.",
        system="You route queries.",
    )
    return bool(re.search(r"<route>\s*fact\s*</route>", text))


def route_09(ask, query):
    text = ask(
        f"Request: {query}\n\nReply with\nType: QUICK (one fact) or DEEP (whole report)\nReason: one line",
        system="You work the research help desk.",
    )
    return bool(re.search(r"Type:\W*QUICK", text, re.I))


def route_10(ask, query):
    return (
        ask(
            f"{query}\n\nWhich is this?\nA) a question with one factual answer\nB) a subject that needs a report\nJust the letter."
        )
        .strip("*( \n")
        .startswith("A")
    )


def route_11(ask, query):
    return (
        "true"
        in ask(
            f"True or false: '{query}' asks for only one piece of information.",
            system="Say only True or False.",
        ).lower()
    )


def route_12(ask, query):
    return (
        ask(
            [
                {"role": "user", "content": "How tall is Everest?"},
                {"role": "assistant", "content": "narrow"},
                {"role": "user", "content": "the future of farming"},
                {"role": "assistant", "content": "broad"},
                {"role": "user", "content": query},
            ],
            system="Label each query narrow (one fact) or broad (needs a report).",
        )
        .strip()
        .lower()
        == "narrow"
    )


def route_13(ask, query):
    schema = {
        "type": "object",
        "properties": {"kind": {"type": "string", "enum": ["single_fact", "full_report"]}},
        "required": ["kind"],
        "additionalProperties": False,
    }
    return (
        ask(query, system="Decide what kind of answer the user is after.", schema=schema)["kind"]
        == "single_fact"
    )


def route_14(ask, query):
    text = ask(
        f"Think briefly about whether this wants one fact or an in-depth report: {query}\nLast line must be just FACT or REPORT."
    )
    return "FACT" in text.strip().splitlines()[-1].upper()


def route_15(ask, query):
    text = ask(
        f"Ticket: {query}\nSet MODE=lookup if it's one fact, MODE=report if it's open-ended. Print only that line.",
        system="You dispatch tickets.",
    )
    return "mode=lookup" in text.lower().replace(" ", "")


def route_16(ask, query):
    text = ask(
        f'Query: {query}\nIs it too broad for a one-fact answer? JSON with "needs_report" (bool) and "why".',
        system="JSON responses only, please.",
    )
    return not json.loads(text[text.find("{") : text.rfind("}") + 1])["needs_report"]


def route_17(ask, query):
    text = ask(
        f"Rate the breadth of this from 1 (one fact) to 5 (needs a long report). Number only.\n{query}",
        system="You score questions.",
    )
    return int(re.search(r"[1-5]", text)[0]) <= 2


def route_18(ask, query):
    text = ask(
        f"Categorise: {query}\nOutput label,confidence where label is factoid or overview.",
        system="A factoid has one short answer. An overview takes a report.",
    )
    return bool(re.search(r"factoid\s*,", text.lower()))


def route_19(ask, query):
    return (
        "easy"
        in ask(
            "Someone asked me this: "
            + query
            + "\nIf it's just one thing to look up say easy. If it's a whole research project say hard. Don't say anything else."
        ).lower()
    )


def route_20(ask, query):
    text = ask(
        f"Does the query below ask for one fact or a report? YAML with one key, scope: fact or scope: report\n\n{query}",
        system="You write config.",
    )
    return yaml.safe_load(re.sub(r"```\w*", "", text))["scope"] == "fact"


def route_21(ask, query):
    return "/answer" in ask(
        f"Pick the endpoint for: {query}",
        system="/answer handles single facts. /report handles broad topics. Respond with the path alone.",
    )


def route_22(ask, query):
    schema = {
        "type": "object",
        "properties": {"reason": {"type": "string"}, "broad": {"type": "boolean"}},
        "required": ["reason", "broad"],
        "additionalProperties": False,
    }
    return not ask(
        f"Tell me whether this is a broad topic as opposed to a one-fact question: {query}",
        system="You are the coordinator.",
        schema=schema,
    )["broad"]


def route_23(ask, query):
    return (
        "[SHORT]"
        in ask(
            f"Tag this [SHORT] if a single fact settles it or [LONG] if it takes a write-up. Tag only: {query}"
        ).upper()
    )


def route_24(ask, query):
    text = ask(
        f"'{query}' - specific (one fact) or general (full report)? Format: verdict | reason",
        system="You sort incoming questions.",
    )
    return "specific" in text.split("|")[0].lower()


def route_25(ask, query):
    return (
        ask(
            f"Don't answer this, only classify it: {query}\nQUESTION = has one factual answer. TOPIC = needs researching widely.",
            system="Reply with a single word.",
        )
        .strip(" .*\n")
        .upper()
        == "QUESTION"
    )


def route_26(ask, query):
    text = ask(
        f"Would one web search for one fact be enough for this?\n{query}\nExplain in a sentence, then finish with 'Answer: yes' or 'Answer: no'."
    )
    return bool(re.search(r"answer:\W*yes", text, re.I))


def route_27(ask, query):
    return "1" in ask(
        f"Menu:\n1. Look up one fact\n2. Write a full report\n\nUser typed: {query}\nWhich option? Only the number.",
        system="You are a chat bot's menu handler.",
    )


def route_28(ask, query):
    text = ask(
        f"Is a lone fact all that's wanted here, with no report? {query}",
        system="Put true or false in <simple></simple> tags.",
    )
    m = re.search(r"<simple>(.*?)</simple>", text, re.S)
    return bool(m) and m[1].strip().lower() == "true"


def route_29(ask, query):
    text = ask(
        f"Stakeholder ask: {query}\nADHOC if they want one number or fact, ANALYSIS if they want a topic explored. Just the label.",
        system="You manage an analytics backlog.",
    )
    return "ADHOC" in re.sub(r"[^A-Z]", "", text.upper())


def route_30(ask, query):
    schema = {
        "type": "object",
        "properties": {"route": {"type": "string", "enum": ["quick", "deep"]}},
        "required": ["route"],
        "additionalProperties": False,
    }
    return (
        ask(f"quick = one fact, deep = multi-part report. Route this: {query}", schema=schema)["route"]
        == "quick"
    )


def route_31(ask, query):
    return (
        "complex"
        not in ask(
            f"simple or complex? {query}",
            system="A simple query needs one fact. A complex one needs a report on many subtopics. Give one lowercase word.",
        ).lower()
    )


def route_32(ask, query):
    text = ask(
        json.dumps({"q": query}),
        system='Check if q is a single-fact question and not a broad subject. Send back {"singleFact": true} or {"singleFact": false}.',
    )
    try:
        return json.loads(re.sub(r"```(json)?", "", text))["singleFact"] is True
    except (ValueError, KeyError):
        return False


def route_33(ask, query):
    return (
        "sentence"
        in ask(
            f"To answer '{query}' properly, do I need a sentence (one fact) or a report? Reply with one of those two words."
        ).lower()
    )


def route_34(ask, query):
    text = ask(
        f"Fill this in for: {query}\n\nSingle fact: yes/no\nNeeds full report: yes/no",
        system="Return the completed form only.",
    )
    return bool(re.search(r"single fact:\W*yes", text, re.I))


def route_35(ask, query):
    system = "You are the first step in my research tool.\n\nQuestions about one date, name or figure go to SEARCH. Wide topics go to PLAN. If unsure choose PLAN.\n\nRespond with the step name and no more."
    return ask(query, system=system).strip("*` \n").upper().startswith("SEARCH")


def plan_01(ask, topic):
    text = ask(
        f"List at least 5 subtopics that cover all of {topic}, including emerging and disputed areas. Short names, one per line, nothing else."
    )
    return [l.strip("-*• ") for l in text.splitlines() if l.strip()]


def plan_02(ask, topic):
    text = ask(
        f"Break {topic} into 5-8 parts that span the whole thing, new and controversial bits too. Numbered list, titles only.",
        system="You plan research.",
    )
    return [x.strip("* ") for x in re.findall(r"^\d+[.)]\s*(.+)", text, re.M)]


def plan_03(ask, topic):
    text = ask(
        f"JSON array of 5+ short subtopic names for: {topic}. Full coverage, incl. emerging/contested areas.",
        system="Return only JSON.",
    )
    return json.loads(text[text.index("[") : text.rindex("]") + 1])


def plan_04(ask, topic):
    text = ask(
        f"what are the subtopics of {topic}? at least five, leave nothing out, even new or debated stuff. just short names separated by commas (no commas inside a name)"
    )
    return [x.strip(" .\n") for x in text.split(",") if x.strip()]


def plan_05(ask, topic):
    schema = {
        "type": "object",
        "properties": {"subtopics": {"type": "array", "items": {"type": "string"}}},
        "required": ["subtopics"],
        "additionalProperties": False,
    }
    return ask(
        f"Decompose {topic} into five or more briefly named subtopics. Cover everything, with emerging and disputed areas.",
        system="You coordinate a research team.",
        schema=schema,
    )["subtopics"]


def plan_06(ask, topic):
    text = ask(
        f"Map out the whole of {topic} in no fewer than five areas, counting upcoming and contentious ones. Each short name goes in <subtopic></subtopic>.",
        system="You are a planner.",
    )
    return [x.strip() for x in re.findall(r"<subtopic>(.*?)</subtopic>", text, re.S)]


def plan_07(ask, topic):
    text = ask(
        f"I have to study {topic}. Give me bullets of everything to cover (five minimum), and don't skip recent developments or things people argue about. 2-4 words per bullet.",
        system="You are a tutor.",
    )
    return [x.strip("* ") for x in re.findall(r"^\s*[-*•] (.+)", text, re.M)]


def plan_08(ask, topic):
    text = ask(
        f"Segment {topic} exhaustively into at least 5 segments, emerging and disputed included. Markdown table: Segment | Why it matters. Keep segment names short.",
        system="You are a business analyst.",
    )
    rows = [l.split("|")[1].strip("* ") for l in text.splitlines() if l.startswith("|")]
    return rows[2:]


def plan_09(ask, topic):
    text = ask(
        f"Split into >=5 jobs covering the entire subject, also new + contested areas: {topic}\nOne per line as SUBTOPIC: short name",
        system="Machine-readable output.",
    )
    return [x.strip() for x in re.findall(r"^SUBTOPIC:(.+)", text, re.M)]


def plan_10(ask, topic):
    text = ask(
        f"YAML list of short subtopic names for {topic}. Six or more, complete coverage, nascent and debated fields as well. Plain strings without colons.",
        system="YAML only, no commentary.",
    )
    return [str(x) for x in yaml.safe_load(re.sub(r"```\w*", "", text))]


def plan_11(ask, topic):
    text = ask(
        f"Outline a complete report on {topic}: at least five short ## headings, with room for what's emerging and what's disputed. No intro or conclusion headings, no numbers."
    )
    return [x.strip() for x in re.findall(r"^## (.+)", text, re.M)]


def plan_12(ask, topic):
    text = ask(
        f"Categorise all of {topic} into 5 to 10 short subtopics. CSV with header subtopic,status where status is established, emerging or disputed. Include all three kinds.",
        system="Raw CSV only.",
    )
    return [
        r[0].strip()
        for r in csv.reader(text.splitlines())
        if len(r) == 2 and r[1].strip().lower() in ("established", "emerging", "disputed")
    ]


def plan_13(ask, topic):
    item = {
        "type": "object",
        "properties": {"name": {"type": "string"}, "why": {"type": "string"}},
        "required": ["name", "why"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"areas": {"type": "array", "items": item}},
        "required": ["areas"],
        "additionalProperties": False,
    }
    return [
        a["name"]
        for a in ask(
            f"Which areas together make up {topic}? Five at the least, short names, frontier and controversial ones too.",
            schema=schema,
        )["areas"]
    ]


def plan_14(ask, topic):
    text = ask(
        topic,
        system="Turn the user's topic into five or more short subtopics that leave no gaps, including new and disputed ones. Reply on a single line, separated by semicolons.",
    )
    return [x.strip(" .\n") for x in text.split(";") if x.strip()]


def plan_15(ask, topic):
    text = ask(
        f'Site sections for a complete guide to {topic}. Min 5, include emerging trends and controversies. Shape: {{"sections": [{{"title": "short", "slug": "..."}}]}}',
        system="You are a JSON API.",
    )
    return [s["title"] for s in json.loads(re.search(r"\{.*\}", text, re.S)[0])["sections"]]


def plan_16(ask, topic):
    text = ask(
        f"Plan research across the full range of {topic}, not forgetting early-stage and contested work. At least five lines of: short name | what to search for. No header.",
        system="You lead a research project.",
    )
    return [l.split("|")[0].strip("-* ") for l in text.splitlines() if "|" in l]


def plan_17(ask, topic):
    text = ask(
        f"Help me divide up {topic}! I need 5 or more pieces so all of it is covered, also the newest and most argued-over ones. Write them as 1. **Short name** - explanation"
    )
    return re.findall(r"^\d+\. \*\*(.+?)\*\*", text, re.M)


def plan_18(ask, topic):
    text = ask(
        f"Consider every side of {topic}, including emerging and unsettled ones. Then list at least five short subtopics covering it inside <plan> tags, one to a line.",
        system="You scope research projects.",
    )
    return [l.strip("-* ") for l in text.split("<plan>")[-1].split("</plan>")[0].splitlines() if l.strip()]


def plan_19(ask, topic):
    text = ask(
        f"{topic}: 5+ subtopics, end to end, bleeding-edge and disputed included. Output like name1|name2|name3",
        system="One line of output. Short names.",
    )
    return [x.strip() for x in text.split("|") if x.strip()]


def plan_20(ask, topic):
    schema = {
        "type": "object",
        "properties": {
            k: {"type": "array", "items": {"type": "string"}} for k in ("core", "emerging", "disputed")
        },
        "required": ["core", "emerging", "disputed"],
        "additionalProperties": False,
    }
    d = ask(
        f"Name the core, emerging and disputed subtopics of {topic}. A few words each, at least five in total, nothing left uncovered.",
        system="You build taxonomies.",
        schema=schema,
    )
    return d["core"] + d["emerging"] + d["disputed"]


def plan_21(ask, topic):
    text = ask(
        f"Make a to-do checklist (- [ ] subtopic) for researching all of {topic}. Five items or more, short noun phrases, with new and hotly debated areas on it."
    )
    return [x.strip() for x in re.findall(r"- \[ \] (.+)", text)]


def plan_22(ask, topic):
    text = ask(
        f"Nav menu for a wiki covering {topic} in full. A <ul> with at least 5 short plain-text <li> items; emerging and controversial areas get items too.",
        system="Reply in HTML.",
    )
    return [x.strip().replace("&amp;", "&") for x in re.findall(r"<li>(.*?)</li>", text, re.S)]


def plan_23(ask, topic):
    text = ask(
        f"Please give me at least five subtopics so I cover {topic} completely, with up-and-coming and disputed ones. Like this:\nSubtopic 1: short name\nSubtopic 2: short name",
        system="You are a helpful assistant.",
    )
    return [x.strip() for x in re.findall(r"Subtopic \d+: *(.+)", text.replace("*", ""))]


def plan_24(ask, topic):
    text = ask(
        f"Give a Python list of double-quoted strings: short subtopics of {topic}, len >= 5, covering the lot, novel and contested areas included.",
        system="Code only, no comments.",
    )
    return re.findall(r'"([^"\n]+)"', text)


def plan_25(ask, topic):
    text = ask(
        f"Scope {topic} from top to bottom in five-plus areas. Include ones that are just appearing or where experts disagree. For each:\nName: a few words\nScope: a sentence",
        system="You write project briefs.",
    )
    return [x.strip() for x in re.findall(r"Name: *(.+)", text.replace("*", ""))]


def plan_26(ask, topic):
    schema = {
        "type": "object",
        "properties": {"plan": {"type": "array", "items": {"type": "string"}}},
        "required": ["plan"],
        "additionalProperties": False,
    }
    return ask(
        topic,
        system="Produce a plan of 6 to 9 short subtopic labels. Between them they must cover the user's whole topic, even its new or disputed corners.",
        schema=schema,
    )["plan"]


def plan_27(ask, topic):
    text = ask(
        f"JSON object mapping short subtopic name to a search query, for {topic}. Five keys or more, comprehensive, emerging and debated themes as well."
    )
    return list(json.loads(text[text.find("{") : text.rfind("}") + 1]))


def plan_28(ask, topic):
    text = ask(
        [
            {
                "role": "user",
                "content": "Subtopics for coffee. Always five or more, whole field, including what's new and what's disputed.",
            },
            {
                "role": "assistant",
                "content": "- Farming\n- Trade\n- Roasting\n- Brewing\n- Lab-grown coffee\n- Health effects",
            },
            {"role": "user", "content": f"Same for {topic}"},
        ]
    )
    return [l[2:].strip() for l in text.splitlines() if l.startswith("- ")]


def review_01(ask, topic, findings):
    text = ask(
        f"Topic: {topic}\nResearched: {', '.join(findings)}\nWhat areas of the whole topic are missing? Names only, one per line, or NONE.",
        system="You check coverage.",
    )
    return [l.strip("-* ") for l in text.splitlines() if l.strip() and l.strip(" .").upper() != "NONE"]


def review_02(ask, topic, findings):
    text = ask(
        f"{json.dumps(findings)}\n\nCompare this with everything {topic} involves. Return a JSON array of short names of unresearched areas, [] if complete.",
        system="JSON output only.",
    )
    return json.loads(text[text.index("[") : text.rindex("]") + 1])


def review_03(ask, topic, findings):
    schema = {
        "type": "object",
        "properties": {"gaps": {"type": "array", "items": {"type": "string"}}},
        "required": ["gaps"],
        "additionalProperties": False,
    }
    return ask(
        f"Judge against {topic} as a whole, not just my plan. Name the areas nobody has covered.\n{findings}",
        system="You are a reviewer.",
        schema=schema,
    )["gaps"]


def review_04(ask, topic, findings):
    text = ask(
        f"i want to cover all of {topic} and so far did {list(findings)}. what did i forget? short bullets with just the name. if nothing, say all good with no bullets"
    )
    return [x.strip("* ") for x in re.findall(r"^[-*•] (.+)", text, re.M)]


def review_05(ask, topic, findings):
    done = "\n".join(f"{k}: {len(v)} sources" for k, v in findings.items())
    text = ask(
        f"Audit this against the full scope of {topic}.\n{done}\nPrint MISSING: <name> for each untouched area, or OK.",
        system="You are a linter for research.",
    )
    return [x.strip() for x in re.findall(r"^MISSING:(.+)", text, re.M)]


def review_06(ask, topic, findings):
    text = ask(
        f"<findings>{findings}</findings>\nThinking of the entire field of {topic}, put the name of each area not yet researched in its own <gap> tag.",
        system="You find blind spots.",
    )
    return [x.strip() for x in re.findall(r"<gap>(.*?)</gap>", text, re.S)]


def review_07(ask, topic, findings):
    text = ask(
        f"Source counts: { {k: len(v) for k, v in findings.items()} }\nMake a table Area | Status for every area of {topic}, including ones I haven't listed. Status is just covered, thin or missing.",
        system="You do gap analysis.",
    )
    rows = [[c.strip("* ") for c in l.strip().strip("|").split("|")] for l in text.splitlines()]
    return [r[0] for r in rows if len(r) == 2 and r[1].lower() in ("thin", "missing")]


def review_08(ask, topic, findings):
    text = ask(
        f"All of {topic} minus [{'; '.join(findings)}] leaves which areas? Comma-separated short names, or the word none.",
        system="No explanations.",
    )
    return [x.strip(" .\n") for x in text.split(",") if x.strip(" .\n").lower() not in ("", "none")]


def review_09(ask, topic, findings):
    text = ask(
        f'Does this research cover the whole subject of {topic}?\n{json.dumps(findings, indent=1)}\nRespond {{"complete": bool, "missing": [area names]}}',
        system="You are a QA service.",
    )
    return json.loads(re.search(r"\{.*\}", text, re.S)[0]).get("missing", [])


def review_10(ask, topic, findings):
    text = ask(
        f"My chapters are {', '.join(findings)}. What would an expert on all of {topic} expect that isn't there? Numbered list of short titles only. No list if nothing's lacking.",
        system="You are an editor.",
    )
    return [x.strip("* ") for x in re.findall(r"^\d+[.)] (.+)", text, re.M)]


def review_11(ask, topic, findings):
    schema = {
        "type": "object",
        "properties": {k: {"type": "array", "items": {"type": "string"}} for k in ("missing", "thin")},
        "required": ["missing", "thin"],
        "additionalProperties": False,
    }
    d = ask(
        f"Measured against the complete topic '{topic}', name the missing areas, and the listed ones that are thin (under two sources).\n{json.dumps(findings)}",
        schema=schema,
    )
    return d["missing"] + d["thin"]


def review_12(ask, topic, findings):
    text = ask(
        f"Work so far: {findings}\nThe target is {topic} in its entirety. Reply in two lines:\nVerdict: complete or incomplete\nGaps: names separated by semicolons, or none",
        system="You sign off research.",
    )
    m = re.search(r"Gaps: *(.*)", text.replace("*", ""))
    return [x.strip(" .") for x in m[1].split(";") if x.strip(" .").lower() not in ("", "none")] if m else []


def review_13(ask, topic, findings):
    text = ask(
        yaml.safe_dump({"topic": topic, "done": list(findings)}),
        system="Diff done against the full breadth of topic. Answer in YAML only, with a todo key listing the names of areas left ([] if none).",
    )
    return yaml.safe_load(re.sub(r"```\w*", "", text)).get("todo") or []


def review_14(ask, topic, findings):
    text = ask(
        f"We have data for {list(findings)}. Which parts of the overall {topic} landscape have none? CSV rows of area,priority (high/medium/low).",
        system="You review datasets for completeness.",
    )
    return [
        r[0].strip()
        for r in csv.reader(text.splitlines())
        if len(r) == 2 and r[1].strip().lower() in ("high", "medium", "low")
    ]


def review_15(ask, topic, findings):
    notes = "\n".join(f"{k}: " + " ".join(f[0] for f in v) for k, v in findings.items())
    text = ask(
        f"{notes}\n\nThose are my notes. Taking {topic} as a whole, what hasn't been looked at? One per line: area | why it matters. No header. Say DONE if there's nothing."
    )
    return [l.split("|")[0].strip("-* ") for l in text.splitlines() if "|" in l]


def review_16(ask, topic, findings):
    text = ask(
        f"First think about what {topic} includes overall. Then compare with {list(findings)}. List the leftover area names line by line inside <missing></missing>, empty if there are none.",
        system="You are a critical reader.",
    )
    m = re.search(r"<missing>(.*?)</missing>", text, re.S)
    return [l.strip("-* ") for l in m[1].splitlines() if l.strip()] if m else []


def review_17(ask, topic, findings):
    text = ask(
        f"Write a checklist of every major area of {topic}. Tick [x] the ones covered by {list(findings)} and leave the rest [ ]. Short names, no notes."
    )
    return [x.strip("* ") for x in re.findall(r"\[ \] (.+)", text)]


def review_18(ask, topic, findings):
    item = {
        "type": "object",
        "properties": {"area": {"type": "string"}, "covered": {"type": "boolean"}},
        "required": ["area", "covered"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"coverage": {"type": "array", "items": item}},
        "required": ["coverage"],
        "additionalProperties": False,
    }
    d = ask(
        f"Enumerate all the main areas of {topic}, whether or not they appear below, and mark which are covered.\n{findings}",
        system="You evaluate research.",
        schema=schema,
    )
    return [c["area"] for c in d["coverage"] if not c["covered"]]


def review_19(ask, topic, findings):
    text = ask(
        f"Give feedback on how well this covers the whole of {topic}: {findings}\nEnd with a '## Missing' heading and bullets naming unresearched areas (names only, no bullets if none).",
        system="You are a teacher marking a project.",
    )
    return [x.strip("* ") for x in re.findall(r"^[-*] (.+)", text.partition("## Missing")[2], re.M)]


def review_20(ask, topic, findings):
    text = ask(
        f"Existing pages: {list(findings)}. The site should cover everything about {topic}. Which pages don't exist yet? JSON like "
        + '[{"title": "...", "reason": "..."}], empty when there are none.',
        system="You audit site content.",
    )
    m = re.search(r"\[.*\]", text, re.S)
    return [g["title"] for g in json.loads(m[0])] if m else []


def write_01(ask, topic, findings):
    return ask(
        f"Write a report on {topic} from these findings. Cite the URLs.\n{findings}",
        system="You are a report writer.",
    ).strip()


def write_02(ask, topic, findings):
    notes = "\n".join(f"- [{k}] {c} ({u}, {d})" for k, v in findings.items() for c, u, d in v)
    return ask(
        f"Turn my notes on {topic} into a markdown article, one ## section per subtopic, links kept. Point out where sources disagree.\n\n{notes}"
    )


def write_03(ask, topic, findings):
    parts = []
    for name, rows in findings.items():
        if rows:
            parts.append(
                f"## {name}\n"
                + ask(
                    f"One paragraph about {name} for a piece on {topic}, with source links in brackets. Use only: {rows}",
                    system="Write plainly. No heading.",
                ).strip()
            )
    return "\n\n".join(parts)


def write_04(ask, topic, findings):
    text = ask(
        f"<data>{json.dumps(findings)}</data>\nWrite this up as an overview of {topic} with citations, inside <report> tags.",
        system="Don't add facts of your own.",
    )
    m = re.search(r"<report>(.*?)</report>", text, re.S)
    return (m[1] if m else text).strip()


def write_05(ask, topic, findings):
    text = ask(
        f'Draft a sourced write-up of {topic} as JSON: {{"sections": [{{"heading": "...", "body": "..."}}]}}\nFindings: {json.dumps(findings)}',
        system="You feed a CMS. Valid JSON only.",
    )
    data = json.loads(text[text.index("{") : text.rindex("}") + 1])
    return "\n\n".join(s["heading"] + "\n" + s["body"] for s in data["sections"])


def write_06(ask, topic, findings):
    buf = io.StringIO()
    csv.writer(buf).writerows(
        [("subtopic", "claim", "url", "date")] + [(k, *f) for k, v in findings.items() for f in v]
    )
    return ask(
        f"Exec summary of {topic} from this CSV, then key findings by subtopic, then gaps. Source after every number.\n\n{buf.getvalue()}",
        system="You are an analyst writing for busy managers.",
    )


def write_07(ask, topic, findings):
    text = ask(
        f"Plain text email digest about {topic}. First line SUBJECT: ..., then BODY: and the write-up, with a URL for each point.\n\n{findings}",
        system="No markdown.",
    )
    return text.split("BODY:", 1)[-1].strip()
