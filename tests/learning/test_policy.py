"""A Policy, and its file: whole or not there, and refused with the reason if it cannot serve."""

import errno
import io
import json
import os
import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import playspec
from learners import NIM, briefly_trained, nim, nim_policy, play_out
from playspec.learning import policy_file
from playspec.learning.policy import model_of
from support import make, short_game


def saved():
    return policy_file.to_bytes(model_of(nim_policy()))


def zipped(**arrays):
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    return buffer.getvalue()


def changed(header=None, **arrays):
    parts = dict(np.load(io.BytesIO(saved())))
    text = json.dumps(json.loads(parts["header"].tobytes()) | (header or {}))
    return zipped(**parts | {"header": np.frombuffer(text.encode(), np.uint8)} | arrays)


def test_a_saved_or_pickled_policy_is_the_same(tmp_path):
    policy, state = nim_policy(), nim().start()
    policy.save(tmp_path / "nim.policy")
    assert os.listdir(tmp_path) == ["nim.policy"]  # noqa: PTH208
    for copy in (playspec.Policy.open(tmp_path / "nim.policy"), pickle.loads(pickle.dumps(policy))):
        assert copy.probabilities(state) == policy.probabilities(state)
        assert copy.curve == policy.curve
    with np.load(tmp_path / "nim.policy", allow_pickle=False) as arrays:
        assert {array.dtype.kind for array in arrays.values()} == {"f", "u"}


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (lambda: b"", "not a playspec policy"),
        (lambda: pickle.dumps(nim_policy()), "not a playspec policy"),
        (lambda: zipped(weights=np.zeros(3)), "not a playspec policy"),
        (lambda: saved()[:-100], "damaged"),
        (lambda: changed({"playspec_policy": 99}), "format 99"),
        (lambda: changed({"curve": []}), "damaged"),
        (lambda: changed({"sharpness": -1}), "damaged"),
        (lambda: changed(first=np.zeros((1, 1), np.float32)), "damaged"),
        (lambda: changed(first=np.array([print], object)), "damaged"),
        (lambda: changed(first=model_of(nim_policy()).network.first * np.nan), "damaged"),
    ],
)
def test_a_file_that_cannot_serve_is_refused_with_its_name_and_the_reason(tmp_path, data, reason):
    (tmp_path / "bad.policy").write_bytes(data())
    with pytest.raises(playspec.PolicyError, match=f"bad.policy: .*{reason}"):
        playspec.Policy.open(tmp_path / "bad.policy")


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    for path in (tmp_path / "none.policy", tmp_path):
        with pytest.raises(playspec.PolicyError, match="cannot read"):
            playspec.Policy.open(path)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.floats(0, 1, exclude_max=True), st.integers(1, 255))
def test_a_changed_byte_is_noticed_or_harmless(where, bits):
    data, state = bytearray(saved()), nim().start()
    data[int(where * len(data))] ^= bits
    try:
        policy = playspec.Policy(policy_file.from_bytes(bytes(data)))
    except playspec.PolicyError:
        return
    assert policy.probabilities(state) == nim_policy().probabilities(state)


@pytest.mark.parametrize("trouble", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, trouble):
    def fail(_):
        raise trouble

    path = tmp_path / "nim.policy"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(trouble)):
        nim_policy().save(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_a_policy_says_why_it_does_not_fit():
    for policy, game, reason in (
        (briefly_trained("lunte"), nim(), "is for Lunte, not for Test"),
        (briefly_trained("lunte"), short_game("lunte", 5), "players, not for 5"),
        (nim_policy(), nim(pile=11), "outdated"),
        (nim_policy(), make(NIM.replace("min(3", "min(2")), "outdated"),
    ):
        with pytest.raises(playspec.PolicyError, match=reason):
            policy.probabilities(game.start(seed=1))
        with pytest.raises(playspec.PolicyError, match=reason):
            playspec.bot("expert", game, policy=policy)


def test_new_words_do_not_outdate_a_policy():
    reworded = make(
        "\nabout: Take the last.\n# A comment.", NIM.replace("left == 0", "left  ==  0")
    )
    assert nim_policy().probabilities(reworded.start())


def test_a_policy_for_cards_from_a_spreadsheet_fits_in_another_program(tmp_path):
    """Sets of words have another order in each run of Python."""
    playspec.train(playspec.load("allotment"), games=1).save(tmp_path / "a.policy")
    code = (
        "import playspec; policy = playspec.Policy.open('a.policy');"
        "playspec.bot('learned', playspec.load('allotment'), policy=policy)"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)


@pytest.mark.parametrize(
    ("stakes", "edges", "learned"),
    [(True, (7, 1), True), (True, (7, -3), False), (True, (3, 1), False), (False, (7, 1), False)],
)
def test_a_player_for_stakes_may_grow_too_careful_to_fleece_random(stakes, edges, learned):
    model = model_of(nim_policy())
    curve = tuple(model.curve[-1]._replace(edge=edge) for edge in edges)
    model = replace(model, curve=curve, goal=replace(model.goal, stakes=stakes))
    assert playspec.Policy(model).learned == learned


def test_there_are_no_probabilities_after_the_end():
    with pytest.raises(playspec.IllegalMove, match="over"):
        nim_policy().probabilities(play_out(nim(), playspec.bot("random", nim(), 1)))
