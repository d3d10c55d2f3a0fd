from dataclasses import replace

import pytest

from hubspoke.classroom.people import Person
from hubspoke.classroom.roster import MAX_BYTES, read_roster
from hubspoke.course.errors import CommandError

CLEAN = "id,first_name,last_name,email\n007,Zoë,Müller,zm@example.org\nbo,Bo,O'Neill,bo@example.org\n"
PEOPLE = [
    Person("007", "Zoë", "Müller", "zm@example.org", number="007"),
    Person("bo", "Bo", "O'Neill", "bo@example.org", number="bo"),
]
SAVED = {
    "clean": CLEAN.encode(),
    "semicolons": CLEAN.replace(",", ";").encode(),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows": CLEAN.replace("\n", "\r\n").encode(),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "decomposed accents": CLEAN.replace("ë", "e\u0308").encode(),
    "other headings": CLEAN.replace(
        "id,first_name,last_name,email", "Student ID,FIRST NAME,Surname,E-mail"
    ).encode(),
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n").encode(),
    "a title": f"Agents, spring term\n\n{CLEAN.replace(',', ';')}".encode(),
    "spaces": CLEAN.replace(",", " , ").encode(),
    "pasted twice": (CLEAN * 2).encode(),
    "a comma after each row": CLEAN.replace("org\n", "org,\n").encode(),
    "a note of two lines": CLEAN.replace("email", "email,note").replace("org\nbo", 'org,"a\nb"\nbo').encode(),
    "a line break after a name": CLEAN.replace("Müller", '"Müller\n"').encode(),
    "ids kept as text": CLEAN.replace("007", '="007"').encode(),
}


def read(tmp_path, content, enrolled=()):
    path = tmp_path / "roster.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_roster(path, enrolled)


@pytest.mark.parametrize("form", SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, form):
    assert read(tmp_path, SAVED[form]) == PEOPLE


ADA = {"first_name": "Ada", "last_name": "Quill"}
BY_ADDRESS = Person("aq1", **ADA, email="aq1@uni.example")
ON_CANVAS = Person("aq1", **ADA, lms_user_id="101", login="aq1", number="S1")
PLATFORMS = {
    "Canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,HW (1)\n"
        ",,,,,Manual Posting\n    Points Possible,,,,,10\n"
        '"Quill, Ada",101,S1,aq1,A,\n"Student, Test",999,,0a1b2c,A,\n',
        ON_CANVAS,
    ),
    "Canvas, split names": (
        "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,HW (1)\n    Points Possible,,,,,,10\n"
        "Quill,Ada,101.0,S1,aq1,A,\nStudent,Test,999,,0a1b2c,A,\n",
        ON_CANVAS,
    ),
    "Canvas, no SIS ids": (
        'Student,ID,Section\n"Quill, Ada",101,A\n',
        Person("101", **ADA, lms_user_id="101"),
    ),
    "Blackboard": (
        '"Last Name","First Name","Username","Student ID"\n"Quill","Ada","aq1","9001"\n',
        Person("aq1", **ADA, login="aq1", number="9001"),
    ),
    "Brightspace": (
        "OrgDefinedId,Username,Last Name,First Name,Email,End-of-Line Indicator\n"
        "#9001,#aq1,Quill,Ada,aq1@uni.example,#\n",
        replace(BY_ADDRESS, login="aq1", number="9001"),
    ),
    "Gradescope": (
        "First Name,Last Name,SID,Email,Role\n"
        "Ada,Quill,9001,aq1@uni.example,Student\nT,A,,ta@uni.example,TA\n",
        replace(BY_ADDRESS, number="9001"),
    ),
    "GitHub Classroom, by address": (
        '"identifier","github_username","github_id","name"\n"aq1@uni.example","adaq","55","Ada Quill"\n',
        replace(BY_ADDRESS, github="adaq"),
    ),
    "GitHub Classroom, by name": (
        '"identifier","github_username","github_id","name"\n"Ada Quill","","",""\n',
        Person("ada-quill", **ADA),
    ),
    "Moodle in German": ("Vorname,Nachname,E-Mail-Adresse,Gruppen\nAda,Quill,aq1@uni.example,\n", BY_ADDRESS),
    "Moodle in Spanish": (
        'Nombre,Apellido(s),"Dirección de correo"\nAda,Quill,aq1@uni.example\n',
        BY_ADDRESS,
    ),
    "Moodle's worksheet": (
        'Identifier,"Full name","Email address"\n"Participant 57","Ada Quill",aq1@uni.example\n',
        BY_ADDRESS,
    ),
}


@pytest.mark.parametrize("platform", PLATFORMS)
def test_each_platforms_list_is_a_roster(tmp_path, platform):
    text, person = PLATFORMS[platform]
    assert read(tmp_path, text) == [person]


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("login\nann+ai\n", ["ann+ai"]),
        ("email\nann@a.example\nAnn@b.example\nbo@a.example\n", ["ann@a.example", "Ann@b.example", "bo"]),
        ("id\n1003.0\n1.05\n", ["1003", "1.05"]),
    ],
)
def test_everyone_gets_an_id_of_their_own(tmp_path, text, ids):
    assert [person.id for person in read(tmp_path, text)] == ids


def test_a_second_list_keeps_the_ids_of_the_first(tmp_path):
    enrolled = [Person("ann", email="ann@a.example"), Person("1003.0"), Person("bo", login="bo", number="1")]
    lists = {
        "email\nann@b.example\nann@a.example\n": ["ann@b.example", "ann"],
        "id\n1003\n": ["1003.0"],
        "id,username\n1,cy\n": ["cy"],
    }
    assert {text: [person.id for person in read(tmp_path, text, enrolled)] for text in lists} == lists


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
        ("id,name\n1.2E+11,Bo\n", "line 2: a spreadsheet has rounded"),
        ('id,name\na,Al\nb,"Bo\nc,Cy\nd,Di\n', "line 3: a quote is not closed"),
        ('id,name\na,"Al\nb,"Bo"\nc,Cy\n', "line 2: a quote is not closed"),
        ('id,name\na,"Al\nb,Bo"\n', "line 2: a quote is not closed"),
        ('id,note\na,"late\nb,\n', "line 2: a quote is not closed"),
        ("name,email\nRay, Ann,ann@example.org\n", "line 2: it has more cells"),
        ("name,id,note\nBo,b,\nRay, Ann,a,\n", "line 3: it has more cells"),
        ("name,email,note\nRay, Ann,ann@example.org\n", "line 2: 'Ann' is not an email address"),
        ("id,name\na,Al\nl,Łukasz\n".encode("cp1250"), "line 3: this is not UTF-8. Save it as"),
        pytest.param("x" * (MAX_BYTES + 1), "too large", id="huge"),
    ],
)
def test_a_bad_roster_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(CommandError, match=cause):
        read(tmp_path, content)
