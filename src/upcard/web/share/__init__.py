"""Tables that friends join from their own phones. docs/sharing.md describes them."""
