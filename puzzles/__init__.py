"""What can be searched: the contracts, and a file for each kind of problem."""
