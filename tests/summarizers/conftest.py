import pytest

from summarizers.captions.careful.kernels import PART
from summarizers.model import Model
from tests.deploy.tools import missing


@pytest.fixture(scope="session")
def pretrained_encoder():
    """That of the bundled careful judge. The first time, it is a download of 1.1 GB."""
    name = Model().part(PART).config["encoder"]
    try:
        pytest.importorskip("huggingface_hub").hf_hub_download(name, "model.safetensors")
    except OSError as error:
        missing(f"{name} cannot be downloaded: {error}")
