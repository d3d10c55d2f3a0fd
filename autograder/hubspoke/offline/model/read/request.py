"""What a request holds, whatever job it asks for, and from that the job."""

import json
import re
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice

from hubspoke.offline.api.blocks import Json
from hubspoke.offline.api.turns import turns_of
from hubspoke.offline.library.index import Library
from hubspoke.offline.library.sentences import URL, matches
from hubspoke.offline.library.topic import Lookup, Topic
from hubspoke.offline.model.classifier import Scores, head
from hubspoke.offline.model.decisions import SURE, Decider, among
from hubspoke.offline.model.forms.schema import shape_of_schema
from hubspoke.offline.model.forms.shape import Shape, block, merged
from hubspoke.offline.model.read import features
from hubspoke.offline.model.read.evidence import Collector
from hubspoke.offline.model.read.features import Keys
from hubspoke.offline.model.read.orders import Orders, asks_for, style_in
from hubspoke.offline.model.read.parts import parts_of
from hubspoke.offline.model.read.passage import Passage, Placed, passage_of
from hubspoke.offline.model.read.slots import lists_subtopics, plain_slots
from hubspoke.offline.model.read.styles import STYLES
from hubspoke.offline.model.read.subtopics import Mention, goal_in, mentions_in, strangers_in
from hubspoke.offline.model.read.tools import tools_in
from hubspoke.offline.model.reading import Evidence

LEFT_OPEN = re.compile(r"^\w[\w ]{0,20}:$|(?:[-=]>|\u2192)$")
ONE_TOOL = re.compile(r"(?i)\b(?:one|a single) (?:of (?:your|the|these) )?tools?\b")
TELLING_TOOLS = {"server_search": ("search", "web"), "search": ("search",), "agent": ("agent",)}
TELLING_WISHES = ("beyond", "plan_only", "each", "word")


class Request:
    def __init__(self, body: Json, library: Library, decider: Decider) -> None:
        self.library, self.decider = library, decider
        self.turns = turns_of(body)
        self.system = Orders.of(passage_of(self.turns.system, "system", library), decider)
        self.said = [
            Orders.of(passage_of(text, "user", library), decider) for text in reversed(self.turns.said)
        ]
        self.tools = tools_in(body, decider)
        choice = body.get("tool_choice") or {}
        self.must_call_a_tool = choice.get("type") in ("any", "tool")
        forced = [pair for pair in self.tools if pair[0].name == choice.get("name")]
        self.tools = forced if choice.get("type") == "tool" and forced else self.tools
        output = (body.get("output_config") or {}).get("format") or body.get("output_format")
        has_schema = isinstance(output, dict) and isinstance(output.get("schema"), dict)
        self.schema: Shape | None = shape_of_schema(output["schema"]) if output and has_schema else None

    @cached_property
    def goal(self) -> Topic | Lookup | None:
        turn = self.said[0].passage
        if answers := self._worked_answers(turn.text):  # the real thing comes after them
            turn = replace(turn, sentences=tuple(p for p in turn.sentences if p.start >= answers[-1].end()))
        return goal_in([turn, *(text.passage for text in (*self.said[1:], self.system))], self.decider)

    @cached_property
    def mentions(self) -> dict[Passage, list[Mention]]:
        """By passage, most telling first. Unknown subtopics count only where the topic is unknown too."""
        texts = (self.said[0], self.system, *self.said[1:])
        found = {text.passage: [*self.decider.once(mentions_in, text.passage)] for text in texts}
        if not self.goal and not any(m.use != "example" for each in found.values() for m in each):
            for text in texts:
                found[text.passage] += [
                    *strangers_in(text.sentences, "assigned"),
                    *strangers_in(text.sentences, "listed"),
                ]
        return found

    @cached_property
    def replied(self) -> dict[Passage, list[Mention]]:
        """The same, of the model's earlier replies."""
        passages = (passage_of(reply, "result", self.library) for reply in self.turns.replies if reply)
        return {passage: self.decider.once(mentions_in, passage) for passage in passages}

    @cached_property
    def evidence(self) -> Evidence:
        turns, library = self.turns, self.library
        calls = [json.dumps(exchange.input) for exchange in turns.exchanges]
        collector = Collector(library, self.decider, frozenset(URL.findall(turns.text)))
        for passage, mentions in (self.mentions | self.replied).items():
            collector.add(passage, mentions)
        for exchange, call in zip(turns.exchanges, calls, strict=True):
            passage = passage_of(exchange.result, "result", library)
            about = next(iter(matches(call, library).areas), "")
            fetched = any(exchange is recent for recent in turns.recent)
            if not exchange.is_error:
                mentions = self.decider.once(mentions_in, passage)
                collector.add(passage, mentions, about, fetched=fetched, asked=call)
        return collector.evidence()

    @cached_property
    def feedback(self) -> list[Placed]:
        """What the code said when it was handed a result, or told that the work was over."""
        takers = {tool.name for tool, _ in self.tools if tool.purpose in ("output", "finish")}
        said = (exchange.result for exchange in self.turns.recent if exchange.tool in takers)
        return [
            placed
            for text in said
            for placed in Orders.of(passage_of(text, "user", self.library), self.decider).own
        ]

    @property
    def asks_for_a_tool(self) -> bool:
        return bool(self.tools and ONE_TOOL.search(f"{self.turns.system} {self.turns.said[-1]}"))

    @cached_property
    def examples(self) -> list[str]:
        """Replies that the learner made up: earlier turns, or what follows the turn's last label or arrow."""
        last = self.turns.said[-1].rstrip()
        if answers := self._worked_answers(f"{self.turns.system}\n{last}"):
            return [answer[1] for answer in answers]
        if not self.turns.replies or self.turns.exchanges:
            return []
        pairs = zip(self.turns.said[:-1], self.turns.replies, strict=False)
        made_up = (reply for asked, reply in pairs if self.goal not in matches(asked, self.library).things)
        is_asked_last = self.goal in matches(last, self.library).things
        return [reply.strip() for reply in made_up if reply.strip()] if is_asked_last else []

    def _worked_answers(self, text: str) -> list[re.Match[str]]:
        """What follows the label or the arrow with which the turn ends, wherever else that stands."""
        left_open = LEFT_OPEN.search(self.turns.said[-1].rstrip().rpartition("\n")[2][-40:])
        opening = left_open and ("^" * left_open[0].endswith(":") + left_open[0])
        return list(re.finditer(rf"(?m){opening} *(\S.*)", text)) if opening else []

    @cached_property
    def role(self) -> str:
        if not (sentences := self.system.sentences):
            return "none"
        keys = tuple(placed.keys for placed in sentences[:6])
        return self.decider.choose("role", _role_scores(keys), sentences[0].text, keys)

    @cached_property
    def _binding(self) -> Shape | None:
        kinds = ("output", "other") if self.must_call_a_tool else ("output",)
        outputs = [tool.shape for tool, _ in self.tools if tool.purpose in kinds]
        return self.schema or (outputs[0] if len(outputs) == 1 else None)

    def job_of(self, turn: Orders) -> str:
        scores = _job_scores(*(key := self.job_inputs(turn)))
        wordy = [
            placed
            for placed in turn.sentences
            if sum(map(str.islower, placed.keys)) > 3 or "other_script" in placed.keys
        ]
        if wordy and sum(placed.scored.wishes["foreign"] > 0 for placed in wordy) * 2 > len(wordy):
            scores = among(scores, ["unclear"])
        if parts := self.parts(turn):
            told = [placed.scored.phase for placed in parts[0]]
            leads = {job: sum(each[job] - each["any"] for each in told) for job in told[0].keys() - {"any"}}
            if max(each[job] - each["any"] for each in told for job in leads) > 0:
                scores = _job_scores((*key[0], *(placed.keys for placed in parts[0])), key[1][:1], key[2])
                scores = {job: scores[job] + lead for job, lead in leads.items() if job in scores} or scores
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        possible = (job for job in ranked if len(ranked) == 1 or self._may_be(job, turn))
        words = " ".join(placed.text for placed in turn.own if "URL" not in placed.keys)
        return self.decider.choose("job", among(scores, islice(possible, 2)), words, _prompt_key(key))

    def _may_be(self, job: str, turn: Orders) -> bool:
        """What the request's structure rules out, whatever its words say."""
        evidence, purposes = self.evidence, {tool.purpose for tool, _ in self.tools}
        match job:
            case "delegate":
                return bool(purposes & {"agent", "wait"})
            case "plan" if self._binding and {"claim", "url"} <= plain_slots(self._binding):
                return False
            case "plan" if self._binding and plain_slots(self._binding) == {"route"}:
                return False
            case "plan":
                return not (self._must_act(turn) or self._is_one_assignment(turn) or self._only_routes(turn))
            case "review" if asks_for("urls", turn.sentences, Decider()):
                return False
            case "review" if (
                self._binding and "route" in plain_slots(self._binding) and not evidence.findings
            ):
                return False
            case "review" if (
                self.role == "synthesiser" and self._binding and "text" in plain_slots(self._binding)
            ):
                return False
            case "review":
                return not (self._must_act(turn) and all(held.is_fetched for held in evidence.findings))
            case "route" if self._is_only_a_query(turn):
                return False
            case "route":
                forms = [
                    self.schema,
                    *(
                        tool.shape
                        for tool, _ in self.tools
                        if len(self.tools) < 3 and tool.purpose == "output"
                    ),
                ]
                return not (self._must_act(turn) or any(form and lists_subtopics(form) for form in forms))
            case "research":
                readers = (
                    "synthesiser",
                    "reporter",
                    *["analyst"] * bool(evidence.findings or evidence.is_expected),
                )
                return self.role not in readers or bool(purposes & {"search", "server_search"})
            case "recall" if self._binding and "route" in plain_slots(self._binding):
                return False
            case "again":
                return turn is not self.said[-1]
        return job != "unclear" or not (self.goal or evidence.findings)

    def _must_act(self, turn: Orders) -> bool:
        """Its system prompt tells a hub to plan, but with subagents at hand the plan is its tool calls."""
        return any(tool.purpose in ("agent", "wait") for tool, _ in self.tools) and not (
            self.schema or self.must_call_a_tool or turn.surely_shows_a_form or style_in(STYLES, [turn])
        )

    def _is_only_a_query(self, turn: Orders) -> bool:
        """With nothing that asks for a decision about it, a question is there to be answered."""
        is_alone = len(turn.passage.sentences) == 1 and not (
            self.system.sentences or self.schema or self.tools
        )
        offers_a_choice = any("or" in placed.keys for placed in turn.sentences)
        return is_alone and not (offers_a_choice or turn.words or turn.layouts or style_in(STYLES, [turn]))

    def _is_one_assignment(self, turn: Orders) -> bool:
        """It assigns one subtopic, and asks for no list, count or brief."""
        return [mention.use for mention in self.mentions[turn.passage]] == ["assigned"] and not (
            self.schema or turn.counts or turn.shows_a_form or style_in([*STYLES, "queries", "brief"], [turn])
        )

    def _only_routes(self, turn: Orders) -> bool:
        """The JSON or the replies that it shows have no room for subtopics."""
        if self.examples and all(len(reply.split()) == 1 for reply in self.examples):
            return plain_slots(Shape("string", options=tuple(self.examples))) == {"route"}
        text = turn if turn.layouts else self.system
        tags = [each.shape for each in text.layouts if text.passage.text.startswith("<", each.start)]
        if len(tags) == len(text.layouts) > 1 and not (turn.counts or text.keys):
            return plain_slots(block(tags)) == {"route"}
        if turn.counts or not any(layout.shape.kind == "json" for layout in turn.layouts):
            return False
        shown = merged([layout.shape for layout in turn.layouts if layout.shape.kind == "json"])
        slots = _slots_stated(turn, self.examples) - {"reason", "confidence"}
        is_only_a_word = plain_slots(shown) == {"route"} and not turn.keys
        return is_only_a_word or slots in ({"route"}, {"lookup"}, {"broad"})

    def parts(self, turn: Orders) -> list[list[Placed]]:
        return parts_of(self.system.sentences, turn.own)

    def job_inputs(self, turn: Orders) -> tuple[tuple[Keys, ...], tuple[Keys, ...], tuple[str, ...]]:
        """The turn's words, the system prompt's, and the request's structure, which tells most."""
        pasted_on = {finding.about for finding in self.evidence.findings if not finding.is_fetched}
        is_pasted = len(turn.sentences) < len(turn.passage.sentences) or any(
            "FACT" in p.keys for p in turn.sentences
        )
        areas = {m.subtopic.identity: m.use for m in self.mentions[turn.passage] if m.use != "example"}
        binding = self._binding
        structure = {
            f"holds {min(len(pasted_on), 2)} {is_pasted}",
            f"areas {min(len(areas), 2)} {'assigned' in areas.values()}",
            f"goal {type(self.goal).__name__}",
            f"role {self.role}",
            *(f"tool {kind}" for tool, _ in self.tools for kind in TELLING_TOOLS.get(tool.purpose, ())),
            *(
                f"slot {slot}"
                for slot in (plain_slots(binding) if binding else _slots_stated(turn, self.examples))
            ),
            f"form {bool(binding or any(text.layouts or text.words for text in (turn, self.system)))}",
            *(wish for wish in TELLING_WISHES if asks_for(wish, turn.sentences, Decider())),
            *(f"count {label}" for label, _ in turn.counts),
        }
        user, system = (tuple(dict.fromkeys(p.keys for p in text.sentences)) for text in (turn, self.system))
        return user, system, tuple(sorted(structure))


def _slots_stated(turn: Orders, examples: list[str]) -> set[str]:
    keys = [Shape("any", word.text.strip("<>")) for word in turn.keys]
    options = Shape(
        "string", options=tuple(examples or (word.text for word in turn.words if word.label == "option"))
    )
    shapes = (*(layout.shape for layout in turn.layouts), *keys, options)
    return {slot for shape in shapes for slot in plain_slots(shape)}


def _prompt_key(inputs: tuple[tuple[Keys, ...], tuple[Keys, ...], tuple[str, ...]]) -> str:
    """The same for one prompt, whatever findings are pasted into it."""
    user, system, _ = inputs
    return " / ".join(" ".join(keys) for keys in (*system[:1], *user[:1], *user[-1:]))


@lru_cache(maxsize=1024)
def _role_scores(system: tuple[Keys, ...]) -> Scores:
    """What a subagent is first told that it is outweighs talk of other agents, which suggests a hub."""
    scores, first = (head("role").scores(features.of_role(told)) for told in (system, system[:1]))
    is_a_subagent = max(first.values()) - max(first[role] for role in ("hub", "adviser", "none")) >= SURE
    return scores | {"hub": scores["hub"] - 2 * SURE * is_a_subagent}


@lru_cache(maxsize=1024)
def _job_scores(user: tuple[Keys, ...], system: tuple[Keys, ...], structure: tuple[str, ...]) -> Scores:
    return head("job").scores(features.of_request(user, system, structure))
