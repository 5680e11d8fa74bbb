"""The pretrained transformer. Training never changes it, so a model folder only names it."""

import hashlib
from weakref import WeakValueDictionary

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from summarizers.captions.careful.windows import unusable
from summarizers.errors import missing_extra

LAYERS_USED = 7
"""The middle layers of an encoder know most of grammar and reference, and the later ones would only take time."""


class Encoder:
    """`name` is a folder, or a model of the BERT family on huggingface.co. It always computes in 32 bits."""

    def __init__(self, name: str, device: torch.device) -> None:
        try:
            from transformers import AutoConfig, AutoModel, logging
        except ImportError as error:
            raise missing_extra("the careful judge", "transformers") from error
        logging.disable_progress_bar()
        logging.set_verbosity_error()  # Or it lists every layer that is not used.
        try:
            config = AutoConfig.from_pretrained(name)
            config.num_hidden_layers = min(config.num_hidden_layers, LAYERS_USED)
            layers = AutoModel.from_pretrained(name, config=config, add_pooling_layer=False, use_safetensors=True)
        except Exception as error:  # Its hub client and its file formats have no kind of error in common.
            raise unusable(name, error) from error
        *_, last_matrix = (weights for weights in layers.float().parameters() if weights.ndim == 2)
        self.checksum = hashlib.sha256(last_matrix.detach().contiguous().numpy()).hexdigest()
        """Tells this encoder from any other, and from a later edition under the same name."""
        self._layers = layers.to(device).eval()

    @torch.no_grad()
    def states(self, windows: list[Tensor]) -> Tensor:
        """A row for each token of the windows."""
        if self._layers.device.type == "cuda":
            return self._states(windows)
        # On a CPU, one at a time is as fast, and the batch then never shows in a confidence.
        return torch.cat([self._states([window]) for window in windows])

    def _states(self, windows: list[Tensor]) -> Tensor:
        tokens = pad_sequence(windows, batch_first=True).to(self._layers.device)
        is_token = pad_sequence([torch.ones(len(one), dtype=torch.bool) for one in windows], batch_first=True)
        is_token = is_token.to(tokens.device)
        states: Tensor = self._layers(tokens, is_token).last_hidden_state[is_token]
        return states


_in_use = WeakValueDictionary[tuple[str, torch.device], Encoder]()


def shared_encoder(name: str, device: torch.device) -> Encoder:
    """It takes a gigabyte, so all model folders that name it use the same, for as long as any is open."""
    _in_use[name, device] = encoder = _in_use.get((name, device)) or Encoder(name, device)
    return encoder
