"""A hub for work on code. It follows no graph: each move comes from the goal and the reports so far."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from hubspoke.offline.api.turns import Exchange
from hubspoke.offline.code.codebase import codebase
from hubspoke.offline.code.situation import NextMove, Situation, reason_of
from hubspoke.offline.code.task import PATH, CodeTask, orders_in, task_of
from hubspoke.offline.code.tools import CodeTool, WantedCall, value_in
from hubspoke.offline.code.words import HEADING, WORDS, brief, meanings, say
from hubspoke.offline.code.worker import services_in

LISTED = re.compile(r"^\s*[-*] `?([\w-]+)`?(?::| -) (.+)", re.MULTILINE)
NEXT_BEST = {"investigate": "review", "review": "explore", "explore": "review"}
# "Use the reviewer agent to ...", "Then ask the same agent to ..."
ORDER = re.compile(
    r"(?i)\b(then,? )?(?:use|ask|have|get|start) (?:an?|the|my) ([\w-]+)(?: (?:sub)?agent| worker)? (?:to )?"
    r"(.+?)(?:\.(?=\s|$)|$)"
)
WORKER_ID = re.compile(r"(?i)\b(?:agent|worker)_? ?id\W?\s*[:=]\W*([\w-]+)")
Round = list[WantedCall]


@dataclass(frozen=True)
class AgentType:
    tool: CodeTool
    name: str
    description: str


def kinds_of(situation: Situation) -> list[AgentType]:
    """One tool with a choice of worker, or one tool for each."""
    kinds = []
    for tool in situation.tools["delegate"]:
        if not (field := tool.field("agent")):
            kinds.append(AgentType(tool, tool.tool.name, tool.description))
            continue
        listed = dict(LISTED.findall(f"{situation.turns.system}\n{field.hint}"))
        # A tool's description has bullets about other things too.
        listed |= {name: about for name, about in LISTED.findall(tool.description) if meanings("jobs", name)}
        names = [str(option) for option in field.options] or list(listed) or [""]
        names += [name for name in listed if name in WORDS["built_in_agents"] and name not in names]
        kinds += [AgentType(tool, name, listed.get(name, "")) for name in names]
    return sorted(kinds, key=lambda kind: kind.name in WORDS["built_in_agents"])


def best_for(task: CodeTask, kinds: list[AgentType]) -> AgentType:
    def fit(kind: AgentType) -> tuple[bool, ...]:
        named, described = meanings("jobs", kind.name), meanings("jobs", kind.description)
        speciality = set(meanings("lenses", kind.name) + meanings("layers", kind.name))
        return (
            bool(speciality & {*task.lenses[:1], *task.changes[:1]}),
            task.job in named,
            task.job in described[:1],
            "general" in meanings("cues", kind.name),
            NEXT_BEST.get(task.job) in (*named, *described),
        )

    return max(kinds, key=fit)


def goal_of(situation: Situation) -> str:
    """The latest thing that the user asked for. Reports from the background come as user turns too."""
    said = [text.partition(HEADING)[0] for text in situation.turns.said]
    later = [text for text in situation.turns.said[1:] if HEADING not in text and task_of(text).job]
    return orders_in((later or said[:1])[-1])


def delegates(situation: Situation) -> bool:
    """It keeps a narrow task for itself if it has the tools, unless it is told not to."""
    if "delegate" not in situation.tools:
        return False
    goal = goal_of(situation)
    task = task_of(goal)
    if _orders(goal, kinds_of(situation)):
        return True
    if task.job in ("sum_up", ""):
        return False
    can = "read" in situation.tools and (task.job != "edit" or bool({"edit", "write"} & set(situation.tools)))
    told = "only_delegates" in meanings("cues", f"{situation.turns.system}\n{goal}")
    if task.job == "edit" and not task.changes:
        told = told or "delegat" in f"{situation.turns.system} {goal}".lower()
    return told or not can or _is_broad(task)


def direct(situation: Situation) -> NextMove:
    sent = situation.done("delegate", "message")
    running = _running(sent, situation)
    for place, uses in enumerate(_rounds(situation)):
        if unsent := [use for use in uses if not any(_is(use, exchange) for exchange in sent)]:
            if "one_by_one" in meanings("cues", situation.turns.system):
                unsent = unsent[:1]
            return NextMove(
                say("next_round" if place else "first_round", count=_workers(len(unsent))), (*unsent,)
            )
        if running:
            return NextMove(say("waiting", count=_workers(running)))
    failures = [
        say(
            "worker_failed",
            brief=max(map(str, e.input.values()), key=len),
            reason=reason_of(e),
        )
        for e in sent
        if e.is_error
    ]
    # By file, so that the order in which the reports came in does not show.
    findings = sorted(situation.findings, key=lambda line: (PATH.findall(line)[:1], line))
    if task_of(goal_of(situation)).job == "review":  # the map was only a means
        findings = [line for line in findings if not re.match(r"- [\w/.-]+: ", line)]
    lines = findings + failures or [say("nothing_given")]
    return NextMove("\n".join([say("heading", scope=say("whole")), *lines]))


def _rounds(situation: Situation) -> Iterator[Round]:
    """Lazily, since a round may depend on what the one before it found."""
    goal, kinds = goal_of(situation), kinds_of(situation)
    if orders := _orders(goal, kinds):
        yield from _as_ordered(orders, kinds, situation)
        return
    task, known = task_of(goal), codebase()
    if task.job == "edit":
        briefs = [known.change(id).task for id in task.changes or WORDS["layers"]]
    elif task.job == "investigate":
        chosen = [h for h in known.hypotheses if h.id in task.hypotheses] or list(known.hypotheses)
        briefs = [brief("investigate", symptom=known.symptom, name=h.name) for h in chosen]
    elif task.job == "review" and task.lenses:
        scope = ", ".join(task.scope) or say("whole")
        briefs = [brief("review", scope=scope, lenses=lens) for lens in task.lenses]
    elif _is_broad(task):
        yield [_start(brief("map"), kinds)]
        briefs = [_for_service(service, task, situation) for service in services_in(situation.paths)]
    else:
        briefs = [goal]
    yield [_start(text, kinds) for text in briefs]


def _for_service(service: str, task: CodeTask, situation: Situation) -> str:
    paths = ", ".join(path for path in situation.paths if path.startswith(f"{service}/"))
    kind = "review" if task.job == "review" else "describe"
    return f"{brief(kind, scope=service, lenses=', '.join(WORDS['lenses']))} {brief('files', paths=paths)}"


def _as_ordered(
    orders: list[tuple[str, ...]], kinds: list[AgentType], situation: Situation
) -> Iterator[Round]:
    uses: Round = []
    for then, name, asked in orders:
        if uses and (then or name == "same"):
            yield uses
            uses = []
        text = f"{asked[0].upper()}{asked[1:]}."
        ids = [found for e in situation.done("delegate") for found in WORKER_ID.findall(e.result)[:1]]
        if name == "same" and ids and (tool := situation.tool("message")):
            uses.append(tool.use(brief=text, to=ids[0], title="Follow-up"))
        elif name == "fork":
            uses.append(kinds[0].tool.use(brief=text, agent=name, title="Fork"))
        else:
            uses.append(_start(text, [kind for kind in kinds if kind.name.lower() == name] or kinds))
    yield uses


def _orders(goal: str, kinds: list[AgentType]) -> list[tuple[str, ...]]:
    names = {"fork", "same", *(kind.name.lower() for kind in kinds)}
    return [(then, name.lower(), asked) for then, name, asked in ORDER.findall(goal) if name.lower() in names]


def _start(text: str, kinds: list[AgentType]) -> WantedCall:
    kind = best_for(task_of(text), kinds)
    return kind.tool.use(brief=text, agent=kind.name, title=" ".join(text.split()[:3]).rstrip(",."))


def _is_broad(task: CodeTask) -> bool:
    if task.job == "investigate":
        return len(task.hypotheses) != 1
    if task.job == "review":
        return not task.scope and len(task.lenses) != 1
    return task.job == "explore" and "documents" in task.cues and not task.scope


def _is(use: WantedCall, exchange: Exchange) -> bool:
    return use.name == exchange.tool and value_in(use.input, "brief") == value_in(exchange.input, "brief")


def _running(sent: list[Exchange], situation: Situation) -> int:
    started = [
        e
        for e in sent
        if not e.is_error and HEADING not in e.result and "in_background" in meanings("cues", e.result[:200])
    ]
    said = situation.turns.said
    failed = [text for text in said[1:] if HEADING not in text and "failed" in meanings("cues", text)]
    return max(len(started) - sum(text.count(HEADING) for text in said) - len(failed), 0)


def _workers(count: int) -> str:
    return say("one_worker") if count == 1 else say("workers", count=count)
