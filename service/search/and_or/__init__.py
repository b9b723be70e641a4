"""AND/OR search: depth-first for the first solution, AO* for a cheapest one."""
