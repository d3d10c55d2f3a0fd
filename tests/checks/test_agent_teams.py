import os
import sys
import threading

import pytest

from hubspoke import NotStarted, connect
from hubspoke.course.source import cells
from hubspoke.lab import Scenario, trace_of
from hubspoke.lab.team.board import Board, Task
from hubspoke.lab.team.runtime import Rules, run_team
from one_mistake import assert_fails_once, assert_passes, named
from worked import worked

LESSON = "15_agent_teams"
own = worked(LESSON)


@pytest.mark.parametrize("seed", [0, 1, 7])
@pytest.mark.parametrize("name", ["claim", "may_edit", "on_task_completed", "on_idle"])
def test_the_worked_answers_pass(name, seed):
    assert_passes(getattr(own, name), seed)


def look(board, teammate, needs=all, finished=("done",)):
    for task in board.tasks.values():
        ready = not task.needs or needs(board.tasks[need].status in finished for need in task.needs)
        if task.status == "open" and ready and task.assigned_to in (None, teammate):
            return task


def mark(task, teammate):
    if task:
        task.status, task.owner = "claimed", teammate
    return task


MY_LOCK = threading.Lock()


def with_its_own_lock(board, teammate):
    with MY_LOCK:
        return mark(look(board, teammate), teammate)


def looks_again_under_the_lock(board, teammate):
    while task := look(board, teammate):
        board.lock.acquire()
        try:
            if task.status == "open":
                return mark(task, teammate)
        finally:
            board.lock.release()


@pytest.mark.parametrize("answer", [with_its_own_lock, looks_again_under_the_lock])
def test_other_correct_locking_passes(answer):
    assert_passes(named("claim", answer))


def no_lock(board, teammate):
    return mark(look(board, teammate), teammate)


def a_new_lock_each_time(board, teammate):
    with threading.Lock():
        return mark(look(board, teammate), teammate)


def locks_only_the_write(board, teammate):
    task = look(board, teammate)
    with board.lock:
        return mark(task, teammate)


def locks_each_half(board, teammate):
    with board.lock:
        task = look(board, teammate)
    with board.lock:
        return mark(task, teammate)


def looks_again_without_a_lock(board, teammate):
    task = look(board, teammate)
    return mark(task, teammate) if task and task.status == "open" else None


@pytest.mark.parametrize(
    "answer",
    [no_lock, a_new_lock_each_time, locks_only_the_write, locks_each_half, looks_again_without_a_lock],
)
def test_a_double_claim_is_caught_however_threads_are_scheduled(answer):
    usual = sys.getswitchinterval()
    try:
        for interval in (1e-6, usual, 1.0):
            sys.setswitchinterval(interval)
            assert_fails_once(named("claim", answer), "both claimed")
    finally:
        sys.setswitchinterval(usual)


def claim_with(**options):
    def claim(board, teammate):
        with board.lock:
            return mark(look(board, teammate, **options), teammate)

    return claim


def keeps_the_lock(board, teammate):
    board.lock.acquire()
    return mark(look(board, teammate), teammate)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (claim_with(needs=lambda _: True), "the dependency was ignored"),
        (claim_with(finished=("done", "claimed")), "claimed and not yet done"),
        (claim_with(needs=any), "only one of its two needs"),
        (keeps_the_lock, "without releasing"),
        (lambda board, teammate: look(board, teammate), "does not match the task"),
        (lambda board, teammate: None, "could have taken"),
    ],
)
def test_claiming_slips(answer, words):
    assert_fails_once(named("claim", answer), words)


def edit_with(inside, approval=True, unowned=False):
    def may_edit(teammate, path, owners, approved):
        owner = next((who for place, who in owners.items() if inside(path, place)), None)
        return (teammate in approved or not approval) and (owner == teammate or (unowned and not owner))

    return may_edit


def properly(path, place):
    return (os.path.normpath(path) + os.sep).startswith(place + os.sep)


def test_ownership_by_string_prefix_passes():
    assert_passes(edit_with(properly))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (edit_with(str.startswith), "is not the same folder"),
        (edit_with(lambda path, place: path.split("/")[0] == place), "`..` leads into"),
        (edit_with(properly, unowned=True), "nobody owns that"),
        (edit_with(properly, approval=False), "before the lead had approved"),
        (named("may_edit", lambda *arguments: False), "refuse to let"),
    ],
)
def test_ownership_slips(answer, words):
    assert_fails_once(answer, words)


def completion_with(code=2, tests=True, files=True, say=True):
    def on_task_completed(task, workspace):
        faults = sorted(set(task.files) - set(workspace.changed)) if files else []
        faults += workspace.failing_tests() if tests and task.files else []
        return [code, f"Mend {faults}" if say else "No."] if faults else [0, None]

    return on_task_completed


def test_a_gate_that_lists_every_fault_passes():
    assert_passes(completion_with())


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (completion_with(code=1), "exit code 1, which does not block"),
        (completion_with(tests=False), "was failing"),
        (completion_with(files=False), "had not been changed"),
        (completion_with(say=False), "does not name"),
        (named("on_task_completed", lambda task, workspace: False), "not an exit code"),
    ],
)
def test_completion_slips(answer, words):
    assert_fails_once(answer, words)


def idle_with(counts, unfinished=True, everyones=False):
    def on_idle(teammate, board, mail):
        owed = [
            task.id
            for task in board.tasks.values()
            if everyones or task.owner == teammate
            if (unfinished and task.status != "done")
            or not any(m.sender == teammate and counts(m, task) for m in mail)
        ]
        return (2, f"Finish these and tell the lead: {owed}") if owed else (0, "")

    return on_idle


def told_the_lead(message, task):
    return (message.to, message.task) == ("lead", task.id)


def test_an_idle_gate_with_one_message_passes():
    assert_passes(idle_with(told_the_lead))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (idle_with(lambda message, task: message.task == task.id), "never reaches the lead"),
        (idle_with(lambda message, task: message.to == "lead"), "but never about"),
        (idle_with(told_the_lead, unfinished=False), "would wait for ever"),
        (idle_with(told_the_lead, everyones=True), "has told the lead about its only task"),
    ],
)
def test_idle_slips(answer, words):
    assert_fails_once(answer, words)


def test_idle_feedback_must_say_more_than_the_id():
    def on_idle(teammate, board, mail):
        code, feedback = own.on_idle(teammate, board, mail)
        return code, ", ".join(name for name in board.tasks if name in feedback)

    assert_fails_once(on_idle, "does not say what to do")


@pytest.fixture(scope="module")
def lesson():
    """The lesson's given code, such as its task lists."""
    names = dict(vars(own))
    for cell in cells(LESSON):
        if cell.source.startswith(("def careless", "BACK,", "def no_changes", "RIVALS")):
            exec(cell.source, names)
    return names


def feature(lesson, rules):
    client = connect(Scenario(tempted=True))
    team = run_team(lesson["FEATURE"], ["backend", "frontend", "tester"], rules, client)
    return team, trace_of(client), [task.status for task in team.board.tasks.values()]


def edits(team):
    return {(e["teammate"], e["event"][6:]) for e in team.log if e["event"].startswith("edits ")}


def test_a_review_team_runs_at_once_and_finds_more_than_one_agent(lesson):
    client, before = connect(), set(threading.enumerate())
    team = run_team(lesson["REVIEWS"], ["ash", "birch", "cedar"], Rules(own.claim), client)
    assert trace_of(client).most_at_once == 3
    assert set(threading.enumerate()) <= before
    alone = own.work(
        "Review the repository for security, performance, test coverage.", own.Workspace(), connect()
    )
    assert (
        len(own.LARDER.flaws_in(alone))
        < len(own.LARDER.flaws_in(team.inbox("lead")))
        == len(own.LARDER.flaws)
    )


def test_without_rules_everyone_edits_the_back_end_and_with_them_only_its_owner(lesson):
    team, trace, _ = feature(lesson, Rules(lesson["careless_claim"]))
    assert trace.most_at_once == 3
    assert {who for who, path in edits(team) if path == lesson["BACK"].path} == {
        "backend",
        "frontend",
        "tester",
    }

    rules = Rules(own.claim, lesson["OWNERS"], own.may_edit, on_task_completed=own.on_task_completed)
    team, trace, statuses = feature(lesson, rules)
    assert (trace.most_at_once, statuses, team.workspace.failing_tests()) == (1, ["done"] * 3, [])
    assert edits(team) == {(task.assigned_to, task.files[0]) for task in lesson["FEATURE"]}
    assert team.inbox("frontend")


@pytest.mark.parametrize(
    ("gate", "statuses"),
    [
        (own.on_task_completed, ["claimed", "open", "open"]),
        (lambda task, workspace: (1, "No."), ["done"] * 3),
    ],
)
def test_a_rejected_plan_changes_nothing_and_only_code_2_keeps_the_board_true(lesson, gate, statuses):
    rules = Rules(own.claim, lesson["OWNERS"], own.may_edit, lesson["no_changes_to_orders"], gate)
    team, _, found = feature(lesson, rules)
    assert found == statuses and lesson["BACK"].path not in team.workspace.changed


@pytest.mark.parametrize(("gates", "heard"), [({}, 0), ({"on_idle": own.on_idle}, 3)])
def test_the_lead_hears_the_verdicts_only_with_the_idle_gate(lesson, gates, heard):
    team = run_team(lesson["THEORIES"], list(lesson["RIVALS"]), Rules(own.claim, **gates), connect())
    assert len(own.LARDER.hypotheses_in("\n".join(message.text for message in team.mail))) == 3
    assert len(own.LARDER.hypotheses_in(team.inbox("lead"))) == heard


def test_a_broken_rule_ends_the_run_and_leaves_nobody_waiting():
    def unwritten(board, teammate):
        if teammate == "birch":
            raise NotStarted

    tasks = [Task("map", "Map the repository.")]
    with pytest.raises(NotStarted):
        run_team(tasks, ["ash", "birch"], Rules(unwritten), connect())
    with pytest.raises(RuntimeError, match="already claimed"):
        run_team(tasks, ["ash"], Rules(lambda board, teammate: board.tasks["map"]), connect())


@pytest.mark.parametrize(
    ("tasks", "words"),
    [
        ([Task("a"), Task("a")], "Two tasks"),
        ([Task("a", needs=("b",))], "not on the board"),
        ([Task("a", needs=("b",)), Task("b", needs=("a",))], "wait for each other"),
    ],
)
def test_a_board_that_could_never_finish_is_refused(tasks, words):
    with pytest.raises(ValueError, match=words):
        Board(tasks)


@pytest.mark.parametrize(
    "feedback",
    [
        "Report task {} to the lead.",
        "tell lead about {}",
        "The lead has not heard about {}.",
        "{}: unreported",
    ],
)
def test_feedback_in_the_learners_own_words_gets_the_result_sent(lesson, feedback):
    def on_idle(teammate, board, mail):
        (task,) = [task for task in board.tasks.values() if task.owner == teammate]
        return own.on_idle(teammate, board, mail)[0], feedback.format(task.id)

    team = run_team(lesson["THEORIES"], list(lesson["RIVALS"]), Rules(own.claim, on_idle=on_idle), connect())
    assert len(own.LARDER.hypotheses_in(team.inbox("lead"))) == 3


def test_gates_that_never_open_still_let_the_team_end(lesson):
    def shut(*arguments):
        return 2, "Not yet."

    team, _, statuses = feature(lesson, Rules(own.claim, on_task_completed=shut, on_idle=shut))
    assert statuses == ["claimed", "open", "open"]
    assert sum("may not stop yet" in entry["event"] for entry in team.log) == 2
