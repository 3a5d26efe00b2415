"""What the host can set, each by a PICNIC_… environment variable."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PICNIC_")

    host: str = "127.0.0.1"
    port: int = Field(default=8000, ge=0, le=65535)
    data: Path = Field(default_factory=lambda: user_data_path("picnic-table", appauthor=False))
    lan: bool = False
    max_body_bytes: int = Field(default=1_000_000, ge=1)
