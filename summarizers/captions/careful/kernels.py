"""The careful judge's steps as kernels. So they run on the device, and all processes share one encoder."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from summarizers.devices.device import Forward, Kernel
from summarizers.errors import ConfigurationError
from summarizers.model import Model

if TYPE_CHECKING:
    from torch import Tensor

    from summarizers.captions.careful.network import CarefulNetwork
    from summarizers.devices.torch_device import Placement

PART = "careful-judge"


class Kernels(NamedTuple):
    """All but the first take the arguments of the network's methods of the same name."""

    findings: Kernel
    """Takes the windows' tokens, the length of each window, the tokens' clues, and the length of each text."""
    sentence_log_odds: Kernel
    sentence_states: Kernel
    way_log_odds: Kernel


def kernels_for(folder: Path) -> Kernels:
    """`folder` is the model folder that has the part."""
    methods = (Kernel(PART, _build_method, (str(folder), name)) for name in Kernels._fields[1:])
    return Kernels(Kernel(PART, _build_findings, (str(folder),), is_large=True), *methods)


def _build_findings(placement: "Placement", folder: str) -> Forward:
    from summarizers.captions.careful.encoder import shared_encoder

    config = Model(Path(folder)).part(PART).config
    encoder, network = shared_encoder(config["encoder"], placement.device), _network(placement, folder)
    if encoder.checksum != config["encoder_checksum"]:
        raise ConfigurationError(
            f"the careful judge in {folder} was trained on other weights than those that '{config['encoder']}' has now"
        )

    def run(tokens: "Tensor", window_lengths: "Tensor", clues: "Tensor", counts: "Tensor") -> "Tensor":
        return network.findings(encoder.states(list(tokens.split(window_lengths.tolist()))), clues, counts)

    return run


def _build_method(placement: "Placement", folder: str, name: str) -> Forward:
    method: Forward = getattr(_network(placement, folder), name)
    return method


def _network(placement: "Placement", folder: str) -> "CarefulNetwork":
    from summarizers.captions.careful.network import CarefulNetwork

    return CarefulNetwork.of(Model(Path(folder)).part(PART).arrays).to(placement.device, placement.dtype)
