"""Advice, arenas, solving and batches: the Python face of the native search."""
