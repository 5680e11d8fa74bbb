"""Errors, sorted by whose fault they are: callers answer each kind differently."""


class InvalidArticleError(ValueError):
    """One article can never be processed. The message never quotes its body."""


class ConfigurationError(ValueError):
    """A method, option, device or model folder cannot be used. Raised at start, before any article is read."""


class DeviceError(RuntimeError):
    """The device or the model failed, through no fault of the articles."""


class DeviceMemoryError(DeviceError):
    """The device ran out of memory; a smaller batch may fit."""


def missing_extra(needed_by: str, extra: str) -> ConfigurationError:
    """The command names the folder, since a package index may have another project of this name."""
    command = f"pip install --constraint constraints.txt --editable '.[{extra}]'"
    return ConfigurationError(f"{needed_by} needs the extra '{extra}': in standfirst's folder, run: {command}")
