"""One module for each family of operators. `write.py` finds them by itself."""
