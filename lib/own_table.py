"""Features and labels from a reader's own table, with a report of what was left out."""

from collections.abc import Hashable

import pandas as pd

FEWEST = 5  # Examples of a class that are enough to split it in two.


def features_and_labels(table: pd.DataFrame, label: Hashable) -> tuple[pd.DataFrame, pd.Series]:
    """(X, y): the numeric columns and the column `label`, for the complete rows.

    Prints what it kept and what it dropped. Where the table looks misread,
    it raises a ValueError that says what to change; it never guesses.
    """
    _check_header(table, label)
    others = table.drop(columns=[label])
    unfit = {name: why for name in others if (why := _why_unfit(others[name]))}
    X = others.drop(columns=list(unfit))
    for name, why in unfit.items():
        print(f"Dropped column {name!r}: {why}.")
    if X.columns.empty:
        raise ValueError(
            "No numeric feature is left. Turn categories into numbers with pandas.get_dummies."
        )

    gaps = table[[label, *X]].isna()
    complete = ~gaps.any(axis="columns")
    if not complete.all():
        print(f"Dropped {(~complete).sum()} of {len(table)} rows, for missing values in:")
        for name, count in gaps.sum()[gaps.any()].items():
            print(f"  {name} ({count})")
    X, y = X[complete].astype(float), table.loc[complete, label]
    _check_classes(y)

    print(f"Kept {len(y)} rows, {y.nunique()} classes and these features:")
    for name in X:
        print(f"  {name}: {X[name].min():g} to {X[name].max():g}")
    return X, y


def _check_header(table: pd.DataFrame, label: Hashable) -> None:
    """Refuse a table whose columns were misread, or that has no labels."""
    names = list(table.columns)
    if len(names) == 1:
        raise ValueError(
            f"The table has only one column, {names[0]!r}. Tell read_csv what separates the "
            "columns, as in sep=';' or sep='\\t', or pass skiprows= to skip a title."
        )
    if label not in names:
        raise ValueError(
            f"There is no column {label!r}; the columns are {names}. Name one of them exactly. "
            "If those are not your headings, pass sep=, skiprows= or names= to read_csv."
        )
    if table[label].isna().all():
        raise ValueError(f"There is nothing under the heading {label!r}. Add the labelled rows.")


def _why_unfit(column: pd.Series) -> str:
    """Why a column is no feature; empty if it is one."""
    values = column.dropna()
    if values.empty:
        return "it is empty"
    if not pd.api.types.is_numeric_dtype(values.infer_objects()):
        _check_text(values.astype(str))
        return f"text, such as {str(values.iloc[0])!r}"
    if values.nunique() == 1:
        return "it never varies"
    if (values.astype(float).diff().iloc[1:] == 1).all():
        return "it only numbers the rows"
    return ""


def _check_text(values: pd.Series) -> None:
    """Refuse a column of numbers that a few entries, or their spelling, have turned to text."""
    numeric = pd.to_numeric(values, errors="coerce").notna()
    if numeric.all() or numeric.mean() > 0.5 or values.str.fullmatch(r"[-−]?\d+,\d+").any():
        row = int(numeric.argmin())
        raise ValueError(
            f"Column {values.name!r} looks numeric, but has the text {values.iloc[row]!r} at "
            f"index {values.index[row]}. Correct the file, or tell read_csv how to read it: "
            "na_values=['?'] for gaps, decimal=',', thousands=',' or skipinitialspace=True. "
            f"If it is no feature, leave it out with .drop(columns={values.name!r})."
        )


def _check_classes(y: pd.Series) -> None:
    """Refuse labels that are too few, too rare, or one class in two spellings."""
    counts = y.value_counts()
    if len(counts) < 2:
        raise ValueError(
            f"The complete rows have the classes {counts.index.tolist()}, and two are needed. "
            "Check the label, or drop the columns with the most missing values."
        )
    spellings: dict[str, object] = {}
    for name in counts.index:
        usual = spellings.setdefault("".join(str(name).split()).casefold(), name)
        if usual != name:
            raise ValueError(
                f"Column {y.name!r} has both {usual!r} and {name!r}, which would count as two "
                "classes. Spell them alike."
            )
    if counts.min() < FEWEST:
        raise ValueError(
            f"Column {y.name!r} has {len(counts)} different values, and only {counts.min()} "
            f"of {counts.index.tolist()[-1]!r}. Each class needs at least {FEWEST} rows. Remove "
            "totals, notes and rare classes, or choose another column as the label."
        )
