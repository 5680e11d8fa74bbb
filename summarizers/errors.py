"""Errors, sorted by whose fault they are: callers answer each kind differently."""


class InvalidArticleError(ValueError):
    """One article can never be processed. The message never quotes its body."""


class ConfigurationError(ValueError):
    """A method, option, device or model folder cannot be used. Raised at start, before any article is read."""


class DeviceError(RuntimeError):
    """The device or the model failed, through no fault of the articles."""


class DeviceMemoryError(DeviceError):
    """The device ran out of memory; a smaller batch may fit."""
