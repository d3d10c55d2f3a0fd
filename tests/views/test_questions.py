import re
import runpy
from collections import Counter
from statistics import mean

import pytest

from hubspoke import decoding
from hubspoke.checks.reference import reference
from hubspoke.checks.verdicts import verdicts
from hubspoke.course.outline import lessons, objectives
from hubspoke.course.paths import lesson_files
from hubspoke.lab import Blank, ask, show_results
from hubspoke.lab.questions.bank import load_questions, questions
from hubspoke.lab.questions.exam import EXAM, PAPER_LENGTH, PAPERS, paper

EVERY = [question for lesson in lesson_files("questions.yaml") for question in questions(lesson)]
LETTERS = Blank(1, "Pick", dict.fromkeys("ABCDE", "text"), several=True)

FILE = """\
format: 1
questions:
  - id: café
    objective: hub
    lesson: 01_hub_and_spoke
    scenario: A <script>alert(1)</script> appears.
    question: What now?
    options:
      - {text: One, why: First., right: true}
      - {text: Two, why: Second.}
      - {text: Three, why: Third.}
"""


def key_of(number):
    return {n: "".join(question.key) for n, question in paper(number).items()}


def verdict(answers, number=1):
    return verdicts(answers, f"paper-{number}")[0]


def test_ids_are_unique_and_every_lesson_named_exists():
    assert [name for name, count in Counter(q.id for q in EVERY).items() if count > 1] == []
    named = {each.lesson for each in [*EVERY, *objectives().values()]}
    assert named <= {lesson.name for lesson in lessons()}


def test_the_papers_hold_every_question_and_every_objective():
    assert len(questions(EXAM)) == PAPERS * PAPER_LENGTH
    assert {question.objective for question in questions(EXAM)} == set(objectives()) - {"shipping"}


def mentions(pattern):
    return lambda letter, text: bool(re.search(pattern, text, re.IGNORECASE))


TRICKS = {
    "blame the coordinator": mentions(r"coordinator|decompos|\bplan"),
    "use the exam's terms": mentions(r"invo[kc]|delegat|decompos|aggregat|inherit|partition"),
    "most parts": lambda letter, text: len(re.findall(r",|\band\b", text)),
    "longest": lambda letter, text: len(text),
    "shortest": lambda letter, text: -len(text),
    "avoid always and never": lambda letter, text: not mentions(r"\b(always|never)\b")(letter, text),
    **{f"always {place}": lambda letter, text, place=place: letter == place for place in "ABCD"},
}


def edge(trick, bank):
    """How much more often than by chance the trick's favourite option is a right one."""
    edges = []
    for question in bank:
        liking = {letter: trick(letter, option.text) for letter, option in question.lettered.items()}
        favourites = [letter for letter in liking if liking[letter] == max(liking.values())]
        edges.append(mean(each in question.key for each in favourites) - len(question.key) / len(liking))
    return mean(edges)


@pytest.mark.parametrize("trick", TRICKS)
def test_no_trick_beats_chance_in_the_exam(trick):
    assert abs(edge(TRICKS[trick], questions(EXAM))) < 0.08


@pytest.mark.parametrize("trick", ["longest", "shortest"])
def test_length_does_not_give_away_the_course_as_a_whole(trick):
    assert edge(TRICKS[trick], EVERY) < 0.12


def test_the_measure_notices_a_trick_that_works():
    right = {option.text for question in questions(EXAM) for option in question.options if option.right}
    assert edge(lambda letter, text: text in right, questions(EXAM)) > 0.6


@pytest.mark.parametrize("typed", ["AC", "ca", " c, a ", "A and C", "A+C", ["A", "c"], {"C", "A"}])
def test_letters_are_read_however_they_are_typed(typed):
    assert LETTERS.read(typed) == ("A", "C")


def test_words_numbers_and_nothing_are_read():
    words = Blank("who", "Who?", {"hub": "The hub", "web search": "Search"}, several=True)
    assert words.read("Web Search, hub") == ("hub", "web search")
    assert Blank("call", "Which?").read(12) == ("12",)
    assert [LETTERS.read(nothing) for nothing in ("", " ", None, ..., [])] == [()] * 5


@pytest.mark.parametrize("number", range(1, PAPERS + 1))
def test_the_worked_answers_are_the_key(number):
    answers = getattr(reference(EXAM), f"paper_{number}")
    assert answers == key_of(number)
    assert verdict(dict(answers), number).status == "passed"


@pytest.mark.parametrize("number", range(1, PAPERS + 1))
@pytest.mark.parametrize("constant", ["A", "B", "C", "D", "ABCDE"])
def test_one_answer_throughout_fails(number, constant):
    assert verdict(dict.fromkeys(paper(number), constant), number).status == "failed"


def test_six_right_pass_and_five_do_not():
    six = {str(n): letters.lower() for n, letters in key_of(1).items() if n > 2}
    assert verdict(six).status == "passed"
    five = verdict(six | {"3": ""})
    assert five.status == "failed"
    assert "5 of 8 right. Not answered: 1, 2, 3." in five.message


@pytest.mark.parametrize("untouched", [..., {}, dict.fromkeys(range(1, 9), "")])
def test_an_untouched_paper_is_not_started(untouched):
    assert verdict(untouched).status == "not-started"


def test_slips_are_named():
    double = next(n for n, letters in key_of(1).items() if len(letters) == 2)
    assert f"Question {double} asks for 2, and you chose 1" in verdict({double: "A"}).message
    assert "Question 1 takes only the letters" in verdict({1: "Z"}).message
    assert "questions are 9 to 16" in verdict(key_of(1), number=2).message
    assert "should be a dict, not list" in verdict(["A", "B"]).message


def test_results_put_the_weakest_objective_first_and_keep_the_rest_of_the_key(shown):
    missed = paper(1)[1]
    wrong = next(letter for letter in missed.lettered if letter not in missed.key)
    view = shown(show_results, key_of(1) | {1: wrong}, dict.fromkeys(paper(2), ""), None)
    summary, weakest, *_ = view.text.splitlines()
    assert summary == "7 of 8 right (88%), with 40 still to answer"
    assert objectives()[missed.objective].title in weakest
    assert f'href="{missed.lesson}.ipynb"' in view.html
    assert re.findall(r"Question (\d+):", view.html) == list("12345678")
    assert shown(show_results, ...).text.startswith("Not started")


def test_ask_explains_every_option_behind_a_fold(shown):
    question = next(q for q in questions(EXAM) if q.note and len(q.key) == 2)
    view = shown(ask, EXAM, question.id)
    before, after = view.html.split("<details")
    assert before.count('type="checkbox"') == len(question.options)
    for option in question.options:
        assert option.why[:20] in after
        assert option.why[:20] not in before + view.text
    assert "Choose two." in before
    assert str(question.note.date) in after


def test_ask_names_what_it_cannot_find():
    with pytest.raises(ValueError, match=f"no questions for 'nope'.*{EXAM}"):
        ask("nope")
    with pytest.raises(ValueError, match="has no question 'nope'"):
        ask(EXAM, "nope")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "q.yaml").write_text(FILE, encoding=encoding, newline="\r\n")
    assert load_questions(tmp_path / "q.yaml")[0].id == "café"


def test_questions_load_where_pyyaml_was_built_without_libyaml(tmp_path, monkeypatch):
    monkeypatch.delattr("yaml.CSafeLoader")
    monkeypatch.setattr("hubspoke.lab.questions.bank.yaml_in", runpy.run_path(decoding.__file__)["yaml_in"])
    (tmp_path / "q.yaml").write_text(FILE, encoding="utf-8")
    assert load_questions(tmp_path / "q.yaml")[0].id == "café"


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (", right: true", "", "at least one right option"),
        ("objective: hub", "objective: hubs", "objective must be one of hub"),
        (", why: Second.", "", "options.1.why"),
        ("format: 1", "format: 2", "format"),
        ("What now?", "What: now?", "line 7"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(tmp_path, old, new, complaint):
    (tmp_path / "q.yaml").write_text(FILE.replace(old, new), encoding="utf-8")
    with pytest.raises(ValueError, match=f"(?s)q.yaml is not a question file.*{complaint}"):
        load_questions(tmp_path / "q.yaml")
