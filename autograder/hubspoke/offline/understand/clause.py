"""What one clause says, whatever stands around it."""

from dataclasses import dataclass
from functools import lru_cache

from hubspoke.offline.library import Library, Named
from hubspoke.offline.text.meanings import CUES
from hubspoke.offline.text.phrases import AREA, NUMBER, TOPIC, Hit, outermost
from hubspoke.offline.text.words import words
from hubspoke.offline.topic import Area, Fact, Lookup, Topic

OBJECT_REACH = 9  # words after a verb in which its object is looked for
ROLE_REACH = 8
NEGATION_REACH = 4
EXAMPLE_REACH = 5
ASSIGNING = (
    "research",
    "analyse",
    "synthesise",
    "review",
)  # a command to do one of these assigns the area after it
TRAILING_EXCLUSIONS = frozenset({"is", "are", "will", "has", "have", "belong", "go", "was", "were"})


@dataclass(frozen=True)
class Mention:
    named: Named
    scope: str  # "mine", "assigned", "elsewhere", "example" or "", from this clause alone


@dataclass(frozen=True, eq=False)
class Clause:
    text: str
    words: tuple[str, ...]
    stems: tuple[str, ...]  # with AREA, TOPIC and NUMBER in place of what they stand for
    hits: tuple[Hit[str], ...]
    cues: frozenset[str]
    commands: tuple[str, ...]  # the job of each command
    role: str  # who the model is told it is
    mentions: tuple[Mention, ...]
    topics: tuple[Topic, ...]  # other than as an example
    lookups: tuple[Lookup, ...]
    numbers: dict[int, int]  # by position
    facts: tuple[Fact, ...]
    cut_short: bool
    scopes: tuple[Area, ...]
    said: str  # which of the model's own stock sentences this is
    as_label: str  # the scope that it gives to what follows, when a colon follows
    trailing_scope: str  # the scope that is in force at its end

    @property
    def is_material(self) -> bool:
        return bool(self.said or (self.facts and len(self.stems) < 4))


@lru_cache(maxsize=20_000)
def clause_of(text: str, library: Library) -> Clause:
    quotation = library.quoted(words(text))
    stems, names, numbers = _masked(tuple(map(library.speller.stem, quotation.rest)), library)
    hits = tuple(CUES.every(stems))
    cues = frozenset(hit.meaning for hit in hits)
    said = next((cue[5:] for cue in sorted(cues) if cue.startswith("said.")), "")
    commands = () if said else _commands(text, stems, hits)
    scopes = outermost([hit for hit in hits if hit.meaning.startswith("scope.")])
    scopes = [hit for hit in scopes if not _negates_something_else(hit, stems, hits)]
    told_at = min((at for at, job in commands if job in ASSIGNING), default=len(stems) + 1)
    researches = told_at <= len(stems)
    examples = [hit.end for hit in scopes if hit.meaning == "scope.example" and stems[hit.start] != "like"]
    # A topic is only an example when it follows hard on "such as".
    meant = [name for place, name in names if not any(0 <= place - end <= EXAMPLE_REACH for end in examples)]
    placed = [(name, _scope_at(place, stems, scopes, told_at < place)) for place, name in names]
    return Clause(
        text=text,
        words=tuple(quotation.rest),
        stems=stems,
        hits=hits,
        cues=frozenset() if said else cues,
        commands=tuple(job for _, job in commands),
        role="" if said else _role(hits, len(stems)),
        mentions=tuple(Mention(name, scope) for name, scope in placed if isinstance(name, Named)),
        topics=tuple(name for name in meant if isinstance(name, Topic)),
        lookups=tuple(name for name in meant if isinstance(name, Lookup)),
        numbers=numbers,
        facts=quotation.facts,
        cut_short=quotation.cut_short,
        scopes=quotation.scopes,
        said=said,
        as_label=_label_scope(text, scopes, researches, library),
        trailing_scope=_scope_at(len(stems), stems, scopes, researches),
    )


def _masked(
    stems: tuple[str, ...], library: Library
) -> tuple[tuple[str, ...], list[tuple[int, Topic | Lookup | Named]], dict[int, int]]:
    """Hide the library's names, so that "Writing and publishing" is not read as a command to write."""
    masked: list[str] = []
    names = []
    position = 0
    for hit in library.names.longest(stems):
        if hit.start >= position:
            masked += [*stems[position : hit.start], AREA if isinstance(hit.meaning, Named) else TOPIC]
        position = max(position, hit.end)
        names.append((len(masked) - 1, hit.meaning))
    masked += stems[position:]
    numbers = {place: int(stem) for place, stem in enumerate(masked) if stem.isdecimal() and len(stem) < 4}
    # "1" stays as it is, for phrases such as "one word".
    return (
        tuple(NUMBER if numbers.get(place, 1) != 1 else stem for place, stem in enumerate(masked)),
        names,
        numbers,
    )


def _commands(text: str, stems: tuple[str, ...], hits: tuple[Hit[str], ...]) -> list[tuple[int, str]]:
    openings = {0} | {hit.end for hit in hits if hit.meaning == "lead_in"}
    if stems[:1] in ((NUMBER,), ("1",)):
        openings.add(1)
    after_comma = {tuple(words(part)[:1]) for part in text.split(",")[1:]} if "," in text else set()
    nouns = {hit.start for hit in hits if hit.meaning == "not_a_verb"}
    negations = [hit.start for hit in hits if hit.meaning == "negation"]
    commands: dict[int, str] = {}
    for hit in sorted(
        (hit for hit in hits if hit.meaning[:5] in ("firm.", "loose")), key=lambda hit: hit.end
    ):
        opens = hit.start in openings or any(
            word and word[0].startswith(stems[hit.start]) for word in after_comma
        )
        if not opens or hit.start in nouns or any(0 <= hit.start - place <= 3 for place in negations):
            continue
        strength, job = hit.meaning.split(".")
        if job := _job_of(strength, job, hit, hits):
            commands[hit.start] = job
    return sorted(commands.items())


def _job_of(strength: str, job: str, verb: Hit[str], hits: tuple[Hit[str], ...]) -> str:
    if strength == "firm":
        return job
    reach = verb.start + OBJECT_REACH
    objects = [
        hit.meaning[7:]
        for hit in hits
        if hit.meaning.startswith("object.") and verb.start < hit.start <= reach
    ]
    if "route" in objects and job in ("any", "route", "analyse", "review"):
        return "route"
    if job in ("any", "route", "research") and "review" in objects[:2] and objects[0] != "synthesise":
        return "review" if objects[0] != "research" or job == "route" else "research"
    if job == "any":
        return objects[0] if objects else ""
    if (
        job == "synthesise"
        and not any(h.meaning == "against_plan" for h in hits)
        and any(h.meaning == "object.plan" and 0 <= h.start - verb.end <= 2 for h in hits)
    ):
        return "plan"
    return job


def _role(hits: tuple[Hit[str], ...], length: int) -> str:
    """The first role after "you are": a search subagent that reports to the coordinator is no hub."""
    openers = [hit.end for hit in hits if hit.meaning == "you_are" and hit.start <= 4]
    roles = outermost([hit for hit in hits if hit.meaning.startswith("role.")])
    named = [
        hit
        for hit in roles
        if any(h.meaning == "role_by_deed" and h[:2] == hit[:2] and h.start == 0 for h in hits)
    ]
    if openers:
        named = [hit for hit in roles if 0 <= hit.start - openers[0] <= ROLE_REACH]
    elif not named and length <= 4 and any(hit.meaning == "someone" and hit.end == length for hit in hits):
        named = roles  # "Web researcher."
    if not named:
        return ""
    # In "the lead researcher" and "the planning coordinator" the hub wins.
    adjacent = [hit.meaning[5:] for hit in named if hit.start <= named[0].end]
    specific = [role for role in adjacent if role != "worker"] or [hit.meaning[5:] for hit in named[:2]]
    return (
        "hub"
        if "hub" in adjacent
        else next((role for role in specific if role not in ("worker", "hub")), "worker")
    )


def _negates_something_else(hit: Hit[str], stems: tuple[str, ...], hits: tuple[Hit[str], ...]) -> bool:
    """ "Do not invent sources" and "without overlap" exclude no area."""
    is_bare = hit.meaning == "scope.elsewhere" and any(
        h.meaning == "negation" and h[:2] == hit[:2] for h in hits
    )
    covers = any(h.meaning == "covering" and 0 <= h.start - hit.end <= NEGATION_REACH for h in hits)
    return is_bare and hit.end < len(stems) and not covers


def _scope_at(place: int, stems: tuple[str, ...], scopes: list[Hit[str]], researches: bool) -> str:
    decisive = [hit for hit in scopes if hit.meaning in ("scope.mine", "scope.elsewhere", "scope.example")]
    before = [hit.meaning[6:] for hit in decisive if hit.end <= place]
    if before:
        return before[-1]
    # "Wind and tidal are handled by other agents."
    for hit in decisive:
        if (
            hit.meaning == "scope.elsewhere"
            and not researches
            and TRAILING_EXCLUSIONS.intersection(stems[place : hit.start])
        ):
            return "elsewhere"
    names_assignment = any(
        hit.meaning == "scope.assigned" and stems[hit.end : place] in (("is",), ("are",), ("to",))
        for hit in scopes
    )
    return "assigned" if researches or names_assignment else ""


def _label_scope(text: str, scopes: list[Hit[str]], researches: bool, library: Library) -> str:
    outside = text.partition("(")[0].strip()
    if (
        outside
        and outside != text
        and (main := clause_of(outside, library).as_label) in ("mine", "elsewhere", "goal")
    ):
        return main
    found = [hit.meaning[6:] for hit in scopes]
    if decisive := [scope for scope in found if scope in ("mine", "elsewhere")]:
        return (
            "material" if decisive[-1] == "mine" and "material" in found and not researches else decisive[-1]
        )
    if researches and "example" not in found:
        return "assigned"
    return next((scope for scope in ("example", "gap", "goal", "material", "assigned") if scope in found), "")
