"""Builders for the kernels of the papers' methods. Each imports its network, and so torch, only when it is called."""

from typing import TYPE_CHECKING

from summarizers.devices.device import Forward

if TYPE_CHECKING:
    from summarizers.devices.torch_device import Placement


def build_lstm(placement: "Placement", part: str) -> Forward:
    from summarizers.rankers.papers.networks.lstm import build

    return build(placement, part)


def build_seq2seq(placement: "Placement", part: str) -> Forward:
    from summarizers.rankers.papers.networks.seq2seq import build

    return build(placement, part)


def build_textrank(placement: "Placement", damping: float) -> Forward:
    from summarizers.rankers.papers.networks.textrank import build

    return build(placement, damping)


def build_transformer(placement: "Placement", name: str) -> Forward:
    from summarizers.rankers.papers.networks.transformer import build

    return build(placement, name)
