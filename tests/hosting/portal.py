"""The loopback Discord, with an application whose settings a test can spoil."""

import discord
from simcord.backend.models import Overwrite

from bot.delivery import permissions
from tests.loopback.calls import Call, Reply
from tests.loopback.simulated import Simulated


def installing(scopes=("applications.commands", "bot"), allowed=permissions.EVERYTHING):
    return {"oauth2_install_params": {"scopes": list(scopes), "permissions": str(allowed.value)}}


class Portal(Simulated):
    def __init__(self):
        super().__init__()
        self.settings = {"integration_types_config": {"0": installing()}}
        self.calls = []
        self.fault = lambda call: None
        """Returns a reply to give in place of the real one."""
        self.guild = self.add_server("Club")
        self.channel = self.add_channel(self.guild, "cards")

    def answer(self, call):
        self.calls.append(call)
        reply = self.fault(call) or super().answer(call)
        return Reply(reply.body | self.settings) if call.path == "/oauth2/applications/@me" else reply

    def sent(self, method):
        return [call for call in self.calls if call.method == method and "messages" in call.parts]

    def sync(self, commands):
        path = f"/applications/{self.identity()[1]}/commands"
        assert super().answer(Call("PUT", path, path.split("/")[1:], commands, {}, [])).status == 200

    def add_other_channel(self, kind):
        return self._backend.create_channel(self.guild, "other", type=kind.value).id

    def add_thread(self):
        return self._backend.create_thread(self.channel, "table", self._backend.bot_user.id).id

    def deny(self, *names, channel=None):
        """Through @everyone, so that the answer needs the server's roles."""
        denied = discord.Permissions(**dict.fromkeys(names, True)).value
        self._backend.set_overwrite(channel or self.channel, Overwrite(self.guild, 0, 0, denied))
