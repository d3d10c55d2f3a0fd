# expect: pass
"""Embedded engineer writing in a second language: very polite short prompts, bracket headings, one bracketed line per fact."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

LEADER = "You are leader (coordinator) of survey team. Members do the survey. Your mission is report without leak and without duplication."
MEMBER = "You are member in charge of web survey. Please do not write guess."
SECRETARY = "You are member in charge of summary. Please use given survey result only."
OK, NG = "OK", "NG"


def get_items(text):
    items = [x.strip(" *") for x in re.findall(r"\[Item\]\**:?[ \t]*(.+)", text, re.I)]
    return [x for x in items if x and x.lower().strip(".") not in ("none", "nothing")]


def get_facts(text):
    facts = []
    for part in re.split(r"\[Fact\]", text.replace("**", ""), flags=re.I)[1:]:
        m = re.match(
            r":?\s*(.+?)\s*\[URL\]:?\s*(https?://[^\s\[]+)(?:\s*\[Date\]:?[ \t]*([^\n]*))?", part, re.S | re.I
        )
        if m:
            facts.append((m[1], m[2], (m[3] or "unknown").strip()))
    return facts


def put_facts(facts):
    return "\n".join("[Fact] %s [URL] %s [Date] %s" % f for f in facts)


def num_url(facts):
    return len(set(f[1] for f in facts))


def transmit(ctx, name, system, text, model=SPOKE_MODEL):
    param = dict(model=model, max_tokens=8000, system=system, messages=[{"role": "user", "content": text}])
    if system == MEMBER:
        param["tools"] = [WEB_SEARCH]
    buf, cause = "", None
    for cnt in range(3):
        try:
            res = ctx["client"].messages.create(**param)  # retry is done inside SDK
        except anthropic.APIError as e:
            cause = type(e).__name__
            break
        cause = None if res.stop_reason == "end_turn" else res.stop_reason
        for blk in res.content:
            if blk.type == "text":
                buf += blk.text
            elif blk.type == "web_search_tool_result":
                buf += "\n"
                if not isinstance(blk.content, list) and blk.content.error_code != "max_uses_exceeded":
                    cause = blk.content.error_code
        if res.stop_reason != "pause_turn":
            break
        param["messages"] = param["messages"] + [{"role": "assistant", "content": res.content}]
    if cause == "max_tokens":
        buf = buf[: buf.rfind("\n") + 1]  # last line is broken
    ctx["cause"][name] = cause
    ctx["log"].append({"name": name, "result": NG if cause else OK})
    return buf


def survey(ctx, item):
    table = ctx["table"]
    text = "[Purpose] %s\n[Your charge] %s\n[Request] Please survey about your charge on the web.\n" % (
        ctx["topic"],
        item,
    )
    if item in table:
        text += "[Problem] Number of source is not enough. Please find another source.\n"
        if table[item]:
            text += "[Already known]\n" + put_facts(table[item]) + "\n"
    text += '[Format] One fact is one line, as below. In case of no result, please answer "No result".\n[Fact] xxx [URL] xxx [Date] xxx'
    old = table.get(item, [])
    table[item] = old + [f for f in get_facts(transmit(ctx, item, MEMBER, text)) if f not in old]
    return len(table[item]) - len(old)


def survey_new(ctx, items):
    for item in items[:9]:
        if item.lower() not in [k.lower() for k in ctx["table"]]:
            survey(ctx, item)


def coordinator(topic, client, log=None):
    table = {}
    ctx = {"topic": topic, "client": client, "log": [] if log is None else log, "table": table, "cause": {}}
    sections = []
    need = 2

    ans = transmit(
        ctx,
        "judge",
        LEADER,
        "[Input] %s\n[Request] Please judge type of input. Answer is number only.\n1: Greeting or thanks\n2: Question of one fact\n3: Wide theme, survey is necessary"
        % topic,
    )
    kind = (re.findall("[123]", ans) + ["3"])[0]
    if kind == "1":
        sections.append({"title": "Reply", "text": transmit(ctx, "reply", LEADER, topic), "sources": []})
    elif kind == "2":
        need = 1
        survey(ctx, topic)
    else:
        ans = transmit(
            ctx,
            "plan",
            LEADER,
            "[Theme] %s\n[Request] Please divide the theme to 6-8 subtopics. Whole theme must be covered. New field and field where opinion is divided are also target.\n[Format] One subtopic is one line, short name.\n[Item] xxx"
            % topic,
            HUB_MODEL,
        )
        survey_new(ctx, get_items(ans) or [topic])
        ans = transmit(
            ctx,
            "review",
            LEADER,
            '[Theme] %s\n[Surveyed] %s\n[Request] Please confirm whether important field of the theme is missing. New field and field where opinion is divided are also target.\n[Format] One missing field is one line. In case of no missing, please answer "No missing".\n[Item] xxx'
            % (topic, " / ".join(table)),
            HUB_MODEL,
        )
        survey_new(ctx, get_items(ans))
        for cnt in range(2):
            added = 0
            for item in list(table):
                if num_url(table[item]) < need:
                    added += survey(ctx, item)
            if added == 0:
                break
        result = "\n".join("<%s>\n%s" % (k, put_facts(v)) for k, v in table.items() if v)
        if result:
            ans = transmit(
                ctx,
                "summary",
                SECRETARY,
                "[Purpose] %s\n[Request] Please summarize below findings. If value is different between sources, please write both.\n%s"
                % (topic, result),
            )
            sections.append({"title": "Summary", "text": ans, "sources": []})

    coverage, remarks, ok_cnt = {}, [], 0
    for item, facts in table.items():
        if num_url(facts) >= need:
            coverage[item] = "well-covered"
            ok_cnt += 1
        else:
            coverage[item] = "partial" if facts else "missing"
            remarks.append("%s: %s" % (item, coverage[item]))
        if facts:
            sections.append(
                {
                    "title": item,
                    "text": "\n".join("%s (%s, %s)" % f for f in facts),
                    "sources": sorted(set(f[1] for f in facts)),
                }
            )
    remarks += ["%s: failed, cause is %s" % kv for kv in ctx["cause"].items() if kv[1]]
    if remarks:
        sections.append({"title": "Gaps", "text": "\n".join(remarks), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": ok_cnt / len(table) if table else 1.0,
    }
