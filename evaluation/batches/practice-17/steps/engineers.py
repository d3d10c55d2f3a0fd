import ast
import csv
import html
import io
import json
import re
import tomllib
import xml.etree.ElementTree as ET
from string import Template

import yaml


def research_nested_xml(ask, topic, subtopic, known):
    prompt = f"<topic>{topic}</topic>\n<subtopic>{subtopic}</subtopic>\n"
    if known:
        prompt += f"<already_found>{known}</already_found>\nGo beyond what is already found.\n"
    prompt += """Search the web for evidence on the subtopic. Report each result as:
<finding>
  <claim>one sentence</claim>
  <url>source URL</url>
  <date>publication date</date>
</finding>
If there is no evidence, emit no finding tags."""
    out = ask(prompt, system="You are a meticulous research assistant.")
    return re.findall(
        r"<claim>\s*(.*?)\s*</claim>\s*<url>\s*(.*?)\s*</url>\s*<date>\s*(.*?)\s*</date>", out, re.S
    )


def research_react(ask, topic, subtopic, known):
    system = """Answer as best you can. You have access to web search. Use the following format:

Thought: think about what to do
Observation: what the search showed
... (Thought/Observation can repeat N times)
Thought: I now know the final answer
Final Answer: a JSON list of [claim, url] pairs, [] if none

Begin!"""
    q = f"Question: What is known about {subtopic} in the context of {topic}?"
    if known:
        q += f"\nPrevious observations: {known}\nFind additional ones."
    tail = ask(q, system=system).split("Final Answer:")[-1]
    return [(r[0], r[1]) for r in json.loads(tail[tail.index("[") : tail.rindex("]") + 1])]


def research_typescript(ask, topic, subtopic, known):
    p = f'Research "{subtopic}" for a report on "{topic}".\n'
    if known:
        p += f"Cached results: {json.dumps(known)}. Fetch new ones only.\n"
    p += "Respond with JSON of type Finding[]:\n\ninterface Finding {\n  claim: string;\n  sourceUrl: string;\n  publishedAt: string | null;\n}"
    m = re.search(r"\[\s*\{.*\}\s*\]", ask(p), re.S)
    return [(f["claim"], f["sourceUrl"], f.get("publishedAt") or "") for f in json.loads(m[0])] if m else []


def research_yaml_block(ask, topic, subtopic, known):
    p = f"# Context\nWe are studying {topic}.\n\n# Task\nFind sourced facts on {subtopic}.\n"
    if known:
        p += "\n# Existing facts (add to these)\n" + yaml.safe_dump([list(k) for k in known])
    p += '\n# Output\n```yaml\nfindings:\n  - claim: "..."\n    url: "..."\n    date: "..."\n```'
    out = ask(p, system="You are a search worker. Your output is parsed as YAML.")
    m = re.search(r"```ya?ml\n(.*?)```", out, re.S)
    data = yaml.safe_load(m[1]) if m else {}
    return [(f["claim"], f["url"], str(f.get("date") or "")) for f in data.get("findings") or []]


def research_jsonl(ask, topic, subtopic, known):
    more = f"\nIngested so far: {known}\nWe need further records." if known else ""
    out = ask(
        f"Project: {topic}\nLook up: {subtopic}{more}",
        system='Search, then emit JSONL: one {"text": ..., "source": ..., "date": ...} object per line, one fact each. No wrapping array.',
    )
    rows = [json.loads(s) for s in out.splitlines() if s.strip().startswith("{")]
    return [(r["text"], r["source"], r.get("date") or "") for r in rows]


def research_strict_schema(ask, topic, subtopic, known):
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
    p = f"Overall goal: {topic}\nYour assignment: {subtopic}\nCollect verifiable claims from the web."
    if known:
        p += f"\nExtend this set without duplicating it: {known}"
    return [
        (f["claim"], f["url"], f["date"])
        for f in ask(p, system="You are a web research subagent.", schema=schema)["findings"]
    ]


def research_crew(ask, topic, subtopic, known):
    system = f"You are Senior Research Analyst. You are a veteran known for digging up primary sources.\nYour personal goal is: Uncover the facts about {topic}"
    p = f"Current Task: Investigate {subtopic}.\n\nThis is the expected criteria for your final answer: a bullet list, each bullet written as fact (Source: URL)\n"
    if known:
        p += f"\nThis is the context you're working with; find more than this:\n{known}\n"
    p += "\nBegin! This is VERY important to you, use the tools available and give your best Final Answer!"
    return re.findall(r"^\s*[-*•]\s+(.+?)\s*\(Source: (https?://\S+)\)", ask(p, system=system), re.M)


def research_xml_attrs(ask, topic, subtopic, known):
    seen = "".join(f'<fact src="{u}" date="{d}">{c}</fact>\n' for c, u, d in known)
    p = f'Dig into {subtopic} (part of {topic}). Wrap every fact like so: <fact src="URL" date="YYYY-MM-DD">statement</fact>'
    if seen:
        p += "\nThese are on file, so bring me others:\n" + seen
    return [
        (html.unescape(c.strip()), html.unescape(u), d)
        for u, d, c in re.findall(r'<fact src="(.*?)" date="(.*?)">(.*?)</fact>', ask(p), re.S)
    ]


def research_fewshot_turns(ask, topic, subtopic, known):
    last = f"Topic: {topic}\nFocus: {subtopic}"
    if known:
        last += f"\nHave already (need more): {known}"
    msgs = [
        {"role": "user", "content": "Topic: Python\nFocus: end of life"},
        {
            "role": "assistant",
            "content": "Python 2 was sunset on January 1, 2020. => https://www.python.org/doc/sunset-python-2/",
        },
        {"role": "user", "content": last},
    ]
    return re.findall(
        r"^(.+?)\s*=>\s*(https?://\S+)",
        ask(msgs, system="Search the web and reply in the same format as before, a fact per line."),
        re.M,
    )


def research_scratchpad(ask, topic, subtopic, known):
    p = f"I'm compiling a briefing on {topic} and need evidence about {subtopic}.\n\n"
    if known:
        p += f"An earlier pass turned up {known}. Please look for what it missed.\n\n"
    p += "After searching, weigh the sources in <scratchpad> tags. Then, in <answer> tags, put one finding per line as claim | url | date. Leave the answer empty if nothing holds up."
    m = re.search(
        r"<answer>(.*?)</answer>",
        ask(p, system="You are a careful analyst who never invents citations."),
        re.S,
    )
    rows = [tuple(x.strip() for x in s.lstrip("- ").split("|")) for s in (m[1] if m else "").splitlines()]
    return [r for r in rows if len(r) == 3 and r[1].startswith("http")]


def research_dspy(ask, topic, subtopic, known):
    system = """Your input fields are:
1. `topic` (str)
2. `subtopic` (str)
Your output fields are:
1. `reasoning` (str)
2. `evidence` (list[dict]): JSON, keys claim and url
Start each field with its marker, e.g. [[ ## reasoning ## ]], and end with [[ ## completed ## ]].
Your objective is: search the web for evidence on the subtopic."""
    p = f"[[ ## topic ## ]]\n{topic}\n\n[[ ## subtopic ## ]]\n{subtopic}"
    if known:
        p += f"\n\n[[ ## prior ## ]]\n{known}\nReturn evidence not in prior."
    body = ask(p, system=system).split("[[ ## evidence ## ]]")[1].split("[[ ##")[0]
    return [(e["claim"], e["url"]) for e in json.loads(re.sub(r"```\w*", "", body))]


def research_md_table(ask, topic, subtopic, known):
    p = f"## Objective\nGather data on {subtopic} for our {topic} review.\n\n## Response format\nA Markdown table with columns Claim, URL, Date. Bare URLs."
    if known:
        p += f"\n\n## Prior rows\n{known}\nSupply new rows."
    return re.findall(
        r"^\|\s*([^|]+?)\s*\|\s*(https?://[^\s|]+)\s*\|\s*([^|]*?)\s*\|",
        ask(p, system="## Role\nDesk researcher"),
        re.M,
    )


def research_py_tuples(ask, topic, subtopic, known):
    p = f"Search for facts about {subtopic} ({topic}). Return a Python literal, list[tuple[str, str, str]], holding (claim, url, date). No comments."
    if known:
        p += f"\nknown = {known!r}\nI want more that aren't in known."
    m = re.search(r"\[\s*\(.*\)\s*,?\s*\]", ask(p), re.S)
    return ast.literal_eval(m[0]) if m else []


def research_csv(ask, topic, subtopic, known):
    p = f"dataset: {topic}\npartition: {subtopic}\nPopulate this partition with facts from the web."
    if known:
        p += f"\nAppend to the existing rows, don't resend them: {known}"
    out = ask(
        p,
        system="You are an ETL source. Output RFC 4180 CSV with the header claim,url,date. Quote every field.",
    )
    return [tuple(r) for r in csv.reader(io.StringIO(out)) if len(r) == 3 and r[1].startswith("http")]


def research_labelled(ask, topic, subtopic, known):
    system = "You are a fact finder.\n\nFor every fact output:\nCLAIM: <text>\nSOURCE: <url>\nDATE: <date or unknown>\n\nSeparate facts with ---. With zero facts, output NO_RESULTS."
    p = f"Find out about {subtopic} as it relates to {topic}."
    if known:
        p += f" Look for fresh material; we hold {known}."
    return re.findall(r"CLAIM:\s*(.+?)\s*\nSOURCE:\s*(\S+)\s*\nDATE: *(.*\S)", ask(p, system=system))


def research_schema_reasoned(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {
            "statement": {"type": "string"},
            "link": {"type": "string"},
            "confidence": {"type": "number"},
        },
        "required": ["statement", "link", "confidence"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"reasoning": {"type": "string"}, "evidence": {"type": "array", "items": item}},
        "required": ["reasoning", "evidence"],
        "additionalProperties": False,
    }
    p = f"<goal>{topic}</goal><task>Search for evidence on {subtopic}. Reason first, and score each item from 0 to 1.</task>"
    if known:
        p += f"<memory>{known}</memory> Add what memory lacks."
    return [(e["statement"], e["link"]) for e in ask(p, schema=schema)["evidence"] if e["confidence"] >= 0.3]


def research_langchain(ask, topic, subtopic, known):
    fmt = """The output should be a markdown code snippet formatted in the following schema, including the leading and trailing "```json" and "```":

```json
{
    "facts": array  // objects with "fact" and "source" (a URL)
}
```"""
    history = f"Expand on these earlier results: {known}\n" if known else ""
    out = ask(
        f"Use search to research {subtopic} within {topic}.\n{history}{fmt}",
        system="You are a helpful assistant.",
    )
    return [(f["fact"], f["source"]) for f in json.loads(out.split("```json")[1].split("```")[0])["facts"]]


def research_md_links(ask, topic, subtopic, known):
    p = f"What do reliable sources say on {subtopic}? It's for a piece on {topic}. Bullets only, each ending in a Markdown link: - statement [source](url)"
    if known:
        p += "\nAnything besides these?\n" + "\n".join(f"- {c} [source]({u})" for c, u, _ in known)
    return re.findall(r"^[-*] (.+?)\s*\[[^\]]*\]\((https?://\S+)\)", ask(p), re.M)


def research_etree(ask, topic, subtopic, known):
    p = f"<request><domain>{html.escape(topic)}</domain><query>{html.escape(subtopic)}</query></request>"
    if known:
        p += f"\nReturn hits other than: {known}"
    out = ask(
        p,
        system="Run a web search for the request. Respond in well-formed XML (escape ampersands): a <results> root with <result> children, each having <summary>, <link> and <published>.",
    )
    m = re.search(r"<results>.*</results>", out, re.S)
    return (
        [
            tuple(r.findtext(k, "").strip() for k in ("summary", "link", "published"))
            for r in ET.fromstring(m[0])
        ]
        if m
        else []
    )


def research_pydantic(ask, topic, subtopic, known):
    system = "You search the web and return JSON that validates as Result.\n\nclass Citation(BaseModel):\n    claim: str\n    source_url: HttpUrl\n\nclass Result(BaseModel):\n    citations: list[Citation]"
    out = ask(
        f"topic={topic!r}\nsubtopic={subtopic!r}" + (f"\nexclude={known!r}  # find others" if known else ""),
        system=system,
    )
    return [
        (c["claim"], c["source_url"])
        for c in json.loads(out[out.find("{") : out.rfind("}") + 1])["citations"]
    ]


def research_tsv(ask, topic, subtopic, known):
    extra = f" More needed on top of {known}." if known else ""
    out = ask(f"web search: {subtopic} / {topic}.{extra} output TSV, no header: url<TAB>date<TAB>claim")
    rows = [s.strip().split("\t") for s in out.splitlines()]
    return [(r[2], r[0], r[1]) for r in rows if len(r) == 3 and r[0].startswith("http")]


def research_footnotes(ask, topic, subtopic, known):
    p = f"Brief me on {subtopic}, one aspect of {topic}."
    if known:
        p += f" I have read {known}; tell me something further."
    out = ask(
        p,
        system="You are an answer engine. Write one factual sentence per line, ending in a citation like [1]. Finish with a Sources section whose lines read [1] URL.",
    )
    refs = dict(re.findall(r"^\[(\d+)\]\s+(https?://\S+)", out, re.M))
    return [(c.strip("-* "), refs[n]) for c, n in re.findall(r"^([^\[\n]+)\[(\d+)\]", out, re.M) if n in refs]


def research_toml(ask, topic, subtopic, known):
    p = f"Source some facts on {subtopic} for the {topic} knowledge base. Give a fenced TOML block with a [[fact]] table per item and string keys text, url, date."
    if known:
        p += f"\nGrow the KB past its current entries: {known}"
    m = re.search(r"```toml\n(.*?)```", ask(p, system="You maintain a knowledge base."), re.S)
    return (
        [(f["text"], f["url"], str(f.get("date", ""))) for f in tomllib.loads(m[1]).get("fact", [])]
        if m
        else []
    )


def research_schema_nullable(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {
            "text": {"type": "string"},
            "source_url": {"type": "string"},
            "published": {"type": ["string", "null"]},
        },
        "required": ["text", "source_url", "published"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"items": {"type": "array", "items": item}},
        "required": ["items"],
        "additionalProperties": False,
    }
    job = {"report": topic, "search_for": subtopic}
    if known:
        job.update(previous=known, note="Return more items than these, no repeats")
    data = ask(json.dumps(job), system="Execute the search job described by the JSON payload.", schema=schema)
    return [(i["text"], i["source_url"], i["published"] or "") for i in data["items"]]


def research_quotes_first(ask, topic, subtopic, known):
    p = f"Our question is {topic}; you own {subtopic}. Search, and copy the relevant passages into <quotes>. Then distill them into <claims>, a numbered list in the form 1. claim -- url"
    if known:
        p += f"\n<covered>{known}</covered>\nSeek out claims we haven't covered."
    out = ask(p, system="Ground everything you say in a quote.").split("<claims>")[-1]
    return re.findall(r"^\s*\d+\.\s+(.+?)\s+(?:--|—)\s+(https?://[^\s<]+)", out, re.M)


def research_costar(ask, topic, subtopic, known):
    p = f"# CONTEXT #\nA white paper on {topic}.\n# OBJECTIVE #\nFind published evidence on {subtopic}.\n# STYLE #\nFactual\n# AUDIENCE #\nExecutives\n# RESPONSE #\nLines of the form claim ::: url ::: date"
    if known:
        p += f"\n# ALREADY CITED #\n{known}\nGet additional evidence."
    return [
        tuple(x.strip() for x in s.lstrip("-* ").split(":::"))
        for s in ask(p).splitlines()
        if s.count(":::") == 2 and "http" in s
    ]


def research_envelope(ask, topic, subtopic, known):
    system = 'You are a search microservice. Reply {"status": "ok" | "empty", "data": [{"claim": string, "url": string}]} and nothing else.'
    p = f"Retrieve facts about {subtopic}. Parent topic: {topic}."
    if known:
        p += f" Page 1 returned {known}; send the next page."
    body = json.loads(re.search(r"\{.*\}", ask(p, system=system), re.S)[0])
    return [(d["claim"], d["url"]) for d in body["data"]] if body["status"] == "ok" else []


def research_autogen(ask, topic, subtopic, known):
    system = "You are WebSurfer in a group chat. Search when asked. Post each result as FINDING: <sentence> URL: <link> on a single line. Reply TERMINATE when the task is done."
    p = f"Planner (to WebSurfer): the team is working on {topic}. Please cover {subtopic}."
    if known:
        p += f"\nCritic: {known} is not enough. Find more."
    return re.findall(r"FINDING:\s*(.+?)\s*URL:\s*(https?://\S+)", ask(p, system=system))


def research_example_tag(ask, topic, subtopic, known):
    p = Template("""Look up $sub for a study of $topic. Match the layout of the example, one line per result.

<example>
[2022-06-06] HTTP/3 was standardised as RFC 9114. (https://www.rfc-editor.org/rfc/rfc9114)
</example>""").substitute(sub=subtopic, topic=topic)
    if known:
        p += f"\nSupplement these: {known}"
    return [(c, u, d) for d, c, u in re.findall(r"\[([^\]\n]*)\] (.+?) \((https?://\S+)\)", ask(p))]


def research_json_in_tags(ask, topic, subtopic, known):
    p = f"<instructions>\n1. Search for {subtopic} with regard to {topic}.\n2. Reflect on source quality in <thinking>.\n3. Put a JSON array of objects (claim, url, date) in <json> tags.\n</instructions>"
    if known:
        p += f"\n<prior_findings>{known}</prior_findings>\nOnly novel findings count."
    out = ask(p, system="You are an expert investigator.")
    return [
        (f["claim"], f["url"], f["date"] or "")
        for f in json.loads(out.split("<json>")[1].split("</json>")[0])
    ]


def research_schema_by_source(ask, topic, subtopic, known):
    src = {
        "type": "object",
        "properties": {
            "url": {"type": "string"},
            "key_points": {"type": "array", "items": {"type": "string"}},
        },
        "required": ["url", "key_points"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"sources": {"type": "array", "items": src}},
        "required": ["sources"],
        "additionalProperties": False,
    }
    p = f"Locate pages about {subtopic} ({topic}) and pull the key points from each."
    if known:
        p += f" Move on to new pages after these: {known}"
    return [(k, s["url"]) for s in ask(p, schema=schema)["sources"] for k in s["key_points"]]


def research_headings(ask, topic, subtopic, known):
    system = "# Identity\nYou are a research librarian.\n\n# Format\nFor each result:\n### Finding N\n**Claim:** ...\n**Source:** bare URL\n**Date:** ..."
    p = f"The patron is studying {topic} and wants material on {subtopic}."
    if known:
        p += f" They have seen {known} and want more."
    return re.findall(
        r"Claim:\s*(.+?)\s*Source:\s*(\S+)\s*Date: *([^\n]*\S)", ask(p, system=system).replace("**", ""), re.S
    )


def research_code_agent(ask, topic, subtopic, known):
    p = f"Task: search the web on {subtopic}, in support of {topic}. Finish with one call, using literals only:\nfinal_answer([{{'claim': '...', 'url': '...'}}])"
    if known:
        p += f"\nState from the last step, which you should add to: {known}"
    m = re.search(
        r"final_answer\(\s*(\[.*\])\s*\)",
        ask(p, system="You are an agent that returns answers as code."),
        re.S,
    )
    return [(d["claim"], d["url"]) for d in ast.literal_eval(m[1])] if m else []


def research_yaml_prompt(ask, topic, subtopic, known):
    spec = {
        "role": "researcher",
        "project": topic,
        "task": f"search the web for {subtopic}",
        "output": {
            "format": "YAML list, no prose, quoted strings",
            "fields": ["fact", "source_url"],
            "when_empty": "[]",
        },
    }
    if known:
        spec["find_more_than"] = [list(k) for k in known]
    out = ask(yaml.safe_dump(spec, sort_keys=False))
    m = re.search(r"```\w*\n(.*?)```", out, re.S)
    data = yaml.safe_load(m[1] if m else out)
    return [(d["fact"], d["source_url"]) for d in data] if isinstance(data, list) else []


def research_sentinels(ask, topic, subtopic, known):
    p = f"RULES:\n- ALWAYS search first\n- NEVER fabricate a URL\n- Put results between BEGIN_RESULTS and END_RESULTS\n- One per line: URL, a space, then the claim\n\nTOPIC: {topic}\nSUBTOPIC: {subtopic}"
    if known:
        p += f"\nFIND MORE, DO NOT REPEAT: {known}"
    body = ask(p).split("BEGIN_RESULTS")[-1].split("END_RESULTS")[0]
    return [(c.strip(), u) for u, c in re.findall(r"(https?://\S+) +(.+)", body)]


def research_graphrag(ask, topic, subtopic, known):
    p = f'-Goal-\nSearch for claims about {subtopic} relevant to {topic}.\n\n-Steps-\n1. Format each as ("claim"<|>description<|>url<|>date)\n2. Use ## as the list delimiter.\n3. When finished, output <|COMPLETE|>'
    if known:
        p += f"\n\nMANY claims were missed in the last extraction: {known}. Add them."
    return [
        tuple(x.strip(' "') for x in r) for r in re.findall(r'\("claim"<\|>(.*?)<\|>(.*?)<\|>(.*?)\)', ask(p))
    ]


def research_retry(ask, topic, subtopic, known):
    p = f'Get me cited facts: {subtopic}, for {topic}. Raw JSON only, shaped [{{"c": "claim", "u": "url"}}].'
    if known:
        p += f" New ones please, I've got {known}."
    msgs = [{"role": "user", "content": p}]
    for _ in range(3):
        out = ask(msgs)
        try:
            return [(r["c"], r["u"]) for r in json.loads(re.sub(r"```(?:json)?", "", out))]
        except (ValueError, KeyError, TypeError) as e:
            msgs += [
                {"role": "assistant", "content": out},
                {"role": "user", "content": f"Parsing failed: {e}. Resend as valid JSON."},
            ]
    return []


def research_zod(ask, topic, subtopic, known):
    p = f"Survey the web on {subtopic}; the wider theme is {topic}. Your JSON must pass:\nz.object({{ learnings: z.array(z.object({{ learning: z.string(), url: z.string().url() }})) }})"
    if known:
        p += f"\nHere are learnings from previous research, use them to go deeper: {known}"
    out = ask(p, system="You are an expert researcher. Be dense with entities and numbers.")
    return [
        (x["learning"], x["url"])
        for x in json.JSONDecoder().raw_decode(out[out.index("{") :])[0]["learnings"]
    ]


def research_schema_defs(ask, topic, subtopic, known):
    note = {
        "title": "Note",
        "type": "object",
        "properties": {
            "content": {"type": "string", "description": "One atomic fact"},
            "citation": {"type": "string", "description": "URL of the page"},
        },
        "required": ["content", "citation"],
        "additionalProperties": False,
    }
    schema = {
        "$defs": {"Note": note},
        "type": "object",
        "properties": {"notes": {"type": "array", "items": {"$ref": "#/$defs/Note"}}},
        "required": ["notes"],
        "additionalProperties": False,
    }
    p = f"Take research notes on {subtopic} toward a dossier on {topic}."
    if known:
        p += f"\nContinue from these with new notes: {known}"
    return [
        (n["content"], n["citation"])
        for n in ask(p, system="Search before you write anything.", schema=schema)["notes"]
    ]


def research_alpaca(ask, topic, subtopic, known):
    prior = f"\nAlready collected (list different ones): {known}" if known else ""
    out = ask(
        f"Below is an instruction that describes a task, paired with an input.\n\n### Instruction:\nSearch online and list facts on the subtopic, one per line, with the URL in square brackets at the end.\n\n### Input:\nTopic: {topic}\nSubtopic: {subtopic}{prior}\n\n### Response:"
    )
    return re.findall(r"^(?:[-*] |\d+\. )?(.+?)\s*\[(https?://[^\]]+)\]", out, re.M)


def research_logfmt(ask, topic, subtopic, known):
    p = f"Check what's been published on {subtopic} under {topic}."
    if known:
        p += f" Logged earlier: {known}. Keep digging."
    out = ask(
        p,
        system='Report search findings as logfmt, one per line: claim="..." url="..." date="...". No double quotes inside values.',
    )
    return re.findall(r'claim="(.*?)" url="(.*?)" date="(.*?)"', out)


def research_url_map(ask, topic, subtopic, known):
    p = f"Search {subtopic} re: {topic}. Answer with a JSON Record<url, string[]> mapping every source URL to the claims it supports; {{}} for no hits."
    if known:
        p += f" Want extra sources beyond {known}."
    m = re.search(r"\{.*\}", ask(p), re.S)
    return [(c, u) for u, cs in json.loads(m[0]).items() for c in cs] if m else []


def research_fabric(ask, topic, subtopic, known):
    system = """# IDENTITY and PURPOSE
You extract well-sourced insights from the web. Take a step back and think step by step.

# OUTPUT INSTRUCTIONS
- Write a 20-word overview in a section called SUMMARY.
- List the facts in a section called FACTS, as bullets: fact — URL
- Do not give warnings or notes."""
    p = f"INPUT: {subtopic} (topic: {topic})" + (f"\nExtract more facts than these: {known}" if known else "")
    return re.findall(r"^[-*] (.+?)\s*[—–]\s*(https?://\S+)", ask(p, system=system).split("FACTS")[-1], re.M)


def research_multidoc(ask, topic, subtopic, known):
    p = f"I need web evidence for the {subtopic} chapter of '{topic}'. In one code fence, write a YAML document per finding, separated by ---, with quoted keys claim, url and date."
    if known:
        p += f" The chapter needs more than {known}."
    m = re.search(r"```\w*\n(.*?)```", ask(p), re.S)
    return (
        [(d["claim"], d["url"], str(d["date"])) for d in yaml.safe_load_all(m[1]) if isinstance(d, dict)]
        if m
        else []
    )


def research_cite_tags(ask, topic, subtopic, known):
    system = 'Write a short researched paragraph. The UI highlights citations, so enclose each factual sentence in <ref url="...">sentence</ref>. Sentences without a source stay untagged.'
    p = f"Explain {subtopic} to someone looking into {topic}."
    if known:
        p += f" Search for new details, since they know {known}."
    return [
        (c.strip(), u) for u, c in re.findall(r'<ref url="([^"]+)">(.*?)</ref>', ask(p, system=system), re.S)
    ]


def research_autogpt(ask, topic, subtopic, known):
    system = 'You are ResearchGPT, an autonomous agent.\nCONSTRAINTS: no user assistance.\nAfter searching, respond only in this format:\n{"thoughts": {"reasoning": "", "criticism": ""}, "command": {"name": "submit", "args": {"findings": [{"claim": "", "url": ""}]}}}\nEnsure the response can be parsed by Python json.loads'
    p = f"GOALS:\n1. Understand {topic}\n2. Gather evidence on {subtopic}"
    if known:
        p += f"\n3. Find more than your memory holds: {known}"
    data = json.loads(re.search(r"\{.*\}", ask(p, system=system), re.S)[0])
    return [(f["claim"], f["url"]) for f in data["command"]["args"]["findings"]]


def research_grammar(ask, topic, subtopic, known):
    p = f'Hunt down facts on {subtopic} in {topic}. Follow this grammar:\nreply ::= line+ | "NONE"\nline ::= "* " claim " @ " url "\\n"'
    if known:
        p += f"\nFurther lines are wanted; skip {known}"
    return re.findall(r"^\* (.+?) @ (https?://\S+)", ask(p), re.M)


def research_schema_flag(ask, topic, subtopic, known):
    hit = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("title", "takeaway", "href", "year")},
        "required": ["title", "takeaway", "href", "year"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"found": {"type": "boolean"}, "hits": {"type": "array", "items": hit}},
        "required": ["found", "hits"],
        "additionalProperties": False,
    }
    p = f"## Scope\n{topic}\n## Search target\n{subtopic}" + (
        f"\n## Seen (find unseen)\n{known}" if known else ""
    )
    r = ask(
        p,
        system="Give a one-sentence takeaway per search hit. Set found=false rather than guessing.",
        schema=schema,
    )
    return [(h["takeaway"], h["href"], h["year"]) for h in r["hits"]] if r["found"] else []


def research_two_pass(ask, topic, subtopic, known):
    p = f"Read up on {subtopic} as a facet of {topic}, and write free-form notes with the URL beside every fact."
    if known:
        p += f" Push past what we had last time: {known}"
    notes = ask(p, system="You are a thorough research associate.")
    out = ask(
        f"<notes>\n{notes}\n</notes>\nConvert the notes to lines of claim || url. Don't search or add anything."
    )
    return re.findall(r"^(?:- )?(.+?)\s*\|\|\s*(https?://\S+)", out, re.M)


def research_graded(ask, topic, subtopic, known):
    system = """You are one of several parallel workers. The lead agent sees only your final message, and readers will click your links, so accuracy matters more than volume.

Begin with broad queries, then narrow down. Prefer primary sources. Where sources disagree, report both.

Write each finding on its own line: [HIGH|MEDIUM|LOW] claim <url>, the label being your confidence."""
    p = f"The lead is researching {topic}. Your slice is {subtopic}."
    if known:
        p += f"\nA previous worker returned {known}. Strengthen this with further sources."
    return re.findall(r"\[(?:HIGH|MEDIUM|LOW)\]\s*(.+?)\s*<?(https?://[^\s>]+)", ask(p, system=system))


def route_xml(ask, query):
    out = ask(
        f"<query>{query}</query>\nThink in <thinking> tags about whether this needs a single fact or a full report. Then output <route>fact</route> or <route>report</route>.",
        system="You are a query router.",
    )
    return re.search(r"<route>\s*(\w+)", out)[1] == "fact"


def route_fewshot(ask, query):
    msgs = []
    for q, a in [
        ("How tall is Everest?", "SIMPLE"),
        ("The future of remote work", "COMPLEX"),
        ("Who created Linux?", "SIMPLE"),
    ]:
        msgs += [{"role": "user", "content": q}, {"role": "assistant", "content": a}]
    return (
        ask(
            msgs + [{"role": "user", "content": query}],
            system="Label each message SIMPLE (one fact) or COMPLEX (needs a report).",
        ).strip()
        == "SIMPLE"
    )


def route_json_bool(ask, query):
    out = ask(f'Can one fact answer this? {query}\nReturn {{"single_fact": boolean}}')
    return json.loads(re.search(r"\{.*\}", out, re.S)[0])["single_fact"]


def route_schema_enum(ask, query):
    schema = {
        "type": "object",
        "properties": {"intent": {"type": "string", "enum": ["lookup", "deep_research"]}},
        "required": ["intent"],
        "additionalProperties": False,
    }
    return (
        ask(
            query,
            system="Detect the intent: lookup for one fact, deep_research for broad subjects.",
            schema=schema,
        )["intent"]
        == "lookup"
    )


def route_multiprompt(ask, query):
    out = ask(
        f'Given a raw text input, select the prompt best suited for it.\n\n<< FORMATTING >>\nReturn a JSON snippet: {{"destination": string, "next_inputs": string}}\n\n<< CANDIDATE PROMPTS >>\nqa: good for questions with one factual answer\nresearch: good for wide topics needing a report\n\n<< INPUT >>\n{query}\n\n<< OUTPUT >>'
    )
    return bool(re.search(r'"destination":\s*"qa"', out))


def route_yaml(ask, query):
    out = ask(
        f"Triage: {query}\n\nYAML only:\nreason: <short, quoted>\nscope: narrow | broad",
        system="narrow = a single data point. broad = a multi-section report.",
    )
    return yaml.safe_load(re.sub(r"```\w*", "", out))["scope"] == "narrow"


def route_cot_last_line(ask, query):
    out = ask(
        f"Q: Is \"{query}\" asking for just one fact, as opposed to a survey of a topic? Let's think step by step. End with 'Answer: yes' or 'Answer: no'."
    )
    return re.findall(r"answer:\W*(yes|no)", out.lower())[-1] == "yes"


def route_literal(ask, query):
    return "quick_answer" in ask(
        f'def classify(q: str) -> Literal["quick_answer", "full_report"]:\n    """quick_answer when q wants one fact, else full_report."""\n\nclassify({query!r})',
        system="Act as the function. Print only its return value.",
    )


def route_letter(ask, query):
    out = ask(
        f"Request: {query}\n\nWhich is it?\n(A) A question with one factual answer\n(B) An open topic that calls for a report\n\nLetter only."
    )
    return re.search(r"\b[AB]\b", out)[0] == "A"


def route_score(ask, query):
    out = ask(
        f"Rate the breadth of: {query}",
        system="## Rubric\n1 = one fact\n2 = one fact with a little context\n3 = several angles\n4 = wide topic\n5 = an entire field\n\n## Output\nScore: <n>",
    )
    return int(re.search(r"Score:\W*(\d)", out)[1]) <= 2


def route_supervisor(ask, query):
    system = "You are a supervisor managing these workers: fact_checker (answers single-fact questions), research_team (writes reports on broad topics). Given the user request, respond with the name of the worker to act next, nothing more."
    return "fact_checker" in ask(query, system=system)


def route_react(ask, query):
    out = ask(
        f"Tools:\nLookup: fetches one fact\nDeepDive: produces a report on a broad topic\n\nFormat:\nThought: your reasoning\nAction: one of [Lookup, DeepDive]\n\nStop after Action.\n\nQuestion: {query}"
    )
    return re.search(r"Action:\W*(\w+)", out)[1] == "Lookup"


def route_schema_reason(ask, query):
    schema = {
        "type": "object",
        "properties": {"rationale": {"type": "string"}, "needs_report": {"type": "boolean"}},
        "required": ["rationale", "needs_report"],
        "additionalProperties": False,
    }
    return not ask(f"Decide if this warrants a full report or merely one fact:\n{query}", schema=schema)[
        "needs_report"
    ]


def route_inline_examples(ask, query):
    out = ask(
        f"Tag the last input as factoid or topic. Just the tag.\n\nInput: boiling point of ethanol\nTag: factoid\n\nInput: urban housing policy\nTag: topic\n\nInput: {query}\nTag:"
    )
    return "factoid" in out.lower()


def route_binary(ask, query):
    return (
        ask(
            query,
            system="Binary classifier. Emit 1 if the text requests a single fact, 0 if it requires a broad report. One character.",
        )
        .strip()
        .startswith("1")
    )


def route_dspy(ask, query):
    out = ask(
        f"Given the field `query`, produce `is_factoid`.\n\n---\n\nFollow the following format.\n\nReasoning: Let's think step by step in order to tell one-fact questions from report topics.\nIs Factoid: True or False\n\n---\n\nQuery: {query}"
    )
    return bool(re.search(r"Is Factoid:\W*True", out, re.I))


def route_union(ask, query):
    out = ask(
        query,
        system='Reply with a JSON Route, and do not answer the user.\n\ntype Route =\n  | { kind: "fact"; question: string } // one lookup\n  | { kind: "survey"; topic: string }; // long report',
    )
    return json.loads(out[out.index("{") : out.rindex("}") + 1])["kind"] == "fact"


def route_judge(ask, query):
    out = ask(
        f"[User Question]\n{query}\n[End of Question]",
        system='Act as an impartial judge of scope. Explain briefly, then give your verdict strictly as "[[FACT]]" if one fact settles the question or "[[REPORT]]" if it takes a report.',
    )
    return "[[FACT]]" in out


def route_md_sections(ask, query):
    out = ask(
        f"# Task\nPick a pipeline for the request.\n\n# Pipelines\n- **fast**: a name, number or date is enough\n- **deep**: many subtopics and a write-up\n\n# Request\n{query}\n\n# Format\nTwo sections, ## Analysis and ## Decision. The decision is one word."
    )
    return "fast" in out.split("## Decision")[-1].lower()


def route_selfclosing(ask, query):
    out = ask(
        f'Assess "{query}". Respond with <decision type="single_fact|broad_topic" confidence="0-1"/>',
        system="You are the gateway of a research service.",
    )
    return bool(re.search(r'type="single_fact"', out))


def route_votes(ask, query):
    p = f"Would a librarian answer this with one fact (say FACT) or with a whole literature review (say REVIEW)? Single word.\n\n{query}"
    return sum("FACT" in ask(p).upper() for _ in range(3)) >= 2


def route_selector(ask, query):
    out = ask(
        f"Some choices are given below in a numbered list (1 to 2).\n-----\n(1) Useful for retrieving a specific fact\n(2) Useful for a comprehensive overview of a subject\n-----\nReturn the choice most relevant to: '{query}'\nUse the format ANSWER: <number>, then explain."
    )
    return re.search(r"ANSWER:\W*(\d)", out)[1] == "1"


def route_schema_tier(ask, query):
    schema = {
        "type": "object",
        "properties": {
            "complexity": {"type": "string", "enum": ["single_fact", "multi_part", "open_ended"]},
            "confidence": {"type": "number"},
        },
        "required": ["complexity", "confidence"],
        "additionalProperties": False,
    }
    r = ask(
        f"<user_input>{query}</user_input>",
        system="Estimate how complex the input is so we can budget the research.",
        schema=schema,
    )
    return r["complexity"] == "single_fact" and r["confidence"] > 0.5


def route_tool_call(ask, query):
    out = ask(
        query,
        system='Functions:\n- get_fact(question): one-off factual lookup\n- build_report(topic): in-depth study\nPick one and reply <tool_call>{"name": ..., "arguments": {...}}</tool_call>',
    )
    return json.loads(re.search(r"<tool_call>(.*?)</tool_call>", out, re.S)[1])["name"] == "get_fact"


def route_handoff(ask, query):
    out = ask(
        f"Customer says: {query}",
        system="You are Triage Agent. Never answer yourself. Write transfer_to_answer_agent() for a one-fact question and transfer_to_report_agent() for a broad subject.",
    )
    return "transfer_to_answer_agent" in out


def route_env(ask, query):
    out = ask(
        f"Configure the job for ```{query}```. Print MODE=direct if a single fact will do, MODE=orchestrated if it needs a multi-part report."
    )
    return re.search(r"MODE=(\w+)", out)[1] == "direct"


def route_probs(ask, query):
    out = ask(
        f'Text: {query}\nGive class probabilities as JSON, summing to 1: {{"one_fact": float, "broad_report": float}}',
        system="You are a calibrated zero-shot classifier.",
    )
    p = json.loads(re.search(r"\{.*?\}", out, re.S)[0])
    return p["one_fact"] > p["broad_report"]


def route_examples_xml(ask, query):
    system = """Sort queries by the work they need.
<examples>
<example><q>When did Rust 1.0 ship?</q><label>atomic</label></example>
<example><q>How is AI changing medicine?</q><label>expansive</label></example>
</examples>
Atomic means one fact; expansive means a report. Output only the label element."""
    return "atomic" in ask(f"<q>{query}</q>", system=system).lower()


def route_negative(ask, query):
    return (
        ask(
            f"true or false, no explanation: the following is a broad topic needing a full report rather than one fact.\n{query}"
        )
        .strip()
        .lower()
        .startswith("false")
    )


def route_pseudocode(ask, query):
    out = ask(
        f"query = {query!r}\n\nif asks_for_exactly_one_fact(query):\n    print('SHORT')\nelse:  # broad, needs a report\n    print('LONG')",
        system="Evaluate the pseudocode with your own judgment and give stdout only.",
    )
    return "SHORT" in out


def route_schema_agents(ask, query):
    schema = {
        "type": "object",
        "properties": {
            "agents": {
                "type": "array",
                "items": {"type": "string", "enum": ["search", "synthesis", "report"]},
            }
        },
        "required": ["agents"],
        "additionalProperties": False,
    }
    return ask(
        f"Choose the minimum agents for: {query}",
        system="One fact needs search alone. A broad topic needs all three agents.",
        schema=schema,
    )["agents"] == ["search"]


def route_checklist(ask, query):
    out = ask(
        f'For the query below, work through:\n1. What is being asked?\n2. Would one sentence satisfy it?\n3. Are there several dimensions?\nOn the very last line write only NARROW (one fact) or BROAD (report).\n\n"""{query}"""'
    )
    return "NARROW" in out.strip().splitlines()[-1]


def route_boxed(ask, query):
    out = ask(f"Does '{query}' call for a fact or an essay? Reason briefly and put that word in \\boxed{{}}.")
    return "fact" in out.split("\\boxed")[-1].lower()


def route_endpoint(ask, query):
    return "/answer" in ask(
        f"Incoming body: {json.dumps({'q': query})}",
        system="You are an API dispatcher.\nPOST /answer - resolves one fact\nPOST /reports - starts research on a wide topic\nRespond with the path alone.",
    )


def route_cost_aware(ask, query):
    system = """You sit in front of an expensive multi-agent pipeline. Running it for trivia wastes minutes, but a one-liner in response to a broad topic lets the user down.

If the user wants one specific fact, the pipeline should be skipped. Otherwise, or if unsure, it should run.

Give a sentence of justification in <why>, then skip or run in <verdict>."""
    return bool(re.search(r"<verdict>\s*skip", ask(query, system=system), re.I))


def plan_xml(ask, topic):
    out = ask(
        f"<topic>{topic}</topic>\nDecompose this into at least five subtopics spanning all of it, including emerging and disputed areas. Think in <thinking>, then put each short name in its own <subtopic> tag.",
        system="You are a lead researcher.",
    )
    return [s.strip() for s in re.findall(r"<subtopic>(.*?)</subtopic>", out.split("</thinking>")[-1], re.S)]


def plan_string_array(ask, topic):
    out = ask(
        f"Split {topic} into 5+ short subtopic names. Full coverage, new and contested areas too. Return JSON string[]."
    )
    return json.loads(out[out.index("[") : out.rindex("]") + 1])


def plan_yaml(ask, topic):
    out = ask(
        f'# Goal\nMap the whole of {topic}.\n# Constraints\n- Five areas minimum\n- Include nascent and controversial ones\n# Output\n```yaml\nareas:\n  - name: short name\n    why: "one line"\n```',
        system="You are a planning agent.",
    )
    return [a["name"] for a in yaml.safe_load(re.search(r"```yaml(.*?)```", out, re.S)[1])["areas"]]


def plan_schema(ask, topic):
    schema = {
        "type": "object",
        "properties": {"subtopics": {"type": "array", "items": {"type": "string"}}},
        "required": ["subtopics"],
        "additionalProperties": False,
    }
    return ask(
        f"Give a MECE breakdown of {topic}: no fewer than five brief labels, with frontier and debated areas represented.",
        schema=schema,
    )["subtopics"]


def plan_and_solve(ask, topic):
    system = "Let's first understand the topic and devise a plan. Output the header 'Plan:' followed by a numbered list of subtopic names only, five or more, that together exhaust the topic, counting up-and-coming and contentious ones. At the end say '<END_OF_PLAN>'."
    return [
        s.strip("* ")
        for s in re.findall(r"^\d+\.\s*(.+)", ask(topic, system=system).split("<END_OF_PLAN>")[0], re.M)
    ]


def plan_comma(ask, topic):
    out = ask(
        f"List five or more subfields covering everything in {topic}, even emerging or disputed ones.\nYour response should be a list of comma separated values, eg: `foo, bar, baz`"
    )
    return [s.strip(" `.\n") for s in out.split(",") if s.strip()]


def plan_fewshot(ask, topic):
    msgs = [
        {"role": "user", "content": "databases"},
        {
            "role": "assistant",
            "content": "- Relational\n- Document stores\n- Graph\n- Time series\n- Vector search\n- Blockchain ledgers",
        },
        {"role": "user", "content": topic},
    ]
    return re.findall(
        r"^- (.*\S)",
        ask(
            msgs,
            system="Partition the user's subject completely into at least five parts. Keep the young and the controversial parts in.",
        ),
        re.M,
    )


def plan_dag(ask, topic):
    out = ask(
        f'Build a task graph to research {topic} end to end. At least 5 tasks, one per subtopic, with emerging and contested ones. JSON: {{"tasks": [{{"id": 1, "subtopic": "2-4 words", "depends_on": []}}]}}',
        system="You are an orchestrator.",
    )
    return [t["subtopic"] for t in json.loads(re.search(r"\{.*\}", out, re.S)[0])["tasks"]]


def plan_self_refine(ask, topic):
    out = ask(
        f"Draft subtopics for {topic} in <draft>. In <critique>, check for blind spots, especially new or disputed fields. In <final>, give a complete set of five or more, bare names, one per line."
    )
    return [
        s.strip("-* ") for s in re.search(r"<final>(.*?)</final>", out, re.S)[1].splitlines() if s.strip()
    ]


def plan_outline(ask, topic):
    out = ask(
        f"Outline an encyclopedia page on {topic}. Use ## for each subject area (short title, at least five, no intro or conclusion) with a sentence beneath. Leave no part of the field out, however recent or contested.",
        system="You are an experienced Wikipedia editor.",
    )
    return re.findall(r"^## (?:\d+\. )?(.*\S)", out, re.M)


def plan_schema_status(ask, topic):
    item = {
        "type": "object",
        "properties": {
            "name": {"type": "string"},
            "maturity": {"type": "string", "enum": ["established", "emerging", "disputed"]},
        },
        "required": ["name", "maturity"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"branches": {"type": "array", "items": item}},
        "required": ["branches"],
        "additionalProperties": False,
    }
    return [
        b["name"]
        for b in ask(
            f"Enumerate every branch of {topic} (min. 5, concise names) across all maturity levels: established, emerging, disputed.",
            system="You are a taxonomist.",
            schema=schema,
        )["branches"]
    ]


def plan_python(ask, topic):
    out = ask(
        f"Complete the assignment and output only that code:\n\n# short names covering all of {topic}, incl. emerging + disputed; len >= 5\nSUBTOPICS: list[str] = ..."
    )
    return ast.literal_eval(re.search(r"=\s*(\[.*\])", out, re.S)[1])


def plan_table(ask, topic):
    out = ask(
        f"Scope out {topic} in a table: | # | Subtopic | Key question |. Five rows or more, brief names, jointly comprehensive, with room for cutting-edge and debated work."
    )
    return [s.strip("* ") for s in re.findall(r"^\|\s*\d+\s*\|([^|]+)\|", out, re.M)]


def plan_todo(ask, topic):
    out = ask(
        f"Write todo.md for researching {topic}. Each item is '- [ ] subtopic name' and nothing else. At least five; ticking them all should mean the entire topic is done, including its emerging and disputed corners.",
        system="You are an autonomous agent that plans before acting.",
    )
    return re.findall(r"- \[ \] (.*\S)", out)


def plan_delegate(ask, topic):
    out = ask(
        f"Research brief: {topic}",
        system='You coordinate subagents. Spawn five or more with <delegate area="short name">instructions</delegate>. Between them they must cover the brief in full, not forgetting experimental and controversial areas.',
    )
    return [html.unescape(s) for s in re.findall(r'<delegate area="([^"]+)"', out)]


def plan_jsonl(ask, topic):
    out = ask(
        f'Shard "{topic}" into >=5 subtopics with no coverage holes (emerging/disputed count). NDJSON, each line {{"title": short str, "query": str}}'
    )
    return [json.loads(s)["title"] for s in out.splitlines() if s.startswith("{")]


def plan_crew(ask, topic):
    out = ask(
        f"Task: Divide {topic} among the crew.\nExpected Output: 5 to 9 lines like 'Subtopic 1: name', names only, encompassing the full topic along with rising and disputed themes.",
        system="Role: Research Manager\nGoal: leave no stone unturned\nBackstory: You ran a think tank for twenty years.",
    )
    return re.findall(r"Subtopic \d+:\s*(.*\S)", out.replace("**", ""))


def plan_buckets(ask, topic):
    out = ask(
        f"Chart the entire landscape of {topic}, six or more short names in total. Answer in JSON:\ntype Plan = {{ core: string[]; emerging: string[]; disputed: string[] }}"
    )
    d = json.loads(re.search(r"\{.*\}", out, re.S)[0])
    return list(dict.fromkeys(d["core"] + d["emerging"] + d["disputed"]))


def plan_schema_sections(ask, topic):
    item = {
        "type": "object",
        "properties": {"heading": {"type": "string"}, "description": {"type": "string"}},
        "required": ["heading", "description"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"thinking": {"type": "string"}, "sections": {"type": "array", "items": item}},
        "required": ["thinking", "sections"],
        "additionalProperties": False,
    }
    return [
        s["heading"]
        for s in ask(
            f"<Report topic>{topic}</Report topic>\n<Task>Plan at least five body sections with short headings. They should span the topic, novel and unsettled areas included.</Task>",
            schema=schema,
        )["sections"]
    ]


def plan_experts(ask, topic):
    out = ask(
        f"Imagine three experts, a veteran, a futurist and a skeptic, debating what belongs in a complete survey of {topic}, emerging and disputed areas included. Summarize the debate, then finish with one line: CONSENSUS: name; name; ... (five at minimum)."
    )
    return [
        s.strip(" *.")
        for s in out.split("CONSENSUS:")[-1].strip("* \n").splitlines()[0].split(";")
        if s.strip()
    ]


def plan_bold(ask, topic):
    out = ask(
        f"What are the main areas of {topic}? I need the whole picture in five or more, with the speculative and the argued-over. Format: 1. **Short name** - why it matters",
        system="You are a domain expert.",
    )
    return re.findall(r"^\d+\.\s*\*\*(.+?):?\*\*", out, re.M)


def plan_dspy(ask, topic):
    out = ask(
        f"[[ ## topic ## ]]\n{topic}\n\nRespond with [[ ## reasoning ## ]], then [[ ## facets ## ]] (a JSON list[str]), then [[ ## completed ## ]].",
        system="Objective: produce at least five short facets that account for the topic in its entirety, with emergent and contested ones.",
    )
    return json.loads(re.search(r"\[.*\]", out.split("[[ ## facets ## ]]")[1].split("[[ ##")[0], re.S)[0])


def plan_mermaid(ask, topic):
    out = ask(
        f'Draw a Mermaid graph TD of {topic}, one level deep, edges written root --> n1["Short name"]. Five children or more, covering all the ground, emerging and disputed too.'
    )
    return re.findall(r'-->\s*\w+\["(.+?)"\]', out)


def plan_babyagi(ask, topic):
    out = ask(
        f"You are a task creation AI with the objective: understand all of {topic}. Create at least five non-overlapping subtopics, with new developments and controversies among them. Return one short name per line as a numbered list. Do not include any headers or other output."
    )
    return re.findall(r"^\s*\d+[.)]\s*(.*\S)", out, re.M)


def plan_yaml_flat(ask, topic):
    out = ask(
        yaml.safe_dump(
            {
                "topic": topic,
                "min_items": 5,
                "coverage": "exhaustive",
                "must_include": ["emerging areas", "disputed areas"],
            }
        ),
        system="Turn the config into a flat YAML sequence of short subtopic names. Only the YAML.",
    )
    return [str(s) for s in yaml.safe_load(re.sub(r"```\w*", "", out))]


def plan_step_back(ask, topic):
    out = ask(
        f"Take a step back: what organizing principle best divides {topic}? Answer under 'Reasoning:'. Then under 'Subtopics:' bullet five or more plain names that leave nothing out, be it brand new or in dispute."
    )
    return [s.strip("* ") for s in re.findall(r"^[-*•] (.+)", out.split("Subtopics:")[-1], re.M)]


def plan_schema_described(ask, topic):
    schema = {
        "type": "object",
        "properties": {
            "workstreams": {
                "type": "array",
                "items": {"type": "string", "description": "Subtopic name, four words at most"},
            }
        },
        "required": ["workstreams"],
        "additionalProperties": False,
    }
    return ask(
        topic,
        system="Whatever you omit will never be researched. So cut the topic into five or more workstreams that reach all of it, early-stage and divisive areas as well.",
        schema=schema,
    )["workstreams"]


def plan_fenced(ask, topic):
    out = ask(
        f"I'm fanning out workers over {topic}. Need at least five subtopic names that blanket it, fringe/disputed and just-emerging stuff included. Put them in a ```text block, one per line, no numbering."
    )
    return [s.strip() for s in re.search(r"```\w*\n(.*?)```", out, re.S)[1].splitlines() if s.strip()]


def review_xml(ask, topic, findings):
    docs = "\n".join(f'<area name="{k}">{[f[0] for f in v]}</area>' for k, v in findings.items())
    out = ask(
        f"<research>\n{docs}\n</research>\nCompare this against the full breadth of {topic}, not just the areas shown. Reason in <analysis>, then name each unresearched area in a <gap> tag (short name only).",
        system="You are a coverage auditor.",
    )
    return [s.strip() for s in re.findall(r"<gap>(.*?)</gap>", out, re.S)]


def review_reflection(ask, topic, findings):
    out = ask(
        f'Summaries: {json.dumps(findings)}\n\nAre these sufficient for the whole of {topic}? Reply in JSON: {{"is_sufficient": bool, "knowledge_gaps": [short area names]}}',
        system="You are the reflection node in a research graph.",
    )
    return json.loads(re.search(r"\{.*\}", out, re.S)[0])["knowledge_gaps"]


def review_schema(ask, topic, findings):
    schema = {
        "type": "object",
        "properties": {"missing_areas": {"type": "array", "items": {"type": "string"}}},
        "required": ["missing_areas"],
        "additionalProperties": False,
    }
    return ask(
        f"Done so far: {findings}\nMeasured against everything {topic} comprises, name the areas still untouched.",
        schema=schema,
    )["missing_areas"]


def review_yaml(ask, topic, findings):
    state = yaml.safe_dump({k: [f[0] for f in v] for k, v in findings.items()})
    out = ask(
        f"## State\n{state}\n## Task\nJudge it against {topic} as a whole.\n\n## Output\nOnly YAML, with keys `covered` and `uncovered`, each a list of area names."
    )
    return yaml.safe_load(re.sub(r"```\w*", "", out)).get("uncovered") or []


def review_evaluator(ask, topic, findings):
    out = ask(
        f"Original task: cover all of {topic}\nContent to evaluate: {findings}",
        system="You evaluate only. Output <evaluation>PASS or NEEDS_IMPROVEMENT</evaluation> and <missing>names of absent areas of the topic, one per line, empty on PASS</missing>.",
    )
    m = re.search(r"<missing>(.*?)</missing>", out, re.S)
    return [s.strip("-* ") for s in m[1].splitlines() if s.strip()] if m else []


def review_code_review(ask, topic, findings):
    out = ask(
        f"Review this like a PR. The spec is the entire topic '{topic}'.\n\n{json.dumps(findings, indent=1)}\n\nWrite 'BLOCKER: <area name>' for each area with no research, name only. If there are none, LGTM.",
        system="You are a demanding staff reviewer.",
    )
    return re.findall(r"BLOCKER:\s*(.*\S)", out.replace("**", ""))


def review_table(ask, topic, findings):
    counts = {k: len(v) for k, v in findings.items()}
    out = ask(
        f"Source counts: {counts}\nBuild a coverage matrix for every major area of {topic}, whether or not it appears above. Markdown columns: Area | Status, with Status one of covered, thin, missing."
    )
    return [s.strip("* ") for s in re.findall(r"^\|([^|]+)\|[ *]*(?:thin|missing)", out, re.M | re.I)]


def review_set_diff(ask, topic, findings):
    out = ask(
        f"researched = {list(findings)!r}\nuniverse = all major areas of {topic!r}\n\nCompute universe - researched, matching by meaning. Print just a JSON array of names."
    )
    return json.loads(re.search(r"\[.*\]", out, re.S)[0])


def review_fewshot(ask, topic, findings):
    msgs = [
        {"role": "user", "content": "Topic: software testing\nHave: unit tests; load tests"},
        {"role": "assistant", "content": "Missing: integration tests; fuzzing; security testing"},
        {"role": "user", "content": f"Topic: {topic}\nHave: {'; '.join(findings)}"},
    ]
    m = re.search(
        r"Missing:(.*)",
        ask(
            msgs,
            system="Spot what the list lacks relative to the complete topic. Say 'Missing: none' if nothing.",
        ),
    )
    return [s.strip(" .") for s in m[1].split(";") if s.strip(" .").lower() not in ("", "none")] if m else []


def review_schema_ratings(ask, topic, findings):
    item = {
        "type": "object",
        "properties": {
            "area": {"type": "string"},
            "coverage": {"type": "string", "enum": ["good", "weak", "absent"]},
        },
        "required": ["area", "coverage"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"ratings": {"type": "array", "items": item}},
        "required": ["ratings"],
        "additionalProperties": False,
    }
    r = ask(
        f"First work out all the areas of {topic} independently, then grade our evidence on each.\n<evidence>{findings}</evidence>",
        system="You are an LLM judge for recall.",
        schema=schema,
    )
    return [x["area"] for x in r["ratings"] if x["coverage"] != "good"]


def review_react(ask, topic, findings):
    out = ask(
        f"Objective: a complete account of {topic}\nObservation: {findings}\n\nWrite a Thought about which parts of the whole subject remain unexplored. Then one 'Action: Research[area name]' line per part, or 'Action: Finish'."
    )
    return re.findall(r"Research\[(.+?)\]", out)


def review_checkboxes(ask, topic, findings):
    out = ask(
        f"Make the checklist an expert would use for the entirety of {topic}. Mark '- [x] name' where our notes deal with it and '- [ ] name' where they don't. No annotations.\n\nNotes:\n{findings}"
    )
    return re.findall(r"- \[ \] (.*\S)", out)


def review_typescript(ask, topic, findings):
    system = "Audit research against the topic's full extent, rather than against its own plan. Output JSON:\ninterface Audit { reasoning: string; gaps: Array<{ name: string; severity: 'low' | 'high' }> }"
    out = ask(json.dumps({"topic": topic, "research": findings}), system=system)
    return [g["name"] for g in json.loads(out[out.find("{") : out.rfind("}") + 1])["gaps"]]


def review_sections(ask, topic, findings):
    body = "\n".join(f"### {k}\n" + "\n".join(f"- {c}" for c, _, _ in v) for k, v in findings.items())
    out = ask(
        f"{body}\n\n---\nHow does this hold up as a treatment of {topic} overall? Use the headings '## Strengths' and then '## Not Yet Researched'. Under the latter, bullet bare area names, or leave it blank.",
        system="You are Reviewer 2.",
    )
    return [s.strip("* ") for s in re.findall(r"^[-*] (.+)", out.partition("## Not Yet Researched")[2], re.M)]


def review_sentinel(ask, topic, findings):
    out = ask(
        f"We looked at: {', '.join(findings)}. Taking all of {topic} as the bar, what did we skip? Names only, newline-delimited. Output exactly COMPLETE if nothing."
    ).strip()
    return (
        []
        if out.startswith("COMPLETE")
        else [re.sub(r"^(?:[-*]|\d+\.)\s*", "", s).strip() for s in out.splitlines() if s.strip()]
    )


def review_diff(ask, topic, findings):
    out = ask(
        "plan.txt:\n"
        + "\n".join(findings)
        + f"\n\nPatch this so that it spans {topic} completely. Show a diff in which each added line is + and a short area name. No additions if it's already complete."
    )
    return re.findall(r"^\+(?!\+)[ ]*(.*\S)", out, re.M)


def review_ledger(ask, topic, findings):
    out = ask(
        f'Recall we are working on the request: survey the whole field of {topic}.\nProgress: {findings}\n\nFill in the ledger as pure JSON:\n{{"is_request_satisfied": {{"reason": string, "answer": boolean}}, "unexplored_areas": {{"reason": string, "answer": [short names]}}}}'
    )
    return json.loads(re.search(r"\{.*\}", out, re.S)[0])["unexplored_areas"]["answer"]


def review_schema_critic(ask, topic, findings):
    schema = {
        "type": "object",
        "properties": {
            "critique": {"type": "string"},
            "done": {"type": "boolean"},
            "next_subtopics": {"type": "array", "items": {"type": "string"}},
        },
        "required": ["critique", "done", "next_subtopics"],
        "additionalProperties": False,
    }
    r = ask(
        f"# Topic\n{topic}\n# Results\n{findings}",
        system="Assume the planner may have been too narrow. Critique the results with the total topic as your reference, and name subtopics no one has been given.",
        schema=schema,
    )
    return [] if r["done"] else r["next_subtopics"]


def review_premortem(ask, topic, findings):
    out = ask(
        f'Pre-mortem: we shipped a report claiming to cover all of {topic}, built on {findings}. A specialist says whole areas were ignored. Think out loud about which. Close with the line OMITTED = ["name", ...], an empty list if the complaint is unfair.'
    )
    return json.loads(re.search(r"OMITTED\s*=\s*(\[.*?\])", out, re.S)[1])


def review_score(ask, topic, findings):
    out = ask(
        f"###Task Description:\nScore completeness 1-5, where 5 means every area of {topic} is present.\n\n###Response to evaluate:\n{findings}\n\n###Output format:\nSCORE: n\nGAPS: pipe-separated names of unresearched areas, or N/A"
    )
    m = re.search(r"GAPS:(.*)", out.replace("**", ""))
    return [s.strip() for s in m[1].split("|") if s.strip() not in ("", "N/A")] if m else []


def write_documents(ask, topic, findings):
    docs = "\n".join(
        f"<document><section>{k}</section><source>{u}</source><date>{d}</date><content>{c}</content></document>"
        for k, v in findings.items()
        for c, u, d in v
    )
    out = ask(
        f"<documents>\n{docs}\n</documents>\n\nWrite a report on {topic} from these documents alone, citing URLs. Plan in <outline>, then deliver it in <report>.",
        system="You are a technical writer.",
    )
    return out.split("<report>")[-1].split("</report>")[0].strip()


def write_stuff(ask, topic, findings):
    return ask(
        f"Context information is below.\n---------------------\n{json.dumps(findings, indent=2)}\n---------------------\nGiven the context and not prior knowledge, write a cited Markdown overview of {topic}.\nAnswer:"
    ).strip()


def write_schema(ask, topic, findings):
    item = {
        "type": "object",
        "properties": {"title": {"type": "string"}, "body": {"type": "string"}},
        "required": ["title", "body"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"sections": {"type": "array", "items": item}},
        "required": ["sections"],
        "additionalProperties": False,
    }
    r = ask(
        f"Synthesize {topic}, a section per subtopic, keeping source links inline.\n{findings}",
        system="You are the report agent.",
        schema=schema,
    )
    return "\n\n".join(f"## {s['title']}\n{s['body']}" for s in r["sections"])


def write_map(ask, topic, findings):
    return "\n\n".join(
        f"## {k}\n"
        + ask(
            f"Turn these facts into one paragraph on {k} for a paper about {topic}. URL in parentheses after each claim, no preamble.\n{v}"
        ).strip()
        for k, v in findings.items()
        if v
    )


def write_json(ask, topic, findings):
    out = ask(
        f'Subject: {topic}\nData: {json.dumps(findings)}\n\nWrite it up with citations. Return JSON {{"short_summary": string, "markdown_report": string}}.',
        system="You are a senior researcher producing the final deliverable.",
    )
    d = json.loads(out[out.index("{") : out.rindex("}") + 1], strict=False)
    return d["short_summary"] + "\n\n" + d["markdown_report"]


def write_md_spec(ask, topic, findings):
    system = "# Role\nBriefing author\n\n# Rules\n- Use only the supplied findings\n- Link every claim\n- Show both numbers when sources conflict\n\n# Structure\n1. TL;DR\n2. One section per subtopic\n3. Open questions"
    return ask(
        f"# Topic\n{topic}\n\n# Findings\n"
        + yaml.safe_dump({k: [list(f) for f in v] for k, v in findings.items()}),
        system=system,
    ).strip()


def write_section_tags(ask, topic, findings):
    out = ask(
        f'<notes>{findings}</notes>\nDraft an article on {topic} out of the notes. Emit each part as <section title="...">prose with source URLs</section>.'
    )
    return "\n\n".join(
        f"## {t}\n{b.strip()}" for t, b in re.findall(r'<section title="(.*?)">(.*?)</section>', out, re.S)
    )
