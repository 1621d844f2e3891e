"""Running a student's function on an exercise's cases."""

import traceback
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from lib import checks
from lib.practice.diagnosis import agrees, explain_error, explain_result
from lib.practice.exercise import Case, Exercise
from lib.practice.report import Result, labelled, paragraph


def _as_numbers(returned: Any) -> np.ndarray | None:
    """A returned value as an array of floats, or None if it is no such thing."""
    try:
        values = np.asarray(returned)
        return values.astype(float) if all(map(checks.is_number, values.flat)) else None
    except Exception:  # Converting runs the code of whatever was returned.
        return None


def _not_attempted(exercise: Exercise, function: Callable, error: BaseException) -> Result:
    """The result for a starter, whether it is this function or one that it calls."""
    raiser = traceback.extract_tb(error.__traceback__)[-1].name
    own = raiser in (exercise.name, getattr(function, "__name__", raiser))
    advice = (
        "Replace `raise NotImplementedError` with your code, then run the cell again."
        if own
        else f"It calls {raiser}, which still raises NotImplementedError."
    )
    return Result(False, f"{exercise.name}: not attempted yet.\n{paragraph(advice)}")


def _failure(exercise: Exercise, case: Case, cause: str, got: object) -> Result:
    """The likely cause, then the input, what came of it, and what should have."""
    inputs = zip(exercise.parameters.split(", "), case.arguments(), strict=True)
    lines = [
        f"{exercise.name}: not right yet.",
        paragraph(cause),
        "",
        "Input:",
        *(labelled(f"  {name} =", value) for name, value in inputs),
        labelled("Result:  ", got),
        labelled("Expected:", exercise.answer(*case.arguments())),
    ]
    return Result(False, "\n".join(lines))


def _judge(exercise: Exercise, case: Case, returned: object) -> Result | None:
    """The failure that a returned value amounts to, or None if it is right."""
    if returned is None:
        return _failure(exercise, case, "The function returned None. Is `return` missing?", "None")
    result = _as_numbers(returned)
    if result is None:
        cause = "The function should return only a real number, or an array or list of them."
        return _failure(exercise, case, cause, f"a value of type {type(returned).__name__}")
    expected = np.asarray(exercise.answer(*case.arguments()), dtype=float)
    if expected.ndim == 0 and result.size == 1:
        result = result.reshape(())
    if agrees(result, expected):
        return None
    return _failure(exercise, case, explain_result(exercise, case, result, expected), result)


def mark(exercise: Exercise, function: Callable) -> Result:
    """The first failure among the exercise's cases, or a pass. Only values count, not warnings."""
    changes_input = False
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        for case in exercise.cases:
            arguments = case.arguments()
            try:
                returned = function(*arguments)
            except NotImplementedError as error:
                return _not_attempted(exercise, function, error)
            except (Exception, SystemExit) as error:
                text = traceback.format_exception_only(error)[-1].strip()
                return _failure(exercise, case, explain_error(exercise, case, text), text)
            failure = _judge(exercise, case, returned)
            if failure is not None:
                return failure
            changes_input |= not all(map(np.array_equal, arguments, case.arguments()))

    message = f"{exercise.name}: correct on all {len(exercise.cases)} inputs."
    if changes_input:
        message += "\n" + paragraph(
            "It also changes an array that it was given, which will surprise its caller. "
            "Write a = a - b, not a -= b, or work on a copy."
        )
    return Result(True, message)
