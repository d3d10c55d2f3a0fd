import ast
import csv
import html
import io
import json
import re
import tomllib
import xml.etree.ElementTree as ET

import yaml


def research_xml_nested(ask, topic, subtopic, known):
    prompt = f"<topic>{topic}</topic>\n<subtopic>{subtopic}</subtopic>\n"
    if known:
        prompt += f"<already_found>{known}</already_found>\nAdd to these without repeating them.\n"
    prompt += """Search the web for evidence on the subtopic. Report it like so:
<findings>
  <finding>
    <claim>one factual sentence</claim>
    <url>where you read it</url>
    <date>publication date</date>
  </finding>
</findings>
Leave <findings> empty if the search turns up nothing."""
    out = ask(prompt, system="You are a meticulous research assistant.")
    rows = re.findall(r"<claim>(.*?)</claim>\s*<url>(.*?)</url>\s*<date>(.*?)</date>", out, re.S)
    return [tuple(html.unescape(x.strip()) for x in r) for r in rows]


def research_xml_attrs(ask, topic, subtopic, known):
    system = 'You are a retrieval worker. Emit each result as <fact src="URL" published="YYYY-MM-DD">statement</fact>. No results: emit <none/>.'
    prompt = f"Look into {subtopic}, as part of a study of {topic}."
    if known:
        prompt += "\nWe hold these, so get others:\n" + "\n".join(
            f'<fact src="{u}" published="{d}">{c}</fact>' for c, u, d in known
        )
    rows = re.findall(r'<fact src="(.*?)" published="(.*?)">(.*?)</fact>', ask(prompt, system=system), re.S)
    return [(c.strip(), u, d) for u, d, c in rows]


def research_react(ask, topic, subtopic, known):
    prompt = f"""Answer the following question as best you can. You have access to web search.

Use the following format:

Thought: you should always think about what to do
Observation: what the search showed
Final Answer: a JSON list of objects with "claim" and "url", or [] if there is nothing

Begin!

Question: What is known about {subtopic} in the context of {topic}?"""
    if known:
        prompt += f" Go beyond these earlier observations: {json.dumps(known)}"
    tail = ask(prompt).split("Final Answer:")[-1]
    m = re.search(r"\[.*\]", tail, re.S)
    return [(x["claim"], x["url"]) for x in json.loads(m[0])] if m else []


def research_crew(ask, topic, subtopic, known):
    system = (
        "You are Senior Research Analyst. You are known for digging up reliable sources.\nYour personal goal is: Uncover hard facts about "
        + topic
    )
    prompt = f"Current Task: Investigate {subtopic}.\n\nThis is the expected criteria for your final answer: a bullet list, each bullet written as: - fact (Source: URL)\nYou MUST return the actual complete content, not a summary."
    if known:
        prompt += "\n\nThis is the context you're working with; extend it with new facts:\n" + "\n".join(
            f"- {c} (Source: {u})" for c, u, _ in known
        )
    return re.findall(r"^\s*[-*] (.+?)\s*\(Source: (https?://\S+)\)", ask(prompt, system=system), re.M)


def research_yaml_fence(ask, topic, subtopic, known):
    prompt = f"""# Task
Research **{subtopic}** for a report on {topic}.

# Output
```yaml
findings:
  - claim: "..."
    source: "https://..."
    date: "YYYY-MM-DD"
```
Quote every value. Use `findings: []` when there are no sources."""
    if known:
        prompt += "\n\n# Already collected (find more)\n" + yaml.safe_dump([list(k) for k in known])
    out = ask(prompt, system="You are the search node in a research graph.")
    m = re.search(r"```ya?ml\n(.*?)```", out, re.S)
    data = yaml.safe_load(m[1] if m else out)
    return [(f["claim"], f["source"], str(f.get("date") or "")) for f in data["findings"] or []]


def research_typescript(ask, topic, subtopic, known):
    system = """Search the web, then respond with JSON that satisfies this type:
interface Evidence { statement: string; sourceUrl: string; publishedAt: string | null }
type Response = { evidence: Evidence[] };"""
    prompt = f"Project: {topic}\nYour slice: {subtopic}"
    if known:
        prompt += f"\nPrevious evidence, which needs supplementing: {json.dumps(known)}"
    out = ask(prompt, system=system)
    data = json.loads(out[out.index("{") : out.rindex("}") + 1])
    return [(e["statement"], e["sourceUrl"], e["publishedAt"] or "") for e in data["evidence"]]


def research_jsonl(ask, topic, subtopic, known):
    prompt = f'Gather sourced facts on {subtopic} (parent topic: {topic}). Output JSONL, one object per line: {{"text": ..., "link": ..., "date": ...}}. No wrapping array.'
    if known:
        prompt += f"\nSkip these and dig further: {known}"
    rows = []
    for line in ask(prompt).splitlines():
        try:
            o = json.loads(line)
            rows.append((o["text"], o["link"], o.get("date") or ""))
        except (ValueError, KeyError, TypeError):
            continue
    return rows


def research_schema_basic(ask, topic, subtopic, known):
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
    prompt = f"<goal>{topic}</goal>\n<assignment>Find well-sourced claims about {subtopic}.</assignment>"
    if known:
        prompt += f"\n<prior>{json.dumps(known)}</prior>\nOnly return additions to the prior list."
    return [
        (f["claim"], f["url"], f["date"])
        for f in ask(prompt, system="Ground every claim in a search result.", schema=schema)["findings"]
    ]


def research_fewshot_pipe(ask, topic, subtopic, known):
    last = f"Topic: {topic}\nAngle: {subtopic}"
    if known:
        last += "\nHave these, need more:\n" + "\n".join(" | ".join(k) for k in known)
    messages = [
        {"role": "user", "content": "Topic: programming languages\nAngle: Python releases"},
        {
            "role": "assistant",
            "content": "Python 3.12 was released in October 2023. | https://www.python.org/downloads/release/python-3120/ | 2023-10-02",
        },
        {"role": "user", "content": last},
    ]
    out = ask(
        messages,
        system="Search for the angle given and answer with one finding per line, as before. Say NONE if you find nothing.",
    )
    rows = [tuple(p.strip() for p in line.split("|")) for line in out.splitlines()]
    return [r for r in rows if len(r) == 3 and r[1].startswith("http")]


def research_thinking_answer(ask, topic, subtopic, known):
    prompt = f"""I'm putting together a briefing on {topic}, and need you to cover {subtopic}.

Run your searches, then weigh the credibility of each source in <thinking> tags. After that, inside <answer> tags, give a JSON array of [claim, url, date] triples. An empty array is a perfectly good answer if there is no evidence."""
    if known:
        prompt += (
            f"\n\nAn earlier pass produced the following. Please find what it missed.\n{json.dumps(known)}"
        )
    body = re.search(r"<answer>(.*?)</answer>", ask(prompt), re.S)[1]
    return [(c, u, d or "") for c, u, d in json.loads(body.strip().strip("`").removeprefix("json"))]


def research_dspy(ask, topic, subtopic, known):
    system = """Your input fields are:
1. `topic` (str)
2. `subtopic` (str)
3. `known` (list): earlier findings; look for different ones
Your output fields are:
1. `reasoning` (str)
2. `findings` (list[dict[str, str]]): JSON, with keys claim and url
In adhering to this structure, your objective is: search the web for facts on the subtopic."""
    prompt = f"[[ ## topic ## ]]\n{topic}\n\n[[ ## subtopic ## ]]\n{subtopic}\n\n[[ ## known ## ]]\n{json.dumps(known)}\n\nRespond with the corresponding output fields, starting with the field `[[ ## reasoning ## ]]`, then `[[ ## findings ## ]]`, and then ending with the marker for `[[ ## completed ## ]]`."
    body = ask(prompt, system=system).split("[[ ## findings ## ]]")[1].split("[[ ## completed")[0]
    return [(f["claim"], f["url"]) for f in json.loads(body)]


def research_md_table(ask, topic, subtopic, known):
    prompt = f"## Context\nWe are surveying {topic}.\n\n## Instructions\nFind published evidence on {subtopic}.\n\n## Format\nA Markdown table with columns Finding, URL, Date. Bare URLs only."
    if known:
        prompt += f"\n\n## Exclusions\nFind things other than: {known}"
    rows = []
    for line in ask(prompt, system="You are a desk researcher.").splitlines():
        cells = [c.strip() for c in line.strip().strip("|").split("|")]
        if len(cells) == 3 and cells[1].startswith("http"):
            rows.append(tuple(cells))
    return rows


def research_py_literal(ask, topic, subtopic, known):
    prompt = f'''Act as this function, using web search, and print only its return value as a Python literal.

def search_facts(topic: str, subtopic: str, exclude: list) -> list[tuple[str, str, str]]:
    """New (claim, url, iso_date) tuples about subtopic that are not in exclude."""

>>> search_facts({topic!r}, {subtopic!r}, {known!r})'''
    m = re.search(r"\[.*\]", ask(prompt), re.S)
    return [tuple(t) for t in ast.literal_eval(m[0])] if m else []


def research_labelled(ask, topic, subtopic, known):
    system = "ROLE: web researcher\nRULES:\n1. NEVER invent a URL.\n2. One fact per block.\n3. If nothing is found, output NO_RESULTS.\nBLOCK FORMAT:\nCLAIM: <text>\nSOURCE: <url>\nDATE: <date or unknown>"
    prompt = f"MAIN TOPIC: {topic}\nRESEARCH THIS: {subtopic}"
    if known:
        prompt += f"\nON FILE (bring more): {known}"
    rows = re.findall(r"CLAIM:\s*(.+)\s+SOURCE:\s*(\S+)\s+DATE:\s*(.+)", ask(prompt, system=system))
    return [tuple(x.strip() for x in r) for r in rows]


def research_langchain(ask, topic, subtopic, known):
    prompt = f"Collect facts about {subtopic} that bear on {topic}.\n"
    if known:
        prompt += f"They should be additional to {known}.\n"
    prompt += """The output should be a markdown code snippet formatted in the following schema, including the leading and trailing "```json" and "```":

```json
{
    "results": array  // objects with "fact" (string) and "citation" (URL string)
}
```"""
    body = ask(prompt, system="You are a helpful assistant.").split("```json")[1].split("```")[0]
    return [(r["fact"], r["citation"]) for r in json.loads(body)["results"]]


def research_schema_reasoned(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {
            "fact": {"type": "string"},
            "source_url": {"type": "string"},
            "confidence": {"type": "string", "enum": ["high", "medium", "low"]},
        },
        "required": ["fact", "source_url", "confidence"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"search_notes": {"type": "string"}, "facts": {"type": "array", "items": item}},
        "required": ["search_notes", "facts"],
        "additionalProperties": False,
    }
    prompt = f"Dig into {subtopic} for our {topic} dossier. Jot down your search notes first, then the facts."
    if known:
        prompt += f" The dossier has these and needs others: {known}"
    return [(f["fact"], f["source_url"]) for f in ask(prompt, schema=schema)["facts"]]


def research_csv(ask, topic, subtopic, known):
    prompt = f"Search for data points on {subtopic} within {topic}. Put RFC 4180 CSV inside <csv> tags, header claim,url,date, with all fields quoted."
    if known:
        prompt += f"\nRows we have loaded (send new ones): {known}"
    m = re.search(r"<csv>(.*?)</csv>", ask(prompt, system="Your output feeds an ETL job."), re.S)
    return [(r["claim"], r["url"], r["date"]) for r in csv.DictReader(io.StringIO(m[1].strip()))] if m else []


def research_footnotes(ask, topic, subtopic, known):
    system = "You are an answer engine. Write one fact per line, each ending in a citation number such as [1]. Finish with a Sources list whose lines look like: [1] https://..."
    prompt = f"{subtopic}: what do sources say, with regard to {topic}?"
    if known:
        prompt += f" Tell me more than I know, which is: {known}"
    out = ask(prompt, system=system)
    refs = dict(re.findall(r"\[(\d+)\]:? (https?://\S+)", out))
    return [
        (c.strip("-* "), refs[n])
        for c, n in re.findall(r"^(.+?)\s*(?:\[\d+\])*?\[(\d+)\]\.?\s*$", out, re.M)
        if n in refs
    ]


def research_etree(ask, topic, subtopic, known):
    prompt = f"<task>Use search to document {subtopic}. The wider subject is {topic}.</task>\n<format>Well-formed XML with ampersands escaped: a <results> root holding zero or more <item> elements, each with <text>, <link> and <published> children.</format>"
    if known:
        prompt += f"\n<seen note='find different items'>{known}</seen>"
    m = re.search(
        r"<results>.*</results>", ask(prompt, system="You are an XML-speaking search service."), re.S
    )
    if not m:
        return []
    return [
        tuple(i.findtext(t, "").strip() for t in ("text", "link", "published"))
        for i in ET.fromstring(m[0]).iter("item")
    ]


def research_md_links(ask, topic, subtopic, known):
    prompt = f"Give me the key facts on {subtopic} ({topic}) as bullets. End each with a Markdown link to the page: `- Fact. [site](url)`"
    if known:
        prompt += f"\nMore than these, please: {known}"
    return re.findall(r"^\s*[-*] (.+?)\s*\[[^\]]*\]\((https?://[^\s)]+)\)", ask(prompt), re.M)


def research_toml(ask, topic, subtopic, known):
    prompt = f'Investigate "{subtopic}" as a facet of "{topic}". Answer in a toml code block with one [[finding]] table per result, having the string keys claim, url and date.'
    if known:
        prompt += f" Look past what is cached: {known}"
    m = re.search(
        r"```toml\n(.*?)```", ask(prompt, system="You produce machine-readable research notes."), re.S
    )
    return (
        [(f["claim"], f["url"], str(f.get("date", ""))) for f in tomllib.loads(m[1]).get("finding", [])]
        if m
        else []
    )


def research_autogen(ask, topic, subtopic, known):
    system = "You are WebSurfer, one agent in a group chat. Solve tasks with your search tool. Report each result on its own line as FINDING: <claim> :: <url>. Reply TERMINATE at the end when everything is done."
    prompt = f"Planner (to WebSurfer): the team is working on {topic}. Please take {subtopic}."
    if known:
        prompt += f"\nCritic (to WebSurfer): these are not enough, get more: {known}"
    return re.findall(r"FINDING:\s*(.+?)\s*::\s*(\S+)", ask(prompt, system=system))


def research_pydantic_text(ask, topic, subtopic, known):
    prompt = f"""class Note(BaseModel):
    content: str  # a single verifiable statement
    url: HttpUrl
    date: Optional[str] = None

class Notes(BaseModel):
    notes: List[Note]

Search for {subtopic} (we're studying {topic}) and return JSON that passes Notes.model_validate_json."""
    if known:
        prompt += f"\nExisting notes to go beyond: {known}"
    data = json.loads(re.search(r"\{.*\}", ask(prompt, system="JSON only."), re.S)[0])
    return [(n["content"], n["url"], n.get("date") or "") for n in data["notes"]]


def research_schema_learnings(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {
            "learning": {"type": "string", "description": "Dense, with exact figures"},
            "href": {"type": "string"},
        },
        "required": ["learning", "href"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"learnings": {"type": "array", "items": item}},
        "required": ["learnings"],
        "additionalProperties": False,
    }
    prompt = (
        f"Run a search for <query>{subtopic}</query> and extract unique learnings. Research goal: {topic}."
    )
    if known:
        prompt += f" Here are learnings from previous research; go deeper: {known}"
    return [
        (x["learning"], x["href"])
        for x in ask(prompt, system="You are an expert researcher. Mistakes erode my trust.", schema=schema)[
            "learnings"
        ]
    ]


def research_quotes_first(ask, topic, subtopic, known):
    prompt = f"""Our report is about {topic}. Your section is {subtopic}.

First search, and copy the most relevant passages into <quotes> tags. Then distil them in <claims> tags, one per line, with the claim, then " -> ", then its URL. If no passage is relevant, leave both empty."""
    if known:
        prompt += f"\n\nThe section has this much and needs further support: {known}"
    body = (
        ask(prompt, system="You never state anything you can't quote.")
        .split("<claims>")[-1]
        .split("</claims>")[0]
    )
    return [(c.strip("-* "), u) for c, u in re.findall(r"(.+?) -> (https?://\S+)", body)]


def research_costar(ask, topic, subtopic, known):
    prompt = f"# CONTEXT #\nA literature scan of {topic}.\n# OBJECTIVE #\nSource facts about {subtopic}.\n# STYLE #\nTerse.\n# TONE #\nNeutral.\n# AUDIENCE #\nA parser.\n# RESPONSE #\nNumbered lines: 1. fact — URL — date"
    if known:
        prompt += f"\n# DO NOT REPEAT, FIND OTHERS #\n{known}"
    rows = re.findall(r"^\d+\.\s*(.+?) — (https?://\S+) — (.+)$", ask(prompt), re.M)
    return [(c, u, d.strip()) for c, u, d in rows]


def research_tsv(ask, topic, subtopic, known):
    more = f" New rows only; we have {known}." if known else ""
    out = ask(
        f"web search: {subtopic} / {topic}. Print url<TAB>date<TAB>claim per hit, real tab characters, no header.{more}",
        system="Behave like a Unix CLI.",
    )
    rows = [line.split("\t") for line in out.splitlines() if line.startswith("http")]
    return [(r[2].strip(), r[0].strip(), r[1].strip()) for r in rows if len(r) == 3]


def research_envelope(ask, topic, subtopic, known):
    system = 'You are a research microservice. On success return {"status": "ok", "data": [{"claim": str, "url": str, "date": str}]}. With no hits return {"status": "empty", "data": []}.'
    request = {"action": "web_research", "topic": topic, "subtopic": subtopic}
    if known:
        request["find_more_than"] = known
    out = ask(json.dumps(request), system=system)
    reply, _ = json.JSONDecoder().raw_decode(out[out.index("{") :])
    return [(d["claim"], d["url"], d["date"] or "") for d in reply["data"]] if reply["status"] == "ok" else []


def research_inline_example(ask, topic, subtopic, known):
    prompt = f"""Look up {subtopic} for a piece on {topic}, and write what you learn in the style of the example.

<example>
Fact: The James Webb telescope launched on 25 December 2021.
Link: https://science.nasa.gov/mission/webb/
</example>

The example only shows the layout. Separate entries with a blank line."""
    if known:
        prompt += f"\nI want facts besides these: {known}"
    return [
        (c.strip(), u)
        for c, u in re.findall(r"Fact: (.+)\nLink: (\S+)", ask(prompt, system="You are a fact checker."))
    ]


def research_yaml_prompt(ask, topic, subtopic, known):
    spec = {
        "task": "search the web and report evidence",
        "topic": topic,
        "focus": subtopic,
        "output": {
            "format": "YAML list in a code fence, strings quoted",
            "item_keys": ["summary", "url"],
            "when_empty": "[]",
        },
    }
    if known:
        spec["already_have_find_more"] = [list(k) for k in known]
    out = ask(yaml.safe_dump(spec, sort_keys=False), system="Carry out the job spec you are given.")
    m = re.search(r"```\w*\n(.*?)```", out, re.S)
    return [(x["summary"], x["url"]) for x in yaml.safe_load(m[1]) or []] if m else []


def research_url_keyed(ask, topic, subtopic, known):
    prompt = f"Read up on {subtopic}, keeping {topic} in mind. Return a JSON Record<string, string[]> mapping each source URL to the claims it makes. {{}} if none."
    if known:
        prompt += f" Widen the net beyond {known}."
    data = json.loads(
        re.search(r"\{.*\}", ask(prompt, system="You index web pages by their claims."), re.S)[0]
    )
    return [(c, u) for u, claims in data.items() for c in claims]


def research_schema_sources(ask, topic, subtopic, known):
    src = {
        "type": "object",
        "properties": {
            "url": {"type": "string"},
            "published": {"type": ["string", "null"]},
            "key_points": {"type": "array", "items": {"type": "string"}},
        },
        "required": ["url", "published", "key_points"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"sources": {"type": "array", "items": src}},
        "required": ["sources"],
        "additionalProperties": False,
    }
    prompt = f"## Objective\nLocate sources on {subtopic} and note their key points.\n## Background\n{topic}"
    if known:
        prompt += f"\n## Read already\n{known}\nLocate further ones."
    return [
        (p, s["url"], s["published"] or "")
        for s in ask(prompt, schema=schema)["sources"]
        for p in s["key_points"]
    ]


def research_sentinels(ask, topic, subtopic, known):
    prompt = f"Research {subtopic} as it relates to {topic}. Think aloud if that helps, then print:\nBEGIN_RESULTS\n<claim> ||| <url> ||| <date>\nEND_RESULTS\nwith a line for each result."
    if known:
        prompt += f"\nLast run's results, to be expanded on: {known}"
    body = (
        ask(prompt, system="You are a subagent reporting to an orchestrator.")
        .partition("BEGIN_RESULTS")[2]
        .partition("END_RESULTS")[0]
    )
    return [
        tuple(p.strip() for p in line.split("|||")) for line in body.splitlines() if line.count("|||") == 2
    ]


def research_alpaca(ask, topic, subtopic, known):
    prompt = f"Below is an instruction that describes a task, paired with an input.\n\n### Instruction:\nSearch online and list facts about the input, each on a line with its URL in square brackets at the end.\n\n### Input:\n{subtopic} (part of {topic})\n"
    if known:
        prompt += f"Facts must be new relative to: {known}\n"
    rows = re.findall(
        r"^(?:[-*] |\d+\. )?(.+?)\s*\[(https?://[^\]]+)\]", ask(prompt + "\n### Response:"), re.M
    )
    return rows


def research_zod(ask, topic, subtopic, known):
    system = "Your reply is validated by:\nz.array(z.object({ finding: z.string(), source: z.string().url(), year: z.number().nullable() }))\nSend raw JSON."
    prompt = f"What has been published on {subtopic}? It's for an overview of {topic}."
    if known:
        prompt += f" I need more on top of {json.dumps(known)}"
    out = ask(prompt, system=system)
    return [
        (x["finding"], x["source"], str(x["year"] or ""))
        for x in json.loads(out[out.index("[") : out.rindex("]") + 1])
    ]


def research_headings(ask, topic, subtopic, known):
    prompt = f"Prepare evidence cards on {subtopic} for the {topic} project. Template for each card:\n\n### Finding N\n- **Claim:** ...\n- **URL:** ...\n- **Published:** ...\n\nWrite 'No evidence located.' if that is the case."
    if known:
        prompt += f"\n\nMake further cards; these exist: {known}"
    out = ask(prompt, system="You are a careful analyst who follows templates exactly.").replace("**", "")
    return [
        (c.strip(), u, d.strip())
        for c, u, d in re.findall(r"Claim: (.+)\n- URL: (\S+)\s*\n- Published: (.+)", out)
    ]


def research_tool_call(ask, topic, subtopic, known):
    system = 'After searching, write one line for each fact you want saved, in this exact form:\nsave_fact(claim="...", url="...")\nAvoid double quotes inside the values. Write done() last.'
    prompt = f"Populate the {topic} knowledge base with facts on {subtopic}."
    if known:
        prompt += f" It contains {known}; add different ones."
    return re.findall(r'save_fact\(claim="(.*?)",\s*url="(.*?)"\)', ask(prompt, system=system))


def research_retry(ask, topic, subtopic, known):
    text = f'Find 2-5 cited facts on {subtopic} for a review of {topic}. Bare JSON only: {{"items": [{{"claim": "", "url": ""}}]}}. Fewer or none is fine if sources are lacking.'
    if known:
        text += f" They must add to {known}."
    messages = [{"role": "user", "content": text}]
    for _ in range(3):
        out = ask(messages, system="You are a JSON API with search access.")
        try:
            return [
                (i["claim"], i["url"]) for i in json.loads(out[out.index("{") : out.rindex("}") + 1])["items"]
            ]
        except (ValueError, KeyError) as e:
            messages += [
                {"role": "assistant", "content": out},
                {"role": "user", "content": f"Parsing failed: {e}. Resend as valid JSON."},
            ]
    return []


def research_schema_flag(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("assertion", "reference", "as_of")},
        "required": ["assertion", "reference", "as_of"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"found": {"type": "boolean"}, "records": {"type": "array", "items": item}},
        "required": ["found", "records"],
        "additionalProperties": False,
    }
    prompt = f"domain={topic}\ntarget={subtopic}" + (
        f"\nFetch more records than these: {known}" if known else ""
    )
    r = ask(
        prompt,
        system="Search for the target. reference is the page URL and as_of is its date. Set found=false rather than guess.",
        schema=schema,
    )
    return [(x["assertion"], x["reference"], x["as_of"]) for x in r["records"]] if r["found"] else []


def research_cite_tags(ask, topic, subtopic, known):
    prompt = f'Write a short researched paragraph on {subtopic}, for readers interested in {topic}. Wrap each sourced sentence in <ref url="...">sentence</ref> so that our UI can highlight it.'
    if known:
        prompt += f" Readers have seen the following, so bring fresh material: {known}"
    return [
        (c.strip(), u)
        for u, c in re.findall(
            r'<ref url="([^"]+)">(.*?)</ref>', ask(prompt, system="You write grounded summaries."), re.S
        )
    ]


def research_autogpt(ask, topic, subtopic, known):
    system = f"""You are ResearchGPT, an autonomous agent.
GOALS:
1. Understand {topic}
CONSTRAINTS:
1. No user assistance
RESPONSE FORMAT:
{{"thoughts": {{"reasoning": "...", "criticism": "..."}}, "findings": [{{"text": "...", "url": "..."}}]}}
Ensure the response can be parsed by Python json.loads."""
    prompt = f"Next task: search for {subtopic}." + (
        f" Your memory holds {known}. Discover more." if known else ""
    )
    return [
        (f["text"], f["url"])
        for f in json.loads(re.search(r"\{.*\}", ask(prompt, system=system), re.S)[0])["findings"]
    ]


def research_ebnf(ask, topic, subtopic, known):
    prompt = f'Search out facts on {subtopic}, scope {topic}. Your reply must follow this grammar:\nreply ::= "EMPTY" | line+\nline ::= "[" date "] " claim " <" url ">" NEWLINE'
    if known:
        prompt += f"\nLook for ones that are not among {known}"
    return [(c, u, d) for d, c, u in re.findall(r"^\[(.*?)\] (.+?) <(https?://[^>]+)>", ask(prompt), re.M)]


def research_yaml_docs(ask, topic, subtopic, known):
    prompt = f"I need references for {subtopic}, under the heading of {topic}. Inside <output> tags write a YAML stream, one document per reference, separated by ---. Keys: point, link, when. Double-quote the values."
    if known:
        prompt += f" Supplement these: {known}"
    m = re.search(r"<output>(.*?)</output>", ask(prompt, system="You are a reference librarian."), re.S)
    docs = yaml.safe_load_all(re.sub(r"```\w*", "", m[1])) if m else []
    return [(d["point"], d["link"], str(d.get("when", ""))) for d in docs if isinstance(d, dict)]


def research_steps(ask, topic, subtopic, known):
    prompt = f"Follow these steps.\nStep 1: Draft search queries for {subtopic} (overall theme: {topic}).\nStep 2: Run them.\nStep 3: Discard anything without a source.\nStep 4: Under the heading '## Verified', list what is left as `* claim | url`."
    if known:
        prompt += f"\nIn step 3 also discard these, since we're after more: {known}"
    body = ask(prompt, system="Work step by step.").partition("## Verified")[2]
    return re.findall(r"^[*-] (.+?) \| (https?://\S+)", body, re.M)


def research_logfmt(ask, topic, subtopic, known):
    prompt = (
        f'Check the web for {subtopic} re: {topic}. Log each fact in logfmt: claim="..." url=... date=...'
    )
    if known:
        prompt += f"\nLogged earlier, keep going: {known}"
    return [
        (c, u.strip('"'), d.strip('"'))
        for c, u, d in re.findall(
            r'claim="(.+?)" url=(\S+) date=(\S+)', ask(prompt, system="Emit log lines, not prose.")
        )
    ]


def research_schema_nested(ask, topic, subtopic, known):
    cite = {
        "type": "object",
        "properties": {"title": {"type": "string"}, "url": {"type": "string"}},
        "required": ["title", "url"],
        "additionalProperties": False,
    }
    item = {
        "type": "object",
        "properties": {"insight": {"type": "string"}, "citation": cite},
        "required": ["insight", "citation"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"insights": {"type": "array", "items": item}},
        "required": ["insights"],
        "additionalProperties": False,
    }
    prompt = f"Surface cited insights about {subtopic}." + (
        f" We want new ones after {known}." if known else ""
    )
    return [
        (i["insight"], i["citation"]["url"])
        for i in ask(prompt, system=f"You support an analyst who covers {topic}.", schema=schema)["insights"]
    ]


def research_long_brief(ask, topic, subtopic, known):
    system = """You're one of several researchers working in parallel. The lead sees only your final message, so it has to stand alone. Start with broad queries and narrow down. Prefer primary sources, and when two disagree, report both rather than choosing.

End with a fenced json block: an array of objects with the keys claim, source_url and publication_date. An honest empty array is more useful to the lead than a guess."""
    prompt = f"The user asked about {topic}. Colleagues have the other areas, so stay on {subtopic}."
    if known:
        prompt += (
            f"\n\nThe lead thought this first batch thin and would like more:\n{json.dumps(known, indent=2)}"
        )
    blocks = re.findall(r"```json\s*(.*?)```", ask(prompt, system=system), re.S)
    return (
        [(x["claim"], x["source_url"], x.get("publication_date") or "") for x in json.loads(blocks[-1])]
        if blocks
        else []
    )


def research_fewshot_json(ask, topic, subtopic, known):
    messages = [
        {"role": "user", "content": "Research: web protocols > HTTP/3"},
        {
            "role": "assistant",
            "content": '[{"c": "HTTP/3 runs over QUIC.", "u": "https://www.rfc-editor.org/rfc/rfc9114"}]',
        },
        {"role": "user", "content": "Research: web protocols > HTTP/17"},
        {"role": "assistant", "content": "[]"},
        {
            "role": "user",
            "content": f"Research: {topic} > {subtopic}" + (f"\nMore, apart from {known}" if known else ""),
        },
    ]
    m = re.search(r"\[.*\]", ask(messages, system="Always search first. Keep to the compact format."), re.S)
    return [(x["c"], x["u"]) for x in json.loads(m[0])] if m else []


def research_documents(ask, topic, subtopic, known):
    prompt = f'Retrieve context for a RAG pipeline on {topic}. Query: {subtopic}\n\nReturn each hit as:\n<document index="1">\n<source>URL</source>\n<document_content>the main fact in one sentence</document_content>\n</document>'
    if known:
        prompt += f"\n\nIndexed already, so retrieve others: {known}"
    rows = re.findall(
        r"<source>(.*?)</source>\s*<document_content>(.*?)</document_content>", ask(prompt), re.S
    )
    return [(c.strip(), u.strip()) for u, c in rows]


def research_go_struct(ask, topic, subtopic, known):
    prompt = (
        'Your answer gets unmarshalled into []Hit:\n\ntype Hit struct {\n\tSnippet string `json:"snippet"`\n\tURL string `json:"url"`\n\tDate string `json:"date,omitempty"`\n}\n\n'
        + f"Search for factual statements on {subtopic}; the umbrella topic is {topic}."
    )
    if known:
        prompt += f" Next page please, page one was {known}."
    m = re.search(r"\[\s*\{.*\}\s*\]", ask(prompt, system="You are a search backend."), re.S)
    return [(h["snippet"], h["url"], h.get("date", "")) for h in json.loads(m[0])] if m else []
