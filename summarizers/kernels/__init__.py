"""The code that runs on the device. Only this package and training import torch."""
