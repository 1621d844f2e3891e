"""Run pages against this checkout's `lib`, and never let an earlier build hide a fault."""

import os
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from lib import mode

LIB = Path(mode.__file__).parent


def _prepare_kernels(app: Sphinx) -> None:
    os.environ.setdefault(mode.VARIABLE, mode.SITE)
    paths = [str(LIB.parent), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))


def _depend_on_lib(app: Sphinx, doctree: nodes.document) -> None:
    for path in LIB.rglob("*.py"):
        app.env.note_dependency(str(path))


def _targets(env: BuildEnvironment) -> list[object]:
    """All that a page may refer to on another page."""
    return [
        dict(env.domaindata["std"]["labels"]),
        dict(env.domaindata["std"]["anonlabels"]),
        dict(env.domaindata["math"]["objects"]),
        dict(env.domaindata["py"]["objects"]),
        sorted(getattr(env, "proof_list", ())),
        {docname: title.astext() for docname, title in env.titles.items()},
    ]


def _rewrite_if_targets_changed(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Sphinx would not notice that an edit to one page has broken a reference on another."""
    before, now = getattr(env, "costbook_targets", None), _targets(env)
    env.costbook_targets = now  # type: ignore[attr-defined]
    return [] if before == now else sorted(env.found_docs)


def _forget_a_faulty_build(app: Sphinx, error: Exception | None) -> None:
    """Sphinx warns about a page only when it reads it, so a second run would pass."""
    if error or app._warncount:
        Path(app.doctreedir, "environment.pickle").unlink(missing_ok=True)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", _prepare_kernels)
    app.connect("doctree-read", _depend_on_lib)
    app.connect("env-updated", _rewrite_if_targets_changed)
    app.connect("build-finished", _forget_a_faulty_build, priority=900)
    return {"parallel_read_safe": True}
