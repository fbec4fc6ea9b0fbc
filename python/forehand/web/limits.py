"""What the browser table will take on, and how it refuses the rest."""

from http import HTTPStatus

import forehand as fh

UPLOAD_BYTES = 2**20
DEALS_IN_A_FILE = 500
OPEN_MATCHES = 32
OPEN_REVIEWS = 8
ACTIONS = 255
SEARCHES_AT_ONCE = 8
ADVICE_SECONDS = 3.0
"""After this, advice gives the estimates that it has."""
SEARCH_SECONDS = 20.0
"""After this, any search is stopped and its request is refused."""


class Refusal(fh.ForehandError):
    """A request that is not carried out, with the reason in words for the player."""

    def __init__(self, reason: str, status: HTTPStatus = HTTPStatus.BAD_REQUEST) -> None:
        super().__init__(reason)
        self.status = status
