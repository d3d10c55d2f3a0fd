"""Which global names a cell defines and uses. This finds cells; it never decides a mark."""

import re
import symtable
import textwrap
import warnings
from dataclasses import dataclass
from functools import lru_cache

MAGIC = re.compile(r"^([ \t]*)[%!].*$", re.MULTILINE)
IMPORT = re.compile(r"^(?:from +\S+ +)?import +(.*)", re.MULTILINE)
DEFINITION = re.compile(r"^(?:(?:async +)?def +|class +|(?=\w+ *(?::.*)?=))(\w+)", re.MULTILINE)


@dataclass(frozen=True)
class Names:
    defines: frozenset[str]
    uses: frozenset[str]


@lru_cache(maxsize=1024)
def names_in(source: str) -> Names:
    try:
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
            table = symtable.symtable(textwrap.dedent(MAGIC.sub(r"\1pass", source)), "<cell>", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        # An answer with a syntax error is still the answer.
        imported = re.findall(r"\w+", " ".join(IMPORT.findall(source)))
        return Names(
            frozenset([*DEFINITION.findall(source), *imported]), frozenset(re.findall(r"\w+", source))
        )
    defined = {name.get_name() for name in table.get_symbols() if name.is_assigned() or name.is_imported()}
    return Names(frozenset(defined), frozenset(_globals_read(table)))


def _globals_read(table: symtable.SymbolTable) -> set[str]:
    found = {name.get_name() for name in table.get_symbols() if name.is_referenced() and name.is_global()}
    return found.union(*(_globals_read(child) for child in table.get_children()))
