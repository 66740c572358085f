"""Independent answers to hold the library against. They share no code with it."""
