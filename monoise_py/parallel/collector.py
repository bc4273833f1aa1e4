"""Keeping Python's garbage collector out of a batch."""

import gc


class collection_paused:
    """A batch makes many objects and no cycles, so collecting during one only wastes time.

    Whoever turned the collector off turns it on again, so threads leave it as the host had it.
    """

    def __enter__(self) -> None:
        self._was_on = gc.isenabled()
        if self._was_on:
            gc.disable()

    def __exit__(self, *_: object) -> None:
        if self._was_on:
            gc.enable()
