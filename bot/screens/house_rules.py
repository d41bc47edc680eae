"""House rules in words and as controls. Both come from the game's rules model."""

from collections.abc import Callable
from typing import Any

from bot.engine.game import Game
from bot.engine.house_rules import HouseRules, RuleValue
from bot.screens.faces import PICKED
from bot.screens.layout import Component, Style, button, option, row, select, small
from bot.screens.taps import Tap
from bot.text.language import N_, Translator
from bot.text.refusals import Refusal

_PRESET, _ANY_RULE = "preset", "any"


def rule_label(t: Translator, rules: type[HouseRules], key: str, value: RuleValue) -> str:
    return t(rules.choices()[key].labels[value], number=value)


def differences(t: Translator, rules: HouseRules) -> list[str]:
    """Names the rules that are not traditional."""
    return [rule_label(t, type(rules), key, value) for key, value in rules.differences().items()]


def rules_title(t: Translator, game: Game[Any, Any], rules: HouseRules) -> str:
    preset = next((preset for preset in game.presets.values() if preset.rules == rules), None)
    return t("Rules: {name}", name=t(preset.label)) if preset else t("House rules")


def in_words(t: Translator, rules: HouseRules) -> list[str | None]:
    """Returns every rule as it stands, with what it means wherever its name does not say."""
    lines: list[str | None] = []
    for key, choices in rules.choices().items():
        value = getattr(rules, key)
        label = rule_label(t, type(rules), key, value)
        meaning = t(choices.meanings[value]) if value in choices.meanings else None
        lines += [f"**{label}**" if key in rules.differences() else label, small(meaning)]
    return [*lines, small(t("Bold rules differ from the traditional game.")) if rules.differences() else None]


def controls(
    t: Translator, game: Game[Any, Any], rules: HouseRules, tap: Callable[[str], Tap]
) -> list[Component]:
    """Returns the presets, and one menu of changes. `tap` turns a control's name into its id."""
    presets = (
        button(PICKED + " " + t(preset.label), tap(f"{_PRESET}={key}"), Style.success)
        if preset.holds_in(rules)
        else button(t(preset.label), tap(f"{_PRESET}={key}"))
        for key, preset in game.presets.items()
    )
    changes = (
        option(
            f"{key}={value}",
            rule_label(t, type(rules), key, value),
            about=t(choices.meanings[value]) if value in choices.meanings else None,
        )
        for key, choices in rules.choices().items()
        for value in choices.usual or choices.labels
        if value != getattr(rules, key)
    )
    return [*row(*presets), select(tap(_ANY_RULE), changes, t("Change a rule"))]


def chosen_changes(game: Game[Any, Any], control: str, selected: str) -> dict[str, RuleValue]:
    """Returns what a tap on one of those controls asks to change."""
    key, _, argument = control.partition("=")
    if key == _PRESET and argument in game.presets:
        return game.presets[argument].changes
    if key == _ANY_RULE:
        key, _, selected = selected.partition("=")
    choices = game.rules_model.choices().get(key)
    for value in choices.labels if choices else ():
        if str(value) == selected:
            return {key: value}
    raise Refusal(N_("That is not one of the choices."))
