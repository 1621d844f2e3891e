"""Binder's configuration, the repository's address and the publishing workflow."""

import subprocess
import sys

import pytest
import yaml
from sphinx.errors import ConfigError

from lib.publish.buttons import address, binder_url
from tools.book import ROOT


def test_repo2docker_plans_python_then_the_install_then_post_build():
    plan = subprocess.run(
        [sys.executable, "-m", "repo2docker", "--no-build", ROOT],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=True,
    ).stdout
    steps = [
        "conda environment for python=3.11",
        "src/ ${REPO_DIR}/",
        'pip install --no-cache-dir -r ".binder/requirements.txt"',
        "RUN ./.binder/postBuild",
    ]
    places = [plan.index(step) for step in steps]
    assert places == sorted(places)


def test_binder_reaches_hosts_other_than_github():
    assert binder_url("https://gitlab.com/ada/course", "term/1") == (
        "https://mybinder.org/v2/git/https%3A%2F%2Fgitlab.com%2Fada%2Fcourse/term%2F1"
        "?urlpath=lab/tree/notebooks/"
    )


@pytest.mark.parametrize("setting", ["ada/course", "git@github.com:a/b.git", 'https://x.org/a/"b'])
def test_an_address_that_would_lead_nowhere_is_refused(setting):
    with pytest.raises(ConfigError, match="https://github.com/OWNER/REPOSITORY"):
        address(setting)


def test_the_workflow_tests_every_change_and_deploys_only_main():
    workflow = yaml.load((ROOT / ".github/workflows/book.yml").read_bytes(), yaml.BaseLoader)
    build, deploy = workflow["jobs"].values()
    assert {"push", "pull_request"} <= workflow["on"].keys()
    assert [step["run"] for step in build["steps"] if "run" in step] == ["make test", "make pdf"]
    assert deploy["needs"] == "build"
    assert "github.ref == 'refs/heads/main'" in deploy["if"]
