"""The journal in a line log: an append-only text file with one writer and any number of readers."""
