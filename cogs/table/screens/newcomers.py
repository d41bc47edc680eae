"""A newcomer asks the host for a seat in a running game."""

from bot.screens.layout import Layout, Style, button
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.tables.table import Seat
from bot.text.language import LANGUAGES, Translator
from bot.text.names import escaped_name, plain_name

_LONGEST_CHOICE = 46


def seat_request(words: Wording, table_id: int, host_id: int, person: Seat, seat: int, pings: bool) -> Layout:
    t = words.t
    content = t(
        "{mention} May {name} take over from {player}? "
        "It would be for fun: the game counts only for those who started it.",
        mention=f"<@{host_id}>",
        name=escaped_name(person.name),
        player=words.names[seat],
    )
    asker = f"{person.user_id} {person.language} {plain_name(person.name)}"
    buttons = [
        button(t("Yes"), Tap("admit", table_id, choice=asker[:_LONGEST_CHOICE]), Style.success),
        button(t("No"), Tap("decline", table_id, choice=str(person.user_id))),
    ]
    return Layout(buttons, pings=(host_id,) if pings else (), content=content)


def asker_of(tap: Tap) -> Seat | None:
    user_id, _, rest = tap.choice.partition(" ")
    language, _, name = rest.partition(" ")
    return Seat(True, int(user_id), name, language) if user_id.isdecimal() and language in LANGUAGES else None


def admitted(t: Translator, table_id: int, user_id: int) -> Layout:
    content = t(
        "{mention} has a seat, and plays for fun: this game will not count for them.", mention=f"<@{user_id}>"
    )
    return Layout([button(t("My hand"), Tap("new_hand", table_id), Style.primary)], content=content)


def declined(t: Translator) -> Layout:
    return Layout([], content=t("The host would rather play on as things are."))
