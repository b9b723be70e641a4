"""Where an operation runs."""
