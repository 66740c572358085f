"""Data and programs that the tests share."""
