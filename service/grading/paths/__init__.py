"""Marking a path search by following the student's rows with the engine."""
