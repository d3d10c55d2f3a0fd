import csv
import html
import json
import re

import yaml


def research_01(ask, topic, subtopic, known):
    prompt = f"""I am preparing a report on {topic}. Please search the web for evidence about {subtopic}.

Reply with a JSON array only. Each element has the keys "claim", "url" and "date". If you find nothing, reply with []."""
    if known:
        prompt += f"\n\nI already have these, so find different ones:\n{json.dumps(known)}"
    text = ask(prompt, system="You are a research assistant who cites a source for every claim.")
    rows = json.loads(text[text.index("[") : text.rindex("]") + 1])
    return [(r["claim"], r["url"], r.get("date") or "") for r in rows]


def research_02(ask, topic, subtopic, known):
    prompt = f"""Overall goal: understand {topic}. Your part: {subtopic}.

Put each finding on its own line, like this:
claim | source URL | publication date
Do not add a header or commentary. Write NONE if the search turns up nothing."""
    if known:
        prompt += "\n\nFound so far (go beyond these):\n" + "\n".join(" | ".join(k) for k in known)
    text = ask(prompt, system="You search the web and report facts accurately.")
    rows = [[p.strip() for p in line.split("|")] for line in text.splitlines()]
    return [tuple(r) for r in rows if len(r) == 3 and r[1].startswith("http")]


def research_03(ask, topic, subtopic, known):
    prompt = f"""Investigate <subtopic>{subtopic}</subtopic> as part of a study of <topic>{topic}</topic>.

Wrap every result as <finding><claim>...</claim><url>...</url><date>...</date></finding>. Leave the tags out altogether when there are no results."""
    if known:
        prompt += "\n\nAdd to these without repeating them:\n" + "\n".join(
            f"- {c} ({u})" for c, u, _ in known
        )
    text = ask(prompt, system="You are the web search subagent. Never invent a source.")
    rows = re.findall(r"<claim>(.*?)</claim>\s*<url>(.*?)</url>\s*<date>(.*?)</date>", text, re.S)
    return [tuple(html.unescape(p.strip()) for p in r) for r in rows]


def research_04(ask, topic, subtopic, known):
    prompt = f"""Look up what is known about {subtopic}, in the context of {topic}.

For each fact, write three plain lines, then a blank line:
Claim: one sentence
Source: the full URL
Date: when it was published, or unknown"""
    if known:
        prompt += f"\n\nEarlier searches gave {known}. I need further facts."
    text = ask(prompt, system="You are a meticulous fact finder. Do not use markdown.")
    return [
        tuple(p.strip() for p in r) for r in re.findall(r"Claim:(.+)\s+Source:\s*(\S+)\s+Date:(.+)", text)
    ]


def research_05(ask, topic, subtopic, known):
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
    prompt = f"Gather sourced findings on {subtopic} for a report about {topic}. Keep numbers exactly as the source gives them. An empty list is better than a guess."
    if known:
        prompt += f"\n\nWe hold these already and want more: {json.dumps(known)}"
    data = ask(prompt, system="You are a web researcher.", schema=schema)
    return [(f["claim"], f["url"], f["date"]) for f in data["findings"]]


def research_06(ask, topic, subtopic, known):
    prompt = f"""Our team is studying {topic}, and you have been assigned {subtopic}. Search for reliable sources.

Present the results in a markdown table with the columns Claim, URL and Date. Use bare URLs, and one row per claim."""
    if known:
        prompt += "\n\nLeave out what we have, and look for more:\n" + "\n".join(
            f"* {c} {u}" for c, u, _ in known
        )
    out = []
    for line in ask(prompt, system="You are an analyst on a research team.").splitlines():
        cells = [c.strip() for c in line.strip().strip("|").split("|")]
        if len(cells) == 3 and cells[1].startswith("http"):
            out.append(tuple(cells))
    return out


def research_07(ask, topic, subtopic, known):
    prompt = f"""Find three to six solid facts about {subtopic}. They will go into a briefing on {topic}.

Give them as bullets, each ending with its link in parentheses:
- The fact in one sentence (https://example.com/page)
If there are no sources, just say so."""
    if known:
        prompt += "\n\nThe briefing has these already, so bring new ones:\n" + "\n".join(
            f"- {c} ({u})" for c, u, _ in known
        )
    text = ask(prompt, system="You research briefings. Use only what your searches show.")
    return re.findall(r"^\s*[-*] +(.+?)\s*\((https?://\S+)\)\.?\s*$", text, re.M)


def research_08(ask, topic, subtopic, known):
    prompt = (
        f"Topic: {topic}\nSubtopic: {subtopic}\n\nSearch for the most important evidence on the subtopic."
    )
    if known:
        prompt += f"\n\nPrevious evidence, to be extended rather than restated: {json.dumps(known)}"
    system = 'You collect evidence. Answer in JSON Lines: one object per line, {"claim": "...", "source": "URL", "published": "YYYY-MM-DD"}. With no evidence, output no objects.'
    rows = [json.loads(l) for l in ask(prompt, system=system).splitlines() if l.strip().startswith("{")]
    return [(r["claim"], r["source"], r.get("published") or "") for r in rows]


def research_09(ask, topic, subtopic, known):
    prompt = f"""Please research "{subtopic}". The wider question is "{topic}", but other agents handle the rest.

End your answer with a ```json code block shaped like {{"findings": [{{"claim": "...", "source_url": "...", "date": "..."}}]}}. The list may be empty."""
    if known:
        prompt += f"\n\nA first pass found the following. Dig for more.\n{known}"
    text = ask(prompt, system="You are one of several specialist researchers.")
    block = re.findall(r"```json(.*?)```", text, re.S)[-1]
    return [(f["claim"], f["source_url"], f.get("date") or "") for f in json.loads(block)["findings"]]


def research_10(ask, topic, subtopic, known):
    prompt = f"""I need citable statements on {subtopic} for my paper about {topic}. Use web search.

Answer as a YAML list in which each item has claim, url and date. Put all values in double quotes. Answer [] if you come up empty."""
    if known:
        prompt += "\n\nFind others besides these:\n" + yaml.safe_dump([list(k) for k in known])
    text = ask(prompt, system="You are an academic librarian. Output YAML and nothing else.")
    block = re.search(r"```(?:ya?ml)?\n(.*?)```", text, re.S)
    rows = yaml.safe_load(block[1] if block else text) or []
    return [(r["claim"], r["url"], str(r["date"])) for r in rows]


def research_11(ask, topic, subtopic, known):
    prompt = f"""Search for recent information on {subtopic} (part of {topic}).

A script reads your reply, so write one result per line as CLAIM ||| URL. No numbering, please."""
    if known:
        prompt += "\n\nThese are old news; look for additional results:\n" + "\n".join(
            f"{c} ||| {u}" for c, u, _ in known
        )
    text = ask(prompt, system="You are a search agent in an automated pipeline.")
    rows = [line.split("|||", 1) for line in text.splitlines() if "|||" in line]
    return [(c.strip(), u.strip()) for c, u in rows if u.strip().startswith("http")]


def research_12(ask, topic, subtopic, known):
    prompt = f"""What do trustworthy sources say about {subtopic}? This is for an overview of {topic}.

Report each point as <finding url="URL" date="DATE">the claim</finding>. If no source addresses it, reply <none/>."""
    if known:
        prompt += f"\n\n<already_known>{known}</already_known>\nPlease find points that are not in there."
    text = ask(prompt, system="You check sources before you repeat them.")
    rows = re.findall(r'<finding url="([^"]+)" date="([^"]*)">(.*?)</finding>', text, re.S)
    return [(c.strip(), u, d) for u, d, c in rows]


def research_13(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {"statement": {"type": "string"}, "source_url": {"type": "string"}},
        "required": ["statement", "source_url"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"results": {"type": "array", "items": item}},
        "required": ["results"],
        "additionalProperties": False,
    }
    prompt = f"The reader wants to understand {topic}. Search on {subtopic} and return self-contained statements, each with the page it came from."
    if known:
        prompt += f"\n\nThe reader has seen {known}. Look for more."
    return [
        (r["statement"], r["source_url"])
        for r in ask(prompt, system="Report only what sources support.", schema=schema)["results"]
    ]


def research_14(ask, topic, subtopic, known):
    prompt = f"""Collect key facts on {subtopic} for a project about {topic}.

Use a numbered list in exactly this form:
1. Claim text -- URL -- date
When nothing is available, write "No findings".
"""
    if known:
        prompt += "\n\nCollected before (we need extra):\n" + "\n".join(" -- ".join(k) for k in known)
    text = ask(prompt, system="You are a diligent project researcher.")
    return re.findall(r"^\d+\.\s+(.+?) -- (https?://\S+) -- (.+?)\s*$", text, re.M)


def research_15(ask, topic, subtopic, known):
    prompt = f"""Run web searches on {subtopic}, keeping in mind that the subject is {topic}.

Return CSV with the header claim,url,date. Quote every field. Return just the header if there is nothing to report."""
    if known:
        prompt += f"\n\nMy spreadsheet already contains {known}, so send new rows."
    text = ask(prompt, system="You fill in evidence spreadsheets.")
    return [
        tuple(c.strip() for c in r)
        for r in csv.reader(text.splitlines(), skipinitialspace=True)
        if len(r) == 3 and r[1].startswith("http")
    ]


def research_16(ask, topic, subtopic, known):
    prompt = f"""You are covering {subtopic} for a feature on {topic}. Search, and think about which sources deserve trust.

Then put a JSON list of objects with "claim" and "url" between <results> and </results>. Use an empty list if needed."""
    if known:
        prompt += f"\n\nThe desk has these on file and wants fresh material: {known}"
    text = ask(prompt, system="You are a newsroom researcher.")
    return [(r["claim"], r["url"]) for r in json.loads(text.split("<results>")[-1].split("</results>")[0])]


def research_17(ask, topic, subtopic, known):
    prompt = f"""Research the area "{subtopic}" within "{topic}". Prefer primary sources.

Write each item on two lines. The first starts with FINDING: and the second starts with URL:. If you have none, write NOTHING FOUND."""
    if known:
        prompt += "\n\nSupplement these earlier items:\n" + "\n".join(
            f"FINDING: {c}\nURL: {u}" for c, u, _ in known
        )
    out, claim = [], None
    for line in ask(prompt, system="You write plain, exact research notes.").splitlines():
        label, _, value = line.strip().partition(":")
        if label == "FINDING":
            claim = value.strip()
        elif label == "URL" and claim:
            out.append((claim, value.strip()))
            claim = None
    return out


def research_18(ask, topic, subtopic, known):
    prompt = f"""Help me learn about {topic} by searching for material on {subtopic}.

List what you learn as markdown bullets, each with one claim followed by a link: - claim [source](url). Skip anything you cannot link."""
    if known:
        prompt += "\n\nI know this much; tell me more:\n" + "\n".join(
            f"- {c} [source]({u})" for c, u, _ in known
        )
    text = ask(prompt, system="You are a helpful tutor who always links to sources.")
    return re.findall(r"^\s*[-*] +(.+?)\s*\[[^\]]*\]\((https?://\S+)\)", text, re.M)


def research_19(ask, topic, subtopic, known):
    prompt = f"""Search task: {subtopic}. Parent topic: {topic}.

Output tab-separated lines with three fields: the date, the URL, the claim. No header row. Output EMPTY if there are no hits."""
    if known:
        prompt += f"\n\nStored earlier: {known}. Retrieve additional records."
    rows = [
        l.split("\t") for l in ask(prompt, system="You produce machine-readable search results.").splitlines()
    ]
    return [(r[2].strip(), r[1].strip(), r[0].strip()) for r in rows if len(r) == 3]


def research_20(ask, topic, subtopic, known):
    prompt = f"""See what the web has on {subtopic}, as it relates to {topic}.

Respond with one JSON object. Its "status" is "ok" or "empty", and its "findings" is a list of objects with "claim", "url" and "date". No text outside the object."""
    if known:
        prompt += f"\n\nThis is a follow-up. Expand on {json.dumps(known)} with new findings."
    text = ask(prompt, system="You are a subagent reporting to a coordinator.")
    data = json.loads(re.search(r"\{.*\}", text, re.S)[0])
    return [(f["claim"], f["url"], f.get("date") or "") for f in data.get("findings", [])]


def research_21(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {
            "claim": {"type": "string"},
            "url": {"type": "string"},
            "published": {"type": ["string", "null"]},
        },
        "required": ["claim", "url", "published"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"evidence": {"type": "array", "items": item}},
        "required": ["evidence"],
        "additionalProperties": False,
    }
    prompt = f"Build the evidence base on {subtopic} for a review of {topic}. If sources disagree, include both sides. Use null for a date you cannot see."
    if known:
        prompt += f"\n\nGrow this existing base with new entries: {known}"
    data = ask(prompt, system="You carry out systematic evidence reviews.", schema=schema)
    return [(e["claim"], e["url"], e["published"] or "") for e in data["evidence"]]


def research_22(ask, topic, subtopic, known):
    prompt = f"""For a policy memo on {topic}, look into {subtopic}.

Give every finding on a single line: CLAIM: <text> | SOURCE: <url> | DATE: <date>. Say NO RESULTS if that is the case."""
    if known:
        prompt += "\n\nThe memo cites these already. Please find further support:\n" + "\n".join(
            f"{c} ({u})" for c, u, _ in known
        )
    text = ask(prompt, system="You are a nonpartisan policy analyst.")
    return re.findall(r"CLAIM:\s*(.+?)\s*\|\s*SOURCE:\s*(\S+)\s*\|\s*DATE:\s*(.+?)\s*$", text, re.M)


def research_23(ask, topic, subtopic, known):
    prompt = f"""Dig into {subtopic}. Stay relevant to {topic}.

Use this layout, repeating the item as often as needed:
<items>
<item><fact>one sentence</fact><source>URL</source></item>
</items>"""
    if known:
        prompt += f"\n\nDo not return any of {known}; I am after new facts."
    text = ask(prompt, system="You answer in XML. With no facts, return an empty items element.")
    return [
        (html.unescape(c.strip()), html.unescape(u.strip()))
        for c, u in re.findall(r"<fact>(.*?)</fact>\s*<source>(.*?)</source>", text, re.S)
    ]


def research_24(ask, topic, subtopic, known):
    prompt = f"""My client is asking about {topic}. Find data on {subtopic}.

Summarise it in a table headed | Finding | Source | with the plain URL in the second column. Omit the table if there is no data."""
    if known:
        prompt += f"\n\nThe client has received {known} and asked for more."
    text = ask(prompt, system="You are a consultant doing desk research.")
    return re.findall(r"^\|\s*(.+?)\s*\|\s*(https?://[^\s|]+)\s*\|", text, re.M)


def research_25(ask, topic, subtopic, known):
    prompt = f"""Search online for {subtopic}, one strand of {topic}.

Send back a JSON list of triples, [["claim", "url", "date"], ...], using "" for a missing date. Nothing found means an empty list."""
    if known:
        prompt += f"\n\nTriples I have: {json.dumps(known)}. Send more."
    text = ask(prompt, system="Your whole reply must be valid JSON.")
    return [tuple(r) for r in json.loads(re.search(r"\[.*\]", text, re.S)[0])]


def research_26(ask, topic, subtopic, known):
    prompt = f"""I'm writing a chapter on {subtopic} for a book about {topic}. Could you search for facts I can footnote?

Format each like so, with --- on a line between them:
Fact: ...
Link: ...
Published: ..."""
    if known:
        prompt += f"\n\nMy notes so far are {known}. What else is out there?"
    out = []
    for block in re.split(
        r"^---+\s*$", ask(prompt, system="You assist a nonfiction author. Plain text only."), flags=re.M
    ):
        f = dict(re.findall(r"^(Fact|Link|Published):[ \t]*(.*?)\s*$", block, re.M))
        if "Fact" in f and "Link" in f:
            out.append((f["Fact"], f["Link"], f.get("Published", "")))
    return out


def research_27(ask, topic, subtopic, known):
    prompt = f"""Find sources on {subtopic}. The end product is a report on {topic}.

On each line write the URL, then " :: ", then what that page claims in one sentence. Nothing else should be in the reply."""
    if known:
        prompt += "\n\nAlready read, so look elsewhere:\n" + "\n".join(f"{u} :: {c}" for c, u, _ in known)
    text = ask(prompt, system="You compile annotated source lists.")
    return [(c.strip(), u) for u, c in re.findall(r"(https?://\S+) :: (.+)", text)]


def research_28(ask, topic, subtopic, known):
    prompt = f"""Please gather evidence about {subtopic} for our study of {topic}.

Each piece should be a bullet: "- claim (Source: URL, Date: date)". Where there is no evidence, tell me in a sentence without bullets."""
    if known:
        prompt += f"\n\nWe gathered this last time and it was not enough: {known}. Find more."
    text = ask(prompt, system="You are a careful graduate research assistant.")
    return re.findall(r"^\s*[-*] +(.+?)\s*\(Source:\s*(\S+),\s*Date:\s*(.*?)\)", text, re.M)


def research_29(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("text", "link", "date")},
        "required": ["text", "link", "date"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"found": {"type": "boolean"}, "facts": {"type": "array", "items": item}},
        "required": ["found", "facts"],
        "additionalProperties": False,
    }
    prompt = f"Check the web for facts on {subtopic} that bear on {topic}. Set found to false if no usable source exists."
    if known:
        prompt += f"\n\nReturn only additions to this list: {known}"
    data = ask(prompt, system="You are an honest researcher who admits to empty searches.", schema=schema)
    return [(f["text"], f["link"], f["date"]) for f in data["facts"]] if data["found"] else []


def research_30(ask, topic, subtopic, known):
    prompt = f"""Explore {subtopic} as one aspect of {topic}. You may note your reasoning first.

Put the final results inside <answer> tags, one per line, as claim | url. Leave the tags empty if you have no results."""
    if known:
        prompt += f"\n\nPrior results were {known}. Search for others."
    body = (
        ask(prompt, system="You are a thorough web investigator.").split("<answer>")[-1].split("</answer>")[0]
    )
    return re.findall(r"^[-* ]*(.+?)\s*\|\s*(https?://\S+)", body, re.M)


def research_31(ask, topic, subtopic, known):
    system = """You are the research step of a report generator. Search before you answer.

Your output is a JSON array such as [{"finding": "Sales rose 4% in 2023.", "source": "https://example.org/a", "date": "2024-02-01"}], or [] when searches give nothing."""
    prompt = f"The report is on {topic}. Research this section: {subtopic}."
    if known:
        prompt += f" The section needs more than what it has now: {json.dumps(known)}"
    match = re.search(r"\[\s*\{.*\}\s*\]", ask(prompt, system=system), re.S)
    return [(r["finding"], r["source"], r.get("date") or "") for r in json.loads(match[0])] if match else []


def research_32(ask, topic, subtopic, known):
    prompt = f"""Track down verifiable claims about {subtopic}, under the heading of {topic}.

Number them with labels: "Claim 1:" on one line and "URL 1:" on the next, then "Claim 2:" and so on. No bold text."""
    if known:
        prompt += f"\n\nVerified previously: {known}. Track down some more."
    text = ask(prompt, system="You work at a fact-checking organisation.")
    return re.findall(r"Claim \d+:\s*(.+?)\s*\n\s*URL \d+:\s*(\S+)", text)


def research_33(ask, topic, subtopic, known):
    prompt = f"""We want an up-to-date picture of {topic}. Search specifically for {subtopic}.

One finding per line, with semicolons between the fields: url; date; claim. Use n.d. for undated pages."""
    if known:
        prompt += "\n\nBuild on these with new findings:\n" + "\n".join(f"{u}; {d}; {c}" for c, u, d in known)
    rows = [
        [p.strip() for p in l.split(";", 2)]
        for l in ask(prompt, system="You monitor published sources and report concisely.").splitlines()
    ]
    return [(r[2], r[0], r[1]) for r in rows if len(r) == 3 and r[0].startswith("http")]


def research_34(ask, topic, subtopic, known):
    prompt = f"""Survey the sources on {subtopic} for a literature map of {topic}.

Group the claims by source, in JSON: {{"sources": [{{"url": "...", "date": "...", "claims": ["..."]}}]}}. Keep "sources" empty if there are none."""
    if known:
        prompt += f"\n\nMapped already: {known}. Extend the map."
    text = ask(prompt, system="You map literature. Reply in JSON only.")
    data = json.loads(text[text.find("{") : text.rfind("}") + 1])
    return [(c, s["url"], s.get("date") or "") for s in data["sources"] for c in s["claims"]]


def research_35(ask, topic, subtopic, known):
    prompt = f"""Look for studies and statistics on {subtopic}. Background: I am reviewing {topic}.

Lay them out as a markdown table with four columns: #, Claim, Date, URL. Do not use the pipe character inside a cell, and write URLs in full."""
    if known:
        prompt += f"\n\nI have logged {known}; the table should hold new entries."
    rows = [
        [c.strip() for c in l.strip().strip("|").split("|")]
        for l in ask(prompt, system="You are a statistics librarian.").splitlines()
    ]
    return [(r[1], r[3], r[2]) for r in rows if len(r) == 4 and r[0].isdigit() and r[3].startswith("http")]


def research_36(ask, topic, subtopic, known):
    prompt = f"""Use search to answer this: what should a report on {topic} say about {subtopic}?

Write one sentence per line, and finish the line with the supporting URL in square brackets. Do not write sentences that have no source."""
    if known:
        prompt += "\n\nIt says this so far. What more?\n" + "\n".join(f"{c} [{u}]" for c, u, _ in known)
    text = ask(prompt, system="Every statement you make has a citation.")
    return re.findall(r"^[-* ]*(.+?)\s*\[(https?://[^\]\s]+)\]", text, re.M)


def research_37(ask, topic, subtopic, known):
    props = {
        "claim": {"type": "string"},
        "source": {"type": "string", "description": "Full URL"},
        "confidence": {"type": "string", "enum": ["high", "medium", "low"]},
    }
    item = {"type": "object", "properties": props, "required": list(props), "additionalProperties": False}
    schema = {
        "type": "object",
        "properties": {"claims": {"type": "array", "items": item}},
        "required": ["claims"],
        "additionalProperties": False,
    }
    prompt = f"Search for claims concerning {subtopic} within {topic}, and rate how well the source backs each one."
    if known:
        prompt += f"\n\nWe have rated {known}. Bring further claims."
    return [
        (c["claim"], c["source"])
        for c in ask(prompt, system="You are a sceptical analyst.", schema=schema)["claims"]
    ]


def research_38(ask, topic, subtopic, known):
    prompt = f"""Read up on {subtopic} for my presentation about {topic}.

Make a bullet for each takeaway, with its details indented below:
- takeaway
  - URL: address
  - Date: publication date"""
    if known:
        prompt += f"\n\nMy slides cover {known}. I would like additional takeaways."
    text = ask(prompt, system="You prepare sourced speaker notes without bold or italics.")
    return re.findall(r"^[-*] (.+?)\s*\n\s+[-*] URL:\s*(\S+)\s*\n\s+[-*] Date:\s*(.+?)\s*$", text, re.M)


def research_39(ask, topic, subtopic, known):
    prompt = f"""Your assignment is {subtopic}, for a dossier on {topic}. Consult several sites.

Give a yaml code block with a top-level key findings, holding a list of mappings with the keys claim and source (a URL). Quote the strings. Write findings: [] for no results."""
    if known:
        prompt += f"\n\nThe dossier holds {known}. Add what it lacks."
    text = ask(prompt, system="You assemble dossiers from public sources.")
    data = yaml.safe_load(re.search(r"```ya?ml(.*?)```", text, re.S)[1])
    return [(f["claim"], f["source"]) for f in data["findings"] or []]


def research_40(ask, topic, subtopic, known):
    prompt = f"""Search the web regarding {subtopic}; the umbrella theme is {topic}.

Start every result line with "RESULT:" so that I can pick it out, followed by claim | url | date. Other lines are ignored."""
    if known:
        prompt += f"\n\nSkip these and keep looking: {known}"
    out = []
    for line in ask(prompt, system="You follow output formats to the letter.").splitlines():
        if line.startswith("RESULT:"):
            parts = tuple(p.strip() for p in line[7:].rsplit("|", 2))
            if len(parts) == 3:
                out.append(parts)
    return out


def research_41(ask, topic, subtopic, known):
    prompt = f"""<goal>A report on {topic}</goal>
<task>Search for evidence on {subtopic}.</task>

For each piece of evidence, output a <claim> tag immediately followed by a <source_url> tag. Output <no_results/> when there is none."""
    if known:
        prompt += f"\n\n<previous>{json.dumps(known)}</previous>\nFind evidence beyond the previous round."
    text = ask(prompt, system="You are an evidence-gathering agent.")
    return [
        (c.strip(), u.strip())
        for c, u in re.findall(r"<claim>(.*?)</claim>\s*<source_url>(.*?)</source_url>", text, re.S)
    ]


def research_42(ask, topic, subtopic, known):
    prompt = f"""Find up to five well-supported points on {subtopic}, relevant to {topic}.

Return raw JSON, without code fences: a list of objects with the fields claim, quote (a short excerpt that backs it) and url. Return an empty list rather than make anything up."""
    if known:
        prompt += f"\n\nThey must be new compared with {known}."
    text = ask(prompt, system="You ground every point in a quotation.")
    try:
        rows, _ = json.JSONDecoder().raw_decode(text[text.index("[") :])
    except ValueError:
        return []
    return [(r["claim"].strip(), r["url"].strip()) for r in rows if r.get("url")]


def research_43(ask, topic, subtopic, known):
    prompt = f"""I teach a class on {topic} and need current facts about {subtopic}. Please search for them.

Write each as "fact -> URL" on a separate line. If you cannot find any, answer with the single word none."""
    if known:
        prompt += "\n\nMy handout has these, and I'd like a few more:\n" + "\n".join(
            f"{c} -> {u}" for c, u, _ in known
        )
    text = ask(prompt, system="You help teachers find reliable material.")
    return re.findall(r"^[-* ]*(.+?)\s*(?:->|→)\s*(https?://\S+)", text, re.M)


def research_44(ask, topic, subtopic, known):
    prompt = f"""Do a source search on {subtopic} in support of a white paper on {topic}.

For every source, use this template:
### Source
URL: ...
Date: ...
Key claim: one sentence"""
    if known:
        prompt += f"\n\nWe need more sources than these: {known}"
    text = ask(prompt, system="You are a technical researcher. Keep to the template.")
    return [
        (c.strip(), u, d.strip())
        for u, d, c in re.findall(r"URL:\s*(\S+)\s+Date:(.+)\s+Key claim:(.+)", text)
    ]


def research_45(ask, topic, subtopic, known):
    props = {"claim": {"type": "string"}, "source_url": {"type": "string"}, "date": {"type": "string"}}
    item = {"type": "object", "properties": props, "required": list(props), "additionalProperties": False}
    schema = {
        "type": "object",
        "properties": {"search_notes": {"type": "string"}, "findings": {"type": "array", "items": item}},
        "required": ["search_notes", "findings"],
        "additionalProperties": False,
    }
    prompt = f"You have one subtopic of {topic} to cover: {subtopic}. Briefly note how the search went, then record one finding per distinct fact."
    if known:
        prompt += f"\n\nOn record: {known}. Try other queries to get more."
    data = ask(prompt, system="You are a spoke in a hub-and-spoke research system.", schema=schema)
    return [(f["claim"], f["source_url"], f["date"]) for f in data["findings"]]


def research_46(ask, topic, subtopic, known):
    prompt = f"""What has been published about {subtopic}? Search with {topic} as the context.

Answer in bullets that lead with the date: - [date] claim - URL. Write [undated] where a page has no date."""
    if known:
        prompt += f"\n\nMy timeline includes {known}. Please add other entries."
    text = ask(prompt, system="You are an archivist who cares about dates.")
    return [
        (c, u, d) for d, c, u in re.findall(r"^[-*] \[(.*?)\]\s*(.+?)\s+[-–—]\s+(https?://\S+)", text, re.M)
    ]


def research_47(ask, topic, subtopic, known):
    prompt = f"""Research {subtopic} so that I can brief management on {topic}.

Begin with a one-line summary. Then write FINDINGS: on its own line, and below it a numbered list where each entry reads "claim. Source: URL".
"""
    if known:
        prompt += f"\n\nManagement has heard {known} and wants to know what else there is."
    text = ask(prompt, system="You are a business intelligence analyst. Write plain text.").partition(
        "FINDINGS:"
    )[2]
    return re.findall(r"^\d+[.)]\s+(.+?)\s+Source:\s*(https?://\S+)", text, re.M)


def research_48(ask, topic, subtopic, known):
    prompt = f"""Search for factual information about {subtopic} (field: {topic}).

Your reply goes straight into json.loads. It must be an object with one key, "facts", whose value is a list of {{"text": string, "url": string, "date": string or null}}."""
    if known:
        prompt += f"\n\nThe database has {json.dumps(known)}. Supply facts it does not have."
    text = ask(prompt, system="You are a JSON API for web research. No facts means an empty list.")
    data = json.loads(text[text.index("{") : text.rindex("}") + 1])
    return [(f["text"], f["url"], f["date"] or "") for f in data["facts"]]


def research_49(ask, topic, subtopic, known):
    prompt = f"""Please look into {subtopic}, which is one part of my research on {topic}. Include conflicting figures if you meet them.

Follow this example, one bullet per finding:
- Adoption doubled between 2020 and 2023 | https://example.com/study | 2024-01-15"""
    if known:
        prompt += "\n\nContinue this list with new bullets only:\n" + "\n".join(
            "- " + " | ".join(k) for k in known
        )
    text = ask(prompt, system="You are a balanced researcher. If you find nothing, write no bullets.")
    return re.findall(r"^[-*] +(.+?) \| (https?://\S+) \| (.+?)\s*$", text, re.M)


def research_50(ask, topic, subtopic, known):
    prompt = f"""Find out the current state of {subtopic} for an explainer on {topic}.

Enclose each result in <result> tags. Inside, write a line beginning "claim:" and a line beginning "url:". Unsourced results should be dropped."""
    if known:
        prompt += f"\n\nThe draft relies on {known}. It needs more results."
    out = []
    for block in re.findall(
        r"<result>(.*?)</result>", ask(prompt, system="You research explainers for general readers."), re.S
    ):
        claim, url = re.search(r"claim:\s*(.+)", block), re.search(r"url:\s*(\S+)", block)
        if claim and url:
            out.append((claim[1].strip(), url[1]))
    return out


def route_01(ask, query):
    prompt = f"Decide whether this query asks for a single fact or is a broad topic needing a full report.\n\nQuery: {query}\n\nAnswer with one word: SIMPLE or BROAD."
    return ask(prompt, system="You route queries for a research system.").strip().upper().startswith("SIMPLE")


def route_02(ask, query):
    prompt = f'Can the following be answered with one fact, without writing a report?\n\n"{query}"\n\nReply yes or no, and nothing more.'
    return ask(prompt, system="You triage incoming questions.").strip().lower().startswith("yes")


def route_03(ask, query):
    prompt = f'A user sent: {query}\n\nReturn JSON only: {{"simple": true}} if they want one fact, {{"simple": false}} if the subject calls for wide research.'
    text = ask(prompt, system="You are a classifier that outputs JSON.")
    return json.loads(re.search(r"\{.*\}", text, re.S)[0])["simple"]


def route_04(ask, query):
    prompt = f"<query>{query}</query>\n\nThink briefly about the scope of the query. Then give <route>fact</route> for a single lookup, or <route>report</route> for a topic with many sides."
    return (
        re.findall(
            r"<route>\s*(\w+)\s*</route>", ask(prompt, system="You choose how much effort a request gets.")
        )[-1].lower()
        == "fact"
    )


def route_05(ask, query):
    schema = {
        "type": "object",
        "properties": {"is_single_fact": {"type": "boolean"}},
        "required": ["is_single_fact"],
        "additionalProperties": False,
    }
    return ask(
        f"Judge whether this request seeks one specific fact, as opposed to a broad overview.\n\nRequest: {query}",
        system="You are the front desk of a research service.",
        schema=schema,
    )["is_single_fact"]


def route_06(ask, query):
    prompt = f"Classify the question below. NARROW means one fact settles it. WIDE means it needs a multi-part report.\n\n{query}\n\nUse two lines:\nReason: one sentence\nVerdict: NARROW or WIDE"
    return (
        re.search(r"Verdict:\W*(\w+)", ask(prompt, system="You assess the scope of questions."))[1].upper()
        == "NARROW"
    )


def route_07(ask, query):
    system = "You sort messages. Say LOOKUP when the message wants a single name, number or date. Say RESEARCH when it names a subject that deserves a report. Say only that word."
    return "LOOKUP" in ask(f"Message to sort: {query}", system=system).upper()


def route_08(ask, query):
    messages = [
        {"role": "user", "content": "How tall is Mount Fuji?"},
        {"role": "assistant", "content": "fact"},
        {"role": "user", "content": "The effects of tourism on Japan"},
        {"role": "assistant", "content": "topic"},
        {"role": "user", "content": query},
    ]
    return (
        ask(
            messages,
            system="Label each input as fact (one short answer) or topic (needs a full report). Do not answer it.",
        )
        .strip()
        .lower()
        .startswith("fact")
    )


def route_09(ask, query):
    prompt = f"Here is a request: {query}\n\nWhich fits better?\nA) It asks for one particular fact.\nB) It is a broad subject that needs a report.\n\nGive just the letter."
    return (
        ask(prompt, system="You answer multiple-choice questions with a letter.")
        .strip(" \n*(")
        .upper()
        .startswith("A")
    )


def route_10(ask, query):
    prompt = f'Work out what kind of query this is: {query}\n\nRespond with a JSON object with "reasoning" (a sentence) and "type", which is "factual" for one-fact questions or "exploratory" for report-sized topics.'
    text = ask(prompt, system="You are a query analyst.")
    return json.loads(text[text.index("{") : text.rindex("}") + 1])["type"] == "factual"


def route_11(ask, query):
    prompt = f"Full reports are expensive, so we write them only for broad topics, never for single facts.\n\nDoes this need a full report? {query}\n\nAnswer YES or NO only."
    return ask(prompt, system="You guard a research budget.").strip(" \n*").upper().startswith("NO")


def route_12(ask, query):
    prompt = f'Statement: the query "{query}" asks for exactly one fact.\n\nIs the statement correct? Output true or false in lower case, with no explanation.'
    return ask(prompt, system="You evaluate statements about queries.").strip().lower().rstrip(".") == "true"


def route_13(ask, query):
    schema = {
        "type": "object",
        "properties": {
            "reason": {"type": "string"},
            "route": {"type": "string", "enum": ["quick_answer", "full_report"]},
        },
        "required": ["reason", "route"],
        "additionalProperties": False,
    }
    prompt = f"Pick a route for the user's input. One-fact questions get a quick answer, while open subjects get a full report.\n\nInput: {query}"
    return (
        ask(prompt, system="You are the coordinator of several research agents.", schema=schema)["route"]
        == "quick_answer"
    )


def route_14(ask, query):
    prompt = f"A patron asks: {query}\n\nIs this a ready-reference question with one factual answer, or an in-depth research topic? Explain in a sentence, then put only REFERENCE or DEPTH on the last line."
    return (
        "REFERENCE" in ask(prompt, system="You are a reference librarian.").strip().splitlines()[-1].upper()
    )


def route_15(ask, query):
    prompt = f"Tell me if the text below is a simple factual question rather than a wide-ranging topic.\n\nText: {query}\n\nWrite <simple>yes</simple> or <simple>no</simple>."
    return bool(
        re.search(r"<simple>\s*yes\s*</simple>", ask(prompt, system="You label text using XML tags."), re.I)
    )


def route_16(ask, query):
    prompt = f"Query: {query}\n\nOutput 1 if a single fact answers the query. Output 2 if it takes a report covering several subtopics. The digit alone, please."
    return re.search(r"[12]", ask(prompt, system="You are a routing function."))[0] == "1"


def route_17(ask, query):
    prompt = f"Categorise this request as FACT (one piece of information) or REPORT (a broad investigation): {query}\n\nReply on one line as: category | short reason"
    return (
        ask(prompt, system="You categorise research requests.").split("|")[0].strip(" \n*").upper() == "FACT"
    )


def route_18(ask, query):
    prompt = f"I need to dispatch this: {query}\n\nWrite ROUTE: direct if one search for one fact will do. Write ROUTE: pipeline if it must be broken into subtopics and written up. When in doubt, choose pipeline."
    return bool(
        re.search(r"ROUTE:\W*direct", ask(prompt, system="You are a dispatcher. Reply with one line."), re.I)
    )


def route_19(ask, query):
    prompt = f'Consider "{query}". Does it need a full research report, or just one fact?\n\nAnswer in a json code block with the boolean key "needs_report".'
    return not json.loads(re.search(r"\{.*?\}", ask(prompt, system="You make scoping decisions."), re.S)[0])[
        "needs_report"
    ]


def route_20(ask, query):
    prompt = f'"Who founded Nokia?" is SPECIFIC, because it has one answer. "The history of mobile phones" is GENERAL, because it needs a report.\n\nWhich of the two labels fits "{query}"? Give the label only.'
    return "SPECIFIC" in ask(prompt, system="You label questions by following examples.").upper()


def route_21(ask, query):
    schema = {
        "type": "object",
        "properties": {"scope": {"type": "string", "enum": ["single_fact", "broad_topic"]}},
        "required": ["scope"],
        "additionalProperties": False,
    }
    return (
        ask(
            f"What is the scope of this query? Go by what a complete answer would take, not by the query's length.\n\n{query}",
            system="You scope work before research starts.",
            schema=schema,
        )["scope"]
        == "single_fact"
    )


def route_22(ask, query):
    prompt = f"Assess this query: {query}\n\nReply in YAML with two keys: kind (fact if it wants one datum, survey if it wants a whole subject covered) and confidence (0 to 1)."
    return (
        yaml.safe_load(re.sub(r"```\w*", "", ask(prompt, system="You reply with YAML only.")))["kind"]
        == "fact"
    )


def route_23(ask, query):
    prompt = f"A reader wrote in with: {query}\n\nReason inside <thinking> tags about whether they want one fact or a long article. Then put SHORT (one fact) or LONG (full article) inside <answer> tags."
    return (
        ask(prompt, system="You are an assignments editor.")
        .split("<answer>")[-1]
        .strip()
        .upper()
        .startswith("SHORT")
    )


def route_24(ask, query):
    prompt = f"Please do not answer this, only classify it: {query}\n\nIf it is a question with one factual answer, respond QUESTION. If it is an area to be researched at length, respond TOPIC."
    word = ask(prompt, system="Your replies are a single upper-case word.").strip(" .\n*").upper()
    if word not in ("QUESTION", "TOPIC"):
        raise ValueError(f"Unexpected label: {word}")
    return word == "QUESTION"


def route_25(ask, query):
    prompt = f'Fill in this intake form for the request "{query}". Return just the form.\n\nSubject: (a few words)\nSingle fact: (yes, or no if a full report is needed)'
    return bool(re.search(r"Single fact:\W*yes", ask(prompt, system="You complete intake forms."), re.I))


def route_26(ask, query):
    prompt = f'Rate the complexity of: {query}\n\nUse "low" for a single fact and "high" for a topic that takes a full report. Format: {{"complexity": "..."}}'
    return (
        json.loads(
            re.search(r"\{.*\}", ask(prompt, system="You estimate complexity and answer in JSON."), re.S)[0]
        )["complexity"].lower()
        == "low"
    )


def route_27(ask, query):
    prompt = f"Should one agent fetch a single fact for this, or should a team research it and write a report?\n\n{query}\n\nRespond with exactly one of: solo, team"
    return ask(prompt, system="You staff research jobs.").strip().lower().startswith("solo")


def route_28(ask, query):
    prompt = f"Look at the search below and decide if it is CLOSED (one fact answers it) or OPEN (it invites a broad report).\n\nSearch: {query}\n\nFinish with your decision in double square brackets, such as [[OPEN]]."
    return (
        re.findall(r"\[\[(\w+)\]\]", ask(prompt, system="You study search intent."))[-1].upper() == "CLOSED"
    )


def route_29(ask, query):
    schema = {
        "type": "object",
        "properties": {"explanation": {"type": "string"}, "needs_research": {"type": "boolean"}},
        "required": ["explanation", "needs_research"],
        "additionalProperties": False,
    }
    prompt = f"The user typed: {query}\n\nSet needs_research to true for a broad topic that merits a full report, and to false when they only want one fact. Explain first."
    return not ask(prompt, system="You avoid needless work.", schema=schema)["needs_research"]


def route_30(ask, query):
    system = "You are the first stage of a research assistant.\n\nA simple query wants one fact. A complex query wants a subject explored from many angles. Always reply in the form Classification: simple or Classification: complex."
    return ask(query, system=system).lower().split("classification:")[-1].strip(" \n*").startswith("simple")


def route_31(ask, query):
    prompt = f"Would a one-sentence factual answer fully satisfy someone who asked this, or would they expect a report?\n\n{query}\n\nSay SENTENCE or REPORT, without anything else."
    return "SENTENCE" in ask(prompt, system="You predict what users expect.").upper()


def route_32(ask, query):
    prompt = f"Triage this ticket: {query}\n\nReturn <triage><category>...</category><why>...</why></triage>. The category is lookup for one fact, or study for a broad subject."
    return (
        re.search(r"<category>(.*?)</category>", ask(prompt, system="You run a research help desk."), re.S)[1]
        .strip()
        .lower()
        == "lookup"
    )


def route_33(ask, query):
    prompt = f'Is "{query}" a broad topic? Count it as broad if it needs several lines of research, and as not broad if it asks for one fact.\n\nStart your reply with Yes or No, then add a brief reason.'
    return re.match(r"\W*(\w+)", ask(prompt, system="You give direct judgements."))[1].lower() == "no"


def route_34(ask, query):
    prompt = (
        json.dumps({"query": query})
        + '\n\nChoose the next action: "answer" for a one-fact question, or "decompose" for a topic needing a report. Reply with {"action": ...} and no other text.'
    )
    text = ask(prompt, system="You control an agent workflow.")
    try:
        return json.loads(text[text.find("{") : text.rfind("}") + 1]).get("action") == "answer"
    except ValueError:
        return False


def route_35(ask, query):
    prompt = f"My program has two modes. Quick mode finds one fact, and deep mode writes a full report.\n\nThe input is: {query}\n\nWhich mode should run? Answer with the line mode=quick or mode=deep."
    return "mode=quick" in ask(prompt, system="You select program settings.").lower().replace(" ", "")


def plan_01(ask, topic):
    prompt = f"Break {topic} into at least five subtopics that together cover all of it, including emerging and disputed areas.\n\nReturn only a JSON array of short names."
    return json.loads(re.search(r"\[.*\]", ask(prompt, system="You plan research projects."), re.S)[0])


def plan_02(ask, topic):
    prompt = f"I need a research plan for {topic}. Give five or more subtopics spanning the entire field, and don't forget new developments or controversies.\n\nOne short name per line, with no numbers, bullets or introduction."
    return [
        l.strip("-* ")
        for l in ask(prompt, system="You are a research coordinator.").splitlines()
        if l.strip()
    ]


def plan_03(ask, topic):
    prompt = f"Divide <topic>{topic}</topic> into no fewer than five parts. Leave nothing out: frontier work and contested questions count too.\n\nPut each part's brief name in its own <subtopic> tag."
    return [
        s.strip()
        for s in re.findall(
            r"<subtopic>(.*?)</subtopic>",
            ask(prompt, system="You decompose topics for a team of agents."),
            re.S,
        )
    ]


def plan_04(ask, topic):
    prompt = f"What are the main areas of {topic}? List a minimum of five, covering it end to end, with up-and-coming and debated ones among them.\n\nUse a numbered list of names only, two to four words each."
    return [
        s.strip("* ")
        for s in re.findall(
            r"^\s*\d+[.)]\s+(.+)", ask(prompt, system="You are a subject expert with a wide view."), re.M
        )
    ]


def plan_05(ask, topic):
    schema = {
        "type": "object",
        "properties": {"subtopics": {"type": "array", "items": {"type": "string"}}},
        "required": ["subtopics"],
        "additionalProperties": False,
    }
    return ask(
        f"Propose five to ten briefly named subtopics for {topic}. They should span the full subject, from established areas to emerging and contested ones.",
        system="You design complete research plans.",
        schema=schema,
    )["subtopics"]


def plan_06(ask, topic):
    prompt = f'Outline a report on {topic}. I want at least five sections that leave no major area out, including recent trends and points of disagreement.\n\nGive a flat list of "- " bullets with a short title each and no descriptions.'
    return [
        l[2:].strip("* ")
        for l in ask(prompt, system="You outline reports.").splitlines()
        if l.startswith("- ")
    ]


def plan_07(ask, topic):
    prompt = f"Split {topic} into five or more research assignments. Between them they must cover everything, even what is still new or argued over.\n\nWrite each as: short name | what to look for. No header."
    return [
        l.split("|")[0].strip("-* ")
        for l in ask(prompt, system="You hand out work to researchers.").splitlines()
        if "|" in l
    ]


def plan_08(ask, topic):
    prompt = f"Map the whole of {topic} in at least five areas, taking in nascent and controversial ones.\n\nShow a markdown table with the columns Subtopic and Why it matters. Keep the names short."
    rows = [
        l
        for l in ask(prompt, system="You map fields of knowledge.").splitlines()
        if l.strip().startswith("|")
    ]
    return [r.split("|")[1].strip("* ") for r in rows[2:]]


def plan_09(ask, topic):
    prompt = f'Plan a study of {topic}. Aim for full coverage with five subtopics or more, and include those that are just appearing or under dispute.\n\nReply as JSON: {{"subtopics": [{{"name": "short name", "rationale": "one sentence"}}]}}'
    return [
        s["name"]
        for s in json.loads(
            re.search(r"\{.*\}", ask(prompt, system="You are a principal investigator."), re.S)[0]
        )["subtopics"]
    ]


def plan_10(ask, topic):
    prompt = f"Think about every side of {topic}: the mainstream, the newly emerging and the disputed. Then settle on at least five subtopics that cover it all.\n\nWrite each on a line starting with SUBTOPIC: followed only by a short name."
    return [
        s.strip("* ")
        for s in re.findall(r"SUBTOPIC:(.+)", ask(prompt, system="You plan carefully before delegating."))
    ]


def plan_11(ask, topic):
    prompt = f"Name at least five facets of {topic} which jointly give the complete picture, new and contentious facets included.\n\nPut the short names on a single line, separated by semicolons, and say nothing else."
    return [
        s.strip(" .\n")
        for s in ask(prompt, system="You are a concise planner.").split(";")
        if s.strip(" .\n")
    ]


def plan_12(ask, topic):
    item = {
        "type": "object",
        "properties": {
            "name": {"type": "string"},
            "status": {"type": "string", "enum": ["established", "emerging", "disputed"]},
        },
        "required": ["name", "status"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"areas": {"type": "array", "items": item}},
        "required": ["areas"],
        "additionalProperties": False,
    }
    prompt = f"Chart all of {topic} as five or more areas with short names. Include established, emerging and disputed areas, and mark which is which."
    return [a["name"] for a in ask(prompt, system="You are a taxonomist.", schema=schema)["areas"]]


def plan_13(ask, topic):
    prompt = f"Draft a syllabus on {topic} with at least five units. It should be comprehensive, reaching the latest developments and the open debates.\n\nOutput a YAML list of short unit names as plain strings, without colons."
    return [
        str(s)
        for s in yaml.safe_load(
            re.sub(r"```\w*", "", ask(prompt, system="You design courses. Output only YAML."))
        )
    ]


def plan_14(ask, topic):
    prompt = f"We are about to research {topic}. First consider what a narrow plan would miss, especially young or contested areas. Then choose five or more subtopics for total coverage.\n\nPlace the final short names inside <plan></plan>, one to a line."
    body = ask(prompt, system="You are wary of blind spots.").split("<plan>")[-1].split("</plan>")[0]
    return [l.strip("-* ") for l in body.splitlines() if l.strip()]


def plan_15(ask, topic):
    prompt = f"Give me short search headings for {topic}: five at the very least, covering the subject in full, with emerging and debated themes.\n\nFormat them as one comma-separated line. Do not use commas within a heading."
    return [
        s.strip(" .\n")
        for s in ask(prompt, system="Reply with the requested list alone.").split(",")
        if s.strip()
    ]


def plan_16(ask, topic):
    prompt = f"Scope a literature review of {topic}. Identify five or more themes that account for the whole literature, including fresh lines of work and unresolved arguments.\n\nUse the form: 1. **Short name**: one-line description"
    return [
        s.strip(": ")
        for s in re.findall(
            r"^\d+\.\s+\*\*(.+?)\*\*", ask(prompt, system="You supervise doctoral students."), re.M
        )
    ]


def plan_17(ask, topic):
    prompt = f'Topic to decompose: {topic}\n\nRequirements: at least five subtopics; no overlap; the whole topic is covered; emerging and disputed areas are present.\n\nReturn a fenced JSON object whose "plan" key lists the short names.'
    return json.loads(re.search(r"\{.*\}", ask(prompt, system="You are the planning module."), re.S)[0])[
        "plan"
    ]


def plan_18(ask, topic):
    prompt = f"Suggest five or more chapters for a handbook that treats {topic} exhaustively, cutting-edge and controversial matters too.\n\nFor each, write two plain lines:\nName: a few words\nScope: one sentence"
    return [
        s.strip()
        for s in re.findall(
            r"^\s*Name:(.+)", ask(prompt, system="You are a handbook editor. Avoid markdown."), re.M
        )
    ]


def plan_19(ask, topic):
    item = {
        "type": "object",
        "properties": {"title": {"type": "string"}, "question": {"type": "string"}},
        "required": ["title", "question"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"tasks": {"type": "array", "items": item}},
        "required": ["tasks"],
        "additionalProperties": False,
    }
    prompt = f"Turn {topic} into a minimum of five research tasks, each with a short title and a guiding question. No part of the topic should be left over, however new or contested."
    return [t["title"] for t in ask(prompt, system="You lead a research group.", schema=schema)["tasks"]]


def plan_20(ask, topic):
    prompt = f"Sketch the skeleton of a complete survey of {topic}, with five or more parts. Make room for what is emerging and what experts dispute.\n\nWrite each part as a short markdown heading starting with ##, unnumbered, with no body text."
    return [
        s.strip()
        for s in re.findall(r"^## +(.+)", ask(prompt, system="You structure survey articles."), re.M)
    ]


def plan_21(ask, topic):
    system = "You receive a topic and reply with a JSON list of short subtopic strings.\n\nAlways give at least five. Cover the topic's full breadth, including areas that are still developing or that people disagree on."
    text = ask(f"Today's topic is {topic}.", system=system)
    return [s.strip() for s in json.loads(text[text.index("[") : text.rindex("]") + 1])]


def plan_22(ask, topic):
    prompt = f"Organise {topic} into at least five areas so that every aspect has a home, novel and divisive aspects as well.\n\nUse <area><name>short name</name><focus>what it includes</focus></area> for each."
    return [
        html.unescape(s.strip())
        for s in re.findall(
            r"<name>(.*?)</name>", ask(prompt, system="You are an information architect."), re.S
        )
    ]


def plan_23(ask, topic):
    prompt = f"I'm new to {topic} and don't want to miss anything. Which subtopics, five or more, would cover it completely? Include the newest ones and the ones people argue about.\n\nEnd with the line SUBTOPICS: and then bullets holding just the short names."
    body = ask(prompt, system="You are a patient mentor.").split("SUBTOPICS:")[-1]
    return [s.strip("* ") for s in re.findall(r"^\s*[-*•] +(.+)", body, re.M)]


def plan_24(ask, topic):
    prompt = f'Cover the entirety of {topic} with at least five short subtopic names.\n\nSort them into a JSON object with three lists of strings: "core", "emerging" and "disputed". No name should appear twice.'
    data = json.loads(
        re.search(r"\{.*\}", ask(prompt, system="You build balanced research agendas."), re.S)[0]
    )
    return data["core"] + data["emerging"] + data["disputed"]


def plan_25(ask, topic):
    schema = {
        "type": "object",
        "properties": {
            "thinking": {"type": "string"},
            "names": {"type": "array", "items": {"type": "string"}},
        },
        "required": ["thinking", "names"],
        "additionalProperties": False,
    }
    prompt = f"Reflect on how far {topic} extends, including its rising and controversial corners. Then list short names for five or more subtopics that reach all of it."
    return ask(prompt, system="You favour breadth over depth when planning.", schema=schema)["names"]


def plan_26(ask, topic):
    prompt = f'Set out the workstreams for an inquiry into {topic}. There must be five or more, collectively exhaustive, with attention to early-stage and contested issues.\n\nLabel them "Area 1: name", "Area 2: name" and so on, with short names and no explanation.'
    return [
        s.strip("* ")
        for s in re.findall(r"Area \d+:(.+)", ask(prompt, system="You are a strategy consultant."))
    ]


def plan_27(ask, topic):
    prompt = f"Pitch at least five angles for a series that tells the whole story of {topic}, including what's on the horizon and what's in dispute.\n\nOne per line: a plain short subtopic name, then ::, then why it belongs."
    return [
        re.sub(r"^(\d+\.|-)\s*", "", l.split("::")[0]).strip("* ")
        for l in ask(prompt, system="You are a commissioning editor.").splitlines()
        if "::" in l
    ]


def plan_28(ask, topic):
    prompt = f"Produce a thorough breakdown of {topic}, five items or more, that omits no branch, whether mature, emergent or disputed.\n\nWrite the short names as a JSON array between <json> and </json>."
    return json.loads(
        re.search(
            r"<json>(.*?)</json>", ask(prompt, system="You prepare inputs for parallel search agents."), re.S
        )[1]
    )


def review_01(ask, topic, findings):
    prompt = f"Here is our research on {topic}:\n{json.dumps(findings, indent=1)}\n\nMeasured against the whole topic, not just our list, which areas has nobody researched? Reply with a JSON array of short names, or [] if none."
    return json.loads(re.search(r"\[.*\]", ask(prompt, system="You audit research coverage."), re.S)[0])


def review_02(ask, topic, findings):
    done = "\n".join(f"- {s}: {len(f)} findings" for s, f in findings.items())
    prompt = f"The goal is to cover all of {topic}. So far:\n{done}\n\nFor each part of the topic that is absent, write a line GAP: short name. Write COMPLETE if nothing is absent."
    return [s.strip("* ") for s in re.findall(r"GAP:(.+)", ask(prompt, system="You find gaps in research."))]


def review_03(ask, topic, findings):
    prompt = f"<topic>{topic}</topic>\n<findings>{json.dumps(findings)}</findings>\n\nPicture a full treatment of the topic and compare it with the findings. Name each untouched area in its own <missing> tag, a few words each. Use no such tags if all is covered."
    return [
        s.strip()
        for s in re.findall(
            r"<missing>(.*?)</missing>", ask(prompt, system="You are a critical reviewer."), re.S
        )
    ]


def review_04(ask, topic, findings):
    schema = {
        "type": "object",
        "properties": {"missing_areas": {"type": "array", "items": {"type": "string"}}},
        "required": ["missing_areas"],
        "additionalProperties": False,
    }
    prompt = f"Evaluate these findings against the entire subject of {topic}. The original plan may have been too narrow. Give short names for areas not yet researched.\n\n{json.dumps(findings)}"
    return ask(prompt, system="You check completeness.", schema=schema)["missing_areas"]


def review_05(ask, topic, findings):
    prompt = f"I have looked into these parts of {topic}: {'; '.join(findings)}.\n\nThinking of the field as a whole, what have I skipped? Give bullets with only the area's name. If I skipped nothing, say NONE without a bullet."
    return [
        s.strip("* ")
        for s in re.findall(r"^[-*•] +(.+)", ask(prompt, system="You are a thesis adviser."), re.M)
    ]


def review_06(ask, topic, findings):
    prompt = f"Findings to date: {findings}\n\nList every major area of {topic}, whether or not it appears above, in a markdown table with the columns Area and Status. Status is exactly covered, thin or missing."
    rows = [
        [c.strip("* ") for c in l.strip().strip("|").split("|")]
        for l in ask(prompt, system="You produce coverage matrices.").splitlines()
    ]
    return [r[0] for r in rows if len(r) == 2 and r[1].lower() in ("thin", "missing")]


def review_07(ask, topic, findings):
    prompt = f'Judge whether this material does justice to the full scope of {topic}.\n{json.dumps(findings)}\n\nAnswer in JSON: {{"complete": true or false, "gaps": [{{"area": "short name", "why": "..."}}]}}, where gaps are areas no one has looked at.'
    return [
        g["area"]
        for g in json.loads(re.search(r"\{.*\}", ask(prompt, system="You are a peer reviewer."), re.S)[0])[
            "gaps"
        ]
    ]


def review_08(ask, topic, findings):
    notes = "\n".join(f"{s}: " + " ".join(f[0] for f in fs) for s, fs in findings.items())
    prompt = f"Notes on {topic}:\n{notes}\n\nYour standard is everything the topic includes. Write the names of unresearched areas, one per line, with no other text. Write DONE if there are none."
    lines = [l.strip("-* ") for l in ask(prompt, system="You decide what to research next.").splitlines()]
    return [l for l in lines if l and l.upper().rstrip(".") != "DONE"]


def review_09(ask, topic, findings):
    prompt = f"Subtopics and evidence: {findings}\n\nGo through the whole of {topic}, including areas we never planned for. For each area write one line: name | researched, or name | unresearched."
    rows = [l.split("|") for l in ask(prompt, system="You take stock of research in progress.").splitlines()]
    return [r[0].strip("-* ") for r in rows if len(r) == 2 and r[1].strip().lower() == "unresearched"]


def review_10(ask, topic, findings):
    item = {
        "type": "object",
        "properties": {
            "area": {"type": "string"},
            "coverage": {"type": "string", "enum": ["well-covered", "partial", "missing"]},
        },
        "required": ["area", "coverage"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"areas": {"type": "array", "items": item}},
        "required": ["areas"],
        "additionalProperties": False,
    }
    prompt = f"Rate our coverage of each area of {topic}. Start from the topic in its entirety, and add any area our findings overlook.\n\n{json.dumps(findings)}"
    return [
        a["area"]
        for a in ask(prompt, system="You are the synthesis subagent.", schema=schema)["areas"]
        if a["coverage"] != "well-covered"
    ]


def review_11(ask, topic, findings):
    prompt = f"A report meant to span all of {topic} currently has these sections: {list(findings)}.\n\nComment briefly, then end with one line, MISSING: followed by the absent areas separated by semicolons, or MISSING: none."
    line = (
        ask(prompt, system="You are a demanding editor.").split("MISSING:")[-1].strip(" \n*").split("\n")[0]
    )
    return [s.strip(" .*") for s in line.split(";") if s.strip(" .*").lower() not in ("", "none")]


def review_12(ask, topic, findings):
    prompt = f"{yaml.safe_dump({s: [f[0] for f in fs] for s, fs in findings.items()})}\nCompare the above with the complete field of {topic}. Return YAML with two lists of short names: unresearched (areas not listed at all) and thin (listed but weak). Either may be []."
    data = yaml.safe_load(
        re.sub(r"```\w*", "", ask(prompt, system="You review coverage and reply only in YAML."))
    )
    return (data.get("unresearched") or []) + (data.get("thin") or [])


def review_13(ask, topic, findings):
    prompt = f"We collected this: {findings}\n\nWhat would an expert on the whole of {topic} be surprised to see left out? Give a numbered list of area names alone, most important first. If nothing, say so without a list."
    return [
        s.strip("* ") for s in re.findall(r"^\d+[.)] +(.+)", ask(prompt, system="You spot omissions."), re.M)
    ]


def review_14(ask, topic, findings):
    prompt = f"Research so far: {json.dumps(findings)}\n\nIn <analysis> tags, work out what {topic} comprises overall and what we have reached. Then in <gaps> tags list the unreached areas by name, one on each line. Leave it empty if there are none."
    body = ask(prompt, system="You reason first and conclude after.").split("<gaps>")[-1].split("</gaps>")[0]
    return [l.strip("-* ") for l in body.splitlines() if l.strip()]


def review_15(ask, topic, findings):
    prompt = f'Finding counts per subtopic: { {s: len(f) for s, f in findings.items()} }\n\nReturn a JSON object that maps each area of {topic} to "good", "thin" or "missing". The keys must span the entire topic, so add areas that I have not listed.'
    data = json.loads(re.search(r"\{.*\}", ask(prompt, system="You grade coverage. JSON only."), re.S)[0])
    return [a for a, s in data.items() if s != "good"]


def review_16(ask, topic, findings):
    schema = {
        "type": "object",
        "properties": {
            "assessment": {"type": "string"},
            "next_subtopics": {"type": "array", "items": {"type": "string"}},
        },
        "required": ["assessment", "next_subtopics"],
        "additionalProperties": False,
    }
    prompt = f"We can afford one more round on {topic}. Assess the findings with the full topic as your benchmark, and briefly name the subtopics that are still unexplored, if any.\n\n{findings}"
    return ask(prompt, system="You steer iterative research.", schema=schema)["next_subtopics"]


def review_17(ask, topic, findings):
    prompt = f'Check this work against everything that falls under {topic}:\n{findings}\n\nUse two headings, "## Covered" and then "## Not covered", each with bullets of bare area names. Leave a section blank if it has no entries.'
    body = ask(prompt, system="You do quality assurance on reports.").partition("## Not covered")[2]
    return [s.strip("* ") for s in re.findall(r"^[-*] +(.+)", body, re.M)]


def review_18(ask, topic, findings):
    prompt = f'Researched: {", ".join(findings)}.\n\nMake a checklist of all the areas that make up {topic}, going beyond my list where needed. Write "- [x] name" for researched areas and "- [ ] name" for the rest. Names only.'
    return [
        s.strip("* ") for s in re.findall(r"- \[ \] (.+)", ask(prompt, system="You keep project checklists."))
    ]


def review_19(ask, topic, findings):
    prompt = f'These are the results our agents returned: {findings}\n\nTaking {topic} in its widest sense, identify the blind spots that no agent was sent to. Describe each in two lines:\nArea: short name\nReason: why it matters\nIf there are none, reply "No blind spots".'
    return [
        s.strip("* ")
        for s in re.findall(r"^\W*Area:(.+)", ask(prompt, system="You are an independent assessor."), re.M)
    ]


def review_20(ask, topic, findings):
    prompt = f'Before we publish on {topic}, hold our findings up against the subject as a whole.\n{json.dumps(findings)}\n\nFinish with a json code block: {{"not_researched": [names], "needs_more": [names]}}.'
    data = json.loads(
        re.findall(r"```json(.*?)```", ask(prompt, system="You give the final sign-off on coverage."), re.S)[
            -1
        ]
    )
    return data["not_researched"] + data.get("needs_more", [])


def write_01(ask, topic, findings):
    prompt = f"Write a report on {topic} from the findings below. Open with a summary, give each subtopic a markdown section, and cite the URL after each claim.\n\n{json.dumps(findings, indent=1)}"
    return ask(prompt, system="You are a report writer. Add no facts of your own.").strip()


def write_02(ask, topic, findings):
    prompt = f"<findings>{json.dumps(findings)}</findings>\n\nTurn these into a readable account of {topic}. Keep the sources, and point out where they conflict. Put the finished text inside <report> tags."
    return (
        ask(prompt, system="You synthesise research faithfully.")
        .split("<report>")[-1]
        .split("</report>")[0]
        .strip()
    )


def write_03(ask, topic, findings):
    item = {
        "type": "object",
        "properties": {"heading": {"type": "string"}, "body": {"type": "string"}},
        "required": ["heading", "body"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"sections": {"type": "array", "items": item}},
        "required": ["sections"],
        "additionalProperties": False,
    }
    data = ask(
        f"Compose one section per subtopic on {topic}, leading with the most important claim and giving source URLs inline.\n\n{findings}",
        system="You are the report subagent.",
        schema=schema,
    )
    return "\n\n".join(f"## {s['heading']}\n{s['body']}" for s in data["sections"])


def write_04(ask, topic, findings):
    prompt = f'Draft a briefing on {topic} using only this evidence: {json.dumps(findings)}\n\nReturn JSON with "summary" (a string) and "sections" (a list of objects with "title" and "text"). Mention the sources in the text.'
    data = json.loads(
        re.search(r"\{.*\}", ask(prompt, system="You write executive briefings."), re.S)[0], strict=False
    )
    return "\n\n".join([data["summary"]] + [f"{s['title']}\n{s['text']}" for s in data["sections"]])


def write_05(ask, topic, findings):
    notes = "\n".join(f"[{s}] {c} ({u}, {d})" for s, fs in findings.items() for c, u, d in fs)
    prompt = f'My notes on {topic}:\n{notes}\n\nWrite them up in prose with citations. Wrap each section as <section title="...">text</section>.'
    parts = re.findall(
        r'<section title="(.*?)">(.*?)</section>', ask(prompt, system="You are a science writer."), re.S
    )
    return "\n\n".join(f"{t}\n{b.strip()}" for t, b in parts)


def write_06(ask, topic, findings):
    prompt = f"Prepare a memo about {topic} based on {findings}.\n\nUse three plain labels, each starting a line: SUMMARY:, DETAILS: and LIMITATIONS:. Give a URL for every figure, and name subtopics with no findings under the limitations."
    parts = re.split(
        r"^(?:SUMMARY|DETAILS|LIMITATIONS):",
        ask(prompt, system="You write clear memos without markdown."),
        flags=re.M,
    )
    return "\n\n".join(p.strip() for p in parts[1:] or parts)


def write_07(ask, topic, findings):
    sections = []
    for name, found in findings.items():
        if found:
            prompt = f"For an overview of {topic}, write one paragraph on {name} from these sourced claims: {found}\n\nPut each URL in parentheses after its claim. Reply with the paragraph alone."
            sections.append(
                f"## {name}\n" + ask(prompt, system="You write neutral, encyclopaedic prose.").strip()
            )
    return "\n\n".join(sections)
