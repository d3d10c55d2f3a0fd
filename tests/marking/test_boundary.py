"""What crosses from the student's process is data, and a judge cannot tell it from the real thing."""

import json
import threading
from collections import defaultdict, namedtuple
from contextlib import ExitStack
from dataclasses import dataclass
from enum import StrEnum

import anthropic
import pytest
from pydantic import BaseModel, TypeAdapter

from hubspoke import connect
from hubspoke.checks import CLIENT
from hubspoke.checks.framework.crashes import describe, explain
from hubspoke.checks.framework.proxy import NeedsOneProcess
from hubspoke.checks.running.execution import Options, OverBudget
from hubspoke.lab import SPOKE_MODEL, Finding, Report, Scenario
from hubspoke.lab.team.board import Board, Task
from hubspoke.marking.arguments import copy_changes, packed, unpacked
from hubspoke.marking.messages import ApiRequest, Collect
from hubspoke.marking.plain import error_from_plain, error_to_plain, from_plain, to_plain
from hubspoke.marking.remote import ModelServer
from hubspoke.offline.trace import Trace

REQUEST = {"model": SPOKE_MODEL, "max_tokens": 500, "messages": [{"role": "user", "content": "Hello"}]}


def crossed(value):
    return from_plain(json.loads(json.dumps(to_plain(value))))


@pytest.mark.parametrize(
    "value",
    [
        {1: ("a", None), ("b", 2): [{3.5}, frozenset("x"), b"\xff", ...]},
        [Task("a", needs=("b",)), Finding(claim="c", source_url="u", date="d")],
    ],
)
def test_values_and_the_courses_records_arrive_equal(value):
    assert crossed(value) == value


def test_a_reply_arrives_as_a_message():
    reply = connect().messages.create(**REQUEST)
    assert crossed(reply).model_dump() == reply.model_dump()


def test_a_students_own_classes_fit_the_same_shapes():
    class Part(BaseModel):
        title: str
        text: str

    @dataclass
    class Mine:
        topic: str
        sections: list
        coverage: dict

        @property
        def completeness(self):
            return 0.5

    parts = [Part(title="A", text="a"), namedtuple("Pair", "title text")("B", "b")]
    mine = Mine("T", parts, defaultdict(str, A=StrEnum("Status", ["partial"]).partial))
    fitted = [
        TypeAdapter(Report).validate_python(each, from_attributes=True) for each in (mine, crossed(mine))
    ]
    assert fitted[0] == fitted[1] and repr(crossed(mine)) == repr(mine)


def test_an_endless_or_unreadable_value_arrives_as_something():
    ring = []
    ring += [ring, threading.Lock(), 10**5000]
    assert len(crossed(ring)) == 3


@pytest.mark.parametrize("place", ["subprocess:Popen", "builtins:print", "hubspoke.lab.workspace:Workspace"])
def test_no_class_is_made_but_the_courses_records(place):
    made = from_plain(["object", "X", place, {"args": "x"}, ["", ""], True])
    assert type(made).__module__ == "hubspoke.marking.plain"


class Mine(KeyError):
    pass


@pytest.mark.parametrize(
    "fail",
    [
        lambda: {}["key"],
        lambda: json.loads("```json"),
        lambda: Finding.model_validate_json("{"),
        lambda: connect().messages.create(**REQUEST | {"messages": []}),
        lambda: compile("def", "<cell>", "exec"),
        lambda: open("no such file"),  # noqa: SIM115
        lambda: (_ for _ in ()).throw(ExceptionGroup("several", [Mine("a")])),
    ],
)
def test_an_exception_gets_the_same_feedback(fail):
    with pytest.raises(Exception) as raised:
        fail()
    real = raised.value
    copy = error_from_plain(json.loads(json.dumps(error_to_plain(real))))
    said = [vars(explain("answer", each, Trace())) for each in (real, copy)]
    assert said[0] == said[1] and describe(real) == describe(copy)
    for kind in (KeyError, ValueError, anthropic.APIError):
        assert isinstance(copy, kind) == isinstance(real, kind)


def test_a_student_cannot_raise_the_judges_own_signals():
    assert not isinstance(error_from_plain(error_to_plain(OverBudget())), OverBudget)


def test_changes_to_arguments_come_back_and_are_undone_for_the_next_hand_in():
    log, board = ["old"], Board([Task("a")])
    (their_log, their_board, client), _ = unpacked(packed(((log, board, CLIENT), {})), lambda: "a client")
    their_log.append(("new", client))
    their_board.tasks["a"].owner = "elm"
    with ExitStack() as undo:
        copy_changes(log, crossed(their_log), undo)
        copy_changes(board, crossed(their_board), undo)
        assert (log, board.tasks) == (["old", ("new", "a client")], {"a": Task("a", owner="elm")})
    assert (log, board.tasks) == (["old"], {"a": Task("a")})


def test_a_closure_cannot_cross():
    with pytest.raises(NeedsOneProcess):
        packed(((lambda: None,), {}))


@pytest.mark.parametrize(
    ("order", "most"), [("send collect send collect", 1), ("send send collect collect", 2)]
)
def test_calls_overlap_only_if_one_is_sent_before_another_is_read(order, most):
    server, tickets = ModelServer(Scenario(), Options(paced=True)), []
    request = ApiRequest(
        kind="request", method="POST", path="/v1/messages", body=json.dumps(REQUEST), may_overlap=True
    )
    for step in order.split():
        if step == "send":
            tickets.append(server.serve(request)[0])
        else:
            server.serve(Collect(kind="collect", ticket=tickets.pop()))
    assert server.model.trace.most_at_once == most
