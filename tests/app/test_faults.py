"""Killed clients, and commands that race."""

import random
import time

import versehue
from tests.conftest import wipe
from tests.faults import assert_consistent, await_change, begin, write_books
from tests.samples import cypher, random_book, random_lexicon, snapshot
from versehue.scope import Lens


def kill_at_random(study, arguments, seed, longest):
    """Says whether the client died in the middle of its change."""
    client = begin(arguments)
    await_change(study, client)
    time.sleep(random.Random(seed).uniform(0, longest) * (seed > 0))
    client.kill()
    client.communicate()
    return client.returncode != 0 and bool(cypher(study, "MATCH (s:VersehueStudy) WHERE s.changing RETURN 1"))


def test_a_killed_ingest_and_lexicon_change_leave_a_whole_graph_and_can_be_run_again(study, server, cli, tmp_path):
    random_lexicon("noise", 1)
    commands = [write_books(tmp_path / "books.jsonl", range(4)), ["lexicon", "use", "noise"]]
    clean = []
    for command in commands:
        cli(*command)
        clean.append(snapshot(study))
    wipe(server)
    for command, expected, way_back in zip(
        commands, clean, (study.undo, lambda: study.use_lexicon("default")), strict=True
    ):
        kills = 0
        for seed in range(3):
            kills += kill_at_random(study, command, seed, 0.3)
            assert_consistent(study)
            if snapshot(study) == expected:
                way_back()
        assert kills
        cli(*command)
        assert snapshot(study) == expected


def test_two_ingests_at_once_equal_one_after_the_other_and_a_reader_sees_no_mixture(study, server, cli, tmp_path):
    commands = [write_books(tmp_path / f"{first}.jsonl", range(first, first + 3)) for first in (0, 3)]
    for command in commands:
        cli(*command)
    in_turn = snapshot(study)
    wipe(server)
    clients = [begin(command) for command in commands]
    while any(client.poll() is None for client in clients):
        assert_consistent(study)
    said = [client.communicate()[1] for client in clients]
    assert [client.returncode for client in clients] == [0, 0], said
    assert snapshot(study) == in_turn


def test_questions_wait_for_no_question_and_one_that_a_change_overtakes_is_asked_again(study, cli):
    study.add_books([random_book("One", "Poet A", 1)])
    seen = []

    def count_twice():
        seen.append(len(study.works()))
        if len(seen) == 1:
            assert len(cli.json("communities")) and len(cli.json("rank", "--threshold", 0))
            cli("remove", study.works()["id"][0])
        return seen[-1], len(study.works())

    assert study.together(count_twice) == (7, 7) and seen == [8, 7]


def test_a_wait_for_a_writer_is_announced(study):
    study.add_books([random_book("One", "Poet A", 1)])
    with study.transaction():
        assert begin(["works"]).wait() == 0
        client = begin(["remove", "--all"])
        assert "Waiting for another command" in client.stderr.readline()
        assert len(study.works()) == 8
    assert client.wait() == 0 and study.works().empty


def test_what_one_study_has_read_is_not_used_after_another_has_changed_it(study):
    random_lexicon("noise", 1)
    study.add_books([random_book("One", "Poet A", 1)])
    before = study.poems("red", lens=Lens(0.5))
    with versehue.open() as other:
        other.use_lexicon("noise")
        assert study.poems("red", lens=Lens(0.5)).equals(other.poems("red", lens=Lens(0.5)))
    assert list(study.poems("red", lens=Lens(0.5))["score"]) != list(before["score"])
