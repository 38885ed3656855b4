"""The tables. A section is a function of a lab and a report, and runs in the main process.

The coroutines beside it are its measurements, each of which runs in a process of its own.
"""
