"""Drills that put a real server through crashes, crowds and a full disk. Each starts all that it needs on loopback."""
