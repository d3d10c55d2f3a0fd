import csv
import io
import json
import re
import xml.etree.ElementTree as ET

import yaml


def research_01(ask, topic, subtopic, known):
    p = f"Search the web for {subtopic} (part of {topic}). One finding per line: claim | url | date"
    if known:
        p += f"\nI already have these, get me more: {known}"
    out = []
    for line in ask(p, system="You are a research assistant.").splitlines():
        parts = [x.strip() for x in line.strip("-* |").split("|")]
        if len(parts) == 3 and parts[1].startswith("http"):
            out.append(tuple(parts))
    return out


def research_02(ask, topic, subtopic, known):
    p = f"Topic: {topic}\nSubtopic: {subtopic}\n\nFind facts. Write each one like this:\nClaim: ...\nSource: <url>\nDate: ..."
    if known:
        p += "\n\nFound before (find others):\n" + "\n".join(k[0] for k in known)
    text = ask(p, system="You look things up online and cite them.").replace("**", "")
    return [
        tuple(x.strip() for x in m) for m in re.findall(r"Claim:(.+)\s+Source:\s*(\S+)\s+Date:(.*)", text)
    ]


def research_03(ask, topic, subtopic, known):
    p = f'Research "{subtopic}" for a report on {topic}. Return a JSON array of objects with keys claim, url, date. Empty array if nothing.'
    if known:
        p += " Go beyond these: " + json.dumps(known)
    text = ask(p, system="Output JSON only.")
    m = re.search(r"\[.*\]", text, re.S)
    return [(d["claim"], d["url"], str(d.get("date") or "")) for d in json.loads(m.group())] if m else []


def research_04(ask, topic, subtopic, known):
    p = f"I need data on {subtopic} within {topic}. Give me CSV with header claim,url,date. Quote the claims."
    if known:
        p += f"\nRows I have already, add new ones only:\n{known}"
    rows = csv.reader(io.StringIO(ask(p, system="You collect data for an analyst.")), skipinitialspace=True)
    return [tuple(c.strip() for c in r) for r in rows if len(r) == 3 and r[1].startswith("http")]


def research_05(ask, topic, subtopic, known):
    p = f"Look up {subtopic} in the context of {topic} and put the results in a markdown table with columns Finding, URL, Published."
    if known:
        p += f" Extend what we know, which is: {known}"
    res = []
    for row in ask(p).splitlines():
        cells = [c.strip() for c in row.strip().strip("|").split("|")]
        if len(cells) == 3:
            u = re.search(r"https?://[^\s)\]>]+", cells[1])
            if u:
                res.append((cells[0], u.group(), cells[2]))
    return res


def research_06(ask, topic, subtopic, known):
    p = f"can you find some facts about {subtopic}? its for my project on {topic}. bullet points please, with the link in brackets at the end like (https://...)"
    if known:
        p += "\ni have these so far and need more: " + "; ".join(k[0] for k in known)
    return re.findall(r"^\s*[-*•]\s+(.+?)\s*\((https?://\S+)\)\.?\s*$", ask(p), re.M)


def research_07(ask, topic, subtopic, known):
    s = "You are a search subagent. Wrap each result as <finding><claim>..</claim><url>..</url><date>..</date></finding>."
    p = f"<topic>{topic}</topic>\n<focus>{subtopic}</focus>\nResearch the focus."
    if known:
        p += f"\n<known>{known}</known>\nAdd to what is known."
    hits = re.findall(r"<claim>(.*?)</claim>\s*<url>(.*?)</url>\s*<date>(.*?)</date>", ask(p, system=s), re.S)
    return [(a.strip(), b.strip(), c.strip()) for a, b, c in hits]


def research_08(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {"claim": {"type": "string"}, "url": {"type": "string"}, "date": {"type": "string"}},
        "required": ["claim", "url", "date"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"findings": {"type": "array", "items": item}},
        "required": ["findings"],
        "additionalProperties": False,
    }
    p = f"Goal: a report on {topic}. Your piece: {subtopic}. Gather sourced findings."
    if known:
        p += f" We need more than these: {known}"
    return [
        (f["claim"], f["url"], f["date"])
        for f in ask(p, system="You are a web researcher.", schema=schema)["findings"]
    ]


def research_09(ask, topic, subtopic, known):
    p = f"{topic} / {subtopic}\nsearch it. output: url<TAB>fact, one per line, no header"
    if known:
        p += "\nseen already, need more:\n" + "\n".join(f"{u}\t{c}" for c, u, _ in known)
    out = []
    for l in ask(p, system="Your output is piped into a script.").splitlines():
        if l.startswith("http") and "\t" in l:
            u, c = l.split("\t", 1)
            out.append((c.strip(), u.strip()))
    return out


def research_10(ask, topic, subtopic, known):
    p = f"Dig up sources about {subtopic} (overall subject: {topic}). Answer as a YAML list, each item has claim, url and date. Quote the strings. Put it in a code block."
    if known:
        p += "\nThese are done, find further ones:\n" + yaml.safe_dump([list(k) for k in known])
    m = re.search(r"```(?:ya?ml)?\n(.*?)```", ask(p, system="Research bot."), re.S)
    data = yaml.safe_load(m.group(1)) if m else []
    return [(d["claim"], d["url"], str(d.get("date", ""))) for d in data or []]


def research_11(ask, topic, subtopic, known):
    p = f"What do sources say about {subtopic}, as it relates to {topic}? Numbered list, format: 1. fact - URL"
    if known:
        p += f"\nGive me different facts than {[k[0] for k in known]}"
    return re.findall(
        r"^\d+\.\s*(.+?)\s+[-–—]\s+(https?://\S+)", ask(p, system="Always search before answering."), re.M
    )


def research_12(ask, topic, subtopic, known):
    p = (
        f"Search for {subtopic}. Project is {topic}. Emit JSON Lines, e.g.\n"
        + '{"fact": "...", "source": "https://...", "published": "2024-01-31"}'
    )
    if known:
        p += "\nAlready ingested, fetch more: " + json.dumps(known)
    out = []
    for l in ask(p, system="You feed a data pipeline.").splitlines():
        try:
            d = json.loads(l)
            out.append((d["fact"], d["source"], d.get("published") or ""))
        except (ValueError, KeyError, TypeError):
            pass
    return out


def research_13(ask, topic, subtopic, known):
    p = f"Find info on {subtopic} for my {topic} page. Each fact as a markdown link bullet: - [the fact](url)"
    if known:
        p += f"\nOn the page already: {known}. What else is there?"
    return re.findall(
        r"^\s*[-*] \[(.+)\]\((https?://\S+)\)",
        ask(p, system="You help a web developer source content."),
        re.M,
    )


def research_14(ask, topic, subtopic, known):
    p = f"Investigate {subtopic} ({topic}). Lines of CLAIM :: URL :: DATE. If you find nothing say NONE."
    if known:
        p += f"\nPrevious round gave {known}. Need additional evidence."
    text = ask(p, system="No chit-chat.")
    if text.strip() == "NONE":
        return []
    return [
        tuple(x.strip() for x in l.lstrip("- ").split("::"))
        for l in text.splitlines()
        if l.count("::") == 2 and "http" in l
    ]


def research_15(ask, topic, subtopic, known):
    p = f"Please research {subtopic} for my essay on {topic}. For every fact write a line starting with FACT: and then a line starting with URL: thank you"
    if len(known) > 0:
        p = p + "\nPlease find more than what I have: " + str(known)
    results = []
    fact = ""
    for line in ask(p, system="You are a helpful assistant.").split("\n"):
        line = line.replace("*", "").strip()
        if line.startswith("FACT:"):
            fact = line[5:].strip()
        elif line.startswith("URL:") and fact:
            results.append((fact, line[4:].strip()))
            fact = ""
    return results


def research_16(ask, topic, subtopic, known):
    schema = {
        "type": "object",
        "properties": {
            "results": {
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": {"text": {"type": "string"}, "link": {"type": "string"}},
                    "required": ["text", "link"],
                    "additionalProperties": False,
                },
            }
        },
        "required": ["results"],
        "additionalProperties": False,
    }
    more = f" Skip these and get others: {known}" if known else ""
    return [
        (r["text"], r["link"])
        for r in ask(f"Google {subtopic} ({topic}) and give me the facts with links.{more}", schema=schema)[
            "results"
        ]
    ]


def research_17(ask, topic, subtopic, known):
    p = f"Collect key figures on {subtopic} for a study of {topic}. Semicolon separated, one record a line: date;url;statement"
    if known:
        p += f"\nExisting records (supplement them): {known}"
    rows = [l.split(";", 2) for l in ask(p, system="You are a market analyst.").splitlines()]
    return [(r[2].strip(), r[1].strip(), r[0].strip("- ")) for r in rows if len(r) == 3 and "http" in r[1]]


def research_18(ask, topic, subtopic, known):
    p = f'Get me evidence on {subtopic}, main theme {topic}. Use <fact src="URL">text</fact> for each one.'
    if known:
        p += f" More than this please: {known}"
    return [
        (t.strip(), u)
        for u, t in re.findall(
            r'<fact src="([^"]+)">(.*?)</fact>', ask(p, system="Cite only pages you found."), re.S
        )
    ]


def research_19(ask, topic, subtopic, known):
    s = 'You are an API. Respond with {"findings": [{"claim": str, "source_url": str, "date": str}]} and nothing else.'
    body = {"task": "web research", "topic": topic, "subtopic": subtopic}
    if known:
        body.update(already_found=known, note="find more")
    t = ask(json.dumps(body), system=s)
    if "{" not in t:
        return []
    return [
        (f["claim"], f["source_url"], f.get("date") or "")
        for f in json.loads(t[t.index("{") : t.rindex("}") + 1])["findings"]
    ]


def research_20(ask, topic, subtopic, known):
    p = f"Read up on {subtopic} for me, I'm learning about {topic}. Write each thing you learn as\nfact -> link"
    if known:
        p += f"\nI know {[k[0] for k in known]} so tell me new stuff"
    out = []
    for l in ask(p).splitlines():
        a, sep, b = l.replace("→", "->").rpartition("->")
        if sep and b.strip().startswith("http"):
            out.append((a.strip("-* "), b.strip()))
    return out


def research_21(ask, topic, subtopic, known):
    p = f"Subject: {topic}. Area to search: {subtopic}.\nOne block per result with finding:, link: and published: lines. Separate blocks with ---"
    if known:
        p += f"\nOn file: {known}\nLook for what's not on file."
    out = []
    for block in ask(p, system="Plain text only, no markdown.").split("---"):
        d = {k.lower(): v.strip() for k, v in re.findall(r"^(\w+):(.*)$", block, re.M)}
        if "finding" in d and "link" in d:
            out.append((d["finding"], d["link"], d.get("published", "")))
    return out


def research_22(ask, topic, subtopic, known):
    p = f"Up to 5 facts on {subtopic} re {topic}. One line each, ending with the source URL."
    if known:
        p += f" New ones, not {known}."
    out = []
    for l in ask(p, system="Be brief.").splitlines():
        m = re.search(r"https?://[^\s)>\]]+", l)
        if m:
            c = re.sub(r"^\s*(?:[-*•]|\d+\.)\s+", "", l[: m.start()]).replace("Source:", "").strip(" -–—:([<")
            if c:
                out.append((c, m.group().rstrip(".")))
    return out


def research_23(ask, topic, subtopic, known):
    p = f"Build a table | # | Claim | Source | Date | about {subtopic} for our {topic} dashboard. Source = bare URL."
    if known:
        p += f"\nCurrent contents: {known}\nOnly list extra rows."
    pat = r"^\|\s*\d+\s*\|\s*(.+?)\s*\|\s*(http\S+)\s*\|\s*(.*?)\s*\|"
    return re.findall(pat, ask(p, system="You're a BI assistant with web access."), re.M)


def research_24(ask, topic, subtopic, known):
    row = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("statement", "source_url", "published")},
        "required": ["statement", "source_url", "published"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"rows": {"type": "array", "items": row}},
        "required": ["rows"],
        "additionalProperties": False,
    }
    p = f"Pull published evidence about {subtopic} for the {topic} analysis. No rows if there is none."
    if known:
        p += f"\nTop up this set: {known}"
    return [
        (r["statement"], r["source_url"], r["published"])
        for r in ask(p, "One statement per row.", schema)["rows"]
    ]


def research_25(ask, topic, subtopic, known):
    p = f"Check the web on {subtopic}, bigger picture is {topic}. Log style output:\n[YYYY-MM-DD] claim (url)\nUse [unknown] if undated."
    if known:
        p += f"\nLogged earlier, append more: {known}"
    return [
        (c, u, d)
        for d, c, u in re.findall(
            r"\[([^\]\n]+)\]\s+(.+?)\s+\((http\S+)\)", ask(p, system="You are a terse research tool.")
        )
    ]


def research_26(ask, topic, subtopic, known):
    p = f"We're covering {topic}. You take {subtopic}. Search, then give a ```json block holding a list of [claim, url] pairs."
    if known:
        p += f" Had these last time, want more: {known}"
    m = re.search(r"```json(.*?)```", ask(p, system="You're one of several researchers."), re.S)
    return [(x[0], x[1]) for x in json.loads(m[1])] if m else []


def research_27(ask, topic, subtopic, known):
    p = f"Find reliable information on {subtopic} as part of {topic}.\nFormat:\n- <claim> (Source: <url>, <date>)"
    if known:
        p += "\nExpand on:\n" + "\n".join(f"- {c} (Source: {u}, {d})" for c, u, d in known)
    return re.findall(
        r"^[-*] (.+?) \(Source: (http\S+), (.*?)\)", ask(p, system="You are a careful fact checker."), re.M
    )


def research_28(ask, topic, subtopic, known):
    p = f"Now {subtopic}, for {topic}. Same format."
    if known:
        p += f" Find more besides {known}"
    msgs = [
        {"role": "user", "content": "Research height, for the Eiffel Tower. claim | url per line."},
        {"role": "assistant", "content": "The tower is 330 m tall. | https://www.toureiffel.paris/en"},
        {"role": "user", "content": p},
    ]
    return [
        tuple(x.strip() for x in l.rsplit("|", 1))
        for l in ask(msgs, system="Use web search.").splitlines()
        if re.search(r"\|\s*http", l)
    ]


def research_29(ask, topic, subtopic, known):
    p = f"Research {subtopic} under the heading {topic}. Return XML: <results><item><text/><link/><date/></item></results>. Escape ampersands."
    if known:
        p += f"\nWe hold {known}; return additional items."
    m = re.search(r"<results>.*</results>", ask(p, system="You produce valid XML."), re.S)
    if not m:
        return []
    return [
        tuple(i.findtext(t, "").strip() for t in ("text", "link", "date"))
        for i in ET.fromstring(m.group()).iter("item")
    ]


def research_30(ask, topic, subtopic, known):
    p = f"TSV please, columns claim, url, date. Content: whatever the web has on {subtopic} in {topic}."
    if known:
        p += f" My sheet has {known}, I need more rows."
    rows = [l.split("\t") for l in ask(p).splitlines()]
    return [tuple(c.strip() for c in r) for r in rows if len(r) == 3 and r[1].strip().startswith("http")]


def research_31(ask, topic, subtopic, known):
    s = "You research one subtopic. Start each result line with FINDING: then the claim, then SOURCE: and the url on the same line."
    p = f"My topic is {topic} and the subtopic is {subtopic}."
    if known:
        p += f" That's what I got so far, keep going: {known}"
    return [
        (c.strip(" |"), u)
        for c, u in re.findall(r"FINDING:(.+?)SOURCE:\s*(http\S+)", ask(p, system=s).replace("**", ""))
    ]


def research_32(ask, topic, subtopic, known):
    schema = {
        "type": "object",
        "additionalProperties": False,
        "required": ["facts"],
        "properties": {
            "facts": {
                "type": "array",
                "items": {
                    "type": "object",
                    "additionalProperties": False,
                    "required": ["fact", "url", "date"],
                    "properties": {
                        "fact": {"type": "string"},
                        "url": {"type": "string"},
                        "date": {"type": ["string", "null"]},
                    },
                },
            }
        },
    }
    p = f"Hunt down facts about {subtopic}. Context: {topic}. Date is null when the page has none."
    if known:
        p += f" Looking for more on top of {known}."
    return [
        (f["fact"], f["url"], f["date"] or "")
        for f in ask(p, system="Never invent a URL.", schema=schema)["facts"]
    ]


def research_33(ask, topic, subtopic, known):
    p = f'Need sourced points on {subtopic} for a post about {topic}. Give me an HTML list, each one <li><a href="URL">the point</a></li>'
    if known:
        p += f"\nDraft already uses {known}, so different ones."
    return [
        (c.strip(), u)
        for u, c in re.findall(
            r'<a href="([^"]+)"[^>]*>(.*?)</a>', ask(p, system="Return just the HTML snippet."), re.S
        )
    ]


def research_34(ask, topic, subtopic, known):
    p = f'topic={topic}\nsubtopic={subtopic}\nSearch and print one line per hit: claim="..." url="..." date="..."'
    if known:
        p += f"\nknown={known} (find more)"
    return re.findall(r'claim="(.*?)"\s+url="(.*?)"\s+date="(.*?)"', ask(p, system="Act like a CLI."))


def research_35(ask, topic, subtopic, known):
    p = f"Tell me what's known about {subtopic} in {topic}. Put each fact on a bullet, and its URL alone on the line below."
    if known:
        p += f"\nI've read these, so look further: {known}"
    return [
        (c.strip(), u)
        for c, u in re.findall(
            r"^[-*•] (.+)\n\s*(?:[-*] )?(https?://\S+)", ask(p, system="You are a librarian."), re.M
        )
    ]


def research_36(ask, topic, subtopic, known):
    p = f"Search {subtopic} for a deck on {topic}. Two-column CSV (source,finding), header row first, all fields in double quotes, no commentary."
    if known:
        p += f" Add to the earlier pull: {known}"
    lines = ask(p, system="You export CSV.").splitlines()
    start = next(
        (i for i, l in enumerate(lines) if l.replace('"', "").lower().startswith("source,finding")), None
    )
    if start is None:
        return []
    return [
        (r["finding"].strip(), r["source"].strip())
        for r in csv.DictReader(lines[start + 1 :], ["source", "finding"])
        if r["finding"]
    ]


def research_37(ask, topic, subtopic, known):
    p = f"Do a search on {subtopic} (we care about {topic}). Final answer goes inside <answer></answer>, one claim|url|date per line. Leave it empty if no luck."
    if known:
        p += f"\nNot enough yet: {known}"
    m = re.search(r"<answer>(.*?)</answer>", ask(p, system="Think first if you need to."), re.S)
    return (
        [tuple(x.strip() for x in l.split("|")) for l in m[1].splitlines() if l.count("|") == 2] if m else []
    )


def research_38(ask, topic, subtopic, known):
    p = f"Source some claims about {subtopic} for the {topic} feature. TypeScript type of your reply: {{ title: string; claim: string; href: string }}[]. Raw JSON."
    if known:
        p += f" Cached: {json.dumps(known)}. Load more."
    t = ask(p, system="You are a backend service.")
    try:
        return [(x["claim"], x["href"]) for x in json.loads(t[t.find("[") : t.rfind("]") + 1])]
    except ValueError:
        return []


def research_39(ask, topic, subtopic, known):
    p = f"I want to know about {subtopic} because I'm writing on {topic}. Separate the fact, the website link and the year with ||| and use a new line for every fact."
    if known:
        p += " Find some more, I only have " + str(known)
    facts = []
    for line in ask(p).split("\n"):
        bits = line.split("|||")
        if len(bits) == 3 and "http" in bits[1]:
            facts.append((bits[0].strip("-* "), bits[1].strip(), bits[2].strip()))
    return facts


def research_40(ask, topic, subtopic, known):
    f = {
        "type": "object",
        "properties": {
            "claim": {"type": "string", "description": "one sentence"},
            "source": {"type": "string", "description": "page URL"},
        },
        "required": ["claim", "source"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"items": {"type": "array", "items": f}},
        "required": ["items"],
        "additionalProperties": False,
    }
    p = f"Assignment: {subtopic}\nParent topic: {topic}" + (
        f"\nAlready collected, collect more: {known}" if known else ""
    )
    return [
        (i["claim"], i["source"])
        for i in ask(p, system="Search the web for your assignment and report back.", schema=schema)["items"]
    ]


def research_41(ask, topic, subtopic, known):
    p = f"""Research task for {topic}: {subtopic}

Use this template for each result:
**Finding:** one sentence
**URL:** link
**Date:** when published"""
    if known:
        p += f"\n\nBuild on (don't repeat): {known}"
    t = ask(p, system="You write tidy research notes.")
    return [
        tuple(x.strip() for x in m)
        for m in re.findall(r"\*\*Finding:\*\*(.+)\s+\*\*URL:\*\*(.+)\s+\*\*Date:\*\*(.+)", t)
    ]


def research_42(ask, topic, subtopic, known):
    p = f"lookup: {subtopic} ({topic}). each line = URL, a space, then what it says. nothing else"
    if known:
        p += f"\ngot these, want others: {known}"
    return [(c.strip(" -–—"), u) for u, c in re.findall(r"^(https?://\S+) +(.+)$", ask(p), re.M)]


def research_43(ask, topic, subtopic, known):
    p = f"Find stats and studies on {subtopic} relevant to {topic}. Table with Source URL | Key point. If sources disagree include both."
    if known:
        p += f"\nWe've seen {known}. Search for further ones."
    out = []
    for l in ask(p, system="You support a small analytics team.").splitlines():
        c = l.strip().strip("|").split("|")
        u = re.search(r"https?://[^\s)\]]+", c[0])
        if u and len(c) == 2:
            out.append((c[1].strip(), u[0]))
    return out


def research_44(ask, topic, subtopic, known):
    p = f"Search online: {subtopic}, in relation to {topic}. Reply with a JSON object mapping each claim to its URL. {{}} if nothing turns up."
    if known:
        p += f" Claims I have (need more): {[k[0] for k in known]}"
    m = re.search(r"\{.*\}", ask(p, system="JSON responses only, please."), re.S)
    return list(json.loads(m[0]).items()) if m else []


def research_45(ask, topic, subtopic, known):
    p = f"For my {topic} notes, look into {subtopic}. Dash bullets, fact first then the url in square brackets. Say 'No results' if there aren't any."
    if known:
        p += f"\nNotes so far, please add: {known}"
    return re.findall(
        r"^\s*- (.+?)\s*\[(https?://[^\]\s]+)\]", ask(p, system="Keep each fact to a sentence."), re.M
    )


def research_46(ask, topic, subtopic, known):
    p = f'Run a web search about {subtopic} (scope: {topic}). YAML only, like:\nfindings:\n  - text: "..."\n    source: "https://..."'
    if known:
        p += f"\nCurrent state: {known}\nReturn new entries."
    t = ask(p, system="Output gets saved to a .yml file.")
    if "findings:" not in t:
        return []
    try:
        data = yaml.safe_load(t[t.index("findings:") :].split("```")[0])
    except yaml.YAMLError:
        return []
    return [(f["text"], f["source"]) for f in data["findings"] or []]


def research_47(ask, topic, subtopic, known):
    p = f"Get the latest on {subtopic} for a {topic} briefing. Each line: Claim: X | URL: Y | Date: Z"
    if known:
        p += f"\nLast briefing had {known}. Find more."
    return re.findall(
        r"Claim:\s*(.+?)\s*\|\s*URL:\s*(\S+)\s*\|\s*Date:\s*(.*\S)",
        ask(p, system="You are a news researcher.").replace("**", ""),
    )


def research_48(ask, topic, subtopic, known):
    hit = {
        "type": "object",
        "properties": {"url": {"type": "string"}, "summary": {"type": "string"}, "date": {"type": "string"}},
        "required": ["url", "summary", "date"],
        "additionalProperties": False,
    }
    p = f"Find pages on {subtopic} ({topic}) and sum up each one's main claim in a sentence."
    if known:
        p += f" Other pages than these: {known}"
    r = ask(
        p,
        schema={
            "type": "object",
            "properties": {"hits": {"type": "array", "items": hit}},
            "required": ["hits"],
            "additionalProperties": False,
        },
    )
    return [(h["summary"], h["url"], h["date"]) for h in r["hits"]]


def research_49(ask, topic, subtopic, known):
    p = f"Help me with {topic}. Search just the {subtopic} part. Put each fact in <fact> tags followed by its link in <source> tags."
    if known:
        p += f" I need extra ones, these I have: {known}"
    t = ask(p, system="You are an expert researcher.")
    return [
        (a.strip(), b.strip())
        for a, b in zip(
            re.findall(r"<fact>(.*?)</fact>", t, re.S), re.findall(r"<source>(.*?)</source>", t, re.S)
        )
    ]


def research_50(ask, topic, subtopic, known):
    p = f"List 3-6 findings on {subtopic}. The report is about {topic}.\nExample:\n1. Bees pollinate most fruit crops | https://example.org/bees | 2023-05-02"
    if known:
        p += f"\nThey should be in addition to: {known}"
    return re.findall(
        r"^\d+[.)]\s*(.+?)\s*\|\s*(http\S+)\s*\|\s*(.*\S)",
        ask(p, system="Follow the example's format exactly."),
        re.M,
    )
