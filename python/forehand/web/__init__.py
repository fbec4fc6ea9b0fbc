"""The browser table of `forehand serve`. See docs/browser.md.

The page is in `static`. Only `app` and `server` need the extra `web`.
"""

__all__: list[str] = []
