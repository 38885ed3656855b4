"""Runs sagas: the caller's side, the executor, attempts and recovery."""
