"""Settings, from the environment or a .env file."""

from pathlib import Path

from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_file=".env", extra="ignore", populate_by_name=True)

    token: SecretStr = Field(default=SecretStr(""), alias="DISCORD_TOKEN")
    database: Path = Field(default=Path("adut.db"), alias="ADUT_DATABASE")
    pace_seconds: float = Field(default=1.5, ge=0, le=10, alias="ADUT_PACE_SECONDS")
