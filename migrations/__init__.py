"""The Alembic migrations, which ship in the wheel and run at start."""
