"""One command in each file, under the file's name."""
