"""The name by which the native code imports `_search.cancel`."""

from ._search.cancel import check_cancelled

__all__ = ["check_cancelled"]
