"""In the judge: the student's variables. A value is copied, and a function is called through a proxy."""

import inspect
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from hubspoke.checks.framework.proxy import Proxy
from hubspoke.checks.reference import reference
from hubspoke.checks.running.execution import ModelBroke, Options, OtherClient, OverBudget, RunEnding, Stalled
from hubspoke.course.outline import exercises
from hubspoke.lab.client import client_for
from hubspoke.lab.tools import run_tool
from hubspoke.marking import messages
from hubspoke.marking.arguments import copy_changes, packed
from hubspoke.marking.messages import ApiRequest, CallsSince, Collect, Ended, Question, ToolUse, Variable
from hubspoke.marking.plain import error_from_plain, from_plain
from hubspoke.marking.session import Session
from hubspoke.marking.watch import DidNotFinish
from hubspoke.offline.endpoints import Answer, answer
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.stand_in import OfflineModel
from hubspoke.offline.trace import Trace

UNDEFINED = object()


class RemoteVariables:
    def __init__(self, session: Session, undo: ExitStack) -> None:
        self.read: dict[str, list[object]] = {}  # every value that has been copied, by its name
        self.traces: list[Trace] = []  # of the calls that returned
        self._session, self._undo = session, undo

    def get(self, name: str, default: object = None) -> Any:
        session = self._session
        found = session.ask(("describe", name), Variable, session.limits.cell_seconds)
        if not found.is_defined:
            return default
        if found.is_the_reference and name in exercises():
            return getattr(reference(exercises()[name].lesson), name)
        with _refusing_nonsense(session):
            if function := found.function:
                signatures = map(_signature, (function.outer_parameters, function.parameters))
                return Proxy(partial(self._call, name), function.is_async, *signatures, self)  # type: ignore[call-arg,arg-type]
            self.read.setdefault(name, []).append(from_plain(found.value))
        return self.read[name][-1]

    def _call(
        self, name: str, scenario: Scenario, options: Options, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[Trace, RunEnding]:
        session, server = self._session, ModelServer(scenario, options)
        order = ("call", name, packed((args, kwargs)), options.paced)
        try:
            ended = session.ask(order, Ended, session.limits.check_seconds, server.serve)
            with _refusing_nonsense(session):
                ending, given = _ending(ended), [*args, *kwargs.values()]
                for place, changed in ended.changed.items():
                    copy_changes(given[place], from_plain(changed), self._undo)
            if ended.left_threads_running:
                session.end_process()
        except DidNotFinish as stop:
            ending = RunEnding(error=Stalled(str(stop)), lines=session.position)
        ending.error, ending.references = server.cut_short or ending.error, session.called
        if not (ending.error or options.second_choices):
            self.traces.append(server.model.trace)
        return server.model.trace, ending


class ModelServer:
    """The offline model of one run. A call overlaps another only if it comes before that one is collected."""

    def __init__(self, scenario: Scenario, options: Options) -> None:
        self.model = OfflineModel(scenario, self._count, second_choices=options.second_choices)
        self.cut_short: BaseException | None = None
        self._budget = options.budget
        self._waiting: list[Answer] = []

    def serve(self, question: Question) -> Any:
        """None ends the run."""
        try:
            return None if self.cut_short else self._reply_to(question)
        except OverBudget as error:
            self.cut_short = error
        except DidNotFinish:
            raise
        except Exception as error:  # a bad request gets an error status, so this is our bug
            self.cut_short = ModelBroke(error)
        return None

    def _reply_to(self, question: Question) -> Any:
        match question:
            case ApiRequest():
                answered = answer(self.model, question.method, question.path, question.body.encode())
                if not (question.may_overlap and answered.timed):
                    return self._delivered(answered)
                self._waiting.append(answered)
                return len(self._waiting) - 1, answered.timed.due, answered.headers["request-id"]
            case Collect() if question.ticket in range(len(self._waiting)):
                return self._delivered(self._waiting[question.ticket])
            case ToolUse():
                return run_tool(question.model_dump(), self._client)
            case CallsSince():
                return [replace(call, library=None) for call in self.model.trace.calls[question.count :]]
        raise DidNotFinish("asked for a reply to a request that it never made")

    def _delivered(self, answered: Answer) -> Answer:
        if answered.timed:
            self.model.clock.wait_until(answered.timed.due, "")
        return replace(answered, timed=None)

    @cached_property
    def _client(self) -> Any:
        return client_for(self.model)

    def _count(self, _request: object) -> None:
        if len(self.model.trace) >= self._budget:
            raise OverBudget


def _ending(ended: Ended) -> RunEnding:
    error, unwritten = (error_from_plain(each) if each else None for each in (ended.error, ended.unwritten))
    return RunEnding(
        value=from_plain(ended.value),
        error=OtherClient() if ended.used_another_client else error,
        lines=ended.lines,
        thread_errors=[error_from_plain(each) for each in ended.thread_errors],
        printed=ended.printed,
        unwritten=unwritten,
    )


def _signature(parameters: list[messages.Parameter]) -> inspect.Signature:
    defaults = {"none": inspect.Parameter.empty, "plain": None, "async": _an_async_default}
    return inspect.Signature(
        [inspect.Parameter(each.name, each.kind, default=defaults[each.default]) for each in parameters]  # type: ignore[arg-type]
    )


async def _an_async_default() -> None:
    """All that a judge asks of a parameter's default is whether it is async."""


@contextmanager
def _refusing_nonsense(session: Session) -> Iterator[None]:
    try:
        yield
    except Exception:
        session.end_process()
        raise DidNotFinish("gave a result that cannot be read") from None
