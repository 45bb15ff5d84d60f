"""Changes the code in small ways, to see whether the tests notice."""
