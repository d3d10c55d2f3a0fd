import ast
import csv
import html
import io
import json
import re
import tomllib
import xml.etree.ElementTree as ET

import yaml


def research_pipes(ask, topic, subtopic, known):
    p = f"Goal: {topic}\nYour part: {subtopic}"
    if known:
        p += f"\nAlready have {known}. Find more."
    r = ask(
        p,
        system="You are a web researcher. One finding per line: claim | url | date. No header. If there are none, say NONE.",
    )
    rows = [[c.strip() for c in l.lstrip("-* ").split("|")] for l in r.splitlines()]
    return [tuple(x) for x in rows if len(x) == 3 and x[1].startswith("http")]


def research_librarian(ask, topic, subtopic, known):
    system = """You are a reference librarian helping a patron with a literature search. Prefer primary sources, and never cite something you have not seen.

Record each item on a card, like so:

Claim: one sentence
Source: the web address
Date: date of publication, or n.d.

Leave a blank line between cards. An honest "nothing located" is an acceptable outcome."""
    p = f"The patron is studying {topic} and today needs material on {subtopic}."
    if known:
        p += " They hold these already and would like others:\n" + "\n".join(
            f"{c} ({u})" for c, u, _ in known
        )
    r = ask(p, system=system).replace("**", "")
    return [
        tuple(x.strip() for x in m) for m in re.findall(r"Claim:(.+)\s+Source:\s*(http\S+)\s+Date:(.+)", r)
    ]


def research_xml(ask, topic, subtopic, known):
    p = f"<goal>{topic}</goal>\n<assignment>{subtopic}</assignment>\n"
    if known:
        p += f"<prior>{json.dumps(known)}</prior>\nExtend the prior work with new evidence.\n"
    p += "Search, then report each result as <finding><claim>...</claim><url>...</url><date>...</date></finding>."
    r = ask(p, system="You are a search subagent.")
    return [
        tuple(html.unescape(x.strip()) for x in m)
        for m in re.findall(r"<claim>(.*?)</claim>\s*<url>(.*?)</url>\s*<date>(.*?)</date>", r, re.S)
    ]


def research_quick(ask, topic, subtopic, known):
    r = ask(
        f"look up {subtopic} (for {topic}). bullets, each a fact then its url in parens"
        + (f". new stuff only, i have {known}" if known else "")
    )
    return re.findall(r"^\s*[-*•]\s+(.+?)\s*\((https?://\S+)\)", r, re.M)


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
    p = f"Investigate {subtopic} as part of a study of {topic}."
    if known:
        p += f" Go beyond these earlier results: {known}"
    return [
        (f["claim"], f["source_url"], f["date"])
        for f in ask(p, system="Report only what your searches support.", schema=schema)["findings"]
    ]


def research_backend(ask, topic, subtopic, known):
    body = {"topic": topic, "subtopic": subtopic}
    if known:
        body["find_more_than"] = known
    r = ask(
        json.dumps(body),
        system='You are a research service. Search the web for the subtopic in the request. Response body: JSON array of {"claim": str, "url": str, "date": str}; [] on no hits.',
    )
    m = re.search(r"\[\s*\{.*\}\s*\]", r, re.S)
    return [(x["claim"], x["url"], x.get("date") or "") for x in json.loads(m[0])] if m else []


def research_devops(ask, topic, subtopic, known):
    p = f"project: {topic}\ntask: research {subtopic}\n"
    if known:
        p += "# done already, add to these\n" + yaml.safe_dump([list(k) for k in known])
    r = ask(
        p,
        system='Finish with a fenced yaml block. Quote all values.\n```yaml\nfindings:\n  - fact: "..."\n    link: "..."\n    published: "..."\n```\nUse findings: [] when the search is dry.',
    )
    m = re.search(r"```ya?ml\n(.*?)```", r, re.S)
    return (
        [(f["fact"], f["link"], str(f["published"])) for f in yaml.safe_load(m[1])["findings"] or []]
        if m
        else []
    )


def research_accountant(ask, topic, subtopic, known):
    p = f"I am building a spreadsheet on {topic}. Please find figures and facts for the tab '{subtopic}'. I need CSV with the columns statement,link,date and every field in double quotes."
    if known:
        p += f"\nThese rows are entered, so I only need additional ones: {known}"
    return [
        tuple(c.strip() for c in x)
        for x in csv.reader(io.StringIO(ask(p)), skipinitialspace=True)
        if len(x) == 3 and x[1].startswith("http")
    ]


def research_consultant(ask, topic, subtopic, known):
    p = f"Engagement: {topic}\nWorkstream: {subtopic}\nDeliverable: a markdown table, columns Insight, Source URL, Published."
    if known:
        p += f"\nThe deck already has the following; bring incremental evidence.\n{known}"
    out = []
    for l in ask(
        p, system="You are an associate doing desk research. Be crisp and quantitative."
    ).splitlines():
        c = [x.strip() for x in l.strip().strip("|").split("|")]
        if len(c) == 3 and (u := re.search(r"https?://[^\s)\]>]+", c[1])):
            out.append((c[0].replace("**", ""), u[0], c[2]))
    return out


def research_jsonl(ask, topic, subtopic, known):
    p = f'Emit JSON Lines, keys "text", "src", "when". One sourced fact per record.\n\nSearch subject: {subtopic}\nParent subject: {topic}'
    if known:
        p += f"\nIngested so far (fetch others): {known}"
    rows = [
        json.loads(l) for l in ask(p, system="You feed a data pipeline.").splitlines() if l.startswith("{")
    ]
    return [(x["text"], x["src"], str(x.get("when") or "")) for x in rows]


def research_blogger(ask, topic, subtopic, known):
    p = f"Hey! I'm doing a post on {topic} and need some solid facts about {subtopic}. Could you give me a list where each fact is the link text, like [the whole fact](url)? Thanks!"
    if known:
        p += " Oh, and I've got these, so different ones please: " + "; ".join(k[0] for k in known)
    return re.findall(r"^\s*(?:[-*]|\d+\.)?\s*\[([^\]]+)\]\((http[^)]+)\)", ask(p), re.M)


def research_footnotes(ask, topic, subtopic, known):
    p = f"Survey the evidence on {subtopic}, within the field of {topic}."
    if known:
        p += f" Supplement what we previously established: {known}"
    r = ask(
        p,
        system="Write one assertion per line, ending in a reference number such as [1]. Then a References section with lines of the form [1] URL.",
    )
    refs = dict(re.findall(r"^\[(\d+)\]\s*(http\S+)", r, re.M))
    return [(c.strip("-* "), refs[n]) for c, n in re.findall(r"^([^\[\n]+)\[(\d+)\]", r, re.M) if n in refs]


def research_tsv(ask, topic, subtopic, known):
    r = ask(
        f"{topic} > {subtopic}" + (f"\nhave: {known}\nneed: more" if known else ""),
        system="Web-search the last item in the path. Print url<TAB>date<TAB>fact, using real tabs. Print nothing else.",
    )
    rows = [l.strip().split("\t") for l in r.splitlines() if l.startswith("http")]
    return [(x[2], x[0], x[1]) for x in rows if len(x) == 3]


def research_fewshot(ask, topic, subtopic, known):
    p = f"Topic: {topic}. Angle: {subtopic}." + (f" Add to: {known}" if known else "")
    r = ask(
        [
            {"role": "user", "content": "Topic: space. Angle: the Moon."},
            {
                "role": "assistant",
                "content": "The Moon has a very thin exosphere. => https://science.nasa.gov/moon/facts/",
            },
            {"role": "user", "content": p},
        ],
        system="Search for several facts on the angle. Keep to the layout of your previous answer.",
    )
    return [(c.strip("-* "), u) for c, u in re.findall(r"^(.+?)=>\s*(http\S+)", r, re.M)]


def research_nurse(ask, topic, subtopic, known):
    p = f"Our evidence-based practice group is looking at {topic}. My piece is {subtopic}. For each thing you find write three lines: FINDING:, WHERE: (just the link), STRENGTH: (high, moderate or low). If there's no evidence, just tell me."
    if known:
        p += f"\nLast meeting we had {known}. What else is out there?"
    return re.findall(r"FINDING:\s*(.+?)\s*WHERE:\s*(http\S+)", ask(p).replace("*", ""))


def research_toml(ask, topic, subtopic, known):
    r = ask(
        f"Dig into {subtopic}; context is {topic}."
        + (f" Skip these and get fresh ones: {known}" if known else ""),
        system="Put results in a ```toml fence as [[fact]] tables with string keys text, url, date. No results, no fence.",
    )
    m = re.search(r"```toml(.*?)```", r, re.S)
    return [(f["text"], f["url"], str(f["date"])) for f in tomllib.loads(m[1]).get("fact", [])] if m else []


def research_student(ask, topic, subtopic, known):
    p = (
        "Search the internet about "
        + subtopic
        + " for my project on "
        + topic
        + ". Give me a python list of tuples (claim, url, date), all strings, so I can paste it in my code. Empty list if you cant find any."
    )
    if known:
        p += " I need more than just " + str(known)
    m = re.search(r"\[\s*\(.*\),?\s*\]", ask(p), re.S)
    return list(ast.literal_eval(m[0])) if m else []


def research_bysource(ask, topic, subtopic, known):
    page = {
        "type": "object",
        "properties": {
            "url": {"type": "string"},
            "takeaways": {"type": "array", "items": {"type": "string"}},
        },
        "required": ["url", "takeaways"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"pages": {"type": "array", "items": page}},
        "required": ["pages"],
        "additionalProperties": False,
    }
    r = ask(
        f"Read a few good pages on {subtopic} ({topic}) and note the takeaways from each."
        + (f" Widen the reading past {known}." if known else ""),
        schema=s,
    )
    return [(t, p["url"]) for p in r["pages"] for t in p["takeaways"]]


def research_reporter(ask, topic, subtopic, known):
    p = f"Story: {topic}. Chase down {subtopic}."
    if known:
        p += f" In the notebook already: {known}. Get me something new."
    r = ask(
        p,
        system="You're the newsroom researcher. Nothing runs without a source. File each item as a single line, date first:\n(2023-04-18) What happened. — https://link\nUse (undated) when you must.",
    )
    return [(c, u, d) for d, c, u in re.findall(r"\(([^)]+)\)\s+(.+?)\s+[—–-]\s+(http\S+)", r)]


def research_headings(ask, topic, subtopic, known):
    p = f"Take notes on {subtopic} for a review of {topic}. Group by source: a '### ' heading that is only the URL, then dash bullets for what that page says."
    if known:
        p += f" Continue from my old notes without repeating them: {known}"
    out, url = [], None
    for l in ask(p, system="You keep tidy reading notes.").splitlines():
        if l.startswith("#"):
            url = l.strip("# ") if "http" in l else None
        elif url and l.startswith("- "):
            out.append((l[2:].strip(), url))
    return out


def research_attrs(ask, topic, subtopic, known):
    r = ask(
        f"Collect evidence about {subtopic}. It feeds a dossier on {topic}."
        + (f" Dossier to date, please enlarge: {known}" if known else ""),
        system='Return well-formed XML: <evidence><item href="URL" date="DATE">statement</item></evidence>. Escape ampersands. The root may be empty.',
    )
    m = re.search(r"<evidence>.*</evidence>", r, re.S)
    return [(i.text.strip(), i.get("href"), i.get("date", "")) for i in ET.fromstring(m[0])] if m else []


def research_paralegal(ask, topic, subtopic, known):
    p = f"RE: {topic}\n\nKindly research the following issue: {subtopic}.\n\nSet out each proposition in a numbered paragraph of one sentence, followed by its authority, thus:\n1. Proposition. See URL (date).\n\nWhere no authority exists, so state."
    if known:
        p += f"\n\nThe following are of record; further authority is requested: {known}"
    return re.findall(r"^\d+\.\s+(.+?)\s+\*?See\*? (http\S+) \((.+?)\)", ask(p), re.M)


def research_sentinel(ask, topic, subtopic, known):
    r = ask(
        f"Subtopic under study: {subtopic}\nUmbrella: {topic}" + (f"\nExpand on: {known}" if known else ""),
        system="Search and think aloud as much as you like. Then print BEGIN RESULTS, lines of claim ;; url ;; date, and END RESULTS.",
    )
    rows = [l.split(";;") for l in r.split("BEGIN RESULTS")[-1].split("END RESULTS")[0].splitlines()]
    return [tuple(c.strip() for c in x) for x in rows if len(x) == 3]


def research_twoline(ask, topic, subtopic, known):
    p = f"What do we know about {subtopic} when it comes to {topic}? Put each fact on one line and its bare link on the next."
    if known:
        p += f" Tell me things other than {[k[0] for k in known]}."
    ls = [l.strip() for l in ask(p).splitlines() if l.strip()]
    return [
        (re.sub(r"^(\d+\.|[-*])\s+", "", a), b)
        for a, b in zip(ls, ls[1:])
        if b.startswith("http") and not a.startswith("http")
    ]


def research_status(ask, topic, subtopic, known):
    system = """# Role
Search worker in a hub-and-spoke system.

# Rules
- Stay inside your assignment.
- Keep both sides when sources conflict.

# Output
One JSON object: {"status": "ok" or "empty", "results": [{"statement": "", "source": {"url": "", "date": ""}}]}"""
    r = ask(
        f"Assignment: {subtopic}\nMission: {topic}"
        + (f"\nSecond pass. Find what the first missed: {known}" if known else ""),
        system=system,
    )
    d = json.loads(r[r.index("{") : r.rindex("}") + 1])
    return [(x["statement"], x["source"]["url"], x["source"].get("date") or "") for x in d.get("results", [])]


def research_confidence(ask, topic, subtopic, known):
    r = ask(
        f"Collection requirement: {subtopic}, in support of {topic}."
        + (f" Current holdings: {known}. Collect further." if known else ""),
        system="You are an open-source analyst. Line format: [HIGH|MED|LOW] assessment <url>. With nothing to report, write NTR.",
    )
    return re.findall(r"\[(?:HIGH|MED|LOW)\]\**\s*(.+?)\s*<(http[^>]+)>", r)


def research_checker(ask, topic, subtopic, known):
    keys = ["quote", "paraphrase", "link"]
    s = {
        "type": "object",
        "properties": {
            "verified": {
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": {k: {"type": "string"} for k in keys},
                    "required": keys,
                    "additionalProperties": False,
                },
            }
        },
        "required": ["verified"],
        "additionalProperties": False,
    }
    r = ask(
        f"Find checkable statements on {subtopic} for a feature about {topic}."
        + (f" Cleared already, need others: {known}" if known else ""),
        system="You are a fact checker. Quote the page first, then paraphrase it.",
        schema=s,
    )
    return [(v["paraphrase"], v["link"]) for v in r["verified"]]


def research_html(ask, topic, subtopic, known):
    r = ask(
        f'Our intranet page on {topic} needs a sourced list about {subtopic}. Research it and send HTML items: <li>Fact <a href="URL">source</a></li>'
        + (f"\nIt shows these now; add new ones: {known}" if known else "")
    )
    return [
        (html.unescape(c.strip()), html.unescape(u))
        for c, u in re.findall(r'<li>(.*?)<a href="(http[^"]+)"', r, re.S)
    ]


def research_logfmt(ask, topic, subtopic, known):
    r = ask(
        f'search="{subtopic}" scope="{topic}"' + (f"\nseen={known}\nReturn unseen facts." if known else ""),
        system='Run the search. Log each fact in logfmt: claim="..." url="..." date="...". No double quotes inside values.',
    )
    return re.findall(r'claim="(.*?)"\s+url="(.*?)"\s+date="(.*?)"', r)


def research_teacher(ask, topic, subtopic, known):
    p = f"My Year 10 class is doing {topic}. Find up to five reliable facts on {subtopic}, set out like this:\n\nFact 1: ...\nLink 1: ...\n\nand so on. Please don't make any up to reach five."
    if known:
        p += f" The worksheet has these, and I'd like extras: {known}"
    return [
        (c, u)
        for _, c, u in re.findall(r"Fact (\d+):\s*(.+?)\s*Link \1:\s*(http\S+)", ask(p).replace("**", ""))
    ]


def research_prose(ask, topic, subtopic, known):
    r = ask(
        f"Brief me on {subtopic}, as it bears on {topic}."
        + (f" Assume I know this and go further: {known}" if known else ""),
        system="Write one plain paragraph without an introduction. Every sentence is a standalone fact and ends with [source: URL].",
    )
    return [(c.strip(". \n"), u) for c, u in re.findall(r"([^\n]+?)\[source:\s*(http[^\]]+)\]", r)]


def research_urlmap(ask, topic, subtopic, known):
    r = ask(
        f"Search for {subtopic} / {topic}. Reply with a JSON object mapping each source URL to its single best fact; {{}} if none."
        + (f" Other than: {known}" if known else "")
    )
    m = re.search(r"\{.*\}", r, re.S)
    return [(c, u) for u, c in json.loads(m[0]).items()] if m else []


def research_ris(ask, topic, subtopic, known):
    r = ask(
        f"Locate sources on {subtopic} for my thesis on {topic}."
        + (f" My Zotero has {known}; find additional ones." if known else ""),
        system="Export RIS records: TY, AB (the main finding in one sentence), UR, DA, ER. Standard 'XX  - value' lines.",
    )
    recs = [dict(re.findall(r"^([A-Z]{2}) +- (.+)$", b, re.M)) for b in re.split(r"(?m)^ER +-", r)]
    return [
        (x["AB"].strip(), x["UR"].strip(), x.get("DA", "").strip()) for x in recs if "AB" in x and "UR" in x
    ]


def research_quotes(ask, topic, subtopic, known):
    p = f"Pull key sentences from the web on {subtopic} (book chapter: {topic}). Show each as a blockquote, with the attribution beneath:\n> sentence\n— URL, date"
    if known:
        p += f"\nI want more to go with {known}"
    return [
        (c.strip('"“” '), u, d.strip())
        for c, u, d in re.findall(
            r"^> (.+)\n[>\s]*— (http\S+), (.+)", ask(p, system="You assist a nonfiction author."), re.M
        )
    ]


def research_columns(ask, topic, subtopic, known):
    s = {
        "type": "object",
        "properties": {
            k: {"type": "array", "items": {"type": "string"}} for k in ("claims", "urls", "dates")
        },
        "required": ["claims", "urls", "dates"],
        "additionalProperties": False,
    }
    r = ask(
        f"Gather data on {subtopic} in {topic}. The three arrays become dataframe columns, so keep them aligned."
        + (f" New rows only. Existing: {known}" if known else ""),
        schema=s,
    )
    return list(zip(r["claims"], r["urls"], r["dates"]))


def research_slack(ask, topic, subtopic, known):
    r = ask(
        f"can you dig up what's out there on {subtopic}? it's for the {topic} thread"
        + (f"\nalready posted {known}, anything else?" if known else ""),
        system="You're our Slack research bot. Each point looks like: • the point <https://url|source>",
    )
    return re.findall(r"•\s*(.+?)\s*<(http[^|>]+)", r)


def research_dashes(ask, topic, subtopic, known):
    p = f"OUTPUT: records separated by a line of ---. Each record is exactly three unlabelled lines: the claim, the URL, the date. No introduction.\n\nINPUT: research '{subtopic}' in relation to '{topic}'."
    if known:
        p += f"\nEXCLUDE, AND FIND OTHERS: {known}"
    blocks = [[l.strip() for l in b.splitlines() if l.strip()][-3:] for b in re.split(r"(?m)^---+$", ask(p))]
    return [tuple(b) for b in blocks if len(b) == 3 and b[1].startswith("http")]


def research_debate(ask, topic, subtopic, known):
    r = ask(
        f"Resolution area: {topic}. Cut cards on {subtopic}."
        + (f" Our file has {known}. We need more cards." if known else ""),
        system="You coach debate. One card to a line, starting PRO:, CON: or NEUTRAL:, then the claim, then // and the URL.",
    )
    return re.findall(r"(?:PRO|CON|NEUTRAL):\s*(.+?)\s+//\s*(http\S+)", r.replace("**", ""))


def research_scratch(ask, topic, subtopic, known):
    p = f"We are preparing a report on {topic}. Colleagues have the other parts, so concentrate on {subtopic}.\n\nAfter searching, weigh the reliability of your sources in <scratchpad> tags. Then put a JSON array of [claim, url] pairs in <answer> tags. An empty array is far better than a guess."
    if known:
        p += f"\n\nA first attempt gave too little. Build on it: {known}"
    m = re.search(r"<answer>.*?(\[.*\]).*?</answer>", ask(p, system="You are careful and sceptical."), re.S)
    return [(x[0], x[1]) for x in json.loads(m[1])] if m else []


def research_loose(ask, topic, subtopic, known):
    out = []
    for l in ask(
        f"Facts on {subtopic} re {topic}, one a line, raw URL at the end of the line."
        + (f" More besides {known}." if known else "")
    ).splitlines():
        if m := re.search(r"https?://[^\s)>\]]+", l):
            c = re.sub(r"^\s*(\d+\.|[-*•])\s+", "", l[: m.start()]).strip(" -—–:(<[")
            if c:
                out.append((c, m[0].rstrip(".,")))
    return out


def research_ini(ask, topic, subtopic, known):
    r = ask(
        f"Please make a research about {subtopic}. General theme is {topic}."
        + (f" These we have already, please search further: {known}" if known else ""),
        system="Answer is read by a program in INI format. For every result:\n[result1]\ntext = ...\nurl = ...\ndate = ...",
    )
    return re.findall(r"text\s*=\s*(.+?)\s*\nurl\s*=\s*(\S+)\s*\ndate\s*=\s*(\S+)", r)


def research_found(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {
            "fact": {"type": "string"},
            "url": {"type": "string"},
            "year": {"type": ["integer", "null"]},
        },
        "required": ["fact", "url", "year"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"found_anything": {"type": "boolean"}, "facts": {"type": "array", "items": item}},
        "required": ["found_anything", "facts"],
        "additionalProperties": False,
    }
    r = ask(
        f"See if anything is published on {subtopic}." + (f" I mean apart from {known}." if known else ""),
        system=f"You support a team studying {topic}.",
        schema=s,
    )
    return [(f["fact"], f["url"], str(f["year"] or "")) for f in r["facts"]] if r["found_anything"] else []


def research_emoji(ask, topic, subtopic, known):
    r = ask(
        f"This week's newsletter is on {topic}. Find nuggets about {subtopic}! Style:\n💡 the nugget\n🔗 link\n📅 date"
        + (f"\nWe ran these last time so keep it fresh: {known}" if known else "")
    )
    return re.findall(r"💡\s*(.+?)\s*🔗\s*(http\S+)\s*📅\s*([^\n]*\S)", r.replace("**", ""))


def research_wiki(ask, topic, subtopic, known):
    r = ask(
        f"Article: {topic}\nSection to source: {subtopic}"
        + (f"\nExpand this stub: {known}" if known else ""),
        system="You are an encyclopedia editor. Verifiability matters. Give wikitext bullets: * Statement.<ref>bare URL</ref>",
    )
    return re.findall(r"^\*\s*(.+?)\s*<ref>\s*(http.+?)\s*</ref>", r, re.M)


def research_sql(ask, topic, subtopic, known):
    r = ask(
        f"Research {subtopic} for our {topic} database. For each fact write INSERT INTO facts VALUES ('claim', 'url', 'date'); on its own line."
        + (f" Table holds {known}, insert new facts only." if known else "")
    )
    return [
        tuple(x.replace("''", "'") for x in m)
        for m in re.findall(r"VALUES\s*\('(.*)',\s*'(http.*)',\s*'(.*)'\);", r)
    ]


def research_nested(ask, topic, subtopic, known):
    p = f"## Background\nDiscovery work on {topic}.\n\n## Ask\nEvidence about {subtopic}.\n\n## Template\n- the learning\n  - url: ...\n  - date: ..."
    if known:
        p += f"\n\n## Known (need more)\n{known}"
    return re.findall(
        r"^- (.+?)\s*\n\s+- url: (\S+)\s*\n\s+- date: (.*\S)",
        ask(p, system="You help a product manager. Follow the template.").replace("**", ""),
        re.M,
    )


def research_followup(ask, topic, subtopic, known):
    msgs = [{"role": "user", "content": f"Search out the main facts on {subtopic}, a part of {topic}."}]
    if known:
        msgs += [
            {"role": "assistant", "content": "\n".join(f"{u} :: {c}" for c, u, _ in known)},
            {"role": "user", "content": "Good start. Search again for some more."},
        ]
    return [
        (c.strip(), u)
        for u, c in re.findall(
            r"(http\S+) :: (.+)", ask(msgs, system="Always answer in lines of URL :: fact.")
        )
    ]


def research_count(ask, topic, subtopic, known):
    r = ask(
        f"Task: web search on {subtopic} (domain: {topic}). First line: COUNT=n. Then n lines: index~claim~url~date. Don't use ~ elsewhere."
        + (f" Get additional to {known}" if known else "")
    )
    if "COUNT=0" in r:
        return []
    return [tuple(x.strip() for x in m) for m in re.findall(r"^\d+\s*~(.+)~\s*(http[^~]+)~(.*)$", r, re.M)]


def research_policy(ask, topic, subtopic, known):
    e = {
        "type": "object",
        "properties": {
            "point": {"type": "string", "description": "One self-contained sentence"},
            "publisher": {"type": "string"},
            "address": {"type": "string", "description": "Full URL"},
        },
        "required": ["point", "publisher", "address"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"evidence": {"type": "array", "items": e}, "caveats": {"type": "string"}},
        "required": ["evidence", "caveats"],
        "additionalProperties": False,
    }
    r = ask(
        f"The minister has asked about {topic}. Assemble the evidence base for {subtopic}."
        + (f" Strengthen the last submission, which cited {known}." if known else ""),
        system="You are an impartial civil servant. Favour official statistics.",
        schema=s,
    )
    return [(x["point"], x["address"]) for x in r["evidence"]]


def research_yamldocs(ask, topic, subtopic, known):
    r = ask(
        f"Lab notebook, {topic}. Look into {subtopic}."
        + (f" Prior entries: {known}. Append new ones." if known else ""),
        system="Reply with a bare YAML list and no commentary. Keys in order: observation, source, date. Each value double-quoted on one line. [] for a null result.",
    )
    body = "\n".join(l for l in r.splitlines() if re.match(r"\s*(- )?(observation|source|date):", l))
    return [(x["observation"], x["source"], str(x.get("date", ""))) for x in yaml.safe_load(body) or []]


def route_terse(ask, query):
    return "FACT" in ask(f"One fact or full report? Say FACT or REPORT only.\n{query}").upper()


def route_desk(ask, query):
    r = ask(
        query,
        system="You staff a library enquiry desk. Ready-reference enquiries are settled by a single fact; in-depth ones need a researched report. Do not answer the enquiry. Reply with just 'ready-reference' or 'in-depth'.",
    )
    return "ready" in r.lower()


def route_yes(ask, query):
    return (
        ask(f'"{query}"\n\nCould that be fully answered with a single fact? Yes or no.')
        .strip("* \n")
        .lower()
        .startswith("yes")
    )


def route_inverted(ask, query):
    return bool(
        re.match(
            r"\W*no\b",
            ask(
                f"Does this call for a multi-part research report? {query}",
                system="Begin your reply with Yes or No.",
            ),
            re.I,
        )
    )


def route_bool(ask, query):
    s = {
        "type": "object",
        "properties": {"single_fact": {"type": "boolean"}},
        "required": ["single_fact"],
        "additionalProperties": False,
    }
    return ask(
        query,
        system="Decide whether the user wants one fact, as opposed to a survey of a broad topic.",
        schema=s,
    )["single_fact"]


def route_letter(ask, query):
    r = ask(
        f"Read the request: {query}\n\nWhich describes it best?\nA) It seeks one specific fact\nB) It is a wide subject needing a report\n\nLetter only."
    )
    return re.search(r"\b[AB]\b", r)[0] == "A"


def route_digit(ask, query):
    return (
        ask(
            query,
            system="Binary classifier. 0 = broad research topic, 1 = single-fact lookup. Output the digit.",
        ).strip()
        == "1"
    )


def route_tags(ask, query):
    r = ask(
        f"<query>{query}</query>\nConsider in <thinking> how much research this takes. Then give <route>lookup</route> for one fact or <route>report</route> for a broad topic.",
        system="You direct a team of research agents.",
    )
    return re.search(r"<route>\s*(\w+)", r)[1] == "lookup"


def route_json(ask, query):
    r = ask(
        f"Incoming: {query}",
        system='Triage for a research app. Respond in JSON: {"type": "simple" | "complex", "why": "..."}. Simple means one fact answers it.',
    )
    return json.loads(r[r.find("{") : r.rfind("}") + 1])["type"] == "simple"


def route_shots(ask, query):
    m = []
    for q, a in [
        ("How tall is Ben Nevis?", "narrow"),
        ("the future of farming", "broad"),
        ("Who wrote Middlemarch?", "narrow"),
    ]:
        m += [{"role": "user", "content": q}, {"role": "assistant", "content": a}]
    return (
        ask(m + [{"role": "user", "content": query}], system="Label each message.").strip().lower()
        == "narrow"
    )


def route_scale(ask, query):
    return (
        int(
            re.search(
                r"[1-5]",
                ask(
                    f"Rate the breadth from 1 (a single fact) to 5 (needs a whole report). Just the number.\n\n{query}"
                ),
            )[0]
        )
        <= 2
    )


def route_nurse(ask, query):
    r = ask(
        f"Presenting question: {query}",
        system="Triage questions like you would patients. GREEN: one quick fact and they can go home. RED: a big topic needing a full work-up and report. State the colour and nothing more.",
    )
    return "GREEN" in r.upper()


def route_lastline(ask, query):
    r = ask(
        f"A user sent us this:\n\n{query}\n\nFull reports are expensive, so we skip them when a single fact would satisfy the user. But a one-liner on a big subject is a poor experience too. Reason it through, then end with 'Verdict: quick' or 'Verdict: deep'."
    )
    return re.findall(r"verdict:\W*(quick|deep)", r.lower())[-1] == "quick"


def route_enum(ask, query):
    s = {
        "type": "object",
        "properties": {
            "reasoning": {"type": "string"},
            "pipeline": {"type": "string", "enum": ["direct_answer", "full_report"]},
        },
        "required": ["reasoning", "pipeline"],
        "additionalProperties": False,
    }
    return (
        ask(f"Pick the cheapest pipeline that does justice to: {query}", schema=s)["pipeline"]
        == "direct_answer"
    )


def route_yaml(ask, query):
    r = ask(
        f"request: {query}",
        system="Reply with two lines of YAML, nothing more:\nneeds_report: true/false (false when one fact is enough)\nconfidence: 0 to 1",
    )
    return not yaml.safe_load(re.sub(r"```\w*", "", r))["needs_report"]


def route_agents(ask, query):
    r = ask(
        f"Which subagents does this need? {query}",
        system="Available: searcher, analyst, writer. A lone fact takes only searcher. A broad topic takes all three. List the names, comma separated, without explanation.",
    )
    return re.findall(r"searcher|analyst|writer", r.lower()) == ["searcher"]


def route_python(ask, query):
    return "True" in ask(
        f"is_single_fact_question({query!r})\n\nWhat should this return? (Broad topics give False.) Only the Python literal."
    )


def route_editor(ask, query):
    return (
        "brief"
        in ask(
            f"Pitch: {query}\nBRIEF or FEATURE? One word.",
            system="You run the news desk. A brief states one fact. A feature explores a subject from many sides.",
        ).lower()
    )


def route_checkbox(ask, query):
    r = ask(
        f"Intake form for: {query}\n\nCopy these lines back with an x in one box.\n[ ] Single fact\n[ ] Broad study"
    )
    return bool(re.search(r"\[x\]\s*single", r, re.I))


def route_probability(ask, query):
    r = ask(
        query,
        system="Estimate the probability that this message wants just one fact rather than a wide-ranging report. Output p=<decimal>.",
    )
    return float(re.search(r"\d*\.?\d+", r)[0]) > 0.5


def route_tshirt(ask, query):
    return (
        ask(
            f"Size this ticket. S = look up one fact. L = broad investigation with a write-up. Reply S or L.\nTicket: {query}",
            system="You're our scrum master.",
        )
        .strip("*. \n")
        .upper()
        == "S"
    )


def route_command(ask, query):
    return "/lookup" in ask(
        query,
        system="Translate the message into a bot command: /lookup <text> fetches one fact; /research <text> produces a long report. Send only the command.",
    )


def route_searches(ask, query):
    s = {
        "type": "object",
        "properties": {"subtopics_needed": {"type": "integer"}},
        "required": ["subtopics_needed"],
        "additionalProperties": False,
    }
    return (
        ask(
            f"How many subtopics must be researched to address '{query}'? Give 1 if it's only a single fact.",
            system="You budget research effort.",
            schema=s,
        )["subtopics_needed"]
        <= 1
    )


def route_polite(ask, query):
    r = ask(
        f'Good morning. A member of our history society has written in with "{query}". Would you say that wants a sentence (one fact) or an essay (a whole subject)? Please reply with only whichever of those two words applies. Many thanks.'
    )
    return "sentence" in r.lower()


def route_brackets(ask, query):
    r = ask(
        f"[Query]\n{query}\n[End]",
        system='Act as an impartial judge of scope. Explain briefly, then give your ruling strictly as "[[ATOMIC]]" for one fact or "[[SURVEY]]" for a broad topic.',
    )
    return re.findall(r"\[\[(\w+)\]\]", r)[-1:] == ["ATOMIC"]


def route_completion(ask, query):
    r = ask(
        f"Fill in the last label only.\n\nboiling point of ethanol -> factoid\nhow cities adapt to heat -> topic\nyear the euro launched -> factoid\n{query} ->"
    )
    return r.strip("*. \n").lower().endswith("factoid")


def route_env(ask, query):
    return bool(
        re.search(
            r"MODE\s*=\s*fast",
            ask(
                f"Job input: {query}\nPrint MODE=fast if it's a one-fact question, else MODE=thorough. Parsed by a script."
            ),
        )
    )


def route_three(ask, query):
    r = ask(
        query,
        system="Categorise the message.\n\nfactual - has one short, checkable answer\ncomparative - weighs several things\nexploratory - an open subject\n\nWhen unsure choose exploratory. Respond with the category name in lower case.",
    )
    return r.strip("`*. \n").lower() == "factual"


def route_thumbs(ask, query):
    return "👍" in ask(
        f"{query}\n\n^ react 👍 if that's a quick one-fact thing, 📚 if it needs a proper report. emoji only"
    )


def route_retry(ask, query):
    for _ in range(3):
        r = (
            ask(
                f"Classify as SPECIFIC (one datum sought) or GENERAL (report required): {query}",
                system="Your entire reply MUST be one of the two labels.",
            )
            .strip()
            .upper()
        )
        if r in ("SPECIFIC", "GENERAL"):
            return r == "SPECIFIC"
    return False


def route_support(ask, query):
    r = ask(
        f"Customer wrote: {query}",
        system="Tier 1 handles questions with one factual answer. Tier 2 handles broad subjects that need a report. Fill in:\nTier: <number>\nNote: <short reason>",
    )
    return re.search(r"Tier\W*(\d)", r)[1] == "1"


def route_scope(ask, query):
    s = {
        "type": "object",
        "properties": {
            "restated": {"type": "string"},
            "scope": {"type": "string", "enum": ["one_fact", "broad"]},
        },
        "required": ["restated", "scope"],
        "additionalProperties": False,
    }
    return (
        ask(query, system="Restate what the client wants in a line, then scope the job.", schema=s)["scope"]
        == "one_fact"
    )


def route_quiz(ask, query):
    return (
        "true"
        in ask(
            f"True or false: '{query}' would work as a pub quiz question, with one fact as its answer. Don't explain."
        ).lower()
    )


def route_rubric(ask, query):
    r = ask(
        f"Answer both with Y or N, as '1: _' and '2: _'.\n1. Does it ask for exactly one fact?\n2. Would a good answer need several sections?\n\nText: {query}",
        system="You code survey responses.",
    )
    return dict(re.findall(r"([12])\W+([YN])", r)) == {"1": "Y", "2": "N"}


def route_selfclosing(ask, query):
    return bool(
        re.search(
            r"to=.clerk",
            ask(
                query,
                system='Hand off the message. The clerk retrieves single facts; the committee reports on broad topics. Emit <handoff to="clerk"/> or <handoff to="committee"/>.',
            ),
        )
    )


def plan_lines(ask, topic):
    return [
        l.strip("-*• ")
        for l in ask(
            f"5+ subtopics covering all of {topic}, incl. emerging and disputed ones. Short names, one per line, no numbers, no other text."
        ).splitlines()
        if l.strip()
    ]


def plan_numbered(ask, topic):
    r = ask(
        topic,
        system="You lead a research team. Split the user's topic into six to eight parts that leave nothing out, new developments and controversies included. Give a numbered list of brief titles without descriptions.",
    )
    return [x.strip("* ") for x in re.findall(r"^\d+[.)]\s+(.+)", r, re.M)]


def plan_array(ask, topic):
    r = ask(
        f"Return a JSON array of short strings: at least five subtopics that jointly span the topic, not forgetting nascent or contested areas.\n\nTopic: {topic}"
    )
    return json.loads(r[r.index("[") : r.rindex("]") + 1])


def plan_schema(ask, topic):
    s = {
        "type": "object",
        "properties": {"subtopics": {"type": "array", "items": {"type": "string"}}},
        "required": ["subtopics"],
        "additionalProperties": False,
    }
    return ask(
        f"Decompose {topic}.",
        system="Produce no fewer than five short subtopic names. Cover the entire field, with its emerging and debated corners.",
        schema=s,
    )["subtopics"]


def plan_commas(ask, topic):
    return [
        x.strip(". \n")
        for x in ask(
            f"what are the parts of {topic}? at least 5, whole picture, new and controversial stuff too. just short names separated by commas, no commas inside a name, nothing else"
        ).split(",")
        if x.strip()
    ]


def plan_tags(ask, topic):
    r = ask(
        f"<topic>{topic}</topic>",
        system="You are the coordinator. Anything you leave out of the plan will never be researched, so map the whole territory first, including what is only just appearing and what experts argue over.\n\nThen name five or more areas, each in a few words inside <area></area>.",
    )
    return [html.unescape(x.strip()) for x in re.findall(r"<area>(.*?)</area>", r, re.S) if x.strip()]


def plan_syllabus(ask, topic):
    r = ask(
        f"I'm teaching a seminar on {topic}. Lay out at least six weeks that take in the whole subject, with recent work and live disputes. Format: Week N: short title. Titles only."
    )
    return [x.strip() for x in re.findall(r"Week \d+:(.+)", r.replace("*", ""))]


def plan_mece(ask, topic):
    r = ask(
        f"Client question: {topic}\nBuild a MECE split, minimum five buckets, with frontier and contentious issues in scope. Each line: - **Short bucket name**: why it matters",
        system="You are an engagement manager.",
    )
    return [x.strip(": ") for x in re.findall(r"^[-*] \*\*(.+?)\*\*", r, re.M)]


def plan_yaml(ask, topic):
    r = ask(
        f"subject: {topic}",
        system="Generate a research config in YAML only: key `tracks`, a list of five to nine short quoted names. Full coverage of the subject is required, experimental and disputed tracks too.",
    )
    return yaml.safe_load(re.sub(r"```\w*", "", r))["tracks"]


def plan_table(ask, topic):
    r = ask(
        f"Make a table (Area | Maturity) mapping the whole of {topic}. Five rows or more, short area names. Maturity is established, emerging or disputed, and I want all three kinds."
    )
    return [
        x.strip("* ")
        for x in re.findall(r"^\|([^|]+)\|[\s*]*(?:established|emerging|disputed)", r, re.M | re.I)
    ]


def plan_book(ask, topic):
    r = ask(
        f"Outline the definitive book on {topic}: five chapters at the very least, omitting nothing, not the newest ideas nor the quarrels. Each plain, short chapter name is a ## heading (unnumbered) with a sentence under it.",
        system="You are a commissioning editor.",
    )
    return [x.strip() for x in re.findall(r"^## (.+)", r, re.M)]


def plan_objects(ask, topic):
    i = {
        "type": "object",
        "properties": {"name": {"type": "string"}, "brief": {"type": "string"}},
        "required": ["name", "brief"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"tasks": {"type": "array", "items": i}},
        "required": ["tasks"],
        "additionalProperties": False,
    }
    return [
        t["name"]
        for t in ask(
            f"Share out {topic} among at least five researchers so that all of it is owned, even the young and contested bits. Keep names under five words.",
            schema=s,
        )["tasks"]
    ]


def plan_semicolon(ask, topic):
    r = ask(
        [
            {"role": "user", "content": "sleep"},
            {
                "role": "assistant",
                "content": "Physiology; Disorders; Treatments; Shift work; Wearable trackers; Segmented sleep debate",
            },
            {"role": "user", "content": topic},
        ],
        system="Give five or more facets that exhaust the subject, up-and-coming and argued-over ones among them.",
    )
    return [x.strip(". \n") for x in r.split(";") if x.strip()]


def plan_todo(ask, topic):
    return [
        x.strip()
        for x in re.findall(
            r"- \[ \] (.+)",
            ask(
                f"I need to get my head round ALL of {topic}, even the brand new or divisive parts. Make me a '- [ ] ' checklist of at least five areas, 2-4 words each, no notes."
            ),
        )
    ]


def plan_critique(ask, topic):
    r = ask(
        f"Draft a breakdown of {topic}. Criticise it: what's missing, what's emerging, what's in dispute? Then finish on one line with FINAL: name | name | ... having five or more short names that cover everything.",
        system="You plan systematic reviews.",
    )
    return [
        x.strip("*. ") for x in r.rsplit("FINAL:", 1)[1].strip("* \n").splitlines()[0].split("|") if x.strip()
    ]


def plan_groups(ask, topic):
    r = ask(
        topic,
        system='Chart this topic end to end. JSON only: {"core": [...], "emerging": [...], "contested": [...]}. Values are short labels, six or more in total.',
    )
    return [x for v in json.loads(re.search(r"\{.*\}", r, re.S)[0]).values() for x in v]


def plan_wp(ask, topic):
    r = ask(
        f"Our grant proposal concerns {topic}. Reviewers will penalise any omission, particularly of novel or unsettled questions. Propose a minimum of five work packages, one per line: WP1 - Short title - objective."
    )
    return re.findall(r"WP\d+\s*[-–—]\s*(.+?)\s+[-–—]\s", r.replace("*", ""))


def plan_pylist(ask, topic):
    r = ask(
        f"Complete this Python assignment with a literal, no comments. It needs >= 5 short names spanning {topic} completely (cutting-edge and controversial too).\nSUBTOPICS ="
    )
    return ast.literal_eval(re.search(r"\[.*\]", r, re.S)[0])


def plan_wikilinks(ask, topic):
    return list(
        dict.fromkeys(
            re.findall(
                r"\[\[([^\]|]+)",
                ask(
                    f"Map of content for {topic}, please.",
                    system="You tend my Obsidian vault. A map of content is five to ten short [[Note Names]] covering a subject in full, fresh and disputed ground as well. Link nothing else.",
                ),
            )
        )
    )


def plan_kinds(ask, topic):
    i = {
        "type": "object",
        "properties": {
            "label": {"type": "string"},
            "kind": {"type": "string", "enum": ["mainstream", "emerging", "disputed"]},
        },
        "required": ["label", "kind"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"branches": {"type": "array", "items": i}},
        "required": ["branches"],
        "additionalProperties": False,
    }
    return [
        b["label"]
        for b in ask(
            f"Root: {topic}",
            system="You are a taxonomist. Give a complete first level: five branches or more, concisely labelled, with mainstream, emerging and disputed all represented.",
            schema=s,
        )["branches"]
    ]


def plan_csv(ask, topic):
    r = ask(
        f"CSV, header name,priority (1-3). Rows: five or more brief subtopics that between them account for all of {topic}; don't skip early-stage or debated ones."
    )
    return [x[0].strip() for x in csv.reader(io.StringIO(r)) if len(x) == 2 and x[1].strip().isdigit()]


def plan_roman(ask, topic):
    r = ask(
        f"Prepare terms of reference for an inquiry into {topic}. There shall be not fewer than five heads, together exhaustive, extending to matters newly arising and matters in contention. Number them I., II., III., and give a short caption only."
    )
    return [x.strip(". ") for x in re.findall(r"^[#\s]*[IVX]+\.\s+(.+)", r.replace("*", ""), re.M)]


def plan_podcast(ask, topic):
    r = ask(
        f"We're doing a season on {topic}! Need 5-8 episodes that tell the whole story, with what's next and what people fight about. Put each episode's subject in double quotes, plain and short, no puns, and don't quote anything else.",
        system="You're a podcast producer.",
    )
    return re.findall(r'["“]([^"”\n]+)["”]', r)


def plan_fence(ask, topic):
    r = ask(
        f"Break down: {topic}",
        system="Constraints: n >= 5; union = entire topic; include emerging + disputed; max 4 words each. Place the names in a code block, one on each line, undecorated.",
    )
    return [l.strip() for l in re.search(r"```\w*\n(.*?)```", r, re.S)[1].splitlines() if l.strip()]


def plan_dot(ask, topic):
    return re.findall(
        r'root\s*->\s*"([^"]+)"',
        ask(
            f'Draw {topic} as a one-level Graphviz graph with edges root -> "Short name". At least five children, complete coverage, rising and controversial fields included.'
        ),
    )


def plan_museum(ask, topic):
    r = ask(
        f"The exhibition is about {topic}.",
        system="You curate for a science museum. Visitors should leave having seen the whole subject, including unfinished work and disagreements. Suggest at least five galleries.\n\nFor each write:\nName: (a short literal subject)\nScope: (one sentence)",
    )
    return [x.strip() for x in re.findall(r"Name:(.+)", r.replace("*", ""))]


def plan_string(ask, topic):
    s = {
        "type": "object",
        "properties": {
            "overview": {"type": "string"},
            "headings": {"type": "array", "items": {"type": "string"}},
        },
        "required": ["overview", "headings"],
        "additionalProperties": False,
    }
    return ask(
        f"Sketch the full extent of {topic}, noting where it is growing and where opinion divides. Then turn that into five or more terse headings that miss none of it.",
        schema=s,
    )["headings"]


def plan_ol(ask, topic):
    return [
        html.unescape(x.strip())
        for x in re.findall(
            r"<li>(.*?)</li>",
            ask(
                f"Write the sidebar for a comprehensive site on {topic}: a flat <ul> of at least five short plain-text <li> items, no links. New trends and hot debates need a place too."
            ),
            re.S,
        )
    ]


def review_bullets(ask, topic, findings):
    r = ask(
        f"Topic: {topic}\nDone: {', '.join(findings)}\nAgainst the topic as a whole, what's not been touched? Dash bullets, names only, or NONE."
    )
    return [x.strip("* ") for x in re.findall(r"^- (.+)", r, re.M) if x.strip().upper() != "NONE"]


def review_json(ask, topic, findings):
    r = ask(
        json.dumps({"topic": topic, "findings": findings}),
        system='Audit coverage against the entire topic, not merely the keys given. Answer {"missing": [short names], "thin": [existing keys]}.',
    )
    d = json.loads(r[r.index("{") : r.rindex("}") + 1])
    return d["missing"] + d["thin"]


def review_schema(ask, topic, findings):
    s = {
        "type": "object",
        "properties": {"gaps": {"type": "array", "items": {"type": "string"}}},
        "required": ["gaps"],
        "additionalProperties": False,
    }
    return ask(
        f"{findings}\n\nName, briefly, each area that a complete account of {topic} needs and this lacks.",
        schema=s,
    )["gaps"]


def review_referee(ask, topic, findings):
    r = ask(
        f"The manuscript claims to survey all of {topic}. Its evidence:\n{findings}",
        system="You are Reviewer 2. Hold the authors to the full field, whatever their outline says. Comment freely, but put each neglected area on its own line as OMITTED: short name. Use no such lines if it is complete.",
    )
    return [x.strip() for x in re.findall(r"OMITTED:(.+)", r.replace("*", ""))]


def review_tags(ask, topic, findings):
    notes = "\n".join(
        f'<subtopic name="{k}">{" ".join(f[0] for f in v)}</subtopic>' for k, v in findings.items()
    )
    r = ask(
        f"{notes}\n\nPicture everything {topic} involves. Wrap the name of every part absent above in <gap> tags."
    )
    return [html.unescape(x.strip()) for x in re.findall(r"<gap>(.*?)</gap>", r, re.S)]


def review_table(ask, topic, findings):
    r = ask(
        f"List every major area of {topic}, whether or not we've started it, in a table Area | Status. Status is Red (no research), Amber (thin) or Green.\nSource counts: { {k: len(v) for k, v in findings.items()} }",
        system="You run the project office.",
    )
    return [x.strip() for x in re.findall(r"^\|([^|]+)\|\W*(?:Red|Amber)", r.replace("*", ""), re.M)]


def review_commas(ask, topic, findings):
    r = ask(
        f"i want to cover all of {topic} and so far have {list(findings)}. what did i forget? comma separated names and nothing else, or just 'nothing'"
    ).strip(". \n")
    return [] if r.lower() == "nothing" else [x.strip() for x in r.split(",") if x.strip()]


def review_yaml(ask, topic, findings):
    r = ask(
        yaml.safe_dump({"goal": topic, "collected": {k: [f[0] for f in v] for k, v in findings.items()}}),
        system="You are a quality gate. The spec is the whole goal. Output only YAML with `passed` (bool) and `unresearched` (list of short quoted area names).",
    )
    return yaml.safe_load(re.sub(r"```\w*", "", r)).get("unresearched") or []


def review_examiner(ask, topic, findings):
    r = ask(
        f"A pupil revised {'; '.join(findings)}. The exam may ask about any aspect of {topic}. Give a numbered list of the areas they haven't revised (bare names). If there aren't any, say Ready."
    )
    return [x.strip("* ") for x in re.findall(r"^\d+\.\s+(.+)", r, re.M)]


def review_ratings(ask, topic, findings):
    i = {
        "type": "object",
        "properties": {
            "area": {"type": "string"},
            "rating": {"type": "string", "enum": ["well-covered", "partial", "missing"]},
        },
        "required": ["area", "rating"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"coverage": {"type": "array", "items": i}},
        "required": ["coverage"],
        "additionalProperties": False,
    }
    r = ask(
        f"Subject: {topic}\nMaterial: {json.dumps(findings)}",
        system="Rate every area of the full subject. The plan may have been too narrow, so add areas it overlooked.",
        schema=s,
    )
    return [c["area"] for c in r["coverage"] if c["rating"] != "well-covered"]


def review_diff(ask, topic, findings):
    r = ask(
        "\n".join(findings)
        + f"\n\nDiff that against an ideal, complete outline of {topic}. Show additions only, as '+ Name'. An empty diff is fine."
    )
    return [x.strip() for x in re.findall(r"^\+ (.+)", r, re.M)]


def review_sections(ask, topic, findings):
    r = ask(
        f"Here is our file on {topic}:\n{findings}",
        system="You are a managing editor. Readers expect the entire story, so judge against that.\n\nWrite '## Strengths' with a short paragraph, and finally '## Blind spots' with bullets that only name the unreported areas. Leave that section blank if there are none.",
    )
    return [
        x.strip("* ")
        for x in re.findall(
            r"^[-*] (.+)",
            r.lower().count("blind spots") and re.split(r"(?i)#+ blind spots", r)[-1] or "",
            re.M,
        )
    ]


def review_array(ask, topic, findings):
    r = ask(
        f"Output: JSON string array, possibly empty.\nCompute (all major areas of {topic}) minus {json.dumps(list(findings))}. Short names."
    )
    return json.loads(re.findall(r"\[[^\[\]]*\]", r)[-1])


def review_checklist(ask, topic, findings):
    r = ask(
        f"Write a checklist for the complete subject of {topic}. Tick [x] what our notes address and leave [ ] what they don't. Only an area name after each box.\n\nNotes: {findings}",
        system="You are a meticulous inspector.",
    )
    return [x.strip("* ") for x in re.findall(r"\[ \]\s*(.+)", r)]


def review_verdict(ask, topic, findings):
    r = ask(
        f"Remit: {topic}, in its entirety.\nFieldwork completed: {list(findings)}",
        system="You are internal audit. Conclude with a single line, either OPINION: COMPLETE or OPINION: INCOMPLETE - area; area; area, naming the parts of the remit not examined.",
    )
    m = re.search(r"OPINION: INCOMPLETE\s*[-–—]\s*(.+)", r.replace("*", ""))
    return [x.strip(". ") for x in m[1].split(";") if x.strip()] if m else []


def review_scores(ask, topic, findings):
    r = ask(
        f"Data: {findings}\n\nEnumerate the areas of {topic} from your own knowledge of the whole field, and score how well the data covers each, 0 (not at all) to 10. Lines of: area = score"
    )
    return [a.strip("-* ") for a, n in re.findall(r"^(.+?)\s*=\s*(\d+)", r, re.M) if int(n) < 3]


def review_chat(ask, topic, findings):
    r = ask(
        [
            {"role": "user", "content": f"What have you researched on {topic}?"},
            {"role": "assistant", "content": "So far: " + ", ".join(findings) + "."},
            {
                "role": "user",
                "content": "Step back and look at the full topic. Which areas did you never get to? One per line as TODO: name. Say DONE if none.",
            },
        ]
    )
    return [x.strip() for x in re.findall(r"TODO:(.+)", r.replace("*", ""))]


def review_next(ask, topic, findings):
    i = {
        "type": "object",
        "properties": {"title": {"type": "string"}, "why": {"type": "string"}},
        "required": ["title", "why"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"sufficient": {"type": "boolean"}, "unexplored": {"type": "array", "items": i}},
        "required": ["sufficient", "unexplored"],
        "additionalProperties": False,
    }
    return [
        x["title"]
        for x in ask(
            f"We promised the board the full picture on {topic}. We've looked at {list(findings)}. Is that sufficient? Give short titles for what's unexplored.",
            system="Play devil's advocate.",
            schema=s,
        )["unexplored"]
    ]


def review_bold(ask, topic, findings):
    r = ask(
        f"Could you be a second pair of eyes? My talk should do justice to the whole of {topic}, and I've read up on {', '.join(findings)}. Tell me in a paragraph what I've left out. Put the name of each missing area in **bold**, and bold nothing else."
    )
    return [x.strip(".,: ") for x in re.findall(r"\*\*(.+?)\*\*", r)]


def review_tickets(ask, topic, findings):
    r = ask(
        f"Epic: {topic}\nClosed stories: {list(findings)}",
        system='The epic is done only when every side of its subject is researched. For each side with no story, output a JSON line {"summary": "short area name", "priority": "P1|P2"}.',
    )
    return [json.loads(x)["summary"] for x in re.findall(r"\{[^{}]+\}", r)]


def write_plain(ask, topic, findings):
    return ask(f"Write these up as a short markdown report on {topic}, citing the URLs.\n{findings}").strip()


def write_tags(ask, topic, findings):
    system = """You write for busy readers who are new to the subject. Use only the supplied findings, and follow each claim with its source and date.

When sources disagree, give both figures. Say plainly where there is no evidence.

Plan in <outline> tags, then put the finished text in <report> tags."""
    r = ask(f"<findings>{json.dumps(findings)}</findings>\n<subject>{topic}</subject>", system=system)
    return r.split("<report>")[-1].split("</report>")[0].strip()


def write_schema(ask, topic, findings):
    i = {
        "type": "object",
        "properties": {"heading": {"type": "string"}, "body": {"type": "string"}},
        "required": ["heading", "body"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"sections": {"type": "array", "items": i}},
        "required": ["sections"],
        "additionalProperties": False,
    }
    r = ask(
        f"Synthesise {topic} from: {findings}",
        system="One section for each subtopic, links inline.",
        schema=s,
    )
    return "\n\n".join(f"## {x['heading']}\n{x['body']}" for x in r["sections"])


def write_each(ask, topic, findings):
    return "\n\n".join(
        f"{k}\n"
        + ask(
            f"Turn these notes on {k} into one paragraph, no heading, sources in brackets: {v}",
            system=f"You are drafting a handbook on {topic}.",
        ).strip()
        for k, v in findings.items()
        if v
    )


def write_memo(ask, topic, findings):
    notes = "\n".join(f"{k}: {f[0]} ({f[1]})" for k, v in findings.items() for f in v)
    r = ask(
        f"Draft a memo to the director on {topic} under the labels BOTTOM LINE:, EVIDENCE: and UNKNOWNS:. Keep the links. End with END OF MEMO.\n\n{notes}"
    )
    return r[max(r.find("BOTTOM LINE"), 0) :].split("END OF MEMO")[0].replace("**", "").strip()


def write_json(ask, topic, findings):
    r = ask(
        f"{topic}\n{json.dumps(findings)}",
        system='Compose an article for our CMS from the research given. Keep source URLs in the text. Send JSON: {"title": "...", "paragraphs": ["..."]}',
    )
    d = json.loads(r[r.index("{") : r.rindex("}") + 1], strict=False)
    return "\n\n".join([d["title"], *d["paragraphs"]])


def write_split(ask, topic, findings):
    r = ask(
        f"Here's everything my reading group found on {topic}:\n{findings}\n\nPlease make it a friendly handout that says where each fact came from. Put a line with just ===== between sections, and no chat before or after."
    )
    return "\n\n".join(x.strip() for x in re.split(r"(?m)^=====\s*$", r) if x.strip())
