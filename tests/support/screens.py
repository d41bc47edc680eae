"""A message as a person sees it."""

from discord import ButtonStyle


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))


class Screen:
    def __init__(self, message):
        self.message = message
        self.id = message.id
        self.is_private = message.flags.ephemeral
        self.components = list(walk([part.to_dict() for part in message.components]))
        texts = [part["content"] for part in self.components if part["type"] == 10]
        self.text = "\n".join(filter(None, [message.content, *texts]))
        self.buttons = [part for part in self.components if part["type"] == 2]
        self.selects = [part for part in self.components if part["type"] == 3]
        self.labels = [button.get("label") for button in self.buttons]

    def __repr__(self):
        return f"{self.text}\n{self.labels}"

    @property
    def first_line(self):
        return self.text.splitlines()[0]

    def doing(self, *actions):
        """Buttons by what they do, for a test that must work in every language."""
        return [button for button in self.buttons if action_of(button) in actions]

    def enabled(self, *actions):
        return [button for button in self.doing(*actions) if not button.get("disabled")]

    @property
    def is_panel(self):
        return bool(self.doing("refresh"))

    @property
    def must_pick(self):
        """Whether more cards have to be picked before any move is on offer."""
        return bool(self.enabled("pick")) and not self.doing("move", "revise")

    @property
    def unpicked(self):
        return [button for button in self.enabled("pick") if button["style"] == ButtonStyle.secondary.value]

    @property
    def is_final(self):
        return bool(self.doing("review")) and not self.is_private


def action_of(component):
    return component.get("custom_id", ":").split(":")[1]
