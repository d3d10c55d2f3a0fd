"""The overlap map: which searcher fetched which document."""

from collections import Counter
from collections.abc import Iterable, Mapping

from hubspoke.lab.findings import Finding
from hubspoke.lab.views.figure import figure
from hubspoke.lab.views.view import COLOURS


def show_overlap(findings: Mapping[str, Iterable[Finding]]) -> None:
    """Show a row for each searcher and a column for each document."""
    read = {
        name: list(dict.fromkeys(finding.source_url for finding in found if finding.source_url))
        for name, found in findings.items()
    }
    readers = Counter(url for urls in read.values() for url in urls)
    column = {url: number for number, url in enumerate(readers, 1)}
    shared = sum(count > 1 for count in readers.values())
    title = f"{len(readers)} documents, {shared or 'none'} fetched more than once"
    alt = " ".join(
        f"{name} fetched {len(urls)}, of which {sum(readers[url] > 1 for url in urls)} were duplicates."
        for name, urls in read.items()
    )
    marks = ((False, "Fetched once", "o", "blue"), (True, "Duplicate", "X", "red"))
    with figure(title, x="Document", y="Subagent", alt=alt, size=(7, 1.5 + 0.3 * len(read))) as axes:
        for is_shared, label, marker, colour in marks:
            points = [
                (column[url], row)
                for row, urls in enumerate(read.values())
                for url in urls
                if (readers[url] > 1) == is_shared
            ]
            if points:
                across, down = zip(*points, strict=True)
                axes.scatter(across, down, s=90, marker=marker, color=COLOURS[colour], label=label)
        axes.set_yticks(range(len(read)), list(read), parse_math=False)
        axes.set_xticks(list(column.values())[:: 1 + len(column) // 12])
        axes.set(xlim=(0.5, max(len(column), 1) + 0.5), ylim=(max(len(read), 1) - 0.5, -0.5))
        if readers:
            axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
