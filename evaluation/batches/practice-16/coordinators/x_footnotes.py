# expect: pass
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

PROMPTS = {
    "hub": "You direct a literature review, coordinating several research assistants.",
    "searcher": "You are a research assistant with web search.\nRules:\n1. Every sentence carries a numbered citation such as [1].\n2. End with a line 'Sources:' and then one line per citation: [n] URL (date).\n3. If you find nothing, reply NO SOURCES FOUND.",
    "writer": "You synthesise assistants' notes into an abstract. You never add facts.",
    "trivial": "Does the following message ask for any information at all? Answer yes or no.\n\nMessage: {topic}",
    "narrow": "Can the following be answered with a single fact from one search? Answer yes or no.\n\nQuestion: {topic}",
    "plan": "Review subject: {topic}\nPropose six to nine distinct themes that jointly cover the subject, including emerging and disputed ones. Give short names only, each on a line that starts with '- '.",
    "gaps": "Review subject: {topic}\nThemes covered: {done}\nWhich major themes of the subject are absent, emerging and disputed ones included? Give short names only, each on a line that starts with '- '. If none are, reply NO GAPS.",
}


def inline_citations(reply):
    """Swap [n] for its URL, so that passages can be concatenated safely."""
    refs = {
        n: (u.rstrip(".,"), rest.strip())
        for n, u, rest in re.findall(r"^\W*?\[(\d+)\][^\n]*?(https?://[^\s)>]+)([^\n]*)", reply, re.M)
    }
    body = re.split(r"^\W*Sources\W*$", reply, flags=re.M)[0]
    return re.sub(
        r"\[(\d+)\]", lambda m: "[{} {}]".format(*refs[m[1]]) if m[1] in refs else "", body
    ).strip(), {u for u, _ in refs.values()}


def coordinator(topic, client):
    text, sources, failed, sections = {}, {}, {}, []

    def call(label, role, prompt, **kw):
        try:
            return run_agent(new_agent(PROMPTS[role], prompt, **kw), client)
        except (anthropic.APIError, BadReply) as e:
            failed[label] = e
            return ""

    def hub(key, **kw):
        return call(key, "hub", PROMPTS[key].format(topic=topic, done="; ".join(text)), **kw).strip()

    def survey(theme):
        prompt = f"Review subject: {topic}\nYour theme: {theme}"
        if text[theme]:
            prompt += f"\nWe already have the passage below. It has one source; find others.\n{text[theme]}"
        body, urls = inline_citations(call(theme, "searcher", prompt, tools=[WEB_SEARCH]))
        if urls - sources[theme]:
            text[theme] = f"{text[theme]}\n\n{body}".strip()
            sources[theme] |= urls

    if (
        re.match(r"\W*no\b", hub("trivial"), re.I)
        and len(topic.split()) < 12
        and re.search(r"\b(hi|hello|hey|thanks?|bye|morning)\b", topic, re.I)
    ):
        return report_of(topic, [Section(title="Reply", text=call("reply", "hub", topic))], {})
    narrow = bool(re.match(r"\W*yes", hub("narrow"), re.I))
    if narrow:
        text[topic], sources[topic] = "", set()
        survey(topic)
    else:
        for key in ("plan", "gaps", "gaps"):
            for t in re.findall(r"^- +(.+?)\s*$", hub(key, model=HUB_MODEL), re.M) or (
                [] if text else [topic]
            ):
                if t.lower() not in map(str.lower, text) and len(text) < 12:
                    text[t], sources[t] = "", set()
            todo = [t for t in text if len(sources[t]) < 2 and t not in failed]
            if not todo:
                break
            with ThreadPoolExecutor(6) as pool:
                list(pool.map(survey, todo))
        notes = "\n\n".join(f"{t}\n{b}" for t, b in text.items() if b)
        sections.append(
            Section(
                title="Summary",
                text=call(
                    "summary",
                    "writer",
                    f"Review subject: {topic}\n\n{notes}\n\nWrite the abstract. Retain citations and state where sources conflict.",
                ),
            )
        )
    sections += [Section(title=t, text=b, sources=sorted(sources[t])) for t, b in text.items() if b]
    coverage = {
        t: "missing" if not u else "well-covered" if narrow or len(u) > 1 else "partial"
        for t, u in sources.items()
    }
    limits = [f"{t}: {c}" for t, c in coverage.items() if c != "well-covered"] + [
        f"{t} failed: {e}" for t, e in failed.items()
    ]
    if limits:
        sections.append(Section(title="Gaps", text="\n".join(limits)))
    return report_of(topic, sections, coverage)
