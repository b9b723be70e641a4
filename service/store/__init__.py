"""What is kept: tables, queries, and the packing of traces."""
