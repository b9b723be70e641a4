"""Path search: one loop, in `engine`, that is all eleven algorithms."""
