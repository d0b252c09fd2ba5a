"""The parts of the benchmark, an area to a file."""
