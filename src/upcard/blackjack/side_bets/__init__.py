"""Side bets: what each pays on, its exact odds, and whether a count can beat it."""
