"""What the papers' methods run on a device. These modules import torch."""
