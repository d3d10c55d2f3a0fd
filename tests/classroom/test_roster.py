import pytest

from hubspoke.classroom.roster import MAX_BYTES, Person, read_roster
from hubspoke.course.errors import CommandError

CLEAN = "id,first_name,last_name,email\n007,Zoë,Müller,zm@example.org\nbo,Bo,O'Neill,bo@example.org\n"
PEOPLE = [Person("007", "Zoë", "Müller", "zm@example.org"), Person("bo", "Bo", "O'Neill", "bo@example.org")]
SAVED = {
    "clean": CLEAN.encode(),
    "semicolons": CLEAN.replace(",", ";").encode(),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "decomposed accents": CLEAN.replace("ë", "e\u0308").encode(),
    "other headings": CLEAN.replace(
        "id,first_name,last_name,email", "Student ID,FIRST NAME,Surname,E-mail"
    ).encode(),
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n").encode(),
    "a title": f"Agents, spring term\n\n{CLEAN.replace(',', ';')}".encode(),
    "spaces": CLEAN.replace(",", " , ").encode(),
    "pasted twice": (CLEAN * 2).encode(),
}


def read(tmp_path, content):
    path = tmp_path / "roster.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_roster(path)


@pytest.mark.parametrize("form", SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, form):
    assert read(tmp_path, SAVED[form]) == PEOPLE


def test_a_canvas_gradebook_is_a_roster(tmp_path):
    text = 'Student,ID,SIS Login ID,Quiz\n    Points Possible,,,10\n"Müller, Zoë",4711,zm1,9\n'
    assert read(tmp_path, text) == [Person("zm1", "Zoë", "Müller", lms_user_id="4711")]


def test_a_moodle_list_without_ids_uses_the_address(tmp_path):
    text = '"First name","Last name","ID number","Email address"\nZoë,Müller,,zm@example.org\n'
    assert read(tmp_path, text) == [Person("zm", "Zoë", "Müller", "zm@example.org")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name\nBo\n", "no heading row"),
        ("id,name\n", "no students"),
        ("id,name\nbo,Bo A\nBO,Bo B\n", "line 3: two students"),
        ("id,name\n../up,Bo\n", "line 2: '../up' cannot be"),
        ("id,name\n,Bo\n", "line 2"),
        ("id,name\n1.2E+11,Bo\n", "line 2"),
        pytest.param("x" * (MAX_BYTES + 1), "too large", id="huge"),
    ],
)
def test_a_bad_roster_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(CommandError, match=cause):
        read(tmp_path, content)
