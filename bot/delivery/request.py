"""One command or tap, and its answer."""

import asyncio

import discord

from bot.delivery.api import ORIGINAL, TOKEN_SECONDS, Answer, Api, Handle, Token
from bot.delivery.failures import Failure, Undelivered
from bot.tables.table import Place, Seat
from bot.text.language import N_, Translator, language_for_locale, translator
from bot.text.refusals import Refusal
from bot.ui.layout import Layout, notice


class Request:
    """Any method may be called at any time: each knows whether Discord has had its first answer yet."""

    def __init__(self, interaction: discord.Interaction, api: Api, now: float, language: str | None) -> None:
        self.interaction = interaction
        self.user_id = interaction.user.id
        self.channel_id = interaction.channel_id or 0
        self.in_dm = interaction.guild_id is None
        self.message_id = interaction.message.id if interaction.message else 0
        self.locale_language = language_for_locale(interaction.locale.value)
        self.t: Translator = translator(language or self.locale_language)
        self.token = Token(interaction.token, now + TOKEN_SECONDS)
        self._api = api
        self._answer: Answer | None = None
        self._in_order = asyncio.Lock()

    @property
    def is_answered(self) -> bool:
        return self._answer is not None

    @property
    def on_private_message(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @property
    def selected(self) -> list[str]:
        data: dict[str, list[str]] = self.interaction.data or {}  # type: ignore[assignment]
        return data.get("values", [])

    @property
    def place(self) -> Place:
        guild_id, channel = self.interaction.guild_id, self.interaction.channel
        if guild_id is None:
            raise Refusal(N_("That only works in a server."))
        return Place(
            guild_id, self.channel_id, channel.parent_id if isinstance(channel, discord.Thread) else None
        )

    @property
    def person(self) -> Seat:
        return Seat(True, self.user_id, self.interaction.user.display_name, self.locale_language)

    async def defer(self) -> None:
        """Buys time. After a command it shows "thinking", privately."""
        async with self._in_order:
            if self._answer is None:
                await self._first(
                    Answer.UPDATE_LATER if self.message_id else Answer.THINKING, None, not self.message_id
                )

    async def tell(self, message: str) -> None:
        await self.send(notice(message))

    async def send(self, layout: Layout, *, private: bool = True) -> Handle:
        async with self._in_order:
            if self._answer is None:
                return Handle(self.token, ORIGINAL, await self._first(Answer.MESSAGE, layout, private))
            if self._answer is Answer.THINKING:
                # "Thinking" turns into the next message, and stays private whatever that asks for.
                self._answer = Answer.MESSAGE
                message_id = await self._api.edit_by_token(
                    self.token, ORIGINAL, layout if private else notice("✓")
                )
                if private:
                    return Handle(self.token, ORIGINAL, message_id)
            return await self._api.follow_up(self.token, layout, private)

    async def update(self, layout: Layout) -> Handle:
        """Redraws the message that was tapped."""
        async with self._in_order:
            if self._answer is None:
                await self._first(Answer.UPDATE, layout, private=False)
            else:
                await self._api.edit_by_token(self.token, ORIGINAL, layout)
            return Handle(self.token, ORIGINAL, self.message_id)

    async def remove_message(self) -> None:
        """Deletes the message that was tapped."""
        await self.defer()
        await self._api.delete_by_token(self.token, ORIGINAL)

    async def _first(self, answer: Answer, layout: Layout | None, private: bool) -> int:
        self._answer = answer
        try:
            return await self._api.answer(self.interaction.id, self.token, answer, layout, private)
        except Undelivered as error:
            if error.failure is Failure.REJECTED and layout:
                self._answer = None  # There is still room for an apology.
            elif error.failure is Failure.MESSAGE_GONE and answer is Answer.UPDATE:
                # It was replaced just after the tap, which must not look as if it had failed.
                await self._first(Answer.UPDATE_LATER, None, private=False)
            raise
