"""How to search: rules and conventions, and the engines for paths, AND/OR graphs and games."""
