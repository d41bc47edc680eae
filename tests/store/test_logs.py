"""A stored result spares a replay, and never hides damage."""

import pytest

from bot.engine.match import Match
from bot.store import logs, tables
from tests.support.tables import NOW, new_lobby, random_play, started


@pytest.fixture(params=["raub", "rikiki"])
def table(request, seeded):
    first = started(new_lobby(request.param, ["North", "East", "South"]))
    return next(one for one in random_play(first, moves=500) if one.match.deal_number == 5)


@pytest.fixture(autouse=True)
async def saved(db, table):
    lobby = new_lobby(table.setup.game.name, ["North", "East", "South"])
    await tables.save(db, None, lobby, NOW)
    await tables.save(db, lobby, table, NOW)


async def test_only_the_last_two_deals_are_replayed(db, table, monkeypatch):
    replayed, apply = set(), Match.apply

    def watched(match, seat, move):
        replayed.add(match.deal_number)
        return apply(match, seat, move)

    monkeypatch.setattr(Match, "apply", watched)
    assert (await tables.load_all(db, table.since))[0][0].match == table.match
    assert replayed <= {4, 5}


@pytest.mark.parametrize(
    "change", ["result = NULL", "result = '{'", "result = replace(result, '0', '1')", "checksum = 0"]
)
async def test_a_result_that_cannot_be_trusted_is_worked_out_again(db, table, change):
    await db.run(f"UPDATE deals SET {change} WHERE deal = 2")
    assert (await tables.load_all(db, table.since))[0][0].match == table.match


async def test_a_result_in_another_versions_form_is_worked_out_again(db, table, monkeypatch):
    await db.run("UPDATE deals SET result = '{}', checksum = 7")
    monkeypatch.setattr(logs, "_checksum", lambda _: 7)
    assert (await tables.load_all(db, table.since))[0][0].match == table.match


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET move = '0 play AH' WHERE deal = 2 AND number = 1",
        "DELETE FROM moves WHERE deal = 2 AND number = 2",
        "DELETE FROM moves WHERE deal = 4 AND number = 2",
        "UPDATE deals SET stock = '' WHERE deal = 2",
        "DELETE FROM deals WHERE deal = 2",
        "DELETE FROM deals WHERE deal = 5",
    ],
)
async def test_damage_to_an_earlier_deal_is_found(db, table, damage):
    await db.run(damage)
    loaded, damaged = await tables.load_all(db, table.since)
    assert (loaded, list(damaged)) == ([], [table.id])
