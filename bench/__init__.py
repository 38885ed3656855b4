"""The benchmarks behind `make bench`. `make bench ARGS=--help` lists the sections and options."""
