"""The compiled paths. Importing most of these modules imports Numba, so callers import them only for large work."""
