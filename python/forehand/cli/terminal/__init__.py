"""The table at which people play in a terminal."""
