# expect: pass
# Jari, 55, sysadmin. Pipes and lines.
import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

ROOT = "Research coordinator. Output is read by a script. No preamble, no markdown."


def sh(c, system, text, **kw):
    m = [{"role": "user", "content": text}]
    for _ in range(3):
        r = c.messages.create(
            model=HUB_MODEL if system == ROOT else SPOKE_MODEL,
            max_tokens=6000,
            system=system,
            messages=m,
            **kw,
        )
        if r.stop_reason != "pause_turn":
            break
        m = m + [{"role": "assistant", "content": r.content}]
    return "".join(b.text for b in r.content if b.type == "text")


def ls(out):
    return [x for x in (l.strip(" -*\t") for l in out.splitlines()) if x and x.rstrip(".").upper() != "NONE"]


def coordinator(topic, client):
    db, err = {}, {}
    uniq = lambda k: sorted({r[1] for r in db[k]})
    cat = lambda k: "\n".join(" | ".join(r) for r in db[k])

    def job(k):
        q = f"goal: {topic}\nsubtopic: {k}\noutput: one finding per line as\nclaim | url | date\nNothing found: print NONE."
        if k in db:
            q += f"\nalready have:\n{cat(k)}\nneed: other sources"
        rows = db.setdefault(k, [])
        try:
            out = sh(client, "Web search worker. Sourced facts only.", q, tools=[WEB_SEARCH])
        except anthropic.APIError as e:
            err[k] = "search failed: " + type(e).__name__
            return
        for line in ls(out):
            r = [x.strip() for x in line.split("|")]
            if len(r) == 3 and r[1].startswith("http") and r not in rows:
                rows.append(r)

    secs, need = [], 2
    if (
        sh(client, ROOT, f"query: {topic}\nAnswerable with one fact lookup? yes or no.")
        .strip()
        .lower()
        .startswith("y")
    ):
        need = 1
        job(topic)
    else:
        todo = ls(
            sh(
                client,
                ROOT,
                f"topic: {topic}\nList all subtopics, 5 or more, no overlap, emerging and disputed included. One name per line.",
            )
        )
        for i in range(3):
            for k in dict.fromkeys(todo):
                job(k)
            if i == 2:
                break
            new = ls(
                sh(
                    client,
                    ROOT,
                    f"topic: {topic}\ndone: {', '.join(db)}\nAreas of the topic not done, emerging and disputed included. One name per line, or NONE.",
                )
            )
            todo = [k for k in db if len(uniq(k)) < 2] + [k for k in new if k not in db]
            if not todo:
                break
        secs.append(
            {
                "title": "Summary",
                "sources": [],
                "text": sh(
                    client,
                    "Summariser. Use input only.",
                    f"goal: {topic}\nSummarise:\n" + "\n".join(map(cat, db)),
                ),
            }
        )
    secs += [{"title": k, "text": cat(k) or err.get(k, "no sources"), "sources": uniq(k)} for k in db]
    cov = {k: "well-covered" if len(uniq(k)) >= need else "partial" if db[k] else "missing" for k in db}
    return {
        "topic": topic,
        "sections": secs,
        "coverage": cov,
        "completeness": list(cov.values()).count("well-covered") / len(cov),
    }
