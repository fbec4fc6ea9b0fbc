"""The name by which the native code imports `_present.text`."""

from ._present.text import match_summary, state_diagram, summary, view_diagram, view_repr

__all__ = ["match_summary", "state_diagram", "summary", "view_diagram", "view_repr"]
