"""Blackjack at thousands of tables at once, as a compiled Gymnasium vector environment."""
