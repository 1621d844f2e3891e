"""Reading the caller's labels, and turning them into class indices."""

from typing import Any

import numpy as np

from lib import checks
from lib.fitting.tables import as_array, row_name

FEW_CLASSES = 20  # Up to this many are accepted however few examples each has.


def read_labels(y: Any, rows: int) -> np.ndarray:
    """A vector of `rows` labels, all of one kind and none missing."""
    labels = as_array(y, "y")
    if labels.shape[1:] == (1,):
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise ValueError(
            f"y has shape {labels.shape}. Pass one label for each row of X; "
            "for one-hot rows, that is y.argmax(axis=1)."
        )
    if len(labels) != rows:
        raise ValueError(
            f"X has {rows} rows but y has {len(labels)} labels, so row {min(rows, len(labels))} "
            "has no partner. If you dropped rows from one, drop them from the other too."
        )
    boxed = labels.dtype == object
    missing = np.vectorize(checks.is_missing)(labels) if boxed else labels != labels
    if missing.any():
        raise ValueError(
            f"y has a missing label at {row_name(y, int(missing.argmax()))}. "
            "Drop such rows from both X and y."
        )
    return _of_one_kind(y, labels) if boxed else labels


def _of_one_kind(y: Any, labels: np.ndarray) -> np.ndarray:
    """Python objects that can be sorted together; numbers become a numeric array."""
    kinds = [
        str if isinstance(label, str) else float if checks.is_number(label) else type(label)
        for label in labels
    ]
    if len(set(kinds)) > 1:
        row = next(i for i, kind in enumerate(kinds) if kind is not kinds[0])
        raise ValueError(
            f"y mixes kinds of label: {labels[0]!r} at {row_name(y, 0)} but {labels[row]!r} "
            f"at {row_name(y, row)}. Make them all text or all numbers."
        )
    return np.array(labels.tolist()) if kinds[0] is float else labels


def encode(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and the index among them of each label."""
    classes, indices = np.unique(labels, return_inverse=True)
    K = len(classes)
    if K == 1:
        raise ValueError(
            f"y has only one class: every row is {classes.item(0)!r}. "
            "Include examples of at least two classes."
        )
    if classes.dtype.kind == "f":
        odd = np.isinf(labels) | ((labels != np.floor(labels)) & (K > 2))
        if odd.any():
            raise ValueError(
                f"y is {labels[odd][0]} at row {odd.argmax()}, which looks like a continuous "
                "measurement, not a class. Bin it, or pass y.astype(str) if these are classes."
            )
    if max(FEW_CLASSES, len(labels) / 2) < K:
        raise ValueError(
            f"y has {K} different values in {len(labels)} rows, which looks like a measurement "
            "or an identifier. Pass the column of classes, or bin the values."
        )
    return classes, indices


def read_indices(y: Any, rows: int, classes: np.ndarray) -> np.ndarray:
    """The index of each label among the classes of a fitted model."""
    labels = read_labels(y, rows).tolist()
    known = {label: k for k, label in enumerate(classes.tolist())}
    indices = np.array([known.get(label, -1) for label in labels])
    if indices.min() < 0:
        row = int(indices.argmin())
        raise ValueError(
            f"y is {labels[row]!r} at {row_name(y, row)}, but the model knows only the classes "
            f"{list(known)}. Use the same labels as in fit, and fit on every class."
        )
    return indices
