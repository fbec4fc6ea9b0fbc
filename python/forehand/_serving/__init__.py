"""Tables and events as plain JSON data, for servers. See docs/servers.md."""

from .matches import match_events, match_table
from .table import state_table, view_table

__all__ = ["match_events", "match_table", "state_table", "view_table"]
