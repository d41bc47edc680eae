"""Carries out the Dockerfile where there is no Docker, and runs the result against a Discord on loopback.

Each stage's own folders move under a temporary one, and the system's Python stands in for the base image.
The commands, settings, user, entry point and health check are all read from the Dockerfile. Needs root.
"""

import asyncio
import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from string import Template

CHECKOUT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(CHECKOUT))

from benchmarks.loopback.canned import Canned  # noqa: E402
from benchmarks.loopback.server import Server  # noqa: E402

SYSTEM_PATH = "/usr/bin:/bin"
OWN_FOLDER = re.compile(r"(?<![\w/])/(?:build|opt|data|tmp)\b")
TOKEN = "made.up.token"


class Image:
    def __init__(self, root):
        self.root = root
        self.env, self.declared, self.stage = {}, {}, None
        (root / "stages").mkdir()

    def build(self):
        text = (CHECKOUT / "Dockerfile").read_text().replace("\\\n", " ")
        for line in text.splitlines():
            if line and not line.startswith("#"):
                instruction, rest = line.split(maxsplit=1)
                self.carry_out(instruction, OWN_FOLDER.sub(rf"{self.root}/fs\g<0>", rest))

    def carry_out(self, instruction, rest):
        match instruction, rest.split():
            case "FROM", [_, *naming]:
                # What a later stage does not copy is out of its reach, as in Docker.
                if self.stage:
                    (self.root / "fs").rename(self.root / "stages" / self.stage)
                self.stage, self.workdir = naming and naming[-1], self.root / "fs"
                self.env, self.declared = {"PATH": SYSTEM_PATH}, {}
                (self.root / "fs" / "tmp").mkdir(parents=True)
                (self.root / "fs" / "tmp").chmod(0o1777)
            case "WORKDIR", [folder]:
                self.workdir = Path(folder)
                self.workdir.mkdir(exist_ok=True)
            case "COPY", [".", "."]:
                copy_context(self.workdir)
            case "COPY", [option, source, target] if option.startswith("--from="):
                stage = self.root / "stages" / option.removeprefix("--from=")
                shutil.copytree(stage / Path(source).relative_to(self.root / "fs"), target, symlinks=True)
            case "RUN", _ if "USER" not in self.declared:
                # The caller's environment says where pip finds packages.
                subprocess.run(rest, shell=True, check=True, cwd=self.workdir, env=os.environ | self.env)
            case "ENV", _:
                pairs = [pair.split("=", 1) for pair in shlex.split(rest)]
                self.env |= {name: Template(value).substitute(self.env) for name, value in pairs}
            case "USER" | "VOLUME", [value]:
                self.declared[instruction] = value
            case "HEALTHCHECK" | "ENTRYPOINT" | "CMD", _:
                self.declared[instruction] = json.loads(rest[rest.index("[") :])
            case _:
                raise SystemExit(f"{__file__} does not know how to do: {instruction} {rest}")

    async def start(self, command, **settings):
        user, group = map(int, self.declared["USER"].split(":"))
        assert user != 0
        return await asyncio.create_subprocess_exec(
            *command,
            env=self.env | settings,
            cwd=self.workdir,
            user=user,
            group=group,
            extra_groups=[],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    async def run(self, command, **settings):
        process = await self.start(command, **settings)
        output, _ = await process.communicate()
        return process.returncode, output.decode()


def copy_context(target):
    """.dockerignore leaves out everything, and then lets some names back in."""
    for line in (CHECKOUT / ".dockerignore").read_text().splitlines():
        if line.startswith("!") and (source := CHECKOUT / line[1:]).is_dir():
            shutil.copytree(source, target / line[1:], ignore=shutil.ignore_patterns("__pycache__"))
        elif line.startswith("!"):
            shutil.copy(source, target)


def redirect(root, port):
    """A folder for PYTHONPATH that points the unchanged entry point at `port`, or else ends it."""
    folder = root / "redirect"
    folder.mkdir()
    shutil.copy(CHECKOUT / "benchmarks" / "loopback" / "launch.py", folder)
    (folder / "sitecustomize.py").write_text(
        f"try:\n    import launch; launch.point_at({port})\n"
        "except BaseException:\n    import os, traceback; traceback.print_exc(); os._exit(70)\n"
    )
    return str(folder)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return str(listener.getsockname()[1])


async def check(image):
    adut, probe = image.declared["ENTRYPOINT"], image.declared["HEALTHCHECK"]
    default = adut + image.declared["CMD"]
    status, said = await image.run(default)
    assert (status, said.count("\n"), "DISCORD_TOKEN" in said) == (1, 1, True), said

    assert image.env["ADUT_HEALTH_PORT"]
    image.env["ADUT_HEALTH_PORT"] = free_port()
    assert (await image.run(probe))[0] == 1
    async with Server(Canned()) as discord:
        path = redirect(image.root, discord.port)
        # Proof that the redirection holds, before anything is given a token.
        where = ["python", "-c", "import discord.http; print(discord.http.Route.BASE)"]
        assert (await image.run(where, PYTHONPATH=path))[1].startswith(f"http://127.0.0.1:{discord.port}/")
        bot = await image.start(default, DISCORD_TOKEN=TOKEN, PYTHONPATH=path)
        try:
            async with asyncio.timeout(90):
                while (await image.run(probe))[0]:
                    assert bot.returncode is None
            for command in ("doctor", "backup"):
                status, said = await image.run([*adut, command], DISCORD_TOKEN=TOKEN)
                assert status == 0, said
            bot.terminate()
            assert await asyncio.wait_for(bot.wait(), 10) == 0
        finally:
            if bot.returncode is None:
                bot.kill()
            print((await bot.communicate())[0].decode(), end="")


def main():
    os.umask(0o022)
    with tempfile.TemporaryDirectory() as folder:
        image = Image(Path(folder))
        image.root.chmod(0o755)
        image.build()
        asyncio.run(check(image))
        database = Path(image.env["ADUT_DATABASE"])
        assert database.is_relative_to(image.declared["VOLUME"])
        assert database.stat().st_uid != 0
    print("The entry point ran as its own user, passed its health check, and stopped when asked.")


if __name__ == "__main__":
    main()
