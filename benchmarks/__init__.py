"""Pathmark beside its peers. A job is a module of this package that has `measure(bench)`, which yields figures."""
