"""Runs the image's own entry point and health check. .ci/image.sh builds it, and passes buildah's command."""

import asyncio
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.loopback import launch
from tests.loopback.canned import Canned
from tests.loopback.server import Server

BUILDAH = sys.argv[1:]
TOKEN = "made.up.token"


def buildah(*arguments):
    return subprocess.check_output([*BUILDAH, *arguments], text=True).strip()


class Container:
    def __init__(self, folder):
        self.config = json.loads(buildah("inspect", "--type", "image", "adut"))["Docker"]["config"]
        self.name, self.data, self.redirect = (
            buildah("from", "--pull-never", "adut"),
            folder / "data",
            folder / "redirect",
        )
        for made in (self.data, self.redirect):
            made.mkdir()
        os.chown(self.data, *map(int, self.config["User"].split(":")))
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.health_port = listener.getsockname()[1]

    def point_at(self, port):
        """Python in the container then talks to that port of 127.0.0.1, or else does not start."""
        shutil.copy(launch.__file__, self.redirect)
        (self.redirect / "sitecustomize.py").write_text(
            f"try:\n    import launch; launch.point_at({port})\n"
            "except BaseException:\n    import os, traceback; traceback.print_exc(); os._exit(70)\n"
        )

    async def start(self, command, **settings):
        settings |= {"ADUT_HEALTH_PORT": self.health_port, "PYTHONPATH": "/opt/loopback/redirect"}
        options = [f"--env={name}={value}" for name, value in settings.items()]
        options += [f"--volume={self.data}:/data", f"--volume={self.redirect}:/opt/loopback/redirect"]
        return await asyncio.create_subprocess_exec(
            *BUILDAH,
            "run",
            *options,
            self.name,
            "--",
            *command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    async def run(self, command, **settings):
        process = await self.start(command, **settings)
        output, _ = await process.communicate()
        return process.returncode, output.decode()


async def check(container):
    adut, probe = container.config["Entrypoint"], container.config["Healthcheck"]["Test"][1:]
    default = adut + container.config["Cmd"]
    status, said = await container.run(default)
    assert (status, "DISCORD_TOKEN is not set" in said) == (1, True), said
    assert (await container.run(probe))[0] == 1

    async with Server(Canned()) as discord:
        container.point_at(discord.port)
        # Proof that the redirection holds, before anything is given a token.
        where = ["python", "-c", "import discord.http; print(discord.http.Route.BASE)"]
        assert f"http://127.0.0.1:{discord.port}/" in (await container.run(where))[1]
        (container.data / "token").write_text(f"{TOKEN}\n")
        secret = {"DISCORD_TOKEN_FILE": "/data/token"}
        # buildah passes on no signal, so the bot's process first says which it is.
        bot = await container.start(["sh", "-c", 'echo $$; exec "$@"', "sh", *default], **secret)
        pid = int(await bot.stdout.readline())
        try:
            async with asyncio.timeout(90):
                while (await container.run(probe))[0]:
                    assert bot.returncode is None
            for command in ("doctor", "backup"):
                status, said = await container.run([*adut, command], **secret)
                assert status == 0, said
            os.kill(pid, signal.SIGTERM)
            assert await asyncio.wait_for(bot.wait(), 10) == 0
        finally:
            if bot.returncode is None:
                os.kill(pid, signal.SIGKILL)
            print((await bot.communicate())[0].decode(), end="")
    (daily,) = container.data.glob("backups/daily-*")
    status, said = await container.run(
        ["sh", "-c", f'exec "$@" restore - < backups/{daily.name}', "sh", *adut]
    )
    assert (status, "is restored" in said) == (0, True), said


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        built = Container(Path(scratch))
        asyncio.run(check(built))
        assert (built.data / "adut.db").stat().st_uid != 0
        assert (built.data / "adut.db").stat().st_mode & 0o777 == 0o600
    print("The image ran as its own user, passed its health check, stopped when asked, and restored.")
