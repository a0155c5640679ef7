"""A tiny run of the trainer."""

import re

import numpy as np
import pytest

from engine.players.network import networks, outputs, read_networks
from training.__main__ import main
from training.lessons import read_lessons


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    rule_sets = ["marujan", "majsoul3", "bloodshed", "asura+darkness"]
    main(["play", str(folder), "--games", "5", "--length", "hand", "--workers", "1", "--rules", *rule_sets])
    return folder


def test_lessons_hold_the_inputs_that_the_players_judged_by(folder):
    lesson = read_lessons(list(folder.iterdir())).worth
    again = outputs(networks().worth, lesson.inputs.astype(np.float32))
    assert len(again) > 100
    assert again[:, :, 0] == pytest.approx(lesson.worth, abs=0.01)


def test_fitting_gives_weights_that_load_and_know_their_lessons_better(folder, tmp_path, capsys):
    main(["fit", str(folder), "--to", str(tmp_path / "weights.npz"), "--effort", "10"])
    with (tmp_path / "weights.npz").open("rb") as file:
        fitted = read_networks(file)
    lesson = read_lessons(list(folder.iterdir())).worth

    def misfit(network):
        return np.abs(outputs(network, lesson.inputs.astype(np.float32))[:, :, 1] - lesson.searched).mean()

    assert misfit(fitted.worth) < misfit(networks().worth)
    for before, after in zip(networks(), fitted, strict=True):
        assert not np.array_equal(before[0].weights, after[0].weights)
    assert len(re.findall("misfit of those held out", capsys.readouterr().out)) == 3


def test_fitting_nothing_says_what_to_do(tmp_path):
    with pytest.raises(SystemExit, match="run `play` first"):
        main(["fit", str(tmp_path)])
