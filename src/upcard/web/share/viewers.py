"""Who is looking at a shared table."""

import secrets
from typing import Literal, NamedTuple

from upcard.web.share.table import SharedTable


class Viewer(NamedTuple):
    """A guest's `proof` is the hash of their key, and a spectator's is the invitation."""

    role: Literal["host", "guest", "spectator"]
    proof: str = ""

    def seat_at(self, table: SharedTable) -> int | None:
        for seat, player in enumerate(table.saved.players):
            if self.role == "host" and player.host:
                return seat
            if self.role == "guest" and player.key_hash == self.proof:
                return seat
        return None

    def is_welcome_at(self, table: SharedTable) -> bool:
        if self.role == "spectator":
            invitation = table.saved.invitation
            given = self.proof.encode(errors="replace")
            return invitation is not None and secrets.compare_digest(given, invitation.encode())
        return self.role == "host" or self.seat_at(table) is not None


HOST = Viewer("host")
