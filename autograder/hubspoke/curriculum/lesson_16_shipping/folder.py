"""A tool that searches a folder, and the subagent that uses it."""

from random import Random

from pydantic import BaseModel

from hubspoke.checks import CLIENT, Attempt, Mistake, judge
from hubspoke.checks.common.earlier import worked_parts
from hubspoke.checks.common.one_agent import first_request, holds, reading_of
from hubspoke.checks.common.worlds import invented
from hubspoke.curriculum.lesson_16_shipping.files import folder_of, sentences_on
from hubspoke.lab.findings import Finding

MOST = 5
WORDS = ("harbour", "lantern", "orchard", "granite", "saffron", "compass", "thistle", "furnace")


class Paragraph(BaseModel):
    source: str
    text: str


def _search(attempt: Attempt, files: dict[str, list[str]], query: str) -> list[tuple[str, str]]:
    with folder_of(files) as folder:
        run = attempt.run(invented(attempt)[1], folder, query)
    return [(each.source, each.text.strip()) for each in run.value_as(list[Paragraph])]


@judge("folder-finds")
def matching_paragraphs_come_with_their_files(attempt: Attempt) -> str:
    one, two, absent, *_ = Random(f"finds {attempt.seed}").sample(WORDS, 3)
    first, second = f"{one.title()} costs rose\nin the spring.", f"Nobody visits the {two}."
    files = {"notes.md": ["The opening says little.", first], "old/minutes.txt": [second, "It was the end."]}
    wanted = {
        f"the {one} and the {two.upper()}": [("notes.md", first), ("old/minutes.txt", second)],
        absent: [],
    }
    for query, expected in wanted.items():
        found = _search(attempt, files, query)
        if sorted(found) == expected:
            continue
        texts, right_texts = {text for _, text in found}, {text for _, text in expected}
        if texts == right_texts:
            fault, advice = (
                "has the wrong sources",
                "Use the name that `text_files` gives, once for each paragraph.",
            )
        elif any("\n\n" in text for text in texts):
            fault, advice = "contains a whole file", 'Split each text at `"\\n\\n"`, and score each part.'
        elif texts > right_texts:
            fault, advice = "contains paragraphs that do not match", "Leave out a paragraph whose score is 0."
        else:
            fault = "lacks a paragraph that matches"
            advice = 'Split at `"\\n\\n"`, and use `words_in` on both texts. One shared word is enough.'
        raise Mistake(
            f'The result for the query "{query}" {fault}.',
            advice=advice,
            expected=[{"source": source, "text": text} for source, text in expected],
            actual=[{"source": source, "text": text} for source, text in found],
        )
    return "You returned the matching paragraphs, each with its file, and nothing when there was no match."


@judge("folder-best-five")
def the_best_five_come_first(attempt: Attempt) -> str:
    words = Random(f"best {attempt.seed}").sample(WORDS, len(WORDS))
    paragraph = {score: f"It is on {', '.join(words[:score])}." for score in range(1, len(words) + 1)}
    files = {"a.md": [paragraph[n] for n in (2, 7, 1, 4, 3)], "b.md": [paragraph[n] for n in (5, 8, 6)]}
    found = [text for _, text in _search(attempt, files, " ".join(words))]
    expected = [paragraph[score] for score in sorted(paragraph, reverse=True)[:MOST]]
    if found != expected:
        raise Mistake(
            f"Eight paragraphs match, and you returned {len(found)}."
            if len(found) != MOST
            else "You returned five paragraphs, but not the best five with the best first.",
            advice="Sort the paragraphs of all the files together, highest score first. Then take five.",
            expected=expected,
            actual=found,
            symptom_of="folder-finds",
        )
    return "You returned the best five of eight paragraphs, so a large folder cannot fill the context."


@judge("folder-tool")
def the_subagent_searches_the_folder(attempt: Attempt) -> str:
    topic, scenario = invented(attempt)
    area, other = topic.areas[:2]
    wanted, unrelated = sentences_on(area.name, attempt.seed), sentences_on(other.name, attempt.seed)
    with folder_of({"a.md": [*unrelated, *wanted[:2]], "b.txt": wanted[2:]}) as folder:
        parts = worked_parts(attempt, "search_folder")
        run = attempt.run(scenario, topic.name, area.name, folder, CLIENT, **parts)
    first, last = first_request(run), run.trace.calls[-1]
    reading = reading_of(first)
    if reading.tools_for("server_search") or not reading.tools:
        raise Mistake(
            f"The subagent in call {first.number} has "
            + ("web search, so it searched the web and not the folder." if reading.tools else "no tool."),
            advice="Give it only your own tool, and let it choose the query.",
            at=first,
        )
    if not (reading.states_goal and area in reading.areas):
        raise Mistake(
            f"The prompt in call {first.number} lacks the {'subtopic' if reading.states_goal else 'goal'}.",
            advice="Put both `goal` and `subtopic` in the user message.",
            at=first,
        )
    results = "\n".join(exchange.result for exchange in last.turns.exchanges)
    if not all(holds(results, sentence) for sentence in wanted):
        raise Mistake(
            "The subagent never received the paragraphs on its subtopic. "
            + (f"Its tool returned: `{results[:160]}`" if results else "No tool result was sent to it."),
            advice="Pass `use_tool=use_tool` to `run_agent`. In `use_tool`, search `folder` for the model's "
            "query. Say in the tool's description that it searches the files.",
            at=last,
        )
    if "a.md" not in results or "b.txt" not in results:
        raise Mistake(
            f"The tool result in call {last.number} has no file names, so the findings cannot cite a source.",
            advice="Send the whole result of `search_folder`, with `json.dumps`.",
            at=last,
        )
    claims = [finding.claim for finding in run.value_as(list[Finding])]
    stated = [sentence for sentence in wanted if holds(last.text, sentence)]
    if not stated or not all(holds("\n".join(claims), sentence) for sentence in stated):
        raise Mistake(
            f"`{run.name}` did not return the findings from the files.",
            advice="Pass `schema=Findings` to `run_agent`, and return the `.findings` of its result.",
            at=last,
        )
    return f"The subagent searched the folder through your tool, and returned {len(claims)} findings."
