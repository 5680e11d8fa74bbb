"""Keeps Python's garbage collector out of a long-running command's way."""

import atexit
import gc


def freeze_loaded_objects() -> None:
    """Call it once the model is loaded. Or now and then a collection would walk all of torch's objects.

    They thaw at the exit, since some native libraries print a long warning about objects that were never freed.
    """
    gc.freeze()
    atexit.register(gc.unfreeze)
