"""The library's text keeps the rules that the offline model relies on, and the loader explains faults."""

import re
from collections import Counter, defaultdict
from dataclasses import asdict
from functools import cache
from itertools import combinations
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import snowballstemmer
from rapidfuzz.distance import Levenshtein

from hubspoke.decoding import yaml_in
from hubspoke.offline.invented import invent_topic
from hubspoke.offline.library.topic_format import TopicEntry
from hubspoke.offline.library.topic_rules import problems, runs
from hubspoke.offline.library.words import words
from hubspoke.offline.library.yaml_file import MAX_BYTES
from hubspoke.offline.topic_file import (
    BUILT_IN,
    TopicFileError,
    built_in_topics,
    installed_topics,
    load_topic,
)

DOCS = (Path(__file__).parents[2] / "docs" / "topics.md").read_text(encoding="utf-8")
EXAMPLE = DOCS.split("```yaml\n")[1].split("```")[0]
FACT = "Parks and gardens offer forage over a long season because their plants flower in turn."

BUILT = built_in_topics()
INVENTED = [invent_topic(seed) for seed in range(50)]
ALL = [*BUILT, *INVENTED]
FAILURE_WORDS = re.compile(
    r"\b(no|not|none|nothing|missing|error\w*|fail\w*|unable|thin|limited|insufficient|gaps?|unavailable)\b",
    re.I,
)
EVERYDAY = (
    "research report write design service source news data analysis work cost search agent plan policy "
    "charge cycle promotion publishing review summary finding topic coverage"
)

each_kind = pytest.mark.parametrize(
    "topics", [*([t] for t in BUILT), INVENTED], ids=[*(t.name for t in BUILT), "invented"]
)
stem = cache(snowballstemmer.stemmer("english").stemWord)


@cache
def stemmed(text):
    return f" {' '.join(map(stem, words(text)))} "


def names(thing, text):
    return any(stemmed(name) in stemmed(text) for name in (thing.name, *thing.aliases))


def named_areas(topic, text):
    return [area.name for area in topic.areas if names(area, text)]


def areas_of(topics):
    return [(topic, area) for topic in topics for area in topic.areas]


def facts_of(topic):
    return [fact for area in topic.areas for fact in area.facts] + [lookup.fact for lookup in topic.lookups]


def built_in(word):
    (topic,) = (topic for topic in BUILT if word in topic.name)
    return topic


def test_six_topics_say_that_they_are_model_written_and_are_in_the_docs():
    assert len(BUILT) == 6
    for path in BUILT_IN.glob("*.yaml"):
        assert path.read_text(encoding="utf-8").startswith("# Model-written teaching material.")
    for topic in BUILT:
        assert 5 <= len(topic.areas) <= 8
        tiers = [[a.name for a in topic.areas if a.prominence == p] for p in ("obvious", "wider", "fringe")]
        row = " | ".join([topic.name, *map(", ".join, tiers), str(len(conflicts(topic)))])
        assert " ".join(row.split()) in DOCS


def test_built_in_files_keep_the_rules_for_any_topic_file():
    for path in BUILT_IN.glob("*.yaml"):
        entry = TopicEntry.model_validate(yaml_in(path))
        assert asdict(load_topic(path)) == asdict(entry.topic())
        assert not list(problems(entry, [topic for topic in BUILT if topic.name != entry.name]))


def test_the_energy_topic_has_the_areas_that_the_capstone_asks_for():
    topic = built_in("renewable")
    said = ["solar", "wind", "geothermal", "biogas", "wave energy", "hydroelectric", "fusion"]
    assert [named_areas(topic, text) for text in said] == [[area.name] for area in topic.areas]
    assert [t for t in BUILT if t.areas_stand_alone] == [topic]


@pytest.mark.parametrize(
    ("word", "wording"),
    [
        ("renewable", "a report on Renewables"),
        ("bank", "why people are closing their accounts"),
        ("bank", "reasons for bank account closure"),
        ("bank", "why bank customers leave"),
        ("creative", "AI and the creative industry"),
    ],
)
def test_usual_wordings_name_one_topic(word, wording):
    assert [topic for topic in BUILT if names(topic, wording)] == [built_in(word)]


def conflicts(topic):
    measures = defaultdict(list)
    for fact in facts_of(topic):
        if fact.measure:
            measures[fact.measure].append(fact)
    return list(measures.values())


def test_conflicts_differ_in_value_source_and_date():
    assert [len(conflicts(built_in(word))) for word in ("renewable", "bank", "creative")] == [0, 2, 1]
    for one, other in (pair for topic in ALL for pair in conflicts(topic)):
        assert one.value != other.value
        assert one.document.publisher != other.document.publisher
        assert one.document.date != other.document.date


@each_kind
def test_an_area_has_four_documents_of_two_facts(topics):
    for _, area in areas_of(topics):
        documents = Counter(fact.document for fact in area.facts)
        assert [document.kind for document in documents] == ["news", "paper", "news", "internal"]
        assert set(documents.values()) == {2}


@each_kind
def test_a_fact_is_one_plain_sentence(topics):
    for topic in topics:
        for text in (fact.text for fact in facts_of(topic)):
            assert 14 <= len(text.split()) <= 24, text
            assert re.fullmatch(r"[A-Z](?:[A-Za-z0-9 ,]|\b['-]\b|(?<=\d)\.(?=\d))+\.", text), text
            assert not FAILURE_WORDS.search(text), text
            assert not any(names(other, text) for other in (topic, *BUILT)), text


@each_kind
def test_facts_and_facets_name_their_own_area_alone(topics):
    for topic, area in areas_of(topics):
        assert len(set(area.facets)) == 3
        for text in (*area.facets, *(fact.text for fact in area.facts)):
            assert named_areas(topic, text) == [area.name], text


@each_kind
def test_scope_and_drift_give_nothing_else_away(topics):
    for topic, area in areas_of(topics):
        assert 8 <= len(area.scope.split()) <= 14, area.scope
        for text in (area.scope, area.drift, area.gap):
            assert set(named_areas(topic, text)) <= {area.name}, text
            assert not names(topic, text), text


@each_kind
def test_later_facts_fill_the_gap(topics):
    for topic, area in areas_of(topics):
        assert 3 <= len(area.gap.split()) <= 5
        for other in topic.areas:
            assert stemmed(area.gap) not in stemmed(" ".join((other.scope, *other.facets)))
            assert other is area or other.gap != area.gap
        shared = [set(stemmed(area.gap).split()) & set(stemmed(fact.text).split()) for fact in area.facts]
        assert not shared[0], area.gap
        assert sum(len(found) >= 2 for found in shared[1:]) >= 2, area.gap


@each_kind
def test_only_holding_a_fact_counts_as_holding_it(topics):
    for topic in topics:
        held = set().union(*(runs(fact.text) for fact in facts_of(topic)))
        texts = [topic.name, *(lookup.question for lookup in topic.lookups)]
        texts += [text for a in topic.areas for text in (a.name, a.scope, a.gap, a.drift, *a.facets)]
        for text in (*texts, *(fact.document.title for fact in facts_of(topic))):
            assert not runs(text) & held, text


@each_kind
def test_a_lookup_is_identified_by_its_phrases_alone(topics):
    for topic in topics:
        assert len(topic.lookups) >= 2
        briefs = " ".join(" ".join((topic.name, a.name, a.scope, a.gap, *a.facets)) for a in topic.areas)
        findings = " ".join(fact.text for area in topic.areas for fact in area.facts)
        for lookup in topic.lookups:
            assert re.fullmatch(r"(What|When|Who|How many|In what year) .*\?", lookup.question)
            assert stemmed(lookup.phrases[0]) in stemmed(lookup.question)
            for phrase in lookup.phrases:
                assert 2 <= len(phrase.split()) <= 4
                assert stemmed(phrase) not in stemmed(briefs) + stemmed(findings)


def test_no_alias_is_an_everyday_word_or_names_an_energy_area_elsewhere():
    energy = built_in("renewable")
    for topic in ALL:
        for thing in (topic, *topic.areas):
            assert not any(names(thing, word) for word in EVERYDAY.split()), thing.name
            if topic is not energy:
                assert not named_areas(energy, " ".join((thing.name, *thing.aliases)))
        if topic is not energy:
            texts = [f.text for f in facts_of(topic)] + [t for a in topic.areas for t in (a.scope, *a.facets)]
            assert not named_areas(energy, " ".join(texts))


def test_every_fact_can_be_told_from_every_other_even_by_its_opening():
    texts = [fact.text for topic in ALL for fact in facts_of(topic)]
    holders = Counter(run for text in texts for run in runs(text))
    for text in texts:
        assert sum(holders[run] == 1 for run in runs(text)) >= 3, text
        assert any(holders[run] == 1 for run in runs(" ".join(text.split()[:7]))), text


def test_every_document_has_its_own_reserved_address():
    documents = {fact.document for topic in ALL for fact in facts_of(topic)}
    assert len({document.url for document in documents}) == len(documents)
    assert all(urlsplit(document.url).hostname.endswith(".example") for document in documents)


def test_invented_topics_have_their_own_words():
    seen = []
    for topic in INVENTED:
        assert [area.prominence for area in topic.areas] == ["obvious"] * 2 + ["wider"] * (
            len(topic.areas) - 2
        )
        assert topic.areas_stand_alone
        own = [*topic.aliases, *(area.aliases[0] for area in topic.areas)]
        own += [lookup.phrases[0].split()[0] for lookup in topic.lookups]
        assert all(len(word) >= 7 for word in own)
        assert all(Levenshtein.distance(a.lower(), b.lower()) >= 3 for a, b in combinations(own, 2))
        assert [lookup.question.split()[0] for lookup in topic.lookups] == ["What", "How", "In"]
        for text in (text for lookup in topic.lookups for text in (lookup.question, lookup.fact.text)):
            assert not names(topic, text) and not named_areas(topic, text)
        seen += own
    assert len(set(seen)) == len(seen)
    assert {len(topic.areas) for topic in INVENTED} == {6, 7}


def test_a_seed_always_gives_the_same_topic():
    assert invent_topic(3) is INVENTED[3]
    assert asdict(invent_topic.__wrapped__(3)) == asdict(INVENTED[3])
    assert invent_topic(-3).name != INVENTED[3].name


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("HUBSPOKE_TOPICS", raising=False)
    Path("topics").mkdir()

    def save(content, name="bees.yaml"):
        path = Path("topics", name)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def test_the_documented_example_loads_with_its_defaults(save):
    topic = load_topic(save(EXAMPLE))
    assert [area.prominence for area in topic.areas] == ["obvious", "obvious", "wider"]
    forage = topic.area("Forage")
    assert forage.facts[0].text == FACT
    assert forage.facts[0].document.url == "https://course-library.example/what-the-bees-found"
    assert all("Forage" in facet for facet in forage.facets)
    assert topic.area("Swarming").facts[1].value == "41"
    assert topic.lookups[0].fact.document.date == "2024-05-01"


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + EXAMPLE.replace("\n", "\r\n"),
        EXAMPLE.encode("utf-16"),
        f"---\n{EXAMPLE}---\n",
        EXAMPLE.replace("kind: internal", "kind: Internal"),
        EXAMPLE.replace("name: Forage", "name: Forage\n    aliases:"),
        EXAMPLE.replace(FACT, ">\n            " + FACT.replace("over ", "over\n            ")),
    ],
    ids=["bom-crlf", "utf-16", "markers", "capital", "blank", "folded"],
)
def test_a_file_reads_the_same_however_it_was_saved(save, content):
    clean = asdict(load_topic(save(EXAMPLE)))
    save(content)
    assert asdict(installed_topics()[-1]) == clean


FAULTS = [
    (
        "aliases: [apiary]",
        "alaises: [apiary]",
        5,
        "(areas 1 > alaises): unknown key 'alaises'. Did you mean 'aliases'?",
    ),
    ("areas:", "area:", 3, "Did you mean 'areas'?"),
    ("kind: internal", "zzz: 1", 22, "The keys here are title, date"),
    ("kind: internal", "title: Again", 22, "the key 'title' is already on line 21"),
    ("kind: internal", "kind: blog", 22, "should be 'news', 'paper' or 'internal'"),
    ("        date: 2025-06-02\n", "", 14, "(areas 2 > documents 1 > date): this is required"),
    ("2025-06-02", "02/06/2025", 15, "not a date in the form"),
    ("name: Forage", "name: Forage\n    aliases: [Apiaries]", 13, "already names the area 'Hive siting'"),
    ("name: Forage", "name: Hive siting", 12, "already names the area 'Hive siting'"),
    ("[apiary]", "[city bees]", 5, "already names the topic"),
    ("[apiary]", "apiary", 5, "should be a list"),
    ("[apiary]", "['?']", 5, "at least one word"),
    ("name: Forage", "name: Forage (wild)", 12, "remove the '('"),
    (FACT, "Bees like flowers.", 17, "too short to recognise"),
    (FACT, "Note: " + FACT, 17, "quotes round it"),
    (
        "Swarming is most common in late spring, when a growing colony runs out of room.",
        FACT,
        26,
        "used twice",
    ),
    ("What the bees found", "Where to put a hive", 14, "already the address"),
    ("kind: internal", "url: javascript:alert(1)", 22, "starts with https://"),
    ("value: 41", "value: 14", 27, "'14' is not in the fact's text"),
    ("            value: 41\n", "", 27, "both measure and value"),
    ("name: urban", "format: 2\nname: urban", 1, "should be '1'"),
    ("    documents:", "    prominence: wider\n    documents:", 3, "at least one area 'prominence: obvious'"),
    ("    aliases: [apiary]", "\taliases: [apiary]", 5, "not valid YAML"),
    ("[apiary]", "*other", 5, "in place of the reference"),
    ("[apiary]", "[" * 20 + "]" * 20, 5, "nested more than"),
    ("[apiary]", "[" * 100_000, 5, "nest"),
    ("[apiary]", "[&a [x, x], [*a, *a]]", 5, "the reference *a"),
    ("[apiary]", "[apiary]\n    '': b", 6, "must be a plain word"),
    ("[apiary]", "[api\x07ary]", 5, "plain UTF-8"),
    ("lookups:", "---\nlookups:", 31, "second YAML document"),
    ("city bees", "Renewables", 2, "already names the topic 'renewable energy technologies'"),
    ("[apiary]", "[apiary]\n    ? [a]\n    : b", 6, "a key must be a plain word"),
    (FACT, BUILT[0].areas[0].facts[0].text, 17, "used twice"),
    (
        FACT,
        BUILT[0].areas[0].facts[0].text[:-1] + " in every town we visited.",
        17,
        "repeats one in another topic",
    ),
]


@pytest.mark.parametrize(("old", "new", "line", "message"), FAULTS, ids=[fault[3] for fault in FAULTS])
def test_a_fault_is_named_with_its_file_and_line(save, old, new, line, message):
    path = save(EXAMPLE.replace(old, new))
    with pytest.raises(TopicFileError) as raised:
        installed_topics()
    assert re.match(rf"{re.escape(str(path))}, line {line}\b", str(raised.value))
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "not a topic file"),
        ("- a list", "not a topic file"),
        (EXAMPLE.replace("Forage", "Caf\u00e9s").encode("cp1252"), "line 12: .*UTF-8"),
        (EXAMPLE + "#" * MAX_BYTES, "at most 256 KiB"),
    ],
    ids=["empty", "list", "cp1252", "huge"],
)
def test_a_file_that_cannot_be_used_says_why(save, content, message):
    with pytest.raises(TopicFileError, match=message):
        load_topic(save(content))


def test_a_missing_file_or_folder_is_named(save, monkeypatch):
    with pytest.raises(TopicFileError, match=r"absent\.yaml: cannot be read"):
        load_topic("absent.yaml")
    monkeypatch.setenv("HUBSPOKE_TOPICS", "absent")
    with pytest.raises(TopicFileError, match="HUBSPOKE_TOPICS names absent"):
        installed_topics()


def test_other_files_in_the_folder_are_passed_over(save):
    save("name: week one\nreading: [a, b]\n", "syllabus.yaml")
    save("{{ not: yaml", "template.yml")
    save("\n" * 2 * MAX_BYTES, "huge.yaml")
    save(b"\xff\x00\x80", "binary.yaml")
    save(EXAMPLE, "._bees.yaml")
    save(EXAMPLE, "bees.yaml.bak")
    Path("topics", "folder.yaml").mkdir()
    assert installed_topics() == BUILT


def test_own_topics_follow_the_built_in_ones_and_change_only_when_edited(save):
    save(EXAMPLE, "Bees.YML")
    first = installed_topics()
    assert first[:-1] == BUILT and first[-1].name == "urban beekeeping"
    assert installed_topics() == first
    save(EXAMPLE.replace("urban beekeeping", "civic beekeeping"), "Bees.YML")
    assert installed_topics()[-1].name == "civic beekeeping"


def test_the_variable_names_another_folder(save, monkeypatch):
    save(EXAMPLE)
    monkeypatch.setenv("HUBSPOKE_TOPICS", str(Path("topics").rename("elsewhere")))
    assert installed_topics()[-1].name == "urban beekeeping"


def test_an_area_clashes_with_another_topic_only_if_it_stands_alone(save):
    save(EXAMPLE.replace("apiary", "solar"))
    assert installed_topics()[-1].areas[0].aliases == ("solar",)
    save("areas_stand_alone: true\n" + EXAMPLE.replace("apiary", "solar"))
    with pytest.raises(TopicFileError, match="already names 'Solar power'"):
        installed_topics()
