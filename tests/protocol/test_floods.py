"""However much a cell shows, it stays within what jupyter_server passes on."""

import json
import re

# jupyter_server's defaults, over its window of three seconds.
SERVER_MESSAGES = 3_000
SERVER_BYTES = 3_000_000


def assert_passes_the_server(outcome):
    assert len(outcome.messages) < SERVER_MESSAGES
    assert len(json.dumps(outcome.contents("stream"))) < SERVER_BYTES


def test_long_output_keeps_head_and_tail_and_counts_the_rest(mini):
    outcome = mini.run(f'for (var i = 0; i < 40000; i++) print(i, "{"-" * 100}");')
    assert_passes_the_server(outcome)
    numbers = [int(line.split()[0]) for line in outcome.stdout.splitlines()]
    left_out = int(re.search(r"([\d,]+) lines", outcome.stderr)[1].replace(",", ""))
    assert (numbers[0], numbers[-1], len(numbers) + left_out) == (0, 39999, 40000)


def test_endless_printing_is_bounded_and_can_be_interrupted(mini):
    request = mini.start_cell(f'var n = 0; while (true) {{ n += 1; print("{"-" * 100}"); }}')
    before = mini.published(request, until=lambda m: m["content"].get("name") == "stderr")
    mini.interrupt()
    outcome = mini.outcome(request)
    outcome.messages += before
    assert_passes_the_server(outcome)
    assert (outcome.error, mini.run("n > 0").value) == ("Interrupted", "true")


def test_alternating_streams_are_bounded(c):
    outcome = c.run(r'for (int i = 0; i < 5000; i++) { printf("%d\n", i); fputs("e\n", stderr); }')
    assert_passes_the_server(outcome)
    assert outcome.stdout.endswith("\n4999\n")


def test_pictures_are_bounded(mini):
    mini.run("%show off\n%formats text")
    outcome = mini.run("for (var i = 0; i < 5000; i++) show();")
    assert_passes_the_server(outcome)
    left_out = int(re.search(r"([\d,]+) pictures", outcome.stderr)[1].replace(",", ""))
    assert len(outcome.displays) + left_out == 5000
