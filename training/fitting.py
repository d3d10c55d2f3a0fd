"""Logistic regression, rounded to the integer weights that the package reads."""

from collections import Counter

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from hubspoke.offline.model.classifier import SCALE
from training.examples import ALL_WISHES, Example

# For each head: how closely it fits, and in how many examples a feature must occur.
SETTINGS = {
    "word": (1.0, 3),
    "layout": (1.0, 3),
    "ending": (1.0, 3),
    "subject": (0.3, 6),
    "mention": (1.0, 3),
    "number": (2.0, 2),
    "job": (3.0, 2),
    "sentence": (1.0, 3),
    "wish": (2.0, 3),
    "phase": (1.0, 2),
}
OF_NAMES = 3.0, 1
OF_TOKENS = ("word", "layout", "number", "subject")
FAR_FEATURES, DISTANT = (
    ("with ", "b ", "h ", "ahead ", "l1 ", "l2 ", "r1 ", "r2 ", "under "),
    0.4,
)  # they count for less
MOSTLY_NOTHING = ("word", "layout", "ending", "number", "phase")
RARE = 4  # how much more an example counts when most are "none": overlooking is the commoner mistake
SMALLEST = 2  # a weight below this is dropped, which keeps the files small


def fitted(head: str, examples: list[Example]) -> str:
    """The text of a weights file."""
    closeness, fewest = SETTINGS.get(head, OF_NAMES)
    if head == "subject":  # nearly every word is none of it, and a sample of those will do
        examples = [example for n, example in enumerate(examples) if example.label != "none" or n % 3 == 0]
    counts = Counter(feature for example in examples for feature in example.features)
    names = sorted(name for name, count in counts.items() if count >= fewest and name.isprintable())
    columns = {name: place for place, name in enumerate(names)}
    rows = [sorted(columns[f] for f in example.features if f in columns) for example in examples]
    starts = np.cumsum([0, *map(len, rows)])
    places = np.concatenate(rows).astype(int)
    scales = np.array(
        [DISTANT if head in OF_TOKENS and name.startswith(FAR_FEATURES) else 1.0 for name in names]
    )
    matrix = csr_matrix((scales[places], places, starts), shape=(len(rows), len(names)))
    labels, weights = (_each_apart if head == "wish" else _one_of)(
        head, matrix, [example.label for example in examples], closeness
    )
    whole = np.rint(weights * [*scales, 1.0] * SCALE).astype(int)
    lines = [" ".join(labels)]
    for name, row in zip([*names, ""], whole.T, strict=True):
        if kept := [f"{place}:{weight}" for place, weight in enumerate(row) if abs(weight) >= SMALLEST]:
            lines.append(f"{name}\t{' '.join(kept)}")
    return "\n".join(lines) + "\n"


def _one_of(
    head: str, matrix: csr_matrix, labels: list[str], closeness: float
) -> tuple[list[str], np.ndarray]:
    rare = {
        label: RARE if head in MOSTLY_NOTHING and label not in ("none", "any", "later") else 1
        for label in set(labels)
    }
    model = LogisticRegression(C=closeness, solver="newton-cg", tol=3e-5, class_weight=rare).fit(
        matrix, labels
    )
    weights = np.column_stack([model.coef_, model.intercept_])
    if len(model.classes_) == 2:
        return list(model.classes_), np.vstack([np.zeros_like(weights), weights])
    # Only the differences between labels matter, and this leaves the most weights near zero.
    return list(model.classes_), weights - np.median(weights, axis=0)


def _each_apart(
    head: str, matrix: csr_matrix, labels: list[str], closeness: float
) -> tuple[list[str], np.ndarray]:
    marks = [set(label.split()) for label in labels]
    weights = []
    for wish in ALL_WISHES:
        rows = [place for place, known in enumerate(marks) if known & {f"+{wish}", f"-{wish}"}]
        model = LogisticRegression(C=closeness, solver="newton-cg", class_weight={False: 1, True: RARE})
        model.fit(matrix[rows], [f"+{wish}" in marks[row] for row in rows])
        weights.append(np.append(model.coef_[0], model.intercept_))
    return ALL_WISHES, np.array(weights)
