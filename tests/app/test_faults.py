"""Killed clients, and commands that race."""

import random
import time

from tests.conftest import wipe
from tests.faults import assert_consistent, await_transaction, begin, write_books
from tests.samples import random_lexicon, snapshot


def kill_at_random(study, arguments, seed, longest):
    client = begin(arguments)
    await_transaction(study, client)
    time.sleep(random.Random(seed).uniform(0, longest))
    client.kill()
    client.communicate()


def test_a_killed_ingest_and_lexicon_change_leave_a_whole_graph_and_can_be_run_again(study, server, cli, tmp_path):
    random_lexicon("noise", 1)
    commands = [write_books(tmp_path / "books.jsonl", range(4)), ["lexicon", "use", "noise"]]
    clean = []
    for command in commands:
        cli(*command)
        clean.append(snapshot(study))
    wipe(server)
    for command, expected, longest in zip(commands, clean, (0.6, 0.1), strict=True):
        for seed in range(3):
            kill_at_random(study, command, seed, longest)
            assert_consistent(study)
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
