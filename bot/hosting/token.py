"""Checks the token without asking Discord, and says what to do about a bad one."""

from pathlib import Path

from bot.hosting.errors import CannotRun
from bot.settings import ENV_FILE, Settings, misspelt_names


def require(settings: Settings) -> None:
    if settings.token.get_secret_value():
        return
    if Path(f"{ENV_FILE}.txt").exists() and not ENV_FILE.exists():
        raise CannotRun(f"DISCORD_TOKEN is not set; rename {ENV_FILE}.txt to {ENV_FILE}, without the .txt.")
    for sentence in misspelt_names():
        if sentence.endswith("DISCORD_TOKEN?"):
            raise CannotRun(sentence)
    raise CannotRun(
        "DISCORD_TOKEN is not set; copy the token from the Bot page at "
        f"https://discord.com/developers/applications into {ENV_FILE.absolute()} as DISCORD_TOKEN=your-token."
    )


def rejected(settings: Settings) -> str:
    where = "the file that DISCORD_TOKEN_FILE names" if settings.token_file else "DISCORD_TOKEN"
    return (
        "Discord rejected the token; press Reset Token on the Bot page at "
        f"https://discord.com/developers/applications and put the new one in {where}."
    )
