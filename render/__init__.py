"""Pictures: a view and captions in, PNG bytes out."""

from render.warm import warm_up

__all__ = ["warm_up"]
