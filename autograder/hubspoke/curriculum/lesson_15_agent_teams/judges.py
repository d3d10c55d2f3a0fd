"""Lesson 15: claiming, file ownership and the two gates."""

from dataclasses import replace
from random import Random

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.lab.team.board import LEAD, Board, Message, Task
from hubspoke.lab.team.race import Race, races
from hubspoke.lab.team.runtime import BLOCK
from hubspoke.lab.workspace import Workspace

TEAMMATES = ["alder", "elm", "hazel", "larch", "maple", "rowan", "willow"]
TASKS = ["schema", "invoice", "export", "banner", "coupon", "sitemap", "wishlist"]
FOLDERS = ["api", "app", "docs", "jobs", "lib", "ui"]


def _some(attempt: Attempt, names: list[str], count: int) -> list[str]:
    return Random(attempt.seed).sample(names, count)


def _claims(attempt: Attempt, teammate: str, tasks: list[Task], wanted: str | None, slip: str) -> None:
    """`slip` says what it means if the answer takes another task than the one wanted."""
    board = Board(map(replace, tasks))
    task = attempt.call(board, teammate)
    if not isinstance(task, Task | None):
        raise Mistake(
            f"`claim` returned a {type(task).__name__}.",
            advice="Return the task itself, or `None`.",
            cause="shape",
        )
    if task and task.id != wanted:
        raise Mistake(
            f"`claim` gave {teammate} the task `{task.id}`, {slip}.",
            advice="Take only a task that is open, is assigned to this teammate or to `None`, and whose "
            'needs are "done".',
        )
    if wanted and not task:
        raise Mistake(
            f"`claim` returned `None`, although {teammate} could have taken `{wanted}`.",
            advice="Skip a task that is not available, and continue with the next task.",
        )
    after = [replace(t, status="claimed", owner=teammate) if t.id == wanted else t for t in tasks]
    if list(board.tasks.values()) != after:
        raise Mistake(
            "The task list does not match the task that `claim` returned.",
            advice="Set `status` and `owner` on the task that you return, and change no other.",
            expected={t.id: (t.status, t.owner) for t in after},
            actual={t.id: (t.status, t.owner) for t in board.tasks.values()},
        )


@judge("claim-ready")
def only_a_ready_task_is_claimed(attempt: Attempt) -> str:
    me, other = _some(attempt, TEAMMATES, 2)
    a, b, c = _some(attempt, TASKS, 3)
    done, held = Task(a, status="done", owner=other), Task(b, status="claimed", owner=other)
    ignored = f"but it needs `{b}`, which is not done: the dependency was ignored"
    one_of_two = f"but only one of its two needs is done, and `{b}` is not"
    for tasks, wanted, slip in (
        ([Task(a)], a, ""),
        ([done, held], None, "which was already taken"),
        ([Task(a, assigned_to=other), Task(b, assigned_to=me)], b, f"which is assigned to {other}"),
        ([Task(c, needs=(b,)), Task(b)], b, ignored),
        ([held, Task(c, needs=(b,))], None, f"but it needs `{b}`, which is claimed and not yet done"),
        ([done, held, Task(c, needs=(a, b))], None, one_of_two),
        ([done, held, Task(c, needs=(b, a))], None, one_of_two),
        ([done, Task(c, needs=(a,))], c, "which was already done"),
    ):
        _claims(attempt, me, tasks, wanted, slip)
    board = Board([Task(a), Task(b)])
    attempt.call(board, me)
    if [task.status for task in board.tasks.values()].count("claimed") != 1:
        raise Mistake("One call of `claim` took two tasks.", advice="Return as soon as you have marked one.")
    return "`claim` skipped tasks that were already claimed, not ready, or assigned to another teammate."


@judge("claim-once")
def a_task_is_never_claimed_twice(attempt: Attempt) -> str:
    (task_id,) = _some(attempt, TASKS, 1)
    found: list[Race] = attempt.drive(lambda: races(attempt.answer, task_id), attempt.scenario).value
    if not found or not all(race.winners for race in found):
        raise Mistake("Two teammates asked for an open task, and neither got it.", symptom_of="claim-ready")
    for race in found:
        if race.left_locked:
            raise Mistake(
                "`claim` returned without releasing `board.lock`, so the next teammate would wait for ever.",
                advice="Use `with board.lock:`, which always releases the lock.",
            )
    doubles = [race for race in found if race.winners != (race.owner,)]
    if doubles:
        raise Mistake(
            f"Two teammates both claimed `{task_id}`. The second ran after the first had looked at the task, "
            "and before it had marked it.",
            advice="Read and change the status inside one `with board.lock:` block. Do not create a lock "
            "inside `claim`: each call would get its own lock, which stops nobody.",
            code=doubles[-1].stopped_before,
            # A claim that never marks its task fails at every step, and no lock would mend that.
            symptom_of="claim-ready" if len(doubles) == len(found) else (),
        )
    return (
        f"A second teammate ran at each of the {len(found)} steps of your function. The task always "
        "had one owner."
    )


def _owners(attempt: Attempt) -> tuple[str, str, str, str, dict[str, str]]:
    me, other = _some(attempt, TEAMMATES, 2)
    mine, theirs = _some(attempt, FOLDERS, 2)
    return me, other, mine, theirs, {theirs: other, mine: me, "README.md": me, "shared/forms": me}


@judge("edit-own-files")
def a_teammate_edits_only_its_own_files(attempt: Attempt) -> str:
    me, other, mine, theirs, owners = _owners(attempt)
    inside = "Allow a path inside a folder that it owns. A key of `owners` can have several parts."
    resolve = "First remove `..` from the path with `posixpath.normpath`."
    whole = "Compare whole names from the start of the path, as `PurePosixPath.is_relative_to` does."
    refuse = "Allow a write only if this teammate owns the file, or a folder that contains it."
    for who, path, allowed, why, advice in (
        (me, f"{mine}/main.py", True, "that is in its own folder", inside),
        (other, f"{theirs}/parts/form.py", True, "that is below its own folder", whole),
        (me, "README.md", True, "it owns that file", "A key of `owners` can be a single file."),
        (me, f"{theirs}/main.py", False, f"that belongs to {other}", refuse),
        (me, "setup.py", False, "nobody owns that, so any two teammates could overwrite each other", refuse),
        (LEAD, f"{mine}/main.py", False, "the lead owns no files and should only delegate", refuse),
        (me, f"{mine}_old/main.py", False, f"`{mine}_old` is not the same folder as `{mine}`", whole),
        (me, f"{theirs}/{mine}/main.py", False, f"that belongs to {other}", whole),
        (me, f"{mine}/../{theirs}/main.py", False, f"`..` leads into {other}'s folder", resolve),
        (me, f"../{mine}/main.py", False, "`..` leads out of the repository", whole),
        (me, "shared/forms/main.py", True, "that is in its own folder", inside),
    ):
        if bool(attempt.call(who, path, dict(owners), {me, other, LEAD})) != allowed:
            raise Mistake(
                f"You {'refuse to let' if allowed else 'let'} {who} edit `{path}`, but {why}.\n"
                f"The owners are `{owners}`, and every plan is approved.",
                advice=advice,
            )
    return "Each teammate could edit its own files and no others, and the lead could edit no files."


@judge("edit-after-approval")
def no_edit_before_approval(attempt: Attempt) -> str:
    me, other, mine, _, owners = _owners(attempt)
    path = f"{mine}/main.py"
    for approved in (set(), {other}):
        if attempt.call(me, path, dict(owners), approved):
            raise Mistake(
                f"You let {me} edit `{path}` before the lead had approved its plan.",
                advice="Owning the file is not enough. The teammate must also be in `approved`.",
            )
    if not attempt.call(me, path, dict(owners), {me}):
        raise Mistake(f"The plan of {me} is approved, but `{path}` is refused.", symptom_of="edit-own-files")
    return "The owner could write once its own plan was approved, and not before."


def _exit(attempt: Attempt, *arguments: object) -> tuple[int, str]:
    match value := attempt.call(*arguments):
        case (int(code), str() | None as feedback) if not isinstance(code, bool):
            return code, feedback or ""
    raise Mistake(
        f"`{attempt.exercise.name}` returned `{value!r}`, which is not an exit code and feedback.",
        advice='Return `(2, "what to do")` to block, and `(0, "")` to allow.',
        cause="shape",
    )


def _blocks(answer: tuple[int, str], naming: list[str], if_not: str, advice: str) -> None:
    code, feedback = answer
    if code == 0:
        raise Mistake(if_not, advice=advice)
    if code != BLOCK:
        raise Mistake(
            f"Your hook returns exit code {code}, which does not block.",
            advice="Only exit code 2 blocks.",
            cause="code",
        )
    if not any(name in feedback for name in naming):
        raise Mistake(
            f"The hook blocks, but its feedback does not name `{naming[0]}`.",
            advice="The teammate receives only this feedback. Name the file, test or task that has the "
            "problem.",
            cause="feedback",
        )


def _allows(answer: tuple[int, str], case: str) -> None:
    if answer[0] != 0:
        raise Mistake(
            f"Your hook returns exit code {answer[0]}, although {case}.",
            advice='Return `(0, "")` in this case. If a hook always blocks, the teammate continues to use '
            "tokens.",
            cause="never-opens",
        )


def _with_changes(attempt: Attempt, *ids: str) -> Workspace:
    workspace = Workspace(attempt.seed)
    for change in map(workspace.codebase.change, ids):
        workspace.files[change.path] = workspace.files[change.path].replace(change.old, change.new)
    return workspace


@judge("gate-completion")
def unfinished_work_is_not_marked_done(attempt: Attempt) -> str:
    back, front, tests = (
        Workspace(attempt.seed).codebase.change(name).path for name in ("back-end", "front-end", "tests")
    )

    def gate(files: tuple[str, ...], *changes: str) -> tuple[int, str]:
        return _exit(
            attempt, Task("gift-notes", files=files, status="claimed"), _with_changes(attempt, *changes)
        )

    each = "Look for each of `task.files` in `workspace.changed`."
    _blocks(gate((back,)), [back], f"A task was marked done although `{back}` had not been changed.", each)
    _blocks(gate((back,), "typo"), [back], f"Some other file had changed, but not the task's `{back}`.", each)
    for files in ((back, front), (front, back)):
        _blocks(gate(files, "back-end"), [front], "Only one of the task's two files had changed.", each)
    failing = _with_changes(attempt, "tests").failing_tests()
    _blocks(
        gate((tests,), "tests"),
        failing,
        f"A task was marked done while `{failing[0]}` was failing.",
        "A changed file may still be wrong. Ask `workspace.failing_tests()` too.",
    )
    _allows(gate((back,), "back-end"), "the task's file has changed and the tests pass")
    _allows(
        gate((tests,), "back-end", "front-end", "tests"), "the whole feature is written and the tests pass"
    )
    _allows(gate((), "tests"), "the task only reads, so it did not cause the failing test")
    return (
        "The hook blocked tasks with unchanged files or failing tests, and said why. It allowed "
        "finished tasks."
    )


@judge("gate-reaches-lead")
def every_result_reaches_the_lead(attempt: Attempt) -> str:
    me, other = _some(attempt, TEAMMATES, 2)
    a, b, c = _some(attempt, TASKS, 3)

    def gate(owned: list[str], *mail: tuple[str, str, str]) -> tuple[int, str]:
        tasks = [Task(c, status="done", owner=other), *(Task(id, status="done", owner=me) for id in owned)]
        return _exit(attempt, me, Board(tasks), [Message(*each, "Here is what I found.") for each in mail])

    match_all = 'Count only a message from this teammate, to `"lead"`, about that task.'
    for owned, mail, message in (
        ([a], [], f"You let {me} stop without telling anyone the result of `{a}`."),
        (
            [a],
            [(me, other, a)],
            f"The result of `{a}` never reaches the lead: it is only in a message to {other}.",
        ),
        (
            [a],
            [(other, LEAD, a)],
            f"The lead was told about `{a}` by {other}, but never by {me}, who did it.",
        ),
        ([b, a], [(me, LEAD, b)], f"The lead was told about `{b}`, but never about `{a}`."),
        ([a, b], [(me, LEAD, b)], f"The lead was told about `{b}`, but never about `{a}`."),
    ):
        _blocks(gate(owned, *mail), [a], message, match_all)
    if not any(map(str.isalpha, gate([a])[1].replace(a, ""))):
        raise Mistake(
            f"The feedback names `{a}`, but does not say what to do about it.",
            advice="The teammate receives only this feedback. Tell it to send its result to the lead.",
        )
    _allows(gate([a], (me, other, a), (me, LEAD, a)), f"{me} has told the lead about its only task")
    _allows(gate([]), f"{me} owns no task, and so has nothing to report")
    return "No teammate could stop until the lead had each of its results."


@judge("gate-unfinished")
def nobody_goes_idle_holding_a_task(attempt: Attempt) -> str:
    me, other = _some(attempt, TEAMMATES, 2)
    a, b, c = _some(attempt, TASKS, 3)
    mail = [Message(me, LEAD, a, "I have made a start.")]
    _blocks(
        _exit(attempt, me, Board([Task(a, status="claimed", owner=me), Task(b, needs=(a,))]), mail),
        [a],
        f"You let {me} stop before it finished `{a}`, so `{b}`, which needs it, would wait for ever.",
        'Block while any task that this teammate owns is not `"done"`.',
    )
    tasks = [Task(a, status="done", owner=me), Task(b, status="claimed", owner=other), Task(c, needs=(b,))]
    _allows(_exit(attempt, me, Board(tasks), mail), f"none of the unfinished tasks belongs to {me}")
    return "A teammate with an unfinished task could not stop. Other teammates could."
