"""Benchmarks of the installed package. Run `python -m benchmarks --help`."""
