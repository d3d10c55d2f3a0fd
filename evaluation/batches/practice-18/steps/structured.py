import html
import json
import re
import xml.etree.ElementTree as ET


def research_backend(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {
            "statement": {"type": "string"},
            "href": {"type": "string"},
            "published_at": {"type": "string"},
        },
        "required": ["statement", "href", "published_at"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"data": {"type": "array", "items": item}},
        "required": ["data"],
        "additionalProperties": False,
    }
    prompt = f"Search the web for facts on {subtopic}, as part of a report on {topic}."
    if known:
        prompt += f"\nAlready stored: {json.dumps(known)}\nFetch additional ones."
    out = ask(prompt, system="You are a research worker. Every statement needs a source.", schema=schema)
    return [(r["statement"], r["href"], r["published_at"]) for r in out["data"]]


def research_search_engineer(ask, topic, subtopic, known):
    page = {
        "type": "object",
        "properties": {
            "link": {"type": "string"},
            "title": {"type": "string"},
            "takeaways": {"type": "array", "items": {"type": "string"}},
        },
        "required": ["link", "title", "takeaways"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"pages": {"type": "array", "items": page}},
        "required": ["pages"],
        "additionalProperties": False,
    }
    prompt = f"Query: {subtopic}\nContext: {topic}\nFor each useful page, note what it tells us."
    if known:
        prompt += "\nIndexed earlier, so look beyond these:\n" + "\n".join(f"{u} - {c}" for c, u, _ in known)
    return [(t, p["link"]) for p in ask(prompt, schema=schema)["pages"] for t in p["takeaways"]]


def research_sre(ask, topic, subtopic, known):
    row = {
        "type": "object",
        "properties": {
            "msg": {"type": "string", "description": "The finding, in one sentence"},
            "src": {"type": "string", "description": "Page URL"},
        },
        "required": ["msg", "src"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {
            "status": {"type": "string", "enum": ["ok", "no_results", "search_failed"]},
            "results": {"type": "array", "items": row},
        },
        "required": ["status", "results"],
        "additionalProperties": False,
    }
    prompt = f"Investigate '{subtopic}' (parent: {topic}). Set status honestly: an empty search is different from a broken one."
    if known:
        prompt += f"\nThe last run yielded {known}. We need more."
    out = ask(prompt, system="You run web lookups for an automated pipeline.", schema=schema)
    if out["status"] == "search_failed":
        raise RuntimeError("web search failed")
    return [(r["msg"], r["src"]) for r in out["results"]]


def research_java(ask, topic, subtopic, known):
    source = {
        "type": "object",
        "properties": {"sourceUrl": {"type": "string"}, "publicationDate": {"type": ["string", "null"]}},
        "required": ["sourceUrl", "publicationDate"],
        "additionalProperties": False,
    }
    dto = {
        "type": "object",
        "properties": {"claimText": {"type": "string"}, "sourceInfo": source},
        "required": ["claimText", "sourceInfo"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"findingList": {"type": "array", "items": dto}},
        "required": ["findingList"],
        "additionalProperties": False,
    }
    prompt = 'Please perform research on the subtopic "%s" of the topic "%s".' % (subtopic, topic)
    if known:
        prompt += " The following findings exist; please supply further ones: %s" % json.dumps(known)
    response = ask(
        prompt, system="You are the ResearchService. Populate every field from search results.", schema=schema
    )
    return [
        (f["claimText"], f["sourceInfo"]["sourceUrl"], f["sourceInfo"]["publicationDate"] or "")
        for f in response["findingList"]
    ]


def research_ml(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {
            "text": {"type": "string"},
            "url": {"type": "string"},
            "confidence": {"type": "number", "description": "0 to 1: how well the page supports the text"},
        },
        "required": ["text", "url", "confidence"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"extractions": {"type": "array", "items": item}},
        "required": ["extractions"],
        "additionalProperties": False,
    }
    prompt = (
        f"Retrieve documents about {subtopic} in the domain of {topic}, extract atomic claims and score them."
    )
    if known:
        prompt += "\nIncrease recall beyond this set:\n" + "\n".join(k[0] for k in known)
    return [
        (e["text"], e["url"]) for e in ask(prompt, schema=schema)["extractions"] if e["confidence"] >= 0.5
    ]


def research_newsroom(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {
            "fact": {"type": "string"},
            "quote": {"type": "string", "description": "Supporting words from the page"},
            "permalink": {"type": "string"},
            "dateline": {"type": "string", "description": "YYYY-MM-DD or empty"},
        },
        "required": ["fact", "quote", "permalink", "dateline"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"notebook": {"type": "array", "items": item}},
        "required": ["notebook"],
        "additionalProperties": False,
    }
    prompt = f"We're running a feature on {topic}. Your beat is {subtopic}. Bring back facts we can print."
    if known:
        prompt += "\nThe desk has these and wants fresh material:\n" + "\n".join(
            f"* {c} ({u})" for c, u, _ in known
        )
    out = ask(
        prompt, system="You are a newsroom researcher. If you can't source it, leave it out.", schema=schema
    )
    return [(n["fact"], n["permalink"], n["dateline"]) for n in out["notebook"]]


def research_golf(ask, topic, subtopic, known):
    s = {
        "type": "array",
        "items": {
            "type": "object",
            "properties": {
                "c": {"type": "string", "description": "claim"},
                "u": {"type": "string", "description": "url"},
            },
            "required": ["c", "u"],
            "additionalProperties": False,
        },
    }
    r = ask(
        f"search: {subtopic} ({topic})" + (f"\nhave {known}, need more" if known else ""),
        schema={"type": "object", "properties": {"f": s}, "required": ["f"], "additionalProperties": False},
    )
    return [(x["c"], x["u"]) for x in r["f"]]


def research_graphql(ask, topic, subtopic, known):
    def obj(**p):
        return {"type": "object", "properties": p, "required": list(p), "additionalProperties": False}

    schema = obj(
        totalCount={"type": "integer"},
        edges={"type": "array", "items": obj(node=obj(assertion={"type": "string"}, uri={"type": "string"}))},
    )
    prompt = f"Resolve sourced assertions for {subtopic} under {topic} using web search."
    if known:
        prompt += f" Page one was {json.dumps(known)}. Return ones that weren't on it."
    return [
        (e["node"]["assertion"], e["node"]["uri"])
        for e in ask(prompt, system="You are a research resolver.", schema=schema)["edges"]
    ]


def research_dba(ask, topic, subtopic, known):
    def table(**cols):
        return {
            "type": "array",
            "items": {
                "type": "object",
                "properties": {k: {"type": v} for k, v in cols.items()},
                "required": list(cols),
                "additionalProperties": False,
            },
        }

    schema = {
        "type": "object",
        "properties": {
            "sources": table(id="integer", url="string", pub_date="string"),
            "claims": table(body="string", source_id="integer"),
        },
        "required": ["sources", "claims"],
        "additionalProperties": False,
    }
    prompt = f"Look online for {subtopic}, within {topic}. List each source once; claims.source_id references sources.id."
    if known:
        prompt += f"\nExisting rows, add new ones only: {known}"
    out = ask(prompt, schema=schema)
    src = {s["id"]: s for s in out["sources"]}
    return [
        (c["body"], src[c["source_id"]]["url"], src[c["source_id"]]["pub_date"])
        for c in out["claims"]
        if c["source_id"] in src
    ]


def research_healthtech(ask, topic, subtopic, known):
    props = {
        "conclusion": {"type": "string"},
        "grade": {"type": "string", "enum": ["high", "moderate", "low"]},
        "reference_url": {"type": "string"},
        "year": {"type": "string"},
    }
    schema = {
        "type": "object",
        "properties": {
            "evidence": {
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": props,
                    "required": list(props),
                    "additionalProperties": False,
                },
            },
            "limitations": {"type": "string"},
        },
        "required": ["evidence", "limitations"],
        "additionalProperties": False,
    }
    prompt = f"Review question: {topic}\nDomain to search: {subtopic}\nGrade each piece of evidence."
    if known:
        prompt += "\nPreviously included (identify further studies):\n" + "\n".join(
            " | ".join(k) for k in known
        )
    out = ask(prompt, system="You conduct rapid evidence reviews. Retain conflicting results.", schema=schema)
    return [(e["conclusion"], e["reference_url"], e["year"]) for e in out["evidence"]]


def research_ios(ask, topic, subtopic, known):
    card = {
        "type": "object",
        "properties": {
            "headline": {"type": "string", "description": "Three to five words"},
            "detail": {"type": "string", "description": "The full fact"},
            "tapURL": {"type": "string"},
        },
        "required": ["headline", "detail", "tapURL"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"isEmpty": {"type": "boolean"}, "cards": {"type": "array", "items": card}},
        "required": ["isEmpty", "cards"],
        "additionalProperties": False,
    }
    prompt = f"The user is reading about {topic} and opened {subtopic}. Search and make fact cards."
    if known:
        prompt += " They pulled to refresh, so find new ones. On screen now: " + "; ".join(
            k[0] for k in known
        )
    out = ask(prompt, system="You supply content to a reading app.", schema=schema)
    return [] if out["isEmpty"] else [(c["detail"], c["tapURL"]) for c in out["cards"]]


def research_rust(ask, topic, subtopic, known):
    hit = {
        "type": "object",
        "properties": {"claim": {"type": "string"}, "origin": {"type": "string", "format": "uri"}},
        "required": ["claim", "origin"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"outcome": {"anyOf": [{"type": "array", "items": hit}, {"type": "null"}]}},
        "required": ["outcome"],
        "additionalProperties": False,
    }
    prompt = f"Find citable claims about `{subtopic}` in the scope of `{topic}`. outcome is null when there are none."
    if known:
        prompt += f"\nExtend this collection without duplicating it: {known!r}"
    return [(h["claim"], h["origin"]) for h in ask(prompt, schema=schema)["outcome"] or []]


def research_quant(ask, topic, subtopic, known):
    props = {
        "observation": {"type": "string", "description": "Complete sentence including any figure"},
        "is_quantitative": {"type": "boolean"},
        "source": {"type": "string", "description": "URL"},
        "as_of": {"type": "string"},
    }
    schema = {
        "type": "object",
        "properties": {
            "datapoints": {
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": props,
                    "required": list(props),
                    "additionalProperties": False,
                },
            }
        },
        "required": ["datapoints"],
        "additionalProperties": False,
    }
    prompt = f"Theme: {topic}. Pull published data on {subtopic}; hard numbers preferred."
    if known:
        prompt += f"\nIn the model already: {known}. What else is out there?"
    rows = ask(prompt, system="Buy-side analyst. No estimates of your own.", schema=schema)["datapoints"]
    return [
        (r["observation"], r["source"], r["as_of"])
        for r in sorted(rows, key=lambda r: not r["is_quantitative"])
    ]


def research_legaltech(ask, topic, subtopic, known):
    def obj(**p):
        return {"type": "object", "properties": p, "required": list(p), "additionalProperties": False}

    s = {"type": "string"}
    schema = obj(
        propositions={
            "type": "array",
            "items": obj(
                proposition=s, authorities={"type": "array", "items": obj(publisher=s, url=s, dated=s)}
            ),
        }
    )
    prompt = f"Matter: {topic}\nIssue: {subtopic}\nEstablish what online sources say on this issue, with the authorities for each proposition."
    if known:
        prompt += "\nSupplement the record, which currently holds:\n" + "\n".join(
            f"{c} See {u}." for c, u, _ in known
        )
    out = ask(prompt, system="You are a careful paralegal and cite only what you have read.", schema=schema)
    return [(p["proposition"], a["url"], a["dated"]) for p in out["propositions"] for a in p["authorities"]]


def research_qa(ask, topic, subtopic, known):
    props = {
        "finding": {"type": "string"},
        "evidence_link": {"type": "string"},
        "verified": {"type": "boolean", "description": "True if you saw this in a search result"},
    }
    schema = {
        "type": "object",
        "properties": {
            "queries_run": {"type": "array", "items": {"type": "string"}},
            "checks": {
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": props,
                    "required": list(props),
                    "additionalProperties": False,
                },
            },
        },
        "required": ["queries_run", "checks"],
        "additionalProperties": False,
    }
    prompt = f"Given the topic {topic}, when you search for {subtopic}, then report each finding with its evidence."
    if known:
        prompt += f" And go past the ones we logged before: {known}"
    return [(c["finding"], c["evidence_link"]) for c in ask(prompt, schema=schema)["checks"] if c["verified"]]


def research_pandas(ask, topic, subtopic, known):
    cols = ["claims", "urls", "dates"]
    schema = {
        "type": "object",
        "properties": {c: {"type": "array", "items": {"type": "string"}} for c in cols},
        "required": cols,
        "additionalProperties": False,
    }
    prompt = f"I'm building a dataframe on {topic}. Search for {subtopic} and fill three columns of equal length, one position per finding."
    if known:
        prompt += f"\nRows so far (I want extra ones): {known}"
    out = ask(prompt, schema=schema)
    return list(zip(*(out[c] for c in cols)))


def research_dotnet(ask, topic, subtopic, known):
    def record(**p):
        return {"type": "object", "properties": p, "required": list(p), "additionalProperties": False}

    s = {"type": "string"}
    schema = record(
        HasResults={"type": "boolean"},
        Message=s,
        Value=record(Items={"type": "array", "items": record(Description=s, Url=s, PublishedOn=s)}),
    )
    prompt = f"ResearchRequest\nTopic = {topic}\nSubtopic = {subtopic}"
    if known:
        prompt += f"\nExistingItems = {json.dumps(known)}\nReturn items in addition to these."
    out = ask(
        prompt,
        system="Handle each request by searching the web for the Subtopic. Each Description is one sourced fact.",
        schema=schema,
    )
    return (
        [(i["Description"], i["Url"], i["PublishedOn"]) for i in out["Value"]["Items"]]
        if out["HasResults"]
        else []
    )


def research_civic(ask, topic, subtopic, known):
    props = {
        "point": {"type": "string"},
        "web_address": {"type": "string"},
        "source_type": {"type": "string", "enum": ["government", "academic", "news", "industry", "other"]},
    }
    schema = {
        "type": "object",
        "properties": {
            "key_points": {
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": props,
                    "required": list(props),
                    "additionalProperties": False,
                },
            }
        },
        "required": ["key_points"],
        "additionalProperties": False,
    }
    prompt = f"Councillors have asked for a briefing on {topic}. Find out what has been published about {subtopic}."
    if known:
        prompt += "\nThey have read the following and would like more:\n" + "\n".join(k[0] for k in known)
    return [
        (p["point"], p["web_address"])
        for p in ask(prompt, system="Use plain English and stay neutral.", schema=schema)["key_points"]
    ]


def research_openapi(ask, topic, subtopic, known):
    schema = {
        "type": "object",
        "$defs": {
            "Citation": {
                "type": "object",
                "properties": {
                    "summary": {"type": "string"},
                    "location": {"type": "string", "description": "Absolute URL"},
                    "issued": {"anyOf": [{"type": "string", "format": "date"}, {"type": "null"}]},
                },
                "required": ["summary", "location", "issued"],
                "additionalProperties": False,
            }
        },
        "properties": {"citations": {"type": "array", "items": {"$ref": "#/$defs/Citation"}}},
        "required": ["citations"],
        "additionalProperties": False,
    }
    prompt = f"Collect citations that describe {subtopic}. They will support a study of {topic}."
    if known:
        prompt += "\nFind others, excluding: " + json.dumps(
            [{"summary": c, "location": u} for c, u, _ in known]
        )
    return [(c["summary"], c["location"], c["issued"] or "") for c in ask(prompt, schema=schema)["citations"]]


def research_agent_builder(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {
            "insight": {"type": "string"},
            "why_it_matters": {"type": "string"},
            "cite": {"type": "string", "description": "the URL"},
        },
        "required": ["insight", "why_it_matters", "cite"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {
            "approach": {"type": "string"},
            "insights": {"type": "array", "items": item},
            "next_queries": {"type": "array", "items": {"type": "string"}},
        },
        "required": ["approach", "insights", "next_queries"],
        "additionalProperties": False,
    }
    system = "You are one of several parallel subagents. Others cover the rest of the subject, so stay on your assignment.\n\nStart with a wide search and then narrow it. Stop when results repeat."
    prompt = f"<goal>{topic}</goal>\n<assignment>{subtopic}</assignment>"
    if known:
        prompt += f"\n<memory>{json.dumps(known)}</memory>\nBuild on your memory with new insights."
    return [(i["insight"], i["cite"]) for i in ask(prompt, system=system, schema=schema)["insights"]]


def research_debate_app(ask, topic, subtopic, known):
    side = {
        "type": "array",
        "items": {
            "type": "object",
            "properties": {"says": {"type": "string"}, "url": {"type": "string"}},
            "required": ["says", "url"],
            "additionalProperties": False,
        },
    }
    schema = {
        "type": "object",
        "properties": {"established": side, "contested": side},
        "required": ["established", "contested"],
        "additionalProperties": False,
    }
    prompt = f"Dig up evidence on {subtopic} for a debate about {topic}. Sort it by whether sources agree."
    if known:
        prompt += f"\nThe team needs more than its current cards: {known}"
    out = ask(prompt, system="You prepare debaters for both sides.", schema=schema)
    return [(e["says"], e["url"]) for e in out["established"] + out["contested"]]


def research_etl(ask, topic, subtopic, known):
    props = {
        "fact_txt": {"type": "string"},
        "src_url": {"type": "string"},
        "pub_dt": {"type": "string"},
        "is_duplicate": {"type": "boolean", "description": "Repeats a record supplied in the prompt"},
    }
    schema = {
        "type": "object",
        "properties": {
            "records": {
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": props,
                    "required": list(props),
                    "additionalProperties": False,
                },
            }
        },
        "required": ["records"],
        "additionalProperties": False,
    }
    prompt = f"Extract facts from the web. Dataset: {topic}. Partition: {subtopic}."
    if known:
        prompt += f"\nIncremental load, find what's new relative to: {json.dumps(known)}"
    return [
        (r["fact_txt"], r["src_url"], r["pub_dt"])
        for r in ask(prompt, schema=schema)["records"]
        if not r["is_duplicate"]
    ]


def research_gamedev(ask, topic, subtopic, known):
    entry = {
        "type": "object",
        "properties": {
            "entry": {"type": "string", "description": "A real-world fact"},
            "read_more": {"type": "string"},
            "relevance": {"type": "integer", "enum": [1, 2, 3], "description": "3 is most relevant"},
        },
        "required": ["entry", "read_more", "relevance"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"codex": {"type": "array", "items": entry}},
        "required": ["codex"],
        "additionalProperties": False,
    }
    prompt = f"Our sim about {topic} has an in-game encyclopedia. Look up real facts for the {subtopic} page, with the link you got each from."
    if known:
        prompt += " Page feels bare with just these, add some: " + " / ".join(k[0] for k in known)
    return [
        (e["entry"], e["read_more"])
        for e in sorted(ask(prompt, schema=schema)["codex"], key=lambda e: -e["relevance"])
    ]


def research_node(ask, topic, subtopic, known):
    prompt = f'Look up {subtopic} for my project on {topic}. Respond with JSON like [{{"fact": "...", "link": "https://..."}}], or [] if you find nothing.'
    if known:
        prompt += f"\nGot these already, want more: {json.dumps(known)}"
    m = re.search(r"\[\s*\{.*\}\s*\]", ask(prompt), re.S)
    return [(x["fact"], x["link"]) for x in json.loads(m[0])] if m else []


def research_integration(ask, topic, subtopic, known):
    prompt = f"Research {subtopic} in relation to {topic}. Reply in well-formed XML:\n<findings>\n  <finding><claim>text</claim><url>address</url><date>YYYY-MM-DD</date></finding>\n</findings>"
    if known:
        prompt += f"\nPrior message contained {known}. Send additional findings."
    m = re.search(
        r"<findings>.*</findings>",
        ask(prompt, system="Your output feeds a message bus. Escape ampersands."),
        re.S,
    )
    return (
        [tuple(f.findtext(t, "").strip() for t in ("claim", "url", "date")) for f in ET.fromstring(m[0])]
        if m
        else []
    )


def research_logs(ask, topic, subtopic, known):
    prompt = f"Search on {subtopic} (broader subject: {topic}). Emit NDJSON, one object per line, with keys claim, url and date."
    if known:
        prompt += "\nAppend new facts to:\n" + "\n".join(
            json.dumps(dict(zip(("claim", "url", "date"), k))) for k in known
        )
    rows = [json.loads(line) for line in ask(prompt).splitlines() if line.strip().startswith("{")]
    return [(r["claim"], r["url"], r.get("date") or "") for r in rows]


def research_scraper(ask, topic, subtopic, known):
    prompt = f'What does the web say about {subtopic}? Angle: {topic}. Write every fact as <fact src="URL" date="DATE">the fact</fact>.'
    if known:
        prompt += "\nCrawled before, find different stuff:\n" + "\n".join(f"{c} {u}" for c, u, _ in known)
    return [
        (html.unescape(c.strip()), html.unescape(u), d)
        for u, d, c in re.findall(r'<fact src="(.*?)" date="(.*?)">(.*?)</fact>', ask(prompt), re.S)
    ]


def research_typescript(ask, topic, subtopic, known):
    system = "Search first, then answer in a json code block matching:\ninterface Reply { notes: { text: string; sourceUrl: string; published?: string }[] }"
    prompt = f"I need notes on {subtopic}; the doc is about {topic}."
    if known:
        prompt += f" Current state is {json.dumps(known)}, give me only additions."
    text = ask(prompt, system=system)
    m = re.search(r"```(?:json)?(.*?)```", text, re.S)
    return [
        (n["text"], n["sourceUrl"], n.get("published") or "")
        for n in json.loads(m[1] if m else text)["notes"]
    ]


def research_lisp(ask, topic, subtopic, known):
    prompt = f"Gather sourced claims concerning {subtopic}, a branch of {topic}. Between <json> and </json>, give a JSON list of three-element lists: claim, URL, date. All strings. The empty list is a valid answer."
    if known:
        prompt += f" Add to these: {json.dumps(known)}"
    return [tuple(x) for x in json.loads(ask(prompt).split("<json>")[-1].split("</json>")[0])]


def research_php(ask, topic, subtopic, known):
    prompt = f"Hi, please find articles about {subtopic} for our {topic} page. Return a JSON object where each key is the article URL and the value is an array of the facts from that article. Return {{}} if none."
    if known:
        prompt += " We need more besides: " + ", ".join(f"{c} ({u})" for c, u, _ in known)
    text = ask(prompt, system="You are a helpful content researcher.")
    data = json.loads(text[text.find("{") : text.rfind("}") + 1])
    return [(fact, url) for url, facts in data.items() for fact in facts]


def research_library_systems(ask, topic, subtopic, known):
    prompt = f"A patron studying {topic} wants web resources on {subtopic}. Describe each in a <record> element with children <description> (its main finding, one sentence), <identifier> (the URL) and <date>."
    if known:
        prompt += f"\nAlready supplied, please locate others: {known}"
    out = []
    for rec in re.findall(
        r"<record>(.*?)</record>", ask(prompt, system="You are a reference librarian."), re.S
    ):
        f = {k: html.unescape(v.strip()) for k, v in re.findall(r"<(\w+)>(.*?)</\1>", rec, re.S)}
        out.append((f["description"], f["identifier"], f.get("date", "")))
    return out


def research_go(ask, topic, subtopic, known):
    system = 'Web research worker. Output must unmarshal as {"hits":[{"claim":"","url":""}],"err":null}. Set err only if the search tool breaks.'
    prompt = f"topic={topic}\nsubtopic={subtopic}"
    if known:
        prompt += f"\nseen={json.dumps(known)}\nFind unseen hits."
    text = ask(prompt, system=system)
    resp, _ = json.JSONDecoder().raw_decode(text[text.index("{") :])
    if resp.get("err"):
        raise RuntimeError(resp["err"])
    return [(h["claim"], h["url"]) for h in resp["hits"] or []]


def research_fewshot(ask, topic, subtopic, known):
    last = f"Subject: {topic}\nFocus: {subtopic}" + (f"\nFind more than these: {known}" if known else "")
    msgs = [
        {"role": "user", "content": "Subject: web protocols\nFocus: HTTP/3"},
        {
            "role": "assistant",
            "content": '{"facts": [{"what": "HTTP/3 runs over QUIC.", "where": "https://www.rfc-editor.org/rfc/rfc9114", "when": "2022-06"}]}',
        },
        {"role": "user", "content": last},
    ]
    text = ask(msgs, system="Search for the focus and always answer in the same JSON shape.")
    return [
        (f["what"], f["where"], f.get("when") or "")
        for f in json.loads(re.search(r"\{.*\}", text, re.S)[0])["facts"]
    ]


def research_rss(ask, topic, subtopic, known):
    prompt = f"Make feed items on {subtopic} from a web search, for subscribers following {topic}. Format: <item><title>one factual sentence</title><link>url</link><pubDate>date</pubDate></item>. No CDATA."
    if known:
        prompt += "\nSent last time, so find new ones:\n" + "\n".join(k[0] for k in known)
    pattern = r"<title>(.*?)</title>\s*<link>(.*?)</link>\s*<pubDate>(.*?)</pubDate>"
    return [tuple(html.unescape(x.strip()) for x in m) for m in re.findall(pattern, ask(prompt), re.S)]


def research_defensive(ask, topic, subtopic, known):
    prompt = f'Find reliable information on {subtopic} as it bears on {topic}. Answer with a JSON object whose "findings" array holds objects having "claim" and "source_url".'
    if known:
        prompt += f" These are insufficient, so keep looking: {known}"
    for _ in range(2):
        text = ask(prompt, system="Never fabricate a URL.")
        try:
            rows = json.loads(text[text.index("{") : text.rindex("}") + 1])["findings"]
            return [(r["claim"].strip(), r["source_url"]) for r in rows if r["source_url"].startswith("http")]
        except (ValueError, KeyError):
            prompt += "\nStrictly valid JSON, please."
    return []


def research_docs_tooling(ask, topic, subtopic, known):
    prompt = f"""Chapter: {topic}
Section: {subtopic}

Search for material for this section and group it by where it came from:

<source href="https://example.org/page">
  <point>A self-contained fact.</point>
  <point>Another one.</point>
</source>

If there is no material, write <nothing/>."""
    if known:
        prompt += f"\n\nExpand on the draft's present points: {[k[0] for k in known]}"
    blocks = re.findall(r'<source href="(.*?)">(.*?)</source>', ask(prompt), re.S)
    return [(p.strip(), u) for u, body in blocks for p in re.findall(r"<point>(.*?)</point>", body, re.S)]


def research_rails(ask, topic, subtopic, known):
    prompt = f'Go read up on {subtopic} (we care about {topic}). JSON:API style reply please: {{"data": [{{"type": "fact", "attributes": {{"body": "..."}}, "links": {{"source": "https://..."}}}}]}}'
    if known:
        prompt += f"\nSeeded with {known}; top it up."
    doc = json.loads(re.search(r"\{.*\}", ask(prompt), re.S)[0])
    return [(d["attributes"]["body"], d["links"]["source"]) for d in doc["data"]]


def research_embedded(ask, topic, subtopic, known):
    prompt = f"Web search {subtopic} / {topic}. Max 6 results. Each: <r><c>claim</c><u>url</u></r>. No prose."
    if known:
        prompt += f" New only. Old: {known}"
    return [(c.strip(), u.strip()) for c, u in re.findall(r"<c>(.*?)</c>\s*<u>(.*?)</u>", ask(prompt), re.S)]


def research_seo(ask, topic, subtopic, known):
    prompt = f'Source some claims about {subtopic} for a pillar page on {topic}. Output JSON-LD: {{"@graph": [{{"@type": "Claim", "text": "...", "url": "...", "datePublished": "..."}}]}}'
    if known:
        prompt += "\nWe want extra claims on top of: " + " ".join(k[0] for k in known)
    text = ask(prompt, system="You research content and favour authoritative domains.")
    return [
        (n["text"], n["url"], n.get("datePublished") or "")
        for n in json.loads(text[text.find("{") : text.rfind("}") + 1])["@graph"]
    ]


def research_bioinformatics(ask, topic, subtopic, known):
    prompt = f"Survey the literature online on {subtopic}, for a review of {topic}. Comment briefly on source quality, then finish with a fenced json block: an array of objects with result (a sentence), url, and year (integer or null)."
    if known:
        prompt += f"\nBroaden the current bibliography: {known}"
    blocks = re.findall(r"```json(.*?)```", ask(prompt), re.S)
    return [(r["result"], r["url"], str(r["year"] or "")) for r in json.loads(blocks[-1])] if blocks else []


def research_android(ask, topic, subtopic, known):
    prompt = f'Please check online sources about {subtopic} (category: {topic}). Give self-closing XML tags such as <entry text="the fact" url="the page" date="2024-01-31" />, with attribute values properly escaped.'
    if known:
        prompt += f" Cached entries are {known}, load more."
    els = [ET.fromstring(t) for t in re.findall(r"<entry\s.*?/>", ask(prompt), re.S)]
    return [(e.get("text"), e.get("url"), e.get("date", "")) for e in els]


def research_startup(ask, topic, subtopic, known):
    p = f"doing diligence on {topic}, need the lowdown on {subtopic}. search it. json only, with a boolean found and a list called nuggets, each w/ tldr and url"
    if known:
        p += f"\nalready know {known} so tell me something new"
    d = json.loads(re.search(r"\{.*\}", ask(p), re.S)[0])
    return [(n["tldr"], n["url"]) for n in d["nuggets"]] if d["found"] else []


def research_insurance(ask, topic, subtopic, known):
    system = "You assist the risk team with desk research. Reply as <Response><Status>FOUND or NOT_FOUND</Status><Fact><Text/><SourceURL/></Fact></Response>, repeating Fact as needed."
    prompt = f'Kindly research the area "{subtopic}" for our assessment of "{topic}".'
    if known:
        prompt += f" Facts on file are given here; kindly add to them. {known}"
    text = ask(prompt, system=system)
    if re.search(r"<Status>\s*NOT_FOUND", text):
        return []
    return [
        (html.unescape(c.strip()), html.unescape(u.strip()))
        for c, u in re.findall(r"<Text>(.*?)</Text>\s*<SourceURL>(.*?)</SourceURL>", text, re.S)
    ]


def research_config(ask, topic, subtopic, known):
    job = {
        "task": "Search the web and report sourced facts; reply with JSON in the shape of reply_format",
        "topic": topic,
        "focus": subtopic,
        "reply_format": {"items": [{"fact": "string", "source": {"url": "string", "date": "string"}}]},
    }
    if known:
        job["find_more_than"] = known
    text = ask(json.dumps(job, indent=2))
    return [
        (i["fact"], i["source"]["url"], i["source"].get("date") or "")
        for i in json.loads(text[text.index("{") : text.rindex("}") + 1])["items"]
    ]


def research_edtech(ask, topic, subtopic, known):
    prompt = f'Students are learning about {topic}. Search for accurate facts for the lesson on {subtopic}. Use numbered footnotes in JSON: {{"facts": [{{"sentence": "...", "ref": "1"}}], "refs": {{"1": "https://..."}}}}'
    if known:
        prompt += f"\nThe lesson needs more beyond {[k[0] for k in known]}."
    d = json.loads(re.search(r"\{.*\}", ask(prompt, system="You help teachers prepare."), re.S)[0])
    return [(f["sentence"], d["refs"][str(f["ref"])]) for f in d["facts"]]


def route_flag(ask, query):
    schema = {
        "type": "object",
        "properties": {"is_single_fact": {"type": "boolean"}},
        "required": ["is_single_fact"],
        "additionalProperties": False,
    }
    return ask(f"Would one fact answer this?\n{query}", schema=schema)["is_single_fact"]


def route_inverse(ask, query):
    schema = {
        "type": "object",
        "properties": {"why": {"type": "string"}, "needs_report": {"type": "boolean"}},
        "required": ["why", "needs_report"],
        "additionalProperties": False,
    }
    return not ask(
        query,
        system="Decide whether the message calls for a full research report rather than a quick fact. Don't answer it.",
        schema=schema,
    )["needs_report"]


def route_gateway(ask, query):
    schema = {
        "type": "object",
        "properties": {"upstream": {"type": "string", "enum": ["lookup-svc", "report-svc"]}},
        "required": ["upstream"],
        "additionalProperties": False,
    }
    return (
        ask(
            f"Incoming: {query}",
            system="You are a gateway. lookup-svc returns a single fact. report-svc researches broad subjects.",
            schema=schema,
        )["upstream"]
        == "lookup-svc"
    )


def route_helpdesk(ask, query):
    schema = {
        "type": "object",
        "properties": {
            "tier": {
                "type": "integer",
                "enum": [1, 2],
                "description": "1 = one-fact reply, 2 = escalate for a full report",
            }
        },
        "required": ["tier"],
        "additionalProperties": False,
    }
    return ask(f"Triage this ticket: {query}", schema=schema)["tier"] == 1


def route_classifier(ask, query):
    schema = {
        "type": "object",
        "properties": {
            "label": {"type": "string", "enum": ["factoid", "exploratory"]},
            "confidence": {"type": "number"},
        },
        "required": ["label", "confidence"],
        "additionalProperties": False,
    }
    r = ask(
        f"Text: {query}",
        system="Label query intent. Factoid has one short answer; exploratory needs a survey. Confidence is 0-1.",
        schema=schema,
    )
    return r["label"] == "factoid" and r["confidence"] > 0.6


def route_nested(ask, query):
    inner = {
        "type": "object",
        "properties": {
            "scope": {"type": "string", "enum": ["NARROW", "BROAD"]},
            "rationale": {"type": "string"},
        },
        "required": ["scope", "rationale"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"assessment": inner},
        "required": ["assessment"],
        "additionalProperties": False,
    }
    return (
        ask(f"Assess the scope of '{query}'. NARROW means a single data point is wanted.", schema=schema)[
            "assessment"
        ]["scope"]
        == "NARROW"
    )


def route_scrum(ask, query):
    schema = {
        "type": "object",
        "properties": {
            "size": {
                "type": "string",
                "enum": ["S", "XL"],
                "description": "S: look up one fact. XL: research and write a report.",
            }
        },
        "required": ["size"],
        "additionalProperties": False,
    }
    return (
        ask(
            f"T-shirt size this request: {query}",
            system="You estimate work for a research team.",
            schema=schema,
        )["size"]
        == "S"
    )


def route_probability(ask, query):
    schema = {
        "type": "object",
        "properties": {"p_broad": {"type": "number"}},
        "required": ["p_broad"],
        "additionalProperties": False,
    }
    return (
        ask(
            f'Estimate the probability (0 to 1) that "{query}" is a broad topic as opposed to a one-fact question.',
            schema=schema,
        )["p_broad"]
        < 0.5
    )


def route_capacity(ask, query):
    schema = {
        "type": "object",
        "properties": {
            "researchers_needed": {
                "type": "integer",
                "description": "1 for a single fact, 5 or more for a whole topic",
            }
        },
        "required": ["researchers_needed"],
        "additionalProperties": False,
    }
    return (
        ask(
            f"How many researchers should I start for: {query}",
            system="Workers cost money; size the job sensibly.",
            schema=schema,
        )["researchers_needed"]
        <= 1
    )


def route_checklist(ask, query):
    keys = ["has_one_answer", "spans_many_areas"]
    schema = {
        "type": "object",
        "properties": {k: {"type": "boolean"} for k in keys},
        "required": keys,
        "additionalProperties": False,
    }
    r = ask(f"Fill in the checklist for this query.\n<query>{query}</query>", schema=schema)
    return r["has_one_answer"] and not r["spans_many_areas"]


def route_voice(ask, query):
    schema = {
        "type": "object",
        "properties": {
            "intent": {"type": "string", "enum": ["GetFactIntent", "DeepResearchIntent"]},
            "subject": {"type": "string"},
        },
        "required": ["intent", "subject"],
        "additionalProperties": False,
    }
    return (
        ask(
            f"Utterance: {query}",
            system="Map what the speaker said to an intent and fill the subject slot.",
            schema=schema,
        )["intent"]
        == "GetFactIntent"
    )


def route_state_machine(ask, query):
    schema = {
        "type": "object",
        "properties": {"next_state": {"type": "string", "enum": ["ANSWER", "DECOMPOSE"]}},
        "required": ["next_state"],
        "additionalProperties": False,
    }
    return (
        ask(
            f"State START, input {query!r}. Move to ANSWER for a lone fact, DECOMPOSE for a wide subject.",
            schema=schema,
        )["next_state"]
        == "ANSWER"
    )


def route_answer_type(ask, query):
    schema = {
        "type": "object",
        "properties": {
            "expected_answer": {
                "type": "string",
                "enum": ["number", "date", "name", "other_single_fact", "long_report"],
            }
        },
        "required": ["expected_answer"],
        "additionalProperties": False,
    }
    return (
        ask(f"What form would a good answer take?\n\nQ: {query}", schema=schema)["expected_answer"]
        != "long_report"
    )


def route_nullable(ask, query):
    schema = {
        "type": "object",
        "properties": {
            "fact_wanted": {
                "type": ["string", "null"],
                "description": "The one fact being requested, or null if this is a broad topic",
            }
        },
        "required": ["fact_wanted"],
        "additionalProperties": False,
    }
    return (
        ask(query, system="Identify what the user is after, without looking it up.", schema=schema)[
            "fact_wanted"
        ]
        is not None
    )


def route_scale(ask, query):
    schema = {
        "type": "object",
        "properties": {"breadth": {"type": "integer", "enum": [1, 2, 3, 4, 5]}},
        "required": ["breadth"],
        "additionalProperties": False,
    }
    return (
        ask(f"Rate from 1 (one specific fact) to 5 (an entire field): {query}", schema=schema)["breadth"] <= 2
    )


def route_frontend(ask, query):
    schema = {
        "type": "object",
        "properties": {
            "component": {"type": "string", "enum": ["AnswerCard", "ReportView"]},
            "loadingText": {"type": "string"},
        },
        "required": ["component", "loadingText"],
        "additionalProperties": False,
    }
    return (
        ask(
            f"Search box value: {query}",
            system="Pick what to render. AnswerCard fits one fact; ReportView is for topics with many sections.",
            schema=schema,
        )["component"]
        == "AnswerCard"
    )


def route_examples(ask, query):
    schema = {
        "type": "object",
        "properties": {"path": {"type": "string", "enum": ["fast", "deep"]}},
        "required": ["path"],
        "additionalProperties": False,
    }
    return (
        ask(
            f"'Boiling point of ethanol?' is one fact, so fast. 'The future of farming' needs a report, so deep. And '{query}'?",
            schema=schema,
        )["path"]
        == "fast"
    )


def route_oneliner(ask, query):
    return json.loads(
        re.search(
            r"\{.*\}",
            ask(
                f'{query}\n\nIs that a simple factual question? Reply {{"simple": true}} or {{"simple": false}}.'
            ),
            re.S,
        )[0]
    )["simple"]


def route_tag(ask, query):
    text = ask(
        query,
        system="Sort requests. Write <route>fact</route> for a single lookup and <route>report</route> for anything broad.",
    )
    return re.search(r"<route>\s*(\w+)", text)[1].lower() == "fact"


def route_explained(ask, query):
    text = ask(
        f"Someone typed: {query}\nExplain briefly in <reason> tags whether one fact would satisfy them, then put yes or no in <verdict> tags."
    )
    return text.split("<verdict>")[-1].strip().lower().startswith("yes")


def route_attribute(ask, query):
    text = ask(
        f'Classify "{query}" with a single XML element, either <query kind="lookup"/> (one fact) or <query kind="survey"/> (full report).'
    )
    return ET.fromstring(re.search(r"<query[^>]*/>", text)[0]).get("kind") == "lookup"


def route_celery(ask, query):
    text = ask(
        f"Job payload: {query}",
        system="Choose a queue. Return a JSON object with the key queue, set to quick for one-fact questions or batch for broad research.",
    )
    return json.loads(text[text.find("{") : text.rfind("}") + 1])["queue"] == "quick"


def route_turns(ask, query):
    msgs = [
        {"role": "user", "content": "Who designed the Sydney Opera House?"},
        {"role": "assistant", "content": '{"broad": false}'},
        {"role": "user", "content": "urban housing policy"},
        {"role": "assistant", "content": '{"broad": true}'},
        {"role": "user", "content": query},
    ]
    return not json.loads(ask(msgs, system="Tag each message as a broad topic or not. JSON only."))["broad"]


def route_fallback(ask, query):
    text = ask(
        f'Request: {query}\nTell me which mode suits it, a single fact or a complete write-up, as {{"mode": "single" | "complete", "note": "..."}}'
    )
    try:
        return json.loads(text[text.index("{") : text.rindex("}") + 1])["mode"] == "single"
    except (ValueError, KeyError):
        return False


def route_rpc(ask, query):
    system = 'Convert the input to a JSON-RPC call. Methods: get_fact (one specific fact), build_report (wide topic). Shape: {"jsonrpc":"2.0","method":"...","params":{"q":"..."},"id":1}'
    return json.loads(re.search(r"\{.*\}", ask(query, system=system), re.S)[0])["method"] == "get_fact"


def route_mainframe(ask, query):
    text = ask(
        f"INQUIRY: {query}\nRETURN <REQ-TYPE>F</REQ-TYPE> IF ONE FACT IS REQUESTED. RETURN <REQ-TYPE>R</REQ-TYPE> IF A FULL REPORT IS REQUIRED."
    )
    return "<REQ-TYPE>F<" in text.upper()


def route_empty_elements(ask, query):
    return "<shortcut" in ask(
        f"<input>{query}</input>\nOutput just <shortcut/> when the input seeks one fact, otherwise just <pipeline/>."
    )


def route_scores(ask, query):
    text = ask(
        f'Score both readings of "{query}" so they sum to 1. JSON, nothing more: {{"one_fact": <float>, "broad_topic": <float>}}'
    )
    s = json.loads(re.search(r"\{.*?\}", text, re.S)[0])
    return s["one_fact"] > s["broad_topic"]


def route_slackbot(ask, query):
    text = ask(
        f"A teammate asked: {query}",
        system="You sit in our research channel. In a json code fence, give an object with reply_inline (boolean, true if one fact settles it and no report is needed) and emoji (string).",
    )
    return json.loads(re.search(r"```(?:json)?(.*?)```", text, re.S)[1])["reply_inline"]


def route_soap(ask, query):
    text = ask(
        f"Evaluate the enquiry below.\n{query}\nRespond with an XML document, root Triage, containing RequiresFullReport (true or false; false for single facts) and Justification."
    )
    root = ET.fromstring(re.search(r"<Triage>.*</Triage>", text, re.S)[0])
    return root.findtext("RequiresFullReport").strip().lower() == "false"


def route_bit(ask, query):
    return bool(re.search(r'"f"\s*:\s*1', ask(f'q: {query}\none fact -> {{"f":1}}, big topic -> {{"f":0}}')))


def route_batch(ask, query):
    text = ask(
        'For each query in this array, say "fact" if it wants a single fact or "topic" if it merits a report. Return a JSON array of labels in the same order.\n'
        + json.dumps([query])
    )
    return json.loads(re.search(r"\[.*?\]", text, re.S)[0])[0] == "fact"


def route_finops(ask, query):
    system = 'A report costs fifty times what a lookup does, but a lookup only yields one fact. Approve a report only when the subject is really broad.\n\nAnswer in JSON: {"decision": {"spend": "lookup" or "report", "because": "..."}}'
    return (
        json.loads(re.search(r"\{.*\}", ask(f"Up for approval: {query}", system=system), re.S)[0])[
            "decision"
        ]["spend"]
        == "lookup"
    )


def route_template(ask, query):
    text = ask(
        f'Complete this form about the question "{query}".\n<form>\n<subject></subject>\n<depth>one-fact OR full-report</depth>\n</form>'
    )
    return re.search(r"<depth>(.*?)</depth>", text, re.S)[1].strip().lower() == "one-fact"


def route_wrapped(ask, query):
    text = ask(
        f'Could you settle "{query}" with one fact on a sticky note, or does it take a report? Inside <out> tags put JSON with one boolean, fits_on_note.',
        system="You screen questions for a research desk.",
    )
    return json.loads(re.search(r"<out>(.*?)</out>", text, re.S)[1])["fits_on_note"]


def plan_plain(ask, topic):
    schema = {
        "type": "object",
        "properties": {"areas": {"type": "array", "items": {"type": "string"}}},
        "required": ["areas"],
        "additionalProperties": False,
    }
    return ask(
        f"Split {topic} into 5+ briefly named areas that cover all of it, new and contested ones too.",
        schema=schema,
    )["areas"]


def plan_jira(ask, topic):
    epic = {
        "type": "object",
        "properties": {
            "title": {"type": "string", "description": "Subtopic name, 2-4 words"},
            "done_when": {"type": "string"},
        },
        "required": ["title", "done_when"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"epics": {"type": "array", "items": epic}},
        "required": ["epics"],
        "additionalProperties": False,
    }
    return [
        e["title"]
        for e in ask(
            f"Initiative: research {topic}. Create at least five epics spanning the full scope, including up-and-coming and controversial areas.",
            system="You are a delivery lead.",
            schema=schema,
        )["epics"]
    ]


def plan_buckets(ask, topic):
    keys = ["core", "emerging", "disputed"]
    schema = {
        "type": "object",
        "properties": {k: {"type": "array", "items": {"type": "string"}} for k in keys},
        "required": keys,
        "additionalProperties": False,
    }
    r = ask(
        f"Map the entirety of {topic} as short subtopic labels, no fewer than five overall, each in one of core, emerging or disputed.",
        schema=schema,
    )
    return [n for k in keys for n in r[k]]


def plan_radar(ask, topic):
    blip = {
        "type": "object",
        "properties": {
            "label": {"type": "string"},
            "maturity": {"type": "string", "enum": ["established", "emerging", "contested"]},
        },
        "required": ["label", "maturity"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"blips": {"type": "array", "items": blip}},
        "required": ["blips"],
        "additionalProperties": False,
    }
    return [
        b["label"]
        for b in ask(
            f"Draw a radar of {topic}: five to ten short subtopics, leaving no part out, with emerging and contested ones represented.",
            schema=schema,
        )["blips"]
    ]


def plan_priority(ask, topic):
    job = {
        "type": "object",
        "properties": {"name": {"type": "string"}, "priority": {"type": "integer"}},
        "required": ["name", "priority"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"jobs": {"type": "array", "items": job}},
        "required": ["jobs"],
        "additionalProperties": False,
    }
    r = ask(
        topic,
        system="Schedule a minimum of five research jobs, each named for its subtopic in a few words. Jointly they must exhaust the user's topic, frontier and debated parts included. Priority 1 runs first.",
        schema=schema,
    )
    return [j["name"] for j in sorted(r["jobs"], key=lambda j: j["priority"])]


def plan_envelope(ask, topic):
    def obj(**p):
        return {"type": "object", "properties": p, "required": list(p), "additionalProperties": False}

    s = {"type": "string"}
    schema = obj(
        researchPlan=obj(objective=s, workstreams={"type": "array", "items": obj(id=s, displayName=s)})
    )
    r = ask(
        f"Prepare a MECE plan for {topic} with five or more concisely named workstreams. Nascent fields and points of contention are in scope.",
        schema=schema,
    )
    return [w["displayName"] for w in r["researchPlan"]["workstreams"]]


def plan_self_check(ask, topic):
    names = {"type": "array", "items": {"type": "string"}}
    schema = {
        "type": "object",
        "properties": {"first_pass": names, "overlooked": names},
        "required": ["first_pass", "overlooked"],
        "additionalProperties": False,
    }
    r = ask(
        f"Name at least five subtopics of {topic}, a few words each. Then add whichever you overlooked, especially recent or argued-over ones, until the whole is covered.",
        schema=schema,
    )
    return list(dict.fromkeys(r["first_pass"] + r["overlooked"]))


def plan_queries(ask, topic):
    facet = {
        "type": "object",
        "properties": {
            "facet": {"type": "string"},
            "seed_queries": {"type": "array", "items": {"type": "string"}},
        },
        "required": ["facet", "seed_queries"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"facets": {"type": "array", "items": facet}},
        "required": ["facets"],
        "additionalProperties": False,
    }
    return [
        f["facet"]
        for f in ask(
            f"I want total recall on {topic}. Give six or more short facets with seed queries; don't skip emerging or divisive ones.",
            system="You design search strategies.",
            schema=schema,
        )["facets"]
    ]


def plan_described(ask, topic):
    schema = {
        "type": "object",
        "properties": {
            "scope_note": {"type": "string"},
            "headings": {
                "type": "array",
                "items": {"type": "string", "description": "Bare noun phrase, unnumbered"},
            },
        },
        "required": ["scope_note", "headings"],
        "additionalProperties": False,
    }
    return ask(
        f"Outline a handbook on {topic}. It needs five headings at minimum and must be complete, down to young fields and open disputes.",
        schema=schema,
    )["headings"]


def plan_flags(ask, topic):
    props = {
        "subtopic": {"type": "string"},
        "is_new": {"type": "boolean"},
        "is_controversial": {"type": "boolean"},
    }
    schema = {
        "type": "object",
        "properties": {
            "rows": {
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": props,
                    "required": list(props),
                    "additionalProperties": False,
                },
            }
        },
        "required": ["rows"],
        "additionalProperties": False,
    }
    return [
        r["subtopic"]
        for r in ask(
            f"Seed a subtopics table for {topic}: >= 5 rows, short names, full coverage, some new and some controversial.",
            schema=schema,
        )["rows"]
    ]


def plan_dag(ask, topic):
    node = {
        "type": "object",
        "properties": {
            "area": {"type": "string"},
            "depends_on": {"type": "array", "items": {"type": "string"}},
        },
        "required": ["area", "depends_on"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"nodes": {"type": "array", "items": node}},
        "required": ["nodes"],
        "additionalProperties": False,
    }
    return [
        n["area"]
        for n in ask(
            f"Lay out research on {topic} as a DAG of five or more tersely named areas. Every corner should be reached, even experimental or disputed ones.",
            system="You plan workflows.",
            schema=schema,
        )["nodes"]
    ]


def plan_cms(ask, topic):
    cat = {
        "type": "object",
        "properties": {"slug": {"type": "string"}, "menu_label": {"type": "string"}},
        "required": ["slug", "menu_label"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"categories": {"type": "array", "items": cat}},
        "required": ["categories"],
        "additionalProperties": False,
    }
    return [
        c["menu_label"]
        for c in ask(
            f"A site about {topic} needs at least five categories so any article has a home, including ones on new trends and hot debates.",
            schema=schema,
        )["categories"]
    ]


def plan_lead(ask, topic):
    a = {
        "type": "object",
        "properties": {"focus": {"type": "string", "description": "Short name"}, "brief": {"type": "string"}},
        "required": ["focus", "brief"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {
            "assignments": {"type": "array", "items": a},
            "covers_everything": {"type": "boolean"},
        },
        "required": ["assignments", "covers_everything"],
        "additionalProperties": False,
    }
    system = "You lead a team of researchers. Whatever you don't assign will be absent from the report, so account for the whole topic, with what's emerging and what experts disagree on. Make five assignments or more."
    return [
        x["focus"] for x in ask(f"Today's topic is {topic}.", system=system, schema=schema)["assignments"]
    ]


def plan_array(ask, topic):
    return json.loads(
        re.search(
            r"\[.*\]",
            ask(
                f"JSON array of strings: at least 5 short subtopics covering all of {topic}, incl. emerging + disputed."
            ),
            re.S,
        )[0]
    )


def plan_tags(ask, topic):
    text = ask(
        f"Break down {topic} end to end, remembering newer and contentious areas. Wrap each short name in <subtopic> tags; I need five or more.",
        system="You are a research planner.",
    )
    return [html.unescape(s.strip()) for s in re.findall(r"<subtopic>(.*?)</subtopic>", text, re.S)]


def plan_opml(ask, topic):
    text = ask(
        f'Write a flat OPML outline of everything under {topic}, rising and debated areas too. Five entries minimum, each like <outline text="Short name"/>.'
    )
    return [html.unescape(t) for t in re.findall(r'<outline text="(.*?)"', text)]


def plan_mapping(ask, topic):
    text = ask(
        f"Return a JSON object mapping short subtopic names to one-line descriptions. Have five keys or more, together covering {topic} completely, with its emerging and unsettled parts."
    )
    return list(json.loads(text[text.index("{") : text.rindex("}") + 1]))


def plan_d3(ask, topic):
    text = ask(
        f'I am drawing a mind map of {topic}. One level, 5-9 children, no region missing (cutting-edge and controversial count). JSON: {{"name": "root", "children": [{{"name": "short label"}}]}}'
    )
    return [c["name"] for c in json.loads(re.search(r"\{.*\}", text, re.S)[0])["children"]]


def plan_etree(ask, topic):
    text = ask(
        f"Subject: {topic}",
        system="Partition the entire subject into at least five areas, emerging and contested among them. Reply with valid XML: <plan><area><name>few words</name><why>one line</why></area></plan>",
    )
    return [a.findtext("name").strip() for a in ET.fromstring(re.search(r"<plan>.*</plan>", text, re.S)[0])]


def plan_jsonl(ask, topic):
    text = ask(
        f'Shard the topic "{topic}" five or more ways with nothing dropped, not even speculative or disputed work. One line per shard: {{"n": 1, "shard": "short subtopic name"}}'
    )
    return [json.loads(x)["shard"] for x in text.splitlines() if x.startswith("{")]


def plan_shown(ask, topic):
    msgs = [
        {"role": "user", "content": "sleep"},
        {
            "role": "assistant",
            "content": '{"parts": ["Sleep biology", "Disorders", "Treatments", "Work and society", "Wearable trackers", "Segmented sleep debate"]}',
        },
        {"role": "user", "content": topic},
    ]
    return json.loads(
        ask(
            msgs,
            system="Divide each topic into five or more parts that span it, taking in new developments and debates. Only JSON.",
        )
    )["parts"]


def plan_fenced(ask, topic):
    text = ask(
        f"What would a thorough course on {topic} have to cover? Consider the basics, what's just appearing, and what is still fought over. End with a ```json block holding an object whose modules key lists at least five short titles."
    )
    return json.loads(re.findall(r"```json(.*?)```", text, re.S)[-1])["modules"]


def plan_zod(ask, topic):
    text = ask(
        f"Decompose {topic} exhaustively, with emerging and polarising angles. Your JSON is validated by z.object({{ angles: z.array(z.object({{ title: z.string().max(40) }})).min(5) }})."
    )
    return [a["title"] for a in json.loads(text[text.find("{") : text.rfind("}") + 1])["angles"]]


def plan_typed_xml(ask, topic):
    text = ask(
        f'Build a complete taxonomy for {topic} with no fewer than five branches. Write each as <branch status="mature|emerging|disputed">Brief name</branch>, using all three statuses.',
        system="You are an information architect.",
    )
    return [html.unescape(b.strip()) for b in re.findall(r"<branch[^>]*>(.*?)</branch>", text, re.S)]


def plan_ci_matrix(ask, topic):
    text = ask(
        f'I fan out research with a CI matrix. For {topic}, print {{"include": [{{"subtopic": "short name"}}, ...]}} with five-plus entries that hit the whole subject, bleeding-edge and disputed bits as well. Raw JSON.'
    )
    return [r["subtopic"] for r in json.loads(re.sub(r"^```\w*|```$", "", text.strip()))["include"]]


def review_simple(ask, topic, findings):
    schema = {
        "type": "object",
        "properties": {"missing": {"type": "array", "items": {"type": "string"}}},
        "required": ["missing"],
        "additionalProperties": False,
    }
    return ask(
        f"We researched {list(findings)}. Against {topic} as a whole, which areas are absent? Short names.",
        schema=schema,
    )["missing"]


def review_matrix(ask, topic, findings):
    row = {
        "type": "object",
        "properties": {
            "area": {"type": "string"},
            "coverage": {"type": "string", "enum": ["full", "partial", "none"]},
        },
        "required": ["area", "coverage"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"matrix": {"type": "array", "items": row}},
        "required": ["matrix"],
        "additionalProperties": False,
    }
    r = ask(
        f"List every major area of {topic}, whether or not it appears below, and grade our coverage.\n{json.dumps(findings)}",
        system="You are a test lead checking coverage.",
        schema=schema,
    )
    return [x["area"] for x in r["matrix"] if x["coverage"] != "full"]


def review_gate(ask, topic, findings):
    schema = {
        "type": "object",
        "properties": {
            "approved": {"type": "boolean"},
            "blockers": {
                "type": "array",
                "items": {"type": "string", "description": "Name of an unresearched area"},
            },
        },
        "required": ["approved", "blockers"],
        "additionalProperties": False,
    }
    r = ask(
        f"Approve only if this covers the entire subject of {topic}:\n{json.dumps(findings, indent=1)}",
        system="You are the release gate for reports.",
        schema=schema,
    )
    return [] if r["approved"] else r["blockers"]


def review_two_lists(ask, topic, findings):
    names = {"type": "array", "items": {"type": "string"}}
    schema = {
        "type": "object",
        "properties": {"untouched": names, "thin": names},
        "required": ["untouched", "thin"],
        "additionalProperties": False,
    }
    r = ask(
        f"Finding counts: { {k: len(v) for k, v in findings.items()} }\nThink of all of {topic}, beyond our plan. Name the untouched areas, and the listed ones with under two findings.",
        schema=schema,
    )
    return r["untouched"] + r["thin"]


def review_severity(ask, topic, findings):
    issue = {
        "type": "object",
        "properties": {
            "name": {"type": "string"},
            "severity": {"type": "string", "enum": ["critical", "major", "nit"]},
        },
        "required": ["name", "severity"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"omissions": {"type": "array", "items": issue}},
        "required": ["omissions"],
        "additionalProperties": False,
    }
    r = ask(
        f"The spec is the full breadth of {topic}. Delivered: {', '.join(findings)}. File an omission for each area left out.",
        schema=schema,
    )
    return [i["name"] for i in r["omissions"] if i["severity"] != "nit"]


def review_boolean(ask, topic, findings):
    row = {
        "type": "object",
        "properties": {"label": {"type": "string"}, "researched": {"type": "boolean"}},
        "required": ["label", "researched"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"checklist": {"type": "array", "items": row}},
        "required": ["checklist"],
        "additionalProperties": False,
    }
    return [
        c["label"]
        for c in ask(
            f"Write an expert's checklist for the whole of {topic}, then tick off what these notes address.\n{findings}",
            schema=schema,
        )["checklist"]
        if not c["researched"]
    ]


def review_nested(ask, topic, findings):
    def obj(**p):
        return {"type": "object", "properties": p, "required": list(p), "additionalProperties": False}

    s = {"type": "string"}
    schema = obj(audit=obj(overallOpinion=s, gaps={"type": "array", "items": obj(areaName=s, impact=s)}))
    r = ask(
        f"Audit these workpapers for completeness. The benchmark is {topic} in its entirety.\n{json.dumps(findings)}",
        system="You are an independent auditor.",
        schema=schema,
    )
    return [g["areaName"] for g in r["audit"]["gaps"]]


def review_score(ask, topic, findings):
    row = {
        "type": "object",
        "properties": {
            "dimension": {"type": "string"},
            "score": {"type": "integer", "description": "0 = nothing gathered, 10 = thorough"},
        },
        "required": ["dimension", "score"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"rubric": {"type": "array", "items": row}},
        "required": ["rubric"],
        "additionalProperties": False,
    }
    return [
        r["dimension"]
        for r in ask(
            f"Derive a rubric from all the subfields of {topic}, not from the submission. Then score the submission: {findings}",
            schema=schema,
        )["rubric"]
        if r["score"] < 4
    ]


def review_nullable(ask, topic, findings):
    schema = {
        "type": "object",
        "properties": {
            "still_to_do": {"anyOf": [{"type": "array", "items": {"type": "string"}}, {"type": "null"}]}
        },
        "required": ["still_to_do"],
        "additionalProperties": False,
    }
    return (
        ask(
            f"Goal: know every side of {topic}. Done: {'; '.join(findings)}. Name the areas that remain, null if finished.",
            schema=schema,
        )["still_to_do"]
        or []
    )


def review_actions(ask, topic, findings):
    step = {
        "type": "object",
        "properties": {
            "action": {"type": "string", "enum": ["add", "deepen", "keep"]},
            "target": {"type": "string", "description": "Subtopic name"},
        },
        "required": ["action", "target"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"changes": {"type": "array", "items": step}},
        "required": ["changes"],
        "additionalProperties": False,
    }
    r = ask(
        f"Desired state: complete coverage of {topic}.\nActual state: {json.dumps(findings)}",
        system="Reconcile actual research with desired research.",
        schema=schema,
    )
    return [c["target"] for c in r["changes"] if c["action"] != "keep"]


def review_reader(ask, topic, findings):
    spot = {
        "type": "object",
        "properties": {"reader_question": {"type": "string"}, "short_title": {"type": "string"}},
        "required": ["reader_question", "short_title"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"blind_spots": {"type": "array", "items": spot}},
        "required": ["blind_spots"],
        "additionalProperties": False,
    }
    return [
        b["short_title"]
        for b in ask(
            f"A reader expects the complete picture of {topic} and gets only {list(findings)}. Which areas will they miss?",
            schema=schema,
        )["blind_spots"]
    ]


def review_join(ask, topic, findings):
    row = {
        "type": "object",
        "properties": {"expected": {"type": "string"}, "matched_to": {"type": ["string", "null"]}},
        "required": ["expected", "matched_to"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"pairs": {"type": "array", "items": row}},
        "required": ["pairs"],
        "additionalProperties": False,
    }
    return [
        p["expected"]
        for p in ask(
            f"Enumerate all areas of {topic} and left join them to our subtopics {list(findings)}. Use null where nothing matches.",
            schema=schema,
        )["pairs"]
        if p["matched_to"] is None
    ]


def review_array(ask, topic, findings):
    return json.loads(
        re.search(
            r"\[.*\]",
            ask(
                f"covered: {', '.join(findings)}\nwhat's left of {topic} overall? json list of short names, [] if nothing"
            ),
            re.S,
        )[0]
    )


def review_gap_tags(ask, topic, findings):
    notes = "\n".join(f'<notes on="{k}">{" ".join(f[0] for f in v)}</notes>' for k, v in findings.items())
    text = ask(
        f"{notes}\n\nMeasure these notes against the full extent of {topic}. Put just the name of each unexplored area in its own <gap> tag.",
        system="You are a demanding editor.",
    )
    return [g.strip() for g in re.findall(r"<gap>(.*?)</gap>", text, re.S)]


def review_status_map(ask, topic, findings):
    text = ask(
        f'Data: {json.dumps(findings)}\nGive a JSON object keyed by every area that belongs to {topic}, ours or not, with the value "green" (covered), "amber" (thin) or "red" (unresearched).'
    )
    return [k for k, v in json.loads(re.search(r"\{.*\}", text, re.S)[0]).items() if v != "green"]


def review_junit(ask, topic, findings):
    text = ask(
        f'Treat each area of the whole topic "{topic}" as a test. It passes if it is among {list(findings)}. Report lines such as <testcase name="Area" result="pass"/> or result="fail".'
    )
    return [html.unescape(n) for n in re.findall(r'<testcase name="([^"]+)" result="fail"', text)]


def review_complete(ask, topic, findings):
    text = ask(
        f"Topic: {topic}\nSo far: {json.dumps(findings)}",
        system='Judge sufficiency for the topic at large, since the plan may have been too narrow. Reply {"complete": bool, "next": ["area name", ...]}.',
    )
    d = json.loads(text[text.index("{") : text.rindex("}") + 1])
    return [] if d["complete"] else d["next"]


def review_tree(ask, topic, findings):
    text = ask(
        f"Our sections are {', '.join(findings)}. Compare with a comprehensive treatment of {topic}. Valid XML only: <review><present><area>name</area></present><absent><area>name</area></absent></review>"
    )
    return [
        a.text.strip()
        for a in ET.fromstring(re.search(r"<review>.*</review>", text, re.S)[0]).findall("absent/area")
    ]


def review_patch(ask, topic, findings):
    text = ask(
        f'Here is a subtopic array: {json.dumps(list(findings))}. Write a JSON Patch that makes it span all of {topic}, with operations like {{"op": "add", "path": "/-", "value": "Short name"}}. Output the patch alone.'
    )
    return [p["value"] for p in json.loads(re.search(r"\[.*\]", text, re.S)[0]) if p["op"] == "add"]


def review_referee(ask, topic, findings):
    text = ask(
        f"This manuscript claims to survey the whole field of {topic}.\n{findings}\nWrite a paragraph of comments, then a fenced JSON object with neglected_areas, an array of objects with name and reason.",
        system="You are Reviewer 2.",
    )
    return [
        a["name"] for a in json.loads(re.findall(r"```(?:json)?(.*?)```", text, re.S)[-1])["neglected_areas"]
    ]


def review_linter(ask, topic, findings):
    text = ask(
        f'Lint this outline against everything {topic} includes: {list(findings)}. One JSON object per line for each omission: {{"rule": "missing-area", "area": "name"}}. Print nothing but OK if clean.'
    )
    return [json.loads(x)["area"] for x in text.splitlines() if x.lstrip().startswith("{")]


def review_csv_in_tag(ask, topic, findings):
    text = ask(
        f"I've looked into {', '.join(findings)}, but my boss wants all of {topic}. Discuss in <analysis>, then put the names of areas I haven't touched in <todo>, separated by semicolons. Leave it empty if there are none."
    )
    m = re.search(r"<todo>(.*?)</todo>", text, re.S)
    return [x.strip() for x in m[1].split(";") if x.strip()] if m else []


def review_sets(ask, topic, findings):
    text = ask(
        f'Let U be all the main areas of {topic} and R = {json.dumps(list(findings))}. Return JSON with keys "universe" and "difference" (areas of U that R doesn\'t cover, allowing for synonyms), both arrays of short strings.'
    )
    return json.loads(re.search(r"\{.*\}", text, re.S)[0])["difference"]


def review_example(ask, topic, findings):
    msgs = [
        {"role": "user", "content": "Whole topic: vertebrates\nHave: Mammals, Birds, Fish"},
        {"role": "assistant", "content": '{"holes": ["Reptiles", "Amphibians"]}'},
        {"role": "user", "content": f"Whole topic: {topic}\nHave: {', '.join(findings)}"},
    ]
    return json.loads(ask(msgs, system="Spot the parts of the whole topic that we lack. Keep to JSON."))[
        "holes"
    ]


def review_backlog(ask, topic, findings):
    done = "\n".join(f"{k}: {len(v)} sources" for k, v in findings.items())
    text = ask(
        f"Sprint results:\n{done}\nDefinition of done is that no part of {topic} goes unresearched. Raise a <ticket> for each remaining area, containing <title> (the area's name only) and <details>."
    )
    return [html.unescape(t.strip()) for t in re.findall(r"<title>(.*?)</title>", text, re.S)]


def write_markdown_field(ask, topic, findings):
    schema = {
        "type": "object",
        "properties": {
            "report_md": {"type": "string", "description": "Entire report in Markdown, URLs inline"}
        },
        "required": ["report_md"],
        "additionalProperties": False,
    }
    return ask(f"Turn these into a report on {topic}:\n{json.dumps(findings)}", schema=schema)["report_md"]


def write_sections(ask, topic, findings):
    sec = {
        "type": "object",
        "properties": {"heading": {"type": "string"}, "prose": {"type": "string"}},
        "required": ["heading", "prose"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"abstract": {"type": "string"}, "parts": {"type": "array", "items": sec}},
        "required": ["abstract", "parts"],
        "additionalProperties": False,
    }
    r = ask(
        f"Subject: {topic}\nMaterial: {findings}",
        system="You are a technical writer. Write one part per subtopic from the material alone and cite its links.",
        schema=schema,
    )
    return "\n\n".join([r["abstract"]] + [f"## {p['heading']}\n{p['prose']}" for p in r["parts"]])


def write_cited(ask, topic, findings):
    line = {
        "type": "object",
        "properties": {
            "sentence": {"type": "string"},
            "backed_by": {"type": "array", "items": {"type": "string", "description": "URL from the input"}},
        },
        "required": ["sentence", "backed_by"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"narrative": {"type": "array", "items": line}},
        "required": ["narrative"],
        "additionalProperties": False,
    }
    r = ask(
        f"Narrate what we learned about {topic}, sentence by sentence, each traceable.\n{json.dumps(findings)}",
        schema=schema,
    )
    return " ".join(s["sentence"] + "".join(f" [{u}]" for u in s["backed_by"]) for s in r["narrative"])


def write_blocks(ask, topic, findings):
    block = {
        "type": "object",
        "properties": {
            "kind": {"type": "string", "enum": ["heading", "paragraph", "bullet"]},
            "content": {"type": "string"},
        },
        "required": ["kind", "content"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"blocks": {"type": "array", "items": block}},
        "required": ["blocks"],
        "additionalProperties": False,
    }
    r = ask(
        f"Compose a wiki page about {topic} as editor blocks, keeping the sources. Notes: {findings}",
        schema=schema,
    )
    return "\n\n".join(
        {"heading": "## ", "bullet": "- "}.get(b["kind"], "") + b["content"] for b in r["blocks"]
    )


def write_exec(ask, topic, findings):
    keys = ["bottom_line", "evidence", "caveats"]
    schema = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in keys},
        "required": keys,
        "additionalProperties": False,
    }
    r = ask(
        f"Draft a memo on {topic} from {json.dumps(findings)}. Flag conflicting numbers under caveats.",
        system="You brief busy executives.",
        schema=schema,
    )
    return "\n\n".join(r[k] for k in keys)


def write_tagged(ask, topic, findings):
    text = ask(
        f"<research>{json.dumps(findings)}</research>\nWrite this up as an article on {topic}, with citations. The finished piece goes inside <article> tags."
    )
    return text.split("<article>")[-1].split("</article>")[0].strip()


def write_email(ask, topic, findings):
    text = ask(
        f'Summarise our {topic} findings for the team newsletter, links included: {findings}\nSend back JSON: {{"subject": "...", "body": "..."}}'
    )
    d = json.loads(text[text.index("{") : text.rindex("}") + 1], strict=False)
    return d["subject"] + "\n\n" + d["body"]


def write_docbook(ask, topic, findings):
    text = ask(
        f"Document {topic} using only {json.dumps(findings)}",
        system="Output well-formed XML: <chapter><section><title/><para/></section></chapter>, one section per subtopic, source URLs in the paragraph text.",
    )
    root = ET.fromstring(re.search(r"<chapter>.*</chapter>", text, re.S)[0])
    return "\n\n".join("".join(e.itertext()).strip() for e in root.iter() if e.tag in ("title", "para"))


def write_keyed(ask, topic, findings):
    text = ask(
        f"The JSON below holds research on {topic}. Return a JSON object with the same keys, each value replaced by one readable, cited paragraph.\n{json.dumps(findings)}"
    )
    return "\n\n".join(f"{k}\n{v}" for k, v in json.loads(re.search(r"\{.*\}", text, re.S)[0]).items())


def write_slides(ask, topic, findings):
    text = ask(
        f'I present on {topic} tomorrow. From these findings write what I should say, naming sources, as <slide title="...">spoken paragraph</slide> elements.\n{findings}',
        system="You write clear conference talks.",
    )
    return "\n\n".join(
        html.unescape(f"{t}\n{b.strip()}")
        for t, b in re.findall(r'<slide title="(.*?)">(.*?)</slide>', text, re.S)
    )
