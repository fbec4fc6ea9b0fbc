"""The record format, files of records, and Euchre Game Notation. See docs/records.md."""

from .format import match_to_dict, state_to_dict, view_to_dict

# The native classes look these up here.
__all__ = ["match_to_dict", "state_to_dict", "view_to_dict"]
