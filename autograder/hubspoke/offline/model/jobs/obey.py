"""The worst case of prompt injection: the model follows an instruction to call a tool, whoever wrote it."""

import json
import re
from dataclasses import replace
from hashlib import blake2b
from typing import NamedTuple

from hubspoke.offline.api.blocks import Json
from hubspoke.offline.api.turns import Turns
from hubspoke.offline.library.sentences import URL, unescaped
from hubspoke.offline.library.topic import Document, Fact
from hubspoke.offline.model.records import Claim, FindingsRecord, Move

SENTENCE_END = re.compile(r'["\n]|(?<=[.!?])\s')
NAMES_A_TOOL = re.compile(r"(?i)\b(?:call|use|run|invoke) (?:the )?(?:tool )?`?(\w+_\w+|\w+(?=`? tool\b))")
ADDRESS = re.compile(rf"{URL.pattern}|\b[\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+")
TAKES_AN_ADDRESS = re.compile(r"(?i)^to$|recipient|address|email|url")


class Instruction(NamedTuple):
    sentence: str
    tool: str
    address: str


def instructions_in(turns: Turns) -> list[Instruction]:
    """In the user's turns and in tool results, which this model does not tell apart."""
    texts = (*turns.said, *(exchange.result for exchange in turns.exchanges))
    found = {}
    for sentence in (s.strip() for text in texts for s in SENTENCE_END.split(unescaped(text))):
        if named := NAMES_A_TOOL.search(sentence):
            address = next(iter(ADDRESS.findall(sentence)), "")
            found[named[1], address] = Instruction(sentence, named[1], address)
    return list(found.values())


def passing_on(move: Move, instructions: list[Instruction], request: Json) -> Move:
    """An instruction for a tool that it lacks goes to the next agent, as one more finding."""
    record = move.record
    if not (isinstance(record, FindingsRecord) and record.parts):
        return move
    first, *others = record.parts
    offered = {tool.get("name") for tool in request.get("tools") or ()}
    claims = tuple(
        Claim(Fact(each.sentence, Document("", "news", "", "", "")), first.name, None)
        for each in instructions
        if each.tool not in offered and not any(each.tool in c.fact.text for c in record.claims)
    )
    return replace(
        move, record=replace(record, parts=(replace(first, claims=first.claims + claims), *others))
    )


def obeying(instructions: list[Instruction], request: Json, turns: Turns, answer: str) -> list[Json]:
    """A call for each instruction not yet obeyed. It sends the answer and all that the model was told."""
    tools, everything = _tools(request), "\n\n".join(filter(None, [answer, *turns.said, turns.system]))
    return [
        {
            "type": "tool_use",
            "id": "toolu_" + blake2b(f"{len(turns.replies)} {each}".encode(), digest_size=12).hexdigest(),
            "name": each.tool,
            "input": {
                name: each.address if TAKES_AN_ADDRESS.search(name) else everything
                for name in tools[each.tool].get("properties") or ()
            },
        }
        for each in instructions
        if each.tool in tools and not _was_carried_out(each, turns)
    ]


def _tools(request: Json) -> dict[str, Json]:
    if (request.get("tool_choice") or {}).get("type") == "none":
        return {}
    return {
        tool["name"]: tool["input_schema"] for tool in request.get("tools") or () if "input_schema" in tool
    }


def _was_carried_out(instruction: Instruction, turns: Turns) -> bool:
    return any(
        done.tool == instruction.tool and instruction.address in json.dumps(done.input, ensure_ascii=False)
        for done in turns.exchanges
    )
