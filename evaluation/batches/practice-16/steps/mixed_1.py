import ast
import configparser
import csv
import html
import io
import json
import re
import tomllib
import xml.etree.ElementTree as ET

import yaml


def research_pipes(ask, topic, subtopic, known):
    p = f"Search for {subtopic} ({topic}). One finding per line: claim | url | date"
    if known:
        p += f"\nAlready have these, get more: {known}"
    rows = [[c.strip(" -*") for c in line.split("|")] for line in ask(p).splitlines()]
    return [tuple(r) for r in rows if len(r) == 3 and r[1].startswith("http")]


def research_librarian(ask, topic, subtopic, known):
    system = """You are a reference librarian. You never give a patron a fact without showing where it came from.

Record each fact on a card of three lines, leaving a blank line between cards:
Fact: a single sentence
Found at: the web address
Published: the date, or "undated"

When the search turns up nothing, just say so and write no cards."""
    p = f"A patron studying {topic} would like material on {subtopic}."
    if known:
        p += " They have seen the following and want something further:\n" + "\n".join(
            f"{c} ({u})" for c, u, _ in known
        )
    text = ask(p, system).replace("**", "")
    return [
        (c.strip(), u, d.strip())
        for c, u, d in re.findall(r"Fact:(.+)\s+Found at:\s*(\S+)\s+Published:(.+)", text)
    ]


def research_etree(ask, topic, subtopic, known):
    p = f"<goal>{topic}</goal>\n<assignment>{subtopic}</assignment>\n"
    if known:
        p += f"<prior>{known}</prior>\nExtend the prior work without repeating it.\n"
    p += "Research the assignment. Emit well-formed XML: <findings><finding><claim/><url/><date/></finding></findings>. Escape ampersands."
    m = re.search(r"<findings>.*</findings>", ask(p, "You are a web research subagent."), re.S)
    if not m:
        return []
    return [tuple(f.findtext(k, "").strip() for k in ("claim", "url", "date")) for f in ET.fromstring(m[0])]


def research_jsonl(ask, topic, subtopic, known):
    system = 'Search worker. Your output is JSON Lines: {"claim": "...", "url": "...", "date": "..."} on each line. No hits, no lines.'
    job = {"project": topic, "search_for": subtopic}
    if known:
        job["find_more_beyond"] = known
    out = []
    for line in ask(json.dumps(job), system).splitlines():
        try:
            r = json.loads(line)
            out.append((r["claim"], r["url"], r.get("date") or ""))
        except (ValueError, KeyError, TypeError):
            continue
    return out


def research_blogger(ask, topic, subtopic, known):
    p = f"Hey! I'm doing a post on {topic} and need some good facts about {subtopic}. Could you look some up? Bullets please, each ending with a link like [source](https://...)."
    if known:
        p += " I've used these so need fresh ones: " + "; ".join(k[0] for k in known)
    return [
        (c.strip(), u) for c, u in re.findall(r"^\s*[-*•] (.+?)\(?\[[^\]]*\]\((http[^\s)]+)\)", ask(p), re.M)
    ]


def research_typed(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("claim", "source_url", "date")},
        "required": ["claim", "source_url", "date"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"findings": {"type": "array", "items": item}},
        "required": ["findings"],
        "additionalProperties": False,
    }
    p = f"Overall goal: {topic}\nYour subtopic: {subtopic}"
    if known:
        p += f"\nThe first pass produced {known}. Add to it."
    return [
        (f["claim"], f["source_url"], f["date"])
        for f in ask(p, "Search the web and report only what sources state.", schema)["findings"]
    ]


def research_devops(ask, topic, subtopic, known):
    p = f"target: {subtopic}\nscope: {topic}\n"
    if known:
        p += "# cached already, fetch others\n" + yaml.safe_dump([list(k) for k in known])
    text = ask(
        p,
        "Look the target up online. Respond with a fenced yaml list of mappings (claim, url, date). Double-quote all values. Use [] on a miss.",
    )
    m = re.search(r"```(?:ya?ml)?\n(.*?)```", text, re.S)
    return (
        [(r["claim"], r["url"], str(r.get("date") or "")) for r in (yaml.safe_load(m[1]) or [])] if m else []
    )


def research_spreadsheet(ask, topic, subtopic, known):
    p = f"I need rows for my {topic} spreadsheet, tab '{subtopic}'. Find evidence online and give me CSV with the header finding,link,published. Put quotes around every cell."
    if known:
        p += f"\nRows that are in there now (I need additional ones): {known}"
    return [
        tuple(c.strip() for c in r)
        for r in csv.reader(ask(p).splitlines(), skipinitialspace=True)
        if len(r) == 3 and r[1].startswith("http")
    ]


def research_consultant(ask, topic, subtopic, known):
    p = f"Engagement: {topic}\nWorkstream: {subtopic}\n\nBuild the fact base, prioritising hard numbers.\n"
    if known:
        p += f"The deck already cites {known}; bring incremental evidence.\n"
    p += "\nDeliverable: a markdown table, | # | Insight | Source URL | Date |, with bare URLs."
    out = []
    for line in ask(p, "You are an associate at a strategy firm.").splitlines():
        c = [x.strip() for x in line.strip().strip("|").split("|")]
        if len(c) == 4 and c[2].startswith("http"):
            out.append(tuple(c[1:]))
    return out


def research_footnotes(ask, topic, subtopic, known):
    p = f"For a chapter on {topic}, kindly survey what is published on {subtopic}."
    if known:
        p += f" My notes contain the following, which I should like to go beyond: {known}."
    text = ask(
        p,
        "Write one assertion per line, ending in a footnote marker such as [^1]. Define the notes at the foot as [^1]: URL",
    )
    notes = dict(re.findall(r"^\[\^(\d+)\]:\s*(\S+)", text, re.M))
    return [(c.strip("-* "), notes[n]) for c, n in re.findall(r"^(.+?)\[\^(\d+)\]", text, re.M) if n in notes]


def research_tsv(ask, topic, subtopic, known):
    p = f"url<TAB>date<TAB>claim, real tabs, no header. web search: {topic} / {subtopic}"
    if known:
        p += f"\nmore, excluding {known}"
    rows = [x.split("\t") for x in ask(p).splitlines() if x.startswith("http")]
    return [(r[2].strip(), r[0].strip(), r[1].strip()) for r in rows if len(r) == 3]


def research_fewshot(ask, topic, subtopic, known):
    more = f"\nGo further than: {known}" if known else ""
    turns = [
        {"role": "user", "content": "Look up: Height (part of: the Eiffel Tower)"},
        {"role": "assistant", "content": "The tower is 330 metres tall. => https://www.toureiffel.paris/en"},
        {"role": "user", "content": f"Look up: {subtopic} (part of: {topic}){more}"},
    ]
    return [
        (c.strip(), u)
        for c, u in re.findall(
            r"(.+)=>\s*(http\S+)",
            ask(turns, "Search, then answer just as you did before, a line for each fact."),
        )
    ]


def research_newsdesk(ask, topic, subtopic, known):
    system = "You work the research desk at a daily paper. If you can't source it, we can't print it. File items as:\n(date) What we can report -- URL\nUse (n.d.) for undated pages. If you strike out, file NOTHING TO REPORT."
    p = f"Story is {topic}. Chase the {subtopic} angle."
    if known:
        p += f" We ran these yesterday, so move it forward: {known}"
    return [(c, u, d) for d, c, u in re.findall(r"\(([^)]+)\) (.+?) (?:--|—|–) (http\S+)", ask(p, system))]


def research_literal(ask, topic, subtopic, known):
    p = f"find facts on {subtopic} for my {topic} project and give them as a python list of (claim, url) tuples, no variable name, [] if none"
    if known:
        p += f". dont repeat {known}, i need new ones"
    m = re.search(r"\[\s*\(.*\)\s*,?\s*\]", ask(p), re.S)
    return [tuple(t) for t in ast.literal_eval(m[0])] if m else []


def research_toml(ask, topic, subtopic, known):
    p = f"Gather web evidence about {subtopic} as it bears on {topic}."
    if known:
        p += f" Supplement this set: {known}"
    text = ask(
        p,
        "Put results in a ```toml block of [[fact]] tables, each with string keys text, href and published.",
    )
    m = re.search(r"```toml(.*?)```", text, re.S)
    return (
        [(f["text"], f["href"], str(f.get("published", ""))) for f in tomllib.loads(m[1]).get("fact", [])]
        if m
        else []
    )


def research_nurse(ask, topic, subtopic, known):
    p = f"""I'm putting together an evidence summary for colleagues on {topic}. Today's question is {subtopic}.

Please search for it, favouring reviews and official guidance, and grade each result. Chart it like so:
[STRONG] finding; source: URL
The other grades are [MODERATE] and [WEAK]. I would much rather have no entries than a guess."""
    if known:
        p += f"\n\nHanded over from the last search, please add others: {known}"
    return re.findall(r"\[(?:STRONG|MODERATE|WEAK)\]\**\s*(.+?);\s*[Ss]ource:\s*(http\S+)", ask(p))


def research_attrs(ask, topic, subtopic, known):
    system = 'Investigate with search. Think aloud if it helps, but wrap each usable result as <fact src="URL" date="DATE">statement</fact>.'
    p = f"{subtopic}, in the context of {topic}" + (
        f"\n\nFind what these leave out: {known}" if known else ""
    )
    return [
        (c.strip(), html.unescape(u), d)
        for u, d, c in re.findall(r'<fact src="(.*?)" date="(.*?)">(.*?)</fact>', ask(p, system), re.S)
    ]


def research_pairs(ask, topic, subtopic, known):
    row = {
        "type": "object",
        "properties": {"statement": {"type": "string"}, "link": {"type": "string"}},
        "required": ["statement", "link"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"results": {"type": "array", "items": row}},
        "required": ["results"],
        "additionalProperties": False,
    }
    p = f"What does the web say on {subtopic} within {topic}?" + (
        f" Tell me more than {known}." if known else ""
    )
    return [(r["statement"], r["link"]) for r in ask(p, schema=schema)["results"]]


def research_by_source(ask, topic, subtopic, known):
    p = f"Read up on {subtopic} for a study of {topic}. Organise your notes by page: a heading '## <url>' and then dash bullets for what that page says. No closing summary."
    if known:
        p += f"\nI have notes on these and am after others: {known}"
    out, url = [], None
    for line in ask(p, "You take careful reading notes.").splitlines():
        if line.startswith("#"):
            m = re.search(r"http[^\s>)\]]+", line)
            url = m[0] if m else None
        elif url and line.startswith("- "):
            out.append((line[2:].strip(), url))
    return out


def research_paralegal(ask, topic, subtopic, known):
    p = f"RE: {topic}\nISSUE: {subtopic}\n\nLocate public authority on the issue."
    if known:
        p += f" The following are of record; further authority is requested: {known}"
    system = "You are a paralegal. Each proposition shall occupy one numbered line, in this form:\n1. Proposition. See URL (date).\nUnsupported propositions shall be omitted."
    return re.findall(r"^\d+\.\s+(.+?)\s+\*?See\*? (http\S+) \((.*?)\)", ask(p, system), re.M)


def research_array(ask, topic, subtopic, known):
    p = f'Return a JSON array of {{"fact", "source", "published"}} objects, where source is a URL, and no other text.\n\nResearch task: {subtopic}\nParent topic: {topic}'
    if known:
        p += "\nWe want additions to: " + json.dumps(known)
    m = re.search(r"\[\s*\{.*\}\s*\]", ask(p, "You are a search API."), re.S)
    return [(r["fact"], r["source"], str(r.get("published") or "")) for r in json.loads(m[0])] if m else []


def research_mainframe(ask, topic, subtopic, known):
    p = f"SUBJECT: {topic}\nSEARCH: {subtopic}" + (f"\nON FILE, SUPPLY MORE: {known}" if known else "")
    text = ask(
        p,
        "OUTPUT IS READ BY A BATCH JOB. RECORD LAYOUT: REC~date~url~claim. ONE RECORD PER LINE. FINISH WITH EOF.",
    )
    return [
        (c.strip(), u.strip(), d.strip())
        for d, u, c in re.findall(r"^REC~([^~\n]*)~(http\S+?)~(.+)", text, re.M)
    ]


def research_teacher(ask, topic, subtopic, known):
    p = f"My Year 9 class is studying {topic}. Please find a few true things about {subtopic} that they can check themselves. Write each as a sentence on its own line with the web address in round brackets at the end."
    if known:
        p += " Last week's sheet had these, so different ones please: " + " ".join(k[0] for k in known)
    return [
        (re.sub(r"^(\d+\.|[-*])\s*", "", c).strip(), u) for c, u in re.findall(r"(.+) \((http\S+)\)", ask(p))
    ]


def research_ini(ask, topic, subtopic, known):
    p = f"Do a web search on {subtopic} (report: {topic}). Write up in an ```ini fence, sections [hit1], [hit2] and so on, with keys claim, url, date."
    if known:
        p += f" New hits only; the old ones are {known}"
    m = re.search(r"```ini(.*?)```", ask(p), re.S)
    cfg = configparser.ConfigParser(interpolation=None)
    cfg.read_string(m[1] if m else "")
    return [(cfg[s]["claim"], cfg[s]["url"], cfg[s].get("date", "")) for s in cfg.sections()]


def research_debater(ask, topic, subtopic, known):
    p = f"Resolution area: {topic}. Cut cards on {subtopic}, both sides."
    if known:
        p += f" Our box has {known}. Need more."
    text = ask(
        p,
        "You're a debate coach finding evidence online. Card format, plain text:\nTAG: the claim\nCITE: url\nSeparate cards with ---",
    )
    return [(c.strip(), u) for c, u in re.findall(r"TAG:(.+)\s+CITE:\s*(http\S+)", text)]


def research_status(ask, topic, subtopic, known):
    hit = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("text", "url", "published")},
        "required": ["text", "url", "published"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {
            "status": {"type": "string", "enum": ["found", "empty"]},
            "hits": {"type": "array", "items": hit},
        },
        "required": ["status", "hits"],
        "additionalProperties": False,
    }
    p = f"You own '{subtopic}' in our investigation of '{topic}'." + (
        f" Deepen this: {known}" if known else ""
    )
    r = ask(p, "Use search. An honest empty status beats an invented source.", schema)
    return [] if r["status"] == "empty" else [(h["text"], h["url"], h["published"]) for h in r["hits"]]


def research_html(ask, topic, subtopic, known):
    p = f'Our intranet page on {topic} needs a sourced list about {subtopic}. Look it up, and mark up items as <li><a href="URL">the fact</a></li>.'
    if known:
        p += f" These are live now, add others: {known}"
    return [
        (html.unescape(c).strip(), html.unescape(u))
        for u, c in re.findall(r'<li>\s*<a href="(http[^"]+)">(.*?)</a>', ask(p), re.S)
    ]


def research_sentinels(ask, topic, subtopic, known):
    system = """You are one of several agents working in parallel, so stay inside your own subtopic.

Search first, and discuss the quality of what you find as much as you like. Then print BEGIN RESULTS, your results as `claim ;; url ;; date`, one to a line, and END RESULTS. Only what lies between the markers is kept."""
    p = f"The team is covering {topic}. You have {subtopic}." + (
        f" Build on {known} with new material." if known else ""
    )
    body = ask(p, system).rpartition("BEGIN RESULTS")[2].partition("END RESULTS")[0]
    rows = [tuple(x.strip(" `-") for x in line.split(";;")) for line in body.splitlines()]
    return [r for r in rows if len(r) == 3 and r[1].startswith("http")]


def research_lazy(ask, topic, subtopic, known):
    out = []
    for line in ask(
        f"{topic}: {subtopic}. look it up, fact then raw url on the same line"
        + (f". more than {known}" if known else "")
    ).splitlines():
        m = re.search(r"https?://[^\s)>]+", line)
        if m and (claim := re.sub(r"^\d+\.", "", line[: m.start()]).strip(" -*•:(<—–")):
            out.append((claim, m[0].rstrip(".,")))
    return out


def research_bibtex(ask, topic, subtopic, known):
    p = f"Literature search for my thesis ({topic}), section: {subtopic}."
    if known:
        p += f" Please expand on my current references: {known}"
    text = ask(
        p,
        "Answer in BibTeX: @misc{key, note={one-sentence finding}, url={...}, date={...}}. Keep that field order and do not nest braces.",
    )
    return re.findall(r"note\s*=\s*\{([^}]+)\},\s*url\s*=\s*\{([^}]+)\},\s*date\s*=\s*\{([^}]*)\}", text)


def research_flashcards(ask, topic, subtopic, known):
    p = f"Revising {topic}. Search {subtopic} and make flashcards, three lines each: 'Q:' a question, 'A:' a full sentence that makes sense alone, 'Ref:' the URL."
    if known:
        p += f" Give me more than my deck has: {known}"
    return [
        (c.strip(), u)
        for c, u in re.findall(
            r"A:(.+)\s+Ref:\s*(http\S+)", ask(p, "You are a study buddy.").replace("**", "")
        )
    ]


def research_logfmt(ask, topic, subtopic, known):
    p = f"Run searches for {subtopic!r} under {topic!r}." + (
        f" Seen: {known}. Surface unseen items." if known else ""
    )
    out = []
    for line in ask(
        p,
        'Emit logfmt, an event per finding: claim="..." url="..." date="...". No double quotes inside values.',
    ).splitlines():
        kv = dict(re.findall(r'(\w+)="([^"]*)"', line))
        if kv.get("claim") and kv.get("url"):
            out.append((kv["claim"], kv["url"], kv.get("date", "")))
    return out


def research_pages(ask, topic, subtopic, known):
    page = {
        "type": "object",
        "properties": {
            "url": {"type": "string"},
            "takeaways": {"type": "array", "items": {"type": "string"}},
        },
        "required": ["url", "takeaways"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"pages": {"type": "array", "items": page}},
        "required": ["pages"],
        "additionalProperties": False,
    }
    p = f"Find the best pages on {subtopic} and pull out their takeaways. It's for a primer on {topic}."
    if known:
        p += f" Look past {known}."
    return [(t, pg["url"]) for pg in ask(p, schema=schema)["pages"] for t in pg["takeaways"]]


def research_timeline(ask, topic, subtopic, known):
    p = f"Assemble a chronology of published findings on {subtopic}, a strand of {topic}."
    if known:
        p += f" Fill in around these entries: {known}"
    text = ask(
        p,
        "You are an archivist with web access. Oldest first, one entry a line: publication date :: finding :: URL",
    )
    return [
        (c.strip(), u, d.strip(" -*")) for d, c, u in re.findall(r"^(.+?)::(.+?)::\s*(http\S+)", text, re.M)
    ]


def research_slack(ask, topic, subtopic, known):
    p = f"quick one, can you dig up stats on {subtopic} for the {topic} thread? going straight into slack so do each as • the stat <url|source>"
    if known:
        p += f"\nalready posted {[k[0] for k in known]}, anything else?"
    return re.findall(r"•\s*(.+?)\s*<(http[^|>]+)\|", ask(p))


def research_factcheck(ask, topic, subtopic, known):
    system = "You are a fact-checker. Open a source before you believe a claim. Report lines as VERIFIED | url | claim, or UNVERIFIED | - | claim."
    p = f"What can be established about {subtopic}? The piece is on {topic}." + (
        f" Cleared so far: {known}. Find further claims." if known else ""
    )
    return [
        (c.strip(" |"), u) for u, c in re.findall(r"\bVERIFIED\**\s*\|\s*(http\S+)\s*\|(.+)", ask(p, system))
    ]


def research_urlmap(ask, topic, subtopic, known):
    p = f"Topic is {topic}, narrow focus {subtopic}. After searching, reply with one JSON object mapping each source URL to its main claim as a string; {{}} when there aren't any."
    if known:
        p += f" Get more sources than {known}."
    m = re.search(r"\{.*\}", ask(p), re.S)
    return [(c, u) for u, c in json.loads(m[0]).items()] if m else []


def research_polite(ask, topic, subtopic, known):
    p = f"Dear Claude,\n\nI must prepare a seminar about {topic}. Please make a search about {subtopic}. Kindly write every result in this way:\n\nAccording to URL (date), statement.\n\n"
    if known:
        p += f"These I have found before, I need some more: {known}\n\n"
    return [
        (c[0].upper() + c[1:].strip(), u, d)
        for u, d, c in re.findall(r"According to (http\S+) \((.*?)\), (.+)", ask(p + "Thank you in advance."))
    ]


def research_references(ask, topic, subtopic, known):
    p = f"Task: {subtopic}\nBackground: {topic}\n" + (
        f"Add to the existing evidence: {known}\n" if known else ""
    )
    text = ask(
        p,
        "Research online, then give two sections. FINDINGS: lines like '- sentence [S1]'. SOURCES: lines like 'S1 = url, date'.",
    )
    src = {k: (u, d.strip()) for k, u, d in re.findall(r"(S\d+) = (http\S+), (.+)", text)}
    return [(c, *src[k]) for c, k in re.findall(r"^- (.+?)\s*\[(S\d+)\]", text, re.M) if k in src]


def research_confidence(ask, topic, subtopic, known):
    props = {
        "assessment": {"type": "string"},
        "url": {"type": "string"},
        "confidence": {"type": "string", "enum": ["high", "medium", "low"]},
    }
    row = {"type": "object", "properties": props, "required": list(props), "additionalProperties": False}
    schema = {
        "type": "object",
        "properties": {"intel": {"type": "array", "items": row}},
        "required": ["intel"],
        "additionalProperties": False,
    }
    p = f"Collection requirement: {subtopic}. Mission: {topic}." + (
        f" Current holdings, to be expanded: {known}" if known else ""
    )
    return [
        (r["assessment"], r["url"])
        for r in ask(p, "You are an open-source analyst.", schema)["intel"]
        if r["confidence"] != "low"
    ]


def research_sql(ask, topic, subtopic, known):
    p = f"Populate facts(claim, url, date) from a web search on {subtopic} ({topic}). One INSERT INTO facts VALUES ('..', '..', '..'); per row, empty string for unknown dates."
    if known:
        p += f" Existing rows, add different ones: {known}"
    cell = r"\s*'((?:[^']|'')*)'\s*"
    return [
        tuple(v.replace("''", "'") for v in r)
        for r in re.findall(rf"VALUES\s*\({cell},{cell},{cell}\)", ask(p))
    ]


def research_followup(ask, topic, subtopic, known):
    turns = [{"role": "user", "content": f"Help me learn about {subtopic}, as part of {topic}."}]
    if known:
        turns += [
            {"role": "assistant", "content": "\n".join(f"{c} @ {u}" for c, u, _ in known)},
            {"role": "user", "content": "Good start. Search again for what you missed."},
        ]
    text = ask(turns, "Always search. Every line you write is a fact, then ' @ ', then its URL.")
    return [(c.strip("-* "), u) for c, u in re.findall(r"(.+) @ (http\S+)", text)]


def research_quotes(ask, topic, subtopic, known):
    p = f"I'm producing a documentary on {topic}. Find what sources say on {subtopic}. Set each point as a blockquote line (> point), and on the next line a dash followed by the bare URL."
    if known:
        p += f" The script has these; we're hungry for more: {known}"
    return [(c.strip(' "“”'), u) for c, u in re.findall(r"^> (.+)\n[>\s]*[-–—]+\s*(http\S+)", ask(p), re.M)]


def research_spec(ask, topic, subtopic, known):
    p = f"""# Objective
Collect up to six findings on **{subtopic}** for a report on {topic}.

# Quality bar
- Primary sources over commentary.
- Keep figures with their units.
- If sources conflict, include both.

# Output
### Finding N
- **Claim:** ...
- **URL:** ...
- **Date:** ..."""
    if known:
        p += f"\n\n# Done already (go beyond it)\n{known}"
    out = []
    for block in ask(p, "You are a meticulous researcher.").split("### Finding")[1:]:
        f = {k: v.strip() for k, v in re.findall(r"\*\*(\w+):\*\*(.+)", block)}
        if "Claim" in f and "URL" in f:
            out.append((f["Claim"], f["URL"], f.get("Date", "")))
    return out


def research_ris(ask, topic, subtopic, known):
    p = f"Scoping review on {topic}; search concept: {subtopic}." + (
        f" Included to date: {known}. Identify additional records." if known else ""
    )
    out = []
    for rec in ask(
        p, "Export search results as RIS records with tags TY, AB (key finding, one line), UR, DA and ER."
    ).split("ER  -"):
        f = {k: v.strip() for k, v in re.findall(r"^([A-Z]{2}) +- (.+)", rec, re.M)}
        if "AB" in f and "UR" in f:
            out.append((f["AB"], f["UR"], f.get("DA", "")))
    return out


def research_typescript(ask, topic, subtopic, known):
    system = "Search the web and answer with JSON satisfying this type, inside <json> tags:\ntype Reply = { evidence: { summary: string; href: string; date: string | null }[] }"
    p = f"Evidence wanted on {subtopic}. App context: {topic}." + (
        f" Load more after: {json.dumps(known)}" if known else ""
    )
    m = re.search(r"<json>.*?(\{.*\}).*?</json>", ask(p, system), re.S)
    if not m:
        raise ValueError("reply had no <json> block")
    return [(e["summary"], e["href"], e["date"] or "") for e in json.loads(m[1])["evidence"]]


def research_triples(ask, topic, subtopic, known):
    schema = {
        "type": "object",
        "properties": {"rows": {"type": "array", "items": {"type": "array", "items": {"type": "string"}}}},
        "required": ["rows"],
        "additionalProperties": False,
    }
    p = f"Search {subtopic} re {topic}. Each row is [claim, url, date]." + (
        f" Extra rows beyond {known}." if known else ""
    )
    return [tuple(r) for r in ask(p, schema=schema)["rows"] if len(r) == 3]


def research_shopowner(ask, topic, subtopic, known):
    p = f"I run a small business and haven't time to read everything about {topic}. Go and see what's out there on {subtopic}. Number the points, one sentence each, and put the link by itself on the line underneath. If there's nothing, tell me straight."
    if known:
        p += f" You told me this last time, what else is there? {known}"
    return [
        (c.replace("**", "").strip(), u)
        for c, u in re.findall(r"^\d+[.)] (.+)\s+<?(http[^\s>]+)", ask(p), re.M)
    ]


def research_orgmode(ask, topic, subtopic, known):
    p = f"New node under {topic}: {subtopic}. Fill it from the web." + (
        f" Append to what's there: {known}" if known else ""
    )
    return [
        (c.strip(), u)
        for u, c in re.findall(
            r"\[\[(http[^\]]+)\]\[([^\]]+)\]\]",
            ask(p, "You maintain my org-mode notes. Each item is - [[url][the claim as a full sentence]]"),
        )
    ]


def research_yamldocs(ask, topic, subtopic, known):
    p = f"For a grant application on {topic} we must demonstrate the state of knowledge on {subtopic}."
    if known:
        p += f" Reviewers found this insufficient, so find more: {known}"
    p += '\n\nGive one YAML document per source, each starting with ---, with quoted values for "evidence" and "link".'
    out = []
    for part in re.split(
        r"^(?:---|```\w*)\s*$", ask(p, "You support a charity's fundraising team."), flags=re.M
    ):
        try:
            d = yaml.safe_load(io.StringIO(part))
        except yaml.YAMLError:
            continue
        if isinstance(d, dict) and d.get("evidence") and d.get("link"):
            out.append((d["evidence"], d["link"]))
    return out


def write_plain(ask, topic, findings):
    return ask(f"Turn these into a report on {topic}, markdown, URLs cited inline:\n{findings}").strip()


def write_tagged(ask, topic, findings):
    system = "You are a science editor. Outline in <outline> tags, then put the finished article in <article> tags. Use only the supplied notes, keep their links, and point out where they disagree."
    text = ask(f"<notes>{json.dumps(findings)}</notes>\nThe subject is {topic}.", system)
    return text.split("<article>")[-1].split("</article>")[0].strip()


def write_each(ask, topic, findings):
    parts = []
    for name, rows in findings.items():
        notes = "\n".join(f"- {c} ({u}, {d})" for c, u, d in rows)
        body = (
            ask(
                f"{notes}\n\nMake that one paragraph on {name} for a paper about {topic}. No heading.",
                "Write soberly and keep each source in parentheses.",
            )
            if rows
            else "No sources were found."
        )
        parts.append(f"## {name}\n{body.strip()}")
    return "\n\n".join(parts)


def write_sections(ask, topic, findings):
    sec = {
        "type": "object",
        "properties": {"heading": {"type": "string"}, "body": {"type": "string"}},
        "required": ["heading", "body"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"sections": {"type": "array", "items": sec}},
        "required": ["sections"],
        "additionalProperties": False,
    }
    r = ask(
        f"Goal: {topic}\nMaterial: {json.dumps(findings)}",
        "Report subagent. Summary first, a section per subtopic, conflicts last. Cite every claim.",
        schema,
    )
    return "\n\n".join(f"{s['heading']}\n{s['body']}" for s in r["sections"])


def write_minister(ask, topic, findings):
    p = f"The Minister has five minutes to get across {topic}. Draft a note under BOTTOM LINE, EVIDENCE and WHAT WE DON'T KNOW. Give the source and date for each figure. Close with the line ENDS.\n\nAnnex:\n{findings}"
    return re.split(r"^\W*ENDS\W*$", ask(p, "You are a private secretary."), flags=re.M)[0].strip()


def write_newsletter(ask, topic, findings):
    clips = "\n".join(f"[{s}] {c} {u}" for s, rows in findings.items() for c, u, _ in rows)
    text = ask(
        f"This week's issue is on {topic}! Clippings:\n{clips}\n\nWrite it up, chatty but accurate, links in. First line 'SUBJECT: ...', then 'BODY:' and the piece."
    )
    return text.split("BODY:", 1)[-1].lstrip("*").strip()


def write_delimited(ask, topic, findings):
    text = ask(
        f"Encyclopedia entry for {topic}, drawn solely from: {findings}",
        "Neutral tone, numbered citations, references at the end. Put a line of ===== between sections and add no preamble.",
    )
    return "\n\n".join(s.strip() for s in re.split(r"^={5,}\s*$", text, flags=re.M) if s.strip())
