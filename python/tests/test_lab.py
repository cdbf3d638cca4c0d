"""The lab's questions give what the command gives."""

import json
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
from conftest import Command

import skirmish

HEALTH = "creatures.marine.health"
COUNT = "teams.left.spawn.0.count"

Ask = Callable[[], skirmish.Report]

# The command, the same in Python, and some columns of the main table.
QUESTIONS: list[tuple[str, Ask, str]] = [
    ("run marines --runs 9 --seed 4", lambda: skirmish.run("marines", runs=9, seed=4), "figure value low high lowest"),
    (
        "run marines --precision 5% --figure seconds",
        lambda: skirmish.run("marines", precision=0.05, figures="seconds"),
        "figure value",
    ),
    (
        f"compare marines --set {HEALTH}=30 --runs 9",
        lambda: skirmish.compare("marines", skirmish.World("marines", {HEALTH: 30}), runs=9),
        "figure a b a_low change change_high changed",
    ),
    ("doctor marines --runs 4", lambda: skirmish.doctor("marines", runs=4), "finding found value limit"),
    (
        f"sweep marines --vary {HEALTH}=30,60 --vary {COUNT}=5..7 --runs 4",
        lambda: skirmish.sweep("marines", {HEALTH: np.array([30, 60]), COUNT: "5..7"}, runs=4),
        f"{HEALTH} {COUNT} figure value low high",
    ),
    (
        "sweep marines --rank weapons.rifle.attacks.fire.damage --step 20% --figure seconds --runs 4",
        lambda: skirmish.rank("marines", "weapons.rifle.attacks.fire.damage", step=0.2, figure="seconds", runs=4),
        "path from to change changed",
    ),
    (
        "matrix ambush --creatures guard,warg:2 --runs 2",
        lambda: skirmish.matrix("ambush", ["guard", "warg:2"], runs=2),
        "name rating",
    ),
    ("test drill.yaml", lambda: skirmish.test("drill.yaml"), "world test expectation passed"),
    (
        f"tune marines --vary {HEALTH}=20..200 --target seconds=9 --tolerance 1 --runs 100",
        lambda: skirmish.tune("marines", {HEALTH: (20, 200)}, target={"seconds": 9}, tolerance=1, runs=100),
        "value figure figure_low runs",
    ),
    (
        f"train marines --vary {HEALTH}=20..90 --maximise seconds --generations 2 --runs 2 --confirm 10 "
        f"--variant {COUNT}=4;time_limit=30",
        lambda: skirmish.train(
            "marines",
            {HEALTH: (20, 90)},
            maximise="seconds",
            generations=2,
            runs=2,
            confirm=10,
            variants=[{COUNT: 4, "time_limit": 30}],
        ),
        "path was value",
    ),
    (
        "worth ambush --creatures guard,warg --base guard=5 --count 1 --runs 2",
        lambda: skirmish.worth("ambush", ["guard", "warg"], base="guard=5", count=1, runs=2),
        "name points points_low",
    ),
    (
        "why marines --action attack --creature marine --runs 2",
        lambda: skirmish.why("marines", action="attack", creature="marine", runs=2),
        "fate thinks example",
    ),
    (
        "why ambush --unit guard-1 --tick 50 --seed 2",
        lambda: skirmish.why_at("ambush", "guard-1", 50, seed=2),
        "option score chosen",
    ),
]


@pytest.fixture(autouse=True)
def a_world_with_a_test(in_an_empty_folder: None) -> None:
    Path("drill.yaml").write_text("include: [marines]\ntests: [{name: short, runs: 5, expect: {seconds: {max: 20}}}]")


@pytest.mark.filterwarnings("ignore:this is the last think")
@pytest.mark.parametrize(("line", "ask", "columns"), QUESTIONS, ids=[line.split()[0] for line, _, _ in QUESTIONS])
def test_an_answer_is_the_commands_and_goes_into_pandas(command: Command, line: str, ask: Ask, columns: str) -> None:
    report = ask()
    printed = json.loads(command(f"{line} --json"))
    # Python's `tune` never writes, so it does not say whether it has.
    printed.pop("written", None)
    assert report.data == printed
    assert report.passed and str(report).strip() == command(line).strip()
    frame = report.to_pandas()
    assert len(frame) > 0 and set(columns.split()) <= set(frame.columns)
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_sweep_has_a_row_for_each_point_and_figure() -> None:
    frame = skirmish.sweep("marines", {COUNT: [2, 12]}, figures=["win_rate"], runs=5).to_pandas()
    rates = frame.pivot(index=COUNT, columns="figure", values="value")
    assert rates.to_dict() == {"win_rate.left": {2: 0, 12: 1}, "win_rate.right": {2: 1, 12: 0}}


def test_there_is_a_row_for_each_battle(command: Command) -> None:
    command("run marines --runs 7 --seed 3 --rows rows.jsonl")
    report = skirmish.battles("marines", runs=7, seed=3)
    assert report.tables["battles"] == [json.loads(line) for line in Path("rows.jsonl").read_text().splitlines()]
    assert list(report.to_pandas()["seed"]) == list(range(3, 10))


def test_a_failed_test_is_an_answer_and_can_be_shrunk() -> None:
    slow = skirmish.World("drill.yaml", {"weapons.rifle.attacks.fire.damage": 1})
    assert not skirmish.test([slow, "drill.yaml"]).passed
    shrunk = skirmish.shrink(slow, test="short").yaml
    assert shrunk is not None and not skirmish.test(skirmish.World.parse(shrunk)).passed


def test_what_training_finds_can_be_laid_over_the_world() -> None:
    report = skirmish.train("marines", HEALTH, maximise="seconds", generations=2, runs=2, confirm=10)
    assert report.yaml is not None
    assert skirmish.World("marines").patch(report.yaml).get(HEALTH) == report.tables["values"][0]["value"] > 45


def test_a_think_in_a_trace_is_explained(command: Command) -> None:
    command("run marines --trace marines.jsonl --decisions all")
    printed = command("why marines.jsonl --unit marine-1 --tick 40 --json")
    assert skirmish.why_in_trace("marines.jsonl", "marine-1", 40).data == json.loads(printed)


def test_shards_from_python_and_the_command_merge_into_the_whole(command: Command) -> None:
    vary = {HEALTH: [30, 60]}
    shards = [skirmish.sweep.shard(number, 3, "marines", vary, runs=10, jobs=number) for number in (3, 1)]
    with pytest.raises(skirmish.Error, match="missing 1 of 3 shards: 2/3"):
        skirmish.merge(shards)
    shards.append(command(f"sweep marines --vary {HEALTH}=30,60 --runs 10 --shard 2/3"))
    assert skirmish.merge(shards) == skirmish.sweep("marines", vary, runs=10)
    assert pickle.loads(pickle.dumps(skirmish.sweep)) is skirmish.sweep


MISTAKES: list[tuple[Callable[[], object], str]] = [
    (lambda: skirmish.run("marines", runs=0), "`runs` must be from 1"),
    (lambda: skirmish.run("marines", seed=-1), "`seed` must be from 0"),
    (lambda: skirmish.run("marines", jobs=0), "`jobs` must be from 1"),
    (lambda: skirmish.run("marines", precision=2), "`precision` must be between 0 and 1"),
    (lambda: skirmish.run("marines", precision=float("nan")), "`precision` must be between 0 and 1"),
    (lambda: skirmish.run("marines", figures="win_rate.lft"), "did you mean `left`"),
    (lambda: skirmish.run.shard(3, 2, "marines"), "`number` must be from 1 to 2"),
    (lambda: skirmish.run.shard(1, 2, "marines", precision=0.1), "cannot be split"),
    (lambda: skirmish.run("marines").to_pandas("figure"), "no table called `figure`"),
    (lambda: skirmish.sweep("marines", {}), "one value or two"),
    (lambda: skirmish.sweep("marines", {HEALTH: [1]}), "at least two values"),
    (lambda: skirmish.sweep("marines", {"arena.size": [[9, 9], [20, 20]]}), "numbers and names"),
    (lambda: skirmish.tune("marines", {HEALTH: (90, 20)}, target={"seconds": 9}), "the low end comes first"),
    (lambda: skirmish.tune("marines", {HEALTH: (20, 90)}), "give a `target`"),
    (lambda: skirmish.train("marines", HEALTH), "give one of `maximise`"),
    (lambda: skirmish.train("marines", [], maximise="seconds"), "at least one value"),
    (lambda: skirmish.train([], HEALTH, maximise="seconds"), "at least one world"),
    (lambda: skirmish.test("marines"), "there are no tests in marines"),
    (lambda: skirmish.test("drill.yaml", name="long"), "with `long` in their names"),
    (lambda: skirmish.why("marines"), "either an `action` or an `attack`"),
    (lambda: skirmish.why_in_trace("none.jsonl", "marine-1", 1), "none.jsonl"),
    (lambda: skirmish.matrix("ambush", count=0), "`count` must be from 1"),
    (lambda: skirmish.shrink("marines"), "either a `test` or a `finding`"),
    (lambda: skirmish.merge(["{}"]), r"shards\[0\] is not a whole shard"),
]


@pytest.mark.parametrize(("ask", "message"), MISTAKES, ids=[message for _, message in MISTAKES])
def test_a_mistake_is_named(ask: Callable[[], object], message: str) -> None:
    with pytest.raises(skirmish.Error, match=message):
        ask()


def run_python(code: str) -> str:
    # The limit only turns a hang into a failure.
    return subprocess.run([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True, timeout=300).stdout


def test_python_goes_on_during_an_endless_question_and_ctrl_c_ends_it() -> None:
    # The second thread can only send the signal if the GIL has been let go.
    code = """
import signal, threading, time, skirmish
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt():
    start = time.process_time()
    while time.process_time() < start + 1:
        time.sleep(0.05)
    signal.raise_signal(signal.SIGINT)
threading.Thread(target=interrupt).start()
try:
    skirmish.run("marines", runs=10**15, jobs=1)
except KeyboardInterrupt:
    print(skirmish.run("marines", runs=3).data["runs"])
"""
    assert run_python(code) == "3\n"


def test_pandas_and_pettingzoo_are_optional() -> None:
    code = """
import sys
sys.modules.update(pandas=None, pettingzoo=None, gymnasium=None)
import skirmish
skirmish.BatchEnv("marines", ["left"], 1).reset()
for attempt in skirmish.run("marines").to_pandas, lambda: skirmish.parallel_env("marines", ["left"]):
    try:
        attempt()
    except ModuleNotFoundError as error:
        print(error)
"""
    first, second = run_python(code).splitlines()
    assert "needs pandas" in first and "needs PettingZoo" in second
