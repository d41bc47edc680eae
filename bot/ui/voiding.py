"""The pages of /setup that void a game."""

from collections.abc import Sequence
from datetime import datetime, tzinfo

from babel.dates import format_date

from bot.games.registry import GAMES
from bot.store.voiding import Voidable
from bot.text.language import Translator
from bot.text.names import plain_name
from bot.ui.layout import Layout, Option, Style, button, card, dotted, row, select, small, text
from bot.ui.league_words import raw_name, shown_name
from bot.ui.setup import back
from bot.ui.taps import Tap


def game_list(
    t: Translator, games: Sequence[Voidable], zone: tzinfo, page: int, has_older: bool, note: str | None
) -> Layout:
    options = [
        Option(
            str(_void(game)),
            dotted(_title(t, game, zone), ", ".join(plain_name(raw_name(t, name)) for name in game.names)),
        )
        for game in games
    ]
    return card(
        text(
            "### " + t("Void a game"),
            note and f"✅ {note}",
            t("A voided game leaves the boards, ratings and statistics.")
            if games
            else t("There is no game to void."),
        ),
        select(Tap("setup_void_pick"), options, t("Pick a game")) if games else None,
        row(
            back(t),
            button(t("Newer"), Tap("setup_games", decision=page - 1)) if page else None,
            button(t("Older"), Tap("setup_games", decision=page + 1)) if has_older else None,
        ),
    )


def confirmation(t: Translator, game: Voidable, zone: tzinfo) -> Layout:
    return card(
        text(
            "### " + t("Void this game?"),
            f"**{_title(t, game, zone)}**",
            t.listing(shown_name(t, name) for name in game.names),
            small(t("This cannot be undone. A weekly post that is already out stays as it is.")),
        ),
        row(
            button(t("Void it"), _void(game), Style.DANGER),
            button(t("Keep it"), Tap("setup_games")),
        ),
    )


def _void(game: Voidable) -> Tap:
    return Tap("setup_void", game.table_id)


def _title(t: Translator, game: Voidable, zone: tzinfo) -> str:
    ended = datetime.fromtimestamp(game.ended_at, zone)
    return dotted(GAMES[game.game].title, f"{format_date(ended, 'd MMM', locale=t.language)} {ended:%H:%M}")
