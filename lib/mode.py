"""Whether this process is building the book. The build tells its kernels through one variable."""

import os

VARIABLE = "COSTBOOK_BUILDING"
SITE, NOTEBOOKS = "site", "notebooks"


def building() -> str:
    """`SITE` or `NOTEBOOKS` during a build, and the empty string in a reader's own kernel."""
    return os.environ.get(VARIABLE, "")
