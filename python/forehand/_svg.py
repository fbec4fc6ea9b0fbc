"""The name by which the native code imports `_present.svg`."""

from ._present.svg import card_picture, card_set_picture, state_picture, view_picture

__all__ = ["card_picture", "card_set_picture", "state_picture", "view_picture"]
