"""Misconceptions. Each is the true engine with one rule bent: `paths` has those of path search, `games` the rest."""
