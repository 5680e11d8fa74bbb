"""The model folder: `manifest.json`, and a JSON file and a safetensors file for each trained part."""

import hashlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

import orjson
import safetensors.numpy
from numpy.typing import NDArray

from summarizers.errors import ConfigurationError

FORMAT = 1
BUNDLED = Path(__file__).parent / "models" / "news-2"
MANIFEST = "manifest.json"

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Part:
    """One trained thing, such as the word vectors or the ranker."""

    config: dict[str, Any]
    arrays: dict[str, NDArray[Any]]


class Model:
    """An opened model folder. Parts are read, and checked against their checksums, when first used."""

    def __init__(self, folder: Path = BUNDLED) -> None:
        self.folder = folder
        manifest = _read_manifest(folder)
        self.name: str = manifest["name"]
        self._parts: dict[str, dict[str, Any]] = manifest["parts"]
        self._loaded: dict[Hashable, Any] = {}

    def __contains__(self, part: str) -> bool:
        return part in self._parts

    def checksum(self, part: str) -> str:
        """Fails, naming the command that mends it, if the part is missing or was trained on parts since replaced."""
        command = f"`standfirst train CORPUS --out {self.folder} --part {part}`"
        if part not in self._parts:
            raise ConfigurationError(f"the model in {self.folder} has no part '{part}': train it with {command}")
        for other, checksum in self._parts[part]["built_on"].items():
            if self.checksum(other) != checksum:
                raise ConfigurationError(f"part '{part}' was trained on other '{other}': train it again with {command}")
        return str(self._parts[part]["sha256"])

    def part(self, name: str) -> Part:
        """Reads a part from disk. To keep what is built from it, use `load`."""
        checksum = self.checksum(name)
        try:
            config, weights = (path.read_bytes() for path in _files(self.folder, name))
            part = orjson.loads(config.decode("utf-8-sig"))
        except (OSError, ValueError) as error:
            raise ConfigurationError(f"part '{name}' of the model in {self.folder} cannot be read: {error}") from error
        if _checksum(part, weights) != checksum:
            raise ConfigurationError(f"part '{name}' of the model in {self.folder} is damaged: its checksum differs")
        return Part(part, safetensors.numpy.load(weights))

    def load(self, loader: Callable[..., T], *arguments: Hashable) -> T:
        """`loader(model, *arguments)`, computed once for this model."""
        key = (loader, arguments)
        if key not in self._loaded:
            self._loaded[key] = loader(self, *arguments)
        loaded: T = self._loaded[key]
        return loaded


def find_folder(name: str | PathLike[str] | None) -> Path:
    """The folder that a user names. Without a name, or as `bundled`, it is the one in the package."""
    return BUNDLED if name is None or str(name) == "bundled" else Path(name)


def create(folder: Path, name: str | None = None) -> None:
    """Makes a model folder without parts, or keeps the one that is there. A new one is named after its folder."""
    folder.mkdir(parents=True, exist_ok=True)
    new = {"format": FORMAT, "name": folder.resolve().name, "parts": {}}
    manifest = _read_manifest(folder) if (folder / MANIFEST).exists() else new
    _write_manifest(folder, manifest | ({"name": name} if name else {}))


def save_part(folder: Path, name: str, part: Part, built_on: Iterable[str] = ()) -> None:
    """Adds or replaces a part. `built_on` names the parts that it only works with, as they are now."""
    model = Model(folder)
    bases = {other: model.checksum(other) for other in built_on}
    weights = safetensors.numpy.save(part.arrays)
    config = orjson.dumps(part.config, option=orjson.OPT_APPEND_NEWLINE)
    for path, content in zip(_files(folder, name), (config, weights), strict=True):
        write_atomically(path, content)
    manifest = _read_manifest(folder)
    manifest["parts"][name] = {"sha256": _checksum(orjson.loads(config), weights), "built_on": bases}
    _write_manifest(folder, manifest)


def _files(folder: Path, part: str) -> tuple[Path, Path]:
    return folder / f"{part}.json", folder / f"{part}.safetensors"


def _checksum(config: Mapping[str, Any], weights: bytes) -> str:
    """Covers the JSON's values, not its bytes, so that a checkout with other line endings still opens."""
    digest = hashlib.sha256(orjson.dumps(config, option=orjson.OPT_SORT_KEYS))
    digest.update(weights)
    return digest.hexdigest()


def _read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest = orjson.loads((folder / MANIFEST).read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise ConfigurationError(f"{folder} is not a model folder: cannot read {MANIFEST} ({error})") from error
    match manifest:
        case {"format": int(version)} if version != FORMAT:
            raise ConfigurationError(f"the model in {folder} has format {version}; this release reads format {FORMAT}")
        case {"format": int(), "name": str(), "parts": dict(parts)} if all(map(_is_entry, parts.values())):
            return dict(manifest)
    raise ConfigurationError(f"{folder} is not a model folder: {MANIFEST} lacks its format, name or parts")


def _is_entry(entry: object) -> bool:
    return isinstance(entry, dict) and "sha256" in entry and isinstance(entry.get("built_on"), dict)


def _write_manifest(folder: Path, manifest: Mapping[str, Any]) -> None:
    options = orjson.OPT_INDENT_2 | orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE
    write_atomically(folder / MANIFEST, orjson.dumps(manifest, option=options))


def write_atomically(path: Path, content: bytes) -> None:
    """Writes a file so that an interruption leaves the old content or the new, never a part."""
    partial = path.with_name(f"{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)
