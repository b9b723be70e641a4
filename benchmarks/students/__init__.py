"""Simulated students, for measuring the grader. They share no search code with it."""
