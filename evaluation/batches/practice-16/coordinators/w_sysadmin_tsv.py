# expect: pass
import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

SYS = "you are the research coordinator. plain text only, no markdown, no chatter."


def coordinator(topic, client):
    db, err = {}, set()

    def sh(*a, **k):
        try:
            return run_agent(new_agent(*a, **k), client).strip()
        except (anthropic.APIError, BadReply) as e:
            err.add("failed: %s" % e)
            return ""

    def cat(k):
        return "\n".join("%s (%s, %s)" % (c, u, d) for u, d, c in db[k])

    def uniq(k):
        return sorted({r[0] for r in db[k]})

    def cut(s):
        return [x.strip() for x in s.split(";") if x.strip()]

    def fetch(k):
        db.setdefault(k, [])
        p = "goal: %s\nsubtopic: %s\noutput one line per fact, tab separated: url<TAB>date<TAB>fact" % (
            topic,
            k,
        )
        if db[k]:
            p += "\nalready have this, get other sources:\n" + cat(k)
        for l in sh("you search the web and print facts.", p, [WEB_SEARCH]).splitlines():
            r = tuple(x.strip() for x in l.replace("<TAB>", "\t").split("\t", 2))
            if len(r) == 3 and r[0].startswith("http") and r not in db[k]:
                db[k].append(r)

    out = []
    one = sh(SYS, "query: %s\nsingle-fact question? y/n" % topic).lower().startswith("y")
    if one:
        fetch(topic)
    else:
        for k in dict.fromkeys(
            cut(
                sh(
                    SYS,
                    "topic: %s\nprint 5-10 subtopics covering all of it, emerging and disputed ones too. one line, semicolon separated."
                    % topic,
                    model=HUB_MODEL,
                )
            )
            or [topic]
        ):
            fetch(k)
        for k in cut(
            sh(
                SYS,
                "topic: %s\ndone: %s\nprint the areas still missing, emerging and disputed ones too. one line, semicolon separated. print OK if none."
                % (topic, "; ".join(db)),
                model=HUB_MODEL,
            )
        )[:8]:
            if k.upper().rstrip(".") != "OK" and k.lower() not in map(str.lower, db):
                fetch(k)
        for k in db:
            if len(uniq(k)) < 2:
                fetch(k)
        out.append(
            dict(
                title="Summary",
                sources=[],
                text=sh(
                    "you summarize findings.",
                    "goal: %s\ntl;dr of the below, note conflicts.\n%s" % (topic, "\n".join(map(cat, db))),
                ),
            )
        )
    cov = {
        k: "missing" if not db[k] else "well-covered" if one or len(uniq(k)) > 1 else "partial" for k in db
    }
    out += [dict(title=k, text=cat(k), sources=uniq(k)) for k in db if db[k]]
    bad = ["%s: %s" % kv for kv in cov.items() if kv[1] != "well-covered"]
    if bad or err:
        out.append(dict(title="Gaps", text="\n".join(bad + sorted(err)), sources=[]))
    return dict(topic=topic, sections=out, coverage=cov, completeness=1 - len(bad) / len(cov))
