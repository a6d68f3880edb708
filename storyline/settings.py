"""Settings, read from `STORYLINE_*` environment variables."""

from pathlib import Path

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    """Where the data lives and how to reach it. `docs/guides/setup.md` describes each setting."""

    model_config = SettingsConfigDict(env_prefix="STORYLINE_", env_ignore_empty=True, frozen=True)

    home: Path = Field(default_factory=lambda: user_data_path("storyline"))
    cache: Path = Field(default_factory=lambda: user_cache_path("storyline"))

    neo4j_uri: str | None = None
    neo4j_username: str = "neo4j"
    neo4j_password: SecretStr | None = None
    neo4j_database: str = "neo4j"

    # For the private server.
    maven_repository: str = "https://repo.maven.apache.org/maven2"
    neo4j_heap: str = "2g"
    neo4j_page_cache: str = ""
    neo4j_idle_seconds: float = Field(default=300, ge=0)

    scheduler: str | None = None
    entity_pipeline: str | None = None
    wikipedia_api: str = "https://en.wikipedia.org/w/api.php"
    wikidata_api: str = "https://www.wikidata.org/w/api.php"
    contact: str | None = None

    host_seconds: float = Field(default=1, ge=0)
    private_hosts: str = ""

    webhook: SecretStr | None = None

    token: SecretStr | None = None
    allowed_hosts: str = ""
    cors_origins: str = ""
    query_seconds: float = Field(default=30, gt=0)

    @property
    def trusted_hosts(self) -> frozenset[str]:
        return listed(self.private_hosts)


def listed(setting: str) -> frozenset[str]:
    """The host names or origins in a setting, with commas or spaces between."""
    return frozenset(setting.lower().replace(",", " ").split())
