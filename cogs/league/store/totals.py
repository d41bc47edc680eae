"""Each player's running sums: for all time, and for each of UTC's weeks and months."""

from datetime import UTC

from bot.calendar import Month, Span, Week

ALL_TIME = 0


def keys_at(moment: float) -> tuple[int, ...]:
    """Returns the keys of the sums that a game which ended then belongs to."""
    return ALL_TIME, _key(Week.at(moment)), _key(Month.at(moment))


def query(guild_id: int, span: Span | None, where: str) -> tuple[str, dict[str, object]]:
    """Returns a query for each player's sums, and its values.

    A server's span is UTC's stored one, give or take the games in the hours by which each end differs.
    """
    stored = f"""SELECT player_id, games, wins, points, rating FROM totals
                 WHERE guild_id = :guild AND span = :span AND games > 0 AND {where}"""
    if span is None:
        return stored, {"guild": guild_id, "span": ALL_TIME}
    utc = span._replace(zone=UTC)
    parts, values = [stored], dict[str, object](guild=guild_id, span=_key(span))
    for edge, (gained_from, gained_to) in enumerate([(span.start, utc.start), (utc.end, span.end)]):
        sign = 1 if gained_from < gained_to else -1
        values[f"from{edge}"], values[f"to{edge}"] = sorted([gained_from, gained_to])
        parts.append(
            f"""SELECT player_id, {sign}, {sign} * (place = 1 AND NOT quit), {sign} * points, NULL
                FROM games INDEXED BY games_that_count CROSS JOIN placings ON game_id = id
                WHERE guild_id = :guild AND ended_at >= :from{edge} AND ended_at < :to{edge}
                      AND counts_as IS NOT NULL AND player_id IS NOT NULL AND {where}"""
        )
    summed = f"""SELECT player_id, sum(games) AS games, sum(wins) AS wins, sum(points) AS points
                 FROM ({" UNION ALL ".join(parts)}) GROUP BY player_id HAVING sum(games) > 0"""
    return summed, values


def _key(span: Span) -> int:
    return span.number if isinstance(span, Week) else -span.number
