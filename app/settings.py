"""What the host can set, each by a PICNIC_… environment variable."""

from pathlib import Path

from pydantic import (
    AnyHttpUrl,
    Field,
    NonNegativeInt,
    PositiveInt,
    SecretStr,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.platforms import default_data, on_windows
from app.store.host_files import Choices

HIGHEST_PORT = 65535
DISCORD = ("discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PICNIC_", env_ignore_empty=True)

    host: str = "127.0.0.1"
    port: int = Field(default=8000, ge=0, le=HIGHEST_PORT)
    data: Path = Field(default_factory=default_data)
    lan: bool = False
    local_name: bool = True
    container: bool = False
    public_url: str = ""
    trusted_proxies: str = "127.0.0.1,::1"
    passphrase: SecretStr = SecretStr("")
    open: bool = False
    webhook_origins: str = ",".join(f"https://{host}" for host in DISCORD)
    workers: int = Field(default=1, ge=1, le=64)
    backups_kept: NonNegativeInt = 14

    max_body_bytes: PositiveInt = 4_000_000
    max_import_bytes: PositiveInt = 400_000_000
    max_picture_bytes: NonNegativeInt = 200_000_000
    max_text_bytes: PositiveInt = 50_000_000
    max_nesting: int = Field(default=32, ge=16, le=100)
    max_characters: PositiveInt = 200
    max_items: PositiveInt = 5_000
    max_notes: PositiveInt = 5_000
    max_prompts: PositiveInt = 500
    max_seats: PositiveInt = 100
    max_sockets: PositiveInt = 200
    max_devices: PositiveInt = 100
    max_campaigns: PositiveInt = 100_000
    stall_seconds: PositiveInt = 60

    creates_per_minute: PositiveInt = 600
    joins_per_minute: PositiveInt = 3_000
    moves_per_minute: PositiveInt = 30_000
    builds_per_minute: PositiveInt = 600
    guesses_per_minute: PositiveInt = 10

    _invite_origin: str = ""

    @property
    def invite_origin(self) -> str:
        """What was pasted on the host's page. Unlike `public_url`, it leaves the home network as it was."""
        return "" if self.public_url else self._invite_origin

    @property
    def lan_is_given(self) -> bool:
        return not self.model_fields_set.isdisjoint({"lan", "host"})

    @property
    def passphrase_is_given(self) -> bool:
        return "passphrase" in self.model_fields_set

    def follow(self, choices: Choices) -> None:
        """Takes what was chosen on the host's page, wherever no option or variable outranks it."""
        self._invite_origin = choices.invite_origin
        if not self.lan_is_given:
            self.lan = choices.lan
            self.model_fields_set.discard("lan")
        if not self.passphrase_is_given:
            self.passphrase = SecretStr(choices.passphrase)
            self.model_fields_set.discard("passphrase")

    @property
    def wanted_passphrase(self) -> str:
        return self.passphrase.get_secret_value().strip()

    @property
    def origins_to_post_to(self) -> list[str]:
        return [each.strip().rstrip("/").lower() for each in self.webhook_origins.split(",") if "://" in each]

    @field_validator("workers")
    @classmethod
    def _with_ports_and_sockets_for_all(cls, given: int, others: ValidationInfo) -> int:
        if given > 1 and on_windows():
            raise ValueError("more than one needs Linux or macOS")
        if others.data.get("port", 0) + given - 1 > HIGHEST_PORT:
            raise ValueError(f"each takes the next port, and there is none past {HIGHEST_PORT}")
        return given

    @field_validator("public_url")
    @classmethod
    def _as_an_origin(cls, given: str) -> str:
        """Written as a browser writes it in an Origin header."""
        if not given:
            return ""
        if not given.lower().startswith(("http://", "https://")):
            raise ValueError("start it with https://, as in https://picnic.example.org")
        url = AnyHttpUrl(given)
        if url.path != "/" or url.query or url.fragment or url.username:
            raise ValueError("give a host name alone, with no path, as in https://picnic.example.org")
        return str(url).rstrip("/")
