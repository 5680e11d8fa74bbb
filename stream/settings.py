"""The settings of the service. Each field is a flag and a `STANDFIRST_*` variable, and is checked at start.

Those that shape a caption or highlights are inherited from `summarizers/options.py`.
"""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, FilePath, SecretStr, model_validator

from summarizers.cli.settings import ArticleSettings, SummarizerSettings, spelled

_BROKER = re.compile(r"(?:\w+://)?(?P<host>[\w.-]+|\[[\da-fA-F:.]+\])(?::(?P<port>\d{1,5}))?")


def items(value: Any) -> Any:
    """A list that is written with commas. An empty one is refused: `--ids "$UNSET"` must not mean everything."""
    if not isinstance(value, str):
        return value
    if not (found := [item.strip() for item in value.split(",") if item.strip()]):
        raise ValueError("the list is empty")
    return found


def _brokers(value: str) -> str:
    matches = [_BROKER.fullmatch(address) for address in items(value)]
    found = [(match["host"], int(match["port"] or 9092)) for match in matches if match]
    if len(found) < len(matches) or not all(0 < port < 2**16 for _, port in found):
        raise ValueError("write host:port, with commas between several")
    return ",".join(f"{host}:{port}" for host, port in found)


def _topic(name: str) -> str:
    if not re.fullmatch(r"[a-zA-Z0-9._-]{1,249}", name) or name in (".", ".."):
        raise ValueError("a topic's name has 1 to 249 letters, digits, dots, hyphens or underscores")
    return name


def _registry_urls(value: str) -> str:
    urls = [url.rstrip("/") for url in items(value)]
    if any("@" in url for url in urls):  # It would show in the log.
        raise ValueError(f"put the user and the password into {spelled('schema_registry_login_file')}")
    if not all(re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", url) for url in urls):
        raise ValueError("write http://host:port or https://host:port, with commas between several")
    return ",".join(urls)


def _token_url(value: str) -> str:
    if not re.fullmatch(r"https?://[^\s/@]+(/\S*)?", value):
        raise ValueError("write https://host/path, without a user or a password")
    return value


Topic = Annotated[str, AfterValidator(_topic)]
_Mechanism = Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512", "OAUTHBEARER", "AWS_MSK_IAM"]
_PASSWORD_LOGIN = ("sasl_username", "sasl_username_file", "sasl_password", "sasl_password_file")
_SETTINGS_OF_MECHANISM = {
    "OAUTHBEARER": (*_PASSWORD_LOGIN, "sasl_token_url", "sasl_scope", "sasl_extensions"),
    "AWS_MSK_IAM": ("sasl_aws_region",),
}
_UPPER = BeforeValidator(lambda value: str(value).strip().upper())
_LOWER = BeforeValidator(lambda value: str(value).strip().lower())


class LogSettings(ArticleSettings):
    """What every command with a log takes."""

    help_panel = "Log"

    log_level: Annotated[Literal["debug", "info", "warning", "error"], _LOWER] = Field(
        "info", description="debug, info, warning or error."
    )
    log_format: Annotated[Literal["auto", "json", "console"], _LOWER] = Field(
        "auto", description="json, console, or auto: console on a terminal."
    )


class ClusterSettings(LogSettings):
    """How to reach the cluster, and what its topics hold. All that `publish` and `dead-letters` need."""

    help_panel = "Cluster"

    brokers: Annotated[str, AfterValidator(_brokers)] = Field("127.0.0.1:9092", description="host:port, with commas.")
    connect_timeout_s: float = Field(15, gt=0, le=600, description="How long to wait for the cluster to answer.")
    security_protocol: Annotated[Literal["PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"], _UPPER] = Field(
        "PLAINTEXT", description="PLAINTEXT, SSL, SASL_PLAINTEXT or SASL_SSL."
    )
    tls_ca_file: FilePath | None = Field(None, description="Authorities to trust (PEM); default: the system's.")
    tls_cert_file: FilePath | None = Field(None, description="The client's certificate (PEM), for mutual TLS.")
    tls_key_file: FilePath | None = Field(None, description="The client's private key (PEM), for mutual TLS.")
    tls_key_password_file: FilePath | None = Field(None, description="Holds the private key's password, if any.")
    sasl_mechanism: Annotated[_Mechanism, _UPPER] = Field(
        "PLAIN", description="PLAIN, SCRAM-SHA-256, SCRAM-SHA-512, OAUTHBEARER or AWS_MSK_IAM."
    )
    sasl_username: str | None = Field(None, description="The SASL user.")
    sasl_username_file: FilePath | None = Field(None, description="Holds the SASL user.")
    sasl_password: SecretStr | None = Field(None, description="The SASL password. Prefer the file.")
    sasl_password_file: FilePath | None = Field(None, description="Holds the SASL password.")
    sasl_token_url: Annotated[str, AfterValidator(_token_url)] | None = Field(
        None, description="For OAUTHBEARER: the OIDC provider's token endpoint."
    )
    sasl_scope: str | None = Field(None, description="For OAUTHBEARER: the scopes to ask for, with spaces.")
    sasl_extensions: str | None = Field(None, description="For OAUTHBEARER: name=value for the broker, with commas.")
    sasl_aws_region: str | None = Field(None, pattern=r"^[a-z0-9-]+$", description="For AWS_MSK_IAM: the region.")
    rack: str | None = Field(None, description="This machine's rack or zone, to read from a replica near it.")
    kafka_options: SecretStr | None = Field(None, description="Other librdkafka settings: name=value, with commas.")
    kafka_options_file: FilePath | None = Field(None, description="Holds more of them, one a line. Best for secrets.")

    schema_registry_url: Annotated[str, AfterValidator(_registry_urls)] | None = Field(
        None, description="A Schema Registry, for articles in Avro or JSON Schema."
    )
    schema_registry_login_file: FilePath | None = Field(None, description="Holds user:password for the registry.")
    schema_registry_ca_file: FilePath | None = Field(None, description="Authorities to trust for the registry (PEM).")

    article_topic: Topic = Field("articles", description="Where articles come from.")
    dead_letter_topic: Topic = Field("article-dead-letters", description="Where records that cannot be processed go.")
    create_topics: bool = Field(True, description="Create the topics that are missing.")
    topic_partitions: int = Field(6, ge=1, le=10_000, description="Partitions of a topic that is created.")
    max_message_bytes: int = Field(
        1_048_588, ge=1_000, le=100_000_000, description="The largest record, for a topic that does not tell its own."
    )

    @property
    def uses_tls(self) -> bool:
        return self.security_protocol.endswith("SSL")

    @property
    def uses_sasl(self) -> bool:
        return self.security_protocol.startswith("SASL")

    @model_validator(mode="after")
    def _check_security(self) -> Self:
        # Credentials that the protocol ignores mean that someone believes a connection to be safer than it is.
        unused = tuple(prefix for prefix, used in (("tls_", self.uses_tls), ("sasl_", self.uses_sasl)) if not used)
        for name, value in self:
            if name.startswith(unused) and value != type(self).model_fields[name].default:
                raise ValueError(f"{spelled(name)} has no use with the security protocol {self.security_protocol}")
        if self.uses_sasl:
            self._check_login()
        if (self.tls_cert_file is None) != (self.tls_key_file is None):
            raise ValueError(f"mutual TLS needs both {spelled('tls_cert_file')} and {spelled('tls_key_file')}")
        return self

    @model_validator(mode="after")
    def _check_registry(self) -> Self:
        if self.schema_registry_login_file and not self.schema_registry_url:
            raise ValueError(f"{spelled('schema_registry_login_file')} needs {spelled('schema_registry_url')}")
        if self.schema_registry_ca_file and "https://" not in (self.schema_registry_url or ""):
            raise ValueError(f"{spelled('schema_registry_ca_file')} needs https:// in {spelled('schema_registry_url')}")
        return self

    def _check_login(self) -> None:
        mechanism = self.sasl_mechanism
        given = {name for name, value in self if name.startswith("sasl_") and value is not None} - {"sasl_mechanism"}
        if unused := given.difference(_SETTINGS_OF_MECHANISM.get(mechanism, _PASSWORD_LOGIN)):
            raise ValueError(f"{spelled(min(unused))} has no use with the SASL mechanism {mechanism}")
        if mechanism == "AWS_MSK_IAM":
            if not (self.sasl_aws_region and self.uses_tls):
                raise ValueError(f"AWS_MSK_IAM needs {spelled('sasl_aws_region')} and the security protocol SASL_SSL")
            return
        # librdkafka has further ways to a token, such as a signed assertion, and checks their options itself.
        options_may_do = mechanism == "OAUTHBEARER" and bool(self.kafka_options or self.kafka_options_file)
        if mechanism == "OAUTHBEARER" and not (self.sasl_token_url or options_may_do):
            raise ValueError(f"OAUTHBEARER needs {spelled('sasl_token_url')}")
        for name in ("sasl_username", "sasl_password"):
            count = len(given & {name, f"{name}_file"})
            if count == 2 or not (count or options_may_do):
                raise ValueError(f"SASL needs either {spelled(name)} or {spelled(f'{name}_file')}")


class CaptionSettings(ClusterSettings):
    """Who makes the captions, and who may overrule them: shared by the worker, replay and `override`."""

    help_panel = "Processing"

    group: str = Field("standfirst", min_length=1, max_length=200, description="The workers' consumer group.")
    caption_topic: Topic = Field("article-captions", description="Where captions go.")
    override_topic: Topic | None = Field(None, description="A compacted topic that holds editors' decisions.")


class ProcessingSettings(SummarizerSettings, CaptionSettings):  # type: ignore[misc]
    """How articles become events: shared by the worker and replay."""

    help_panel = "Processing"

    highlight_topic: Topic = Field("article-highlights", description="Where highlights go.")
    delivery: Annotated[Literal["auto", "exactly-once", "at-least-once"], _LOWER] = Field(
        "auto", description="exactly-once, at-least-once, or auto: exactly once where the cluster allows it."
    )
    batch_size: int = Field(64, ge=1, le=4096, description="The most articles in a batch.")
    batch_wait_ms: float = Field(2, ge=0, le=5000, description="How long a batch's first article waits for others.")
    processes: int = Field(1, ge=1, le=128, description="Processes that prepare text; above 1 they share the device.")
    threads: int = Field(1, ge=1, le=128, description="Threads that torch may use on the CPU.")
    stuck_timeout_s: float = Field(180, ge=2, le=900, description="End after this long without progress.")

    @property
    def output_topics(self) -> tuple[str, str, str]:
        return self.caption_topic, self.highlight_topic, self.dead_letter_topic

    @model_validator(mode="after")
    def _check_topics(self) -> Self:
        if len({self.article_topic, *self.output_topics}) < 4:
            raise ValueError("the article, caption, highlight and dead-letter topics must all differ")
        if self.override_topic in (self.article_topic, *self.output_topics):
            raise ValueError(f"{spelled('override_topic')} must be a topic of its own")
        return self


class WorkerSettings(ProcessingSettings):
    help_panel = "Worker"

    session_timeout_s: float = Field(45, ge=1, le=600, description="How soon the group gives up on a silent worker.")
    instance_id: str | None = Field(
        None, pattern=r"^[a-zA-Z0-9._-]{1,200}$", description="This worker's own lasting name, for static membership."
    )
    load_timeout_s: float = Field(600, ge=2, le=7200, description="End if the model has not loaded after this long.")
    heartbeat_s: float = Field(30, ge=0.1, description="Seconds between heartbeat lines.")
    http_host: str = Field("127.0.0.1", description="Where probes and metrics listen.")
    http_port: int = Field(6066, ge=0, lt=2**16, description="The port of probes and metrics; 0 turns them off.")
