"""House rules in words and as controls. Both come from the game's rules model."""

from collections.abc import Callable
from typing import Any

from bot.engine.game import Game
from bot.engine.house_rules import HouseRules, RuleValue
from bot.screens.layout import OPTIONS_A_SELECT, Component, Style, button, option, rows, select
from bot.screens.taps import Tap
from bot.text.language import N_, Translator
from bot.text.refusals import Refusal

_PRESET = "preset"


def rule_label(t: Translator, rules: type[HouseRules], key: str, value: RuleValue) -> str:
    return t(rules.choices()[key].labels[value], number=value)


def differences(t: Translator, rules: HouseRules) -> list[str]:
    """Only what is not traditional."""
    return [rule_label(t, type(rules), key, value) for key, value in rules.differences().items()]


def rules_title(t: Translator, game: Game[Any, Any], rules: HouseRules) -> str:
    preset = next((preset for preset in game.presets.values() if preset.rules == rules), None)
    return t("Rules: {name}", name=t(preset.label)) if preset else t("House rules")


def controls(
    t: Translator, game: Game[Any, Any], rules: HouseRules, tap: Callable[[str], Tap], *, enabled: bool = True
) -> list[Component]:
    """Presets, then a menu for each rule. `tap` turns a control's name into its id; see `chosen_changes`."""
    made = rows(
        [
            button(
                f"✓ {t(preset.label)}" if preset.holds_in(rules) else t(preset.label),
                tap(f"{_PRESET}={key}"),
                Style.primary if preset.holds_in(rules) else Style.secondary,
                enabled=enabled,
            )
            for key, preset in game.presets.items()
        ]
    )
    for key, choices in rules.choices().items():
        options = [
            option(str(value), rule_label(t, type(rules), key, value), value == getattr(rules, key))
            for value in choices.labels
        ]
        for start in range(0, len(options), OPTIONS_A_SELECT):
            part = options[start : start + OPTIONS_A_SELECT]
            # Only a run of numbers is long enough to be split.
            span = f"{part[0].label} … {part[-1].value}" if len(part) < len(options) else ""
            made.append(select(tap(f"{key}={start}"), part, span, enabled=enabled))
    return made


def chosen_changes(game: Game[Any, Any], control: str, selected: str) -> dict[str, RuleValue]:
    """What a tap on one of those controls asks to change."""
    key, _, argument = control.partition("=")
    if key == _PRESET and argument in game.presets:
        return game.presets[argument].changes
    choices = game.rules_model.choices().get(key)
    for value in choices.labels if choices else ():
        if str(value) == selected:
            return {key: value}
    raise Refusal(N_("That is not one of the choices."))
