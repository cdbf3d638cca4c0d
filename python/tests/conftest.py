"""What the tests share."""

import json
import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

REPOSITORY = Path(__file__).resolve().parents[2]

Command = Callable[..., str]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def command() -> Command:
    """Runs the `skirmish` command, which the package must agree with, and gives what it printed."""
    binary = Path(os.environ.get("SKIRMISH", REPOSITORY / "target/debug/skirmish"))
    assert binary.exists(), "these tests need the command: run `cargo build`, or name it in SKIRMISH"

    def run(line: str, *, exits: int = 0) -> str:
        done = subprocess.run([binary, *line.split()], capture_output=True, text=True)
        assert done.returncode == exits, done.stderr
        return done.stdout

    return run


def records(trace: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in Path(trace).read_text().splitlines()]
