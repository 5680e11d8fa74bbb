"""What the papers' methods run on a device. All modules here but `kernels` import torch."""
