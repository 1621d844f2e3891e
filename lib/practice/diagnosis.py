"""Naming the likely mistake behind a wrong result or an exception."""

from collections.abc import Iterator
from itertools import combinations
from math import prod

import numpy as np

from lib.practice.exercise import Case, Exercise

_ELEMENTWISE = (
    "The input is an array, but this code treats it as one number. Use np.where in place of if, "
    "np.maximum in place of max, and np.exp or np.log in place of the math module."
)
_COMMON_ERRORS = {
    "truth value of an array": _ELEMENTWISE,
    "converted to Python scalars": _ELEMENTWISE,
    "NameError": "A name is not defined. Check its spelling, and run the cells above first.",
}


def agrees(result: np.ndarray, expected: np.ndarray, tolerance: float = 1e-6) -> bool:
    """Whether a result is finite, has the expected shape, and differs only by rounding."""
    if result.shape != expected.shape or not np.isfinite(result).all():
        return False
    return np.allclose(result, expected, rtol=tolerance, atol=tolerance / 10)


def _wrong_results(exercise: Exercise, case: Case) -> Iterator[tuple[list[str], np.ndarray]]:
    """What each known mistake, or combination of them, returns on a case."""
    arguments = case.arguments()
    factors = [(message, factor(*arguments)) for message, factor in exercise.factors]
    for message, formula in [("", exercise.answer), *exercise.mistakes]:
        try:
            value = np.asarray(formula(*arguments), dtype=float)
        except ValueError:  # This mistake gives no result on this input.
            continue
        for size in range(4):
            for chosen in combinations(factors, size):
                messages = [m for m in (message, *(m for m, _ in chosen)) if m]
                if len(set(messages)) == len(messages):
                    yield messages, value * prod(factor for _, factor in chosen)


def _shape_fault(result: np.ndarray, expected: np.ndarray) -> str:
    """What is wrong with the shape of a result."""
    if expected.ndim == 0:
        return f"The result has shape {result.shape}. Return one number, the mean over examples."
    fault = f"The result has shape {result.shape}, but should have shape {expected.shape}."
    if agrees(result.T, expected):
        return f"{fault} It is transposed."
    if agrees(result.squeeze(), expected):
        return f"{fault} The values are right: flatten them with .ravel()."
    return fault


def explain_result(exercise: Exercise, case: Case, result: np.ndarray, expected: np.ndarray) -> str:
    """The likeliest reason for a wrong result: the fewest known mistakes that reproduce it."""
    known = [why for why, value in _wrong_results(exercise, case) if agrees(result, value)]
    # A later case with a hint probes one thing, after the formula itself has passed.
    if known and (case is exercise.cases[0] or not case.if_wrong):
        known.sort(key=len)
        return " ".join(known[0])
    if not np.isfinite(result).all():
        return case.if_broken or (
            "The result is not finite. Look for a division by zero, "
            "or the log of a number that is 0 or less."
        )
    if result.shape != expected.shape:
        return f"{_shape_fault(result, expected)} {case.if_wrong}".strip()
    if case.if_wrong:
        return case.if_wrong
    if agrees(result, expected, tolerance=1e-2):
        return "The result is close, but not equal. Leave out any rounding or added epsilon."
    return "The result is wrong. Work through this input by hand, and compare each step."


def explain_error(exercise: Exercise, case: Case, error: str) -> str:
    """The likeliest reason for an exception, given its type and text."""
    if "positional argument" in error and exercise.name in error:
        return f"The function should take these arguments: {exercise.parameters}."
    for phrase, cause in (_COMMON_ERRORS | dict(exercise.errors)).items():
        if phrase in error:
            return cause
    return case.if_broken or "The function raised an exception. Try it on the input below."
