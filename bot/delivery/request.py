"""One command or tap, and its answer."""

import asyncio
from collections.abc import Coroutine
from functools import partial
from typing import Any

import discord

from bot.clock import Clock
from bot.delivery.api import Api, Token, for_editing, for_sending, keeping_the_text
from bot.delivery.failures import Failure, Undelivered
from bot.preferences import Preferences
from bot.screens.layout import Layout, notice
from bot.tables.table import Place, Seat
from bot.text.language import N_, Translator, language_for_locale, translator
from bot.text.names import is_visible
from bot.text.refusals import Refusal


class Request:
    """Its methods know whether Discord has had its first answer yet. Only `ask` has to come first."""

    def __init__(
        self, interaction: discord.Interaction, api: Api, clock: Clock, preferences: Preferences
    ) -> None:
        self.interaction = interaction
        self.user_id = interaction.user.id
        self.channel_id = interaction.channel_id or 0
        self.in_dm = interaction.guild_id is None
        self.guild_id = interaction.guild_id or Place.guild_of_dm(self.user_id)
        self.message_id = interaction.message.id if interaction.message else 0
        self.on_private_message = interaction.message is not None and interaction.message.flags.ephemeral
        self.locale_language = language_for_locale(interaction.locale.value)
        self.t: Translator = translator(preferences.language or self.locale_language)
        self.preferences = preferences
        self.token = Token(interaction, clock)
        self.is_answered = False
        self._api = api
        # `interaction.response` would make the two point to each other, and leave them to the collector.
        self._response = discord.InteractionResponse(interaction)
        self._is_thinking = False
        self._in_order = asyncio.Lock()

    @property
    def is_private(self) -> bool:
        """Says whether only they can see the message that they tapped."""
        return self.on_private_message or (self.in_dm and bool(self.message_id))

    @property
    def selected(self) -> list[str]:
        data: dict[str, list[str]] = self.interaction.data or {}  # type: ignore[assignment]
        return data.get("values", [])

    @property
    def selection(self) -> str:
        return next(iter(self.selected), "")

    @property
    def typed(self) -> str:
        """Returns what was typed into the one field of a form."""
        data: dict[str, Any] = self.interaction.data or {}  # type: ignore[assignment]
        return next((str(label["component"]["value"]) for label in data.get("components", [])), "")

    @property
    def place(self) -> Place:
        channel = self.interaction.channel
        parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
        return Place(self.guild_id, self.channel_id, parent_id)

    @property
    def person(self) -> Seat:
        user = self.interaction.user
        name = user.display_name if is_visible(user.display_name) else user.name
        only_card = self.preferences.only_card
        return Seat(True, user.id, name, self.locale_language, only_card=only_card, username=user.name)

    async def defer(self) -> None:
        """Acknowledges the request if nothing has yet. After a command it shows "thinking", privately."""
        async with self._in_order:
            if not self.is_answered:
                self._is_thinking = not self.message_id
                await self._first(self._response.defer(ephemeral=True))

    async def tell(self, message: str) -> None:
        await self.send(notice(message))

    async def send(self, layout: Layout, *, private: bool = True) -> int:
        """Returns the new message's id."""
        if not private and self.on_private_message:
            return await self._post_in_channel(layout)
        await self._defer_for_files(layout)
        async with self._in_order:
            if not self.is_answered:
                send = partial(self._response.send_message, ephemeral=private)
                message_id = await keeping_the_text(layout, lambda one: self._first(send(**for_sending(one))))
                self.token.original_id = message_id
                return message_id
            if self._is_thinking:
                # "Thinking" turns into the next message, and stays private whatever that asks for.
                message_id = await self._edit_answer(layout if private else notice("✓"))
                self._is_thinking, self.token.original_id = False, message_id
                if private:
                    return message_id
            return await self._api.follow_up(self.token, layout, private)

    async def ask(self, form: discord.ui.Modal) -> None:
        """Opens a form, which must be the first answer. What is typed comes back as a tap with its id."""
        form.stop()
        async with self._in_order:
            await self._first(self._response.send_modal(form))

    async def update(self, layout: Layout) -> None:
        """Redraws the message that was tapped."""
        await self._defer_for_files(layout)
        async with self._in_order:
            if self.is_answered:
                await self._edit_answer(layout)
                return
            try:
                edit = self._response.edit_message
                await keeping_the_text(layout, lambda one: self._first(edit(**for_editing(one))))
            except Undelivered as error:
                if error.failure is Failure.MESSAGE_GONE:
                    # It was replaced just after the tap, which must not look as if it had failed.
                    await self._first(self._response.defer())
                raise

    async def revise(self, message_id: int, layout: Layout) -> None:
        """Redraws a message that `send` made."""
        await self._api.edit_by_token(self.token, message_id, layout)

    async def remove_message(self) -> None:
        """Deletes the message that was tapped."""
        await self.defer()
        await self._api.exempt(self.interaction.delete_original_response())

    async def _defer_for_files(self, layout: Layout) -> None:
        """An upload would count toward the three seconds that a first answer has."""
        if layout.files:
            await self.defer()

    async def _post_in_channel(self, layout: Layout) -> int:
        """An answer replies to the tapped message, and others would see a private one as deleted."""
        await self.defer()
        once = f"{self.message_id}/{layout.fingerprint()}"
        try:
            return await self._api.send(self.channel_id, layout, once, silent=not layout.content)
        except Undelivered as error:
            if error.failure is Failure.UNSURE:
                raise Refusal(N_("Discord did not answer. Try again in a moment.")) from error
        # A token can post even where the bot itself may not.
        return await self._api.follow_up(self.token, layout, private=False)

    async def _edit_answer(self, layout: Layout) -> int:
        edit = self.interaction.edit_original_response
        return (await keeping_the_text(layout, lambda one: self._api.exempt(edit(**for_editing(one))))).id

    async def _first(
        self, answer: Coroutine[Any, Any, discord.InteractionCallbackResponse[Any] | None]
    ) -> int:
        """Sends the first answer, and returns the id of the message that it made, if any."""
        self.is_answered = True
        try:
            reply = await self._api.exempt(answer)
        except Undelivered as error:
            if error.failure is not Failure.UNSURE:
                # After a rejection there is still room for an apology.
                self.is_answered = error.failure is not Failure.REJECTED
                raise
            # An answer cannot be sent twice, but its token works only if it arrived.
            return (await self._api.exempt(self.interaction.original_response())).id
        return (reply and reply.message_id) or 0
