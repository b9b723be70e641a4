"""Grading: what a student wrote, how it is marked, and which misconception lies behind it."""
