"""Exact, fast trick-taking card games."""
