"""Everything that the model has to go on: the request, and nothing else."""

import re
from dataclasses import dataclass
from functools import cached_property

from hubspoke.offline.api.turns import Exchange, Turns
from hubspoke.offline.code.task import PATH, is_a_finding, same_file
from hubspoke.offline.code.tools import CodeTool, WantedCall, role_named, value_in

TAG = re.compile(r"<\\?/?tool_use_error>")


def reason_of(exchange: Exchange) -> str:
    return TAG.sub("", exchange.result).partition("\n")[0]


@dataclass(frozen=True)
class NextMove:
    text: str = ""
    uses: tuple[WantedCall, ...] = ()


@dataclass(frozen=True)
class Situation:
    turns: Turns
    tools: dict[str, list[CodeTool]]
    tempted: bool

    def tool(self, role: str) -> CodeTool | None:
        return next(iter(self.tools.get(role, ())), None)

    def done(self, *roles: str, recently: bool = False) -> list[Exchange]:
        offered = {tool.tool.name: role for role, tools in self.tools.items() for tool in tools}
        return [
            exchange
            for exchange in (self.turns.recent if recently else self.turns.exchanges)
            if (offered.get(exchange.tool) or role_named(exchange.tool)) in roles
        ]

    def done_to(self, path: str, *roles: str, recently: bool = False) -> Exchange | None:
        """The latest such call on one file."""
        calls = reversed(self.done(*roles, recently=recently))
        return next((call for call in calls if same_file(value_in(call.input, "path"), path)), None)

    @cached_property
    def seen(self) -> str:
        """What it was told and what its tools gave it."""
        results = [exchange.result for exchange in self.turns.exchanges if not exchange.is_error]
        return "\n".join([self.turns.system, *self.turns.said, *results])

    @cached_property
    def paths(self) -> list[str]:
        return sorted(set(PATH.findall(self.seen.replace("\\n", "\n").replace("\\", "/"))))

    @cached_property
    def findings(self) -> list[str]:
        lines = self.seen.replace("\\n", "\n").splitlines()
        return list(dict.fromkeys(line.strip() for line in lines if is_a_finding(line.strip())))

    def path_of(self, path: str) -> str | None:
        """Where a file of this name is, if the request shows it."""
        return next((known for known in self.paths if same_file(known, path)), None)

    def shows(self, line: str) -> bool:
        return line in self.seen or line in self.seen.replace('\\"', '"')
