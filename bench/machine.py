"""What the system can tell of this process, and of the machine that it runs on."""

import ctypes
import gc
import os
import platform
import re
import sqlite3
from importlib import metadata
from pathlib import Path

from bench.errors import Missing

PROC = Path("/proc")


def syncs_so_far():
    """None unless syncs.c is preloaded."""
    try:
        return ctypes.c_long.in_dll(ctypes.CDLL(None), "bench_syncs").value
    except ValueError:
        return None


def require_linux():
    if not PROC.is_dir():
        raise Missing("it reads memory use from /proc, so it needs Linux")


def resident_bytes():
    gc.collect()
    return int((PROC / "self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def file_system(folder):
    if not PROC.is_dir():
        return None
    mounts = {
        line.split()[1]: line.split()[2] for line in (PROC / "mounts").read_text().splitlines()
    }
    folder = Path(folder).resolve()
    return next((mounts[str(at)] for at in (folder, *folder.parents) if str(at) in mounts), None)


def describe():
    cpus = (PROC / "cpuinfo").read_text() if PROC.is_dir() else ""
    model = re.search(r"model name\s*: (.*)", cpus)
    return {
        "cpu": model[1] if model else platform.machine(),
        "cores": os.cpu_count(),
        "memory_gib": round(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30, 1),
        "system": platform.platform(),
        "load_at_start": round(os.getloadavg()[0], 2),
    }


async def versions(packages):
    """Of this interpreter, and of those packages that it has."""
    installed = {found.name.lower(): found.version for found in metadata.distributions()}
    return {
        "python": platform.python_version(),
        "sqlite": sqlite3.sqlite_version,
        **{name: installed[name] for name in packages if name in installed},
    }
