"""Marking minimax and alpha-beta."""
