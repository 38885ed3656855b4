"""Runs sagas in real processes, kills them, and judges what the banks hold. See README.md."""
