"""A night that 1.1.0 left under way gets this version's tables and results."""

import pytest

from tests.releases.test_releases import RELEASES, release  # noqa: F401


@pytest.mark.parametrize("release", RELEASES[1:2], indirect=True, ids=lambda path: path.name)
@pytest.mark.usefixtures("release")
async def test_its_table_offers_no_rematch_and_keeps_its_thread_and_its_players_get_a_result(club, evening):
    (thread,) = club.channel.threads
    for _ in range(2):
        await evening.finish()
        assert club.table(thread).labels == ["Scores", "Review"]
        await club.wait(60)
    assert len(club.channel.threads) == 1
    player = club.people[0]
    await player.slash("stats")
    await player.tap("Card nights", player.last)
    assert "Nights played: 1" in player.last.text
