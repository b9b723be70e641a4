"""Games: one walk for minimax, alpha-beta and the oracle, and the ways to drive it."""
