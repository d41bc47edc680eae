from hypothesis import given, settings
from hypothesis import strategies as st

from bot.screens.taps import Tap, parse_tap

quick = settings(derandomize=True, max_examples=200, deadline=None, database=None)
taps = st.builds(
    Tap,
    st.from_regex(r"[a-z_]{1,24}", fullmatch=True),
    st.integers(0, 2**62),
    st.integers(0, 10**8),
    st.text(st.characters(exclude_characters="\n"), max_size=40),
)


def test_the_released_form_of_an_id_keeps_its_meaning():
    assert parse_tap("1:move:2a:301:play AH") == Tap("move", 42, 301, "play AH")


@quick
@given(taps)
def test_an_id_reads_back_as_it_was_written(tap):
    assert parse_tap(str(tap)) == tap


@quick
@given(taps, st.integers(0, 60), st.integers(0, 5), st.text(max_size=30))
def test_a_mangled_id_is_unknown_or_holds_numbers_that_the_database_takes(tap, at, cut, junk):
    written = str(tap)
    read = parse_tap(written[:at] + junk + written[at + cut :])
    assert read is None or (0 <= read.target < 2**63 and 0 <= read.number < 2**63)


def test_another_versions_id_is_unknown():
    assert parse_tap("2:move:2a:301:play AH") is None
