"""What the tests, the benchmarks and the README's picture share. None of it is installed."""
