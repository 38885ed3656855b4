"""A journal that holds a million finished sagas, against an empty one."""

from bench import archive, driver, operators

SCANS = ("search by id", "search that matches most")
"""These questions may have to read every id."""


def million(lab, report):
    """with 1,000,000 stored: rate, opening, commands and dashboard pages"""
    options = lab.options
    count = max(100, options.scaled(1_000_000))
    for store in lab.stores("sqlite", "postgres"):
        with lab.journal(store) as url:
            middle = lab.run(archive.fill, url=url, count=count)
            _rates(lab, report, store, url, count)
            lab.run(operators.get_stuck, url=url)
            _answers(lab, report, store, url, count, middle)


def _rates(lab, report, store, url, count):
    options = lab.options

    def measure(store, journal):
        if journal == "empty":
            return lab.rate(store)
        return lab.run(
            driver.throughput, system="ours", url=url, callers=options.load, **options.shape
        )

    found = lab.rounds(measure, [(store, "empty"), (store, "full")])
    empty, full = found.values()
    share, where = 100 * full["rate"] / empty["rate"], f"with {count:,} stored, {store}"
    report.table(
        f"Running {where}",
        f"{options.load} callers. Opening includes importing the store and its driver.",
        ["Journal", "sagas/s", "p99 ms", "open ms"],
        (
            [journal, result["rate"], result["p99"] * 1000, result["open"] * 1000]
            for (_, journal), result in found.items()
        ),
    )
    judged = count == 1_000_000 and options.usual
    report.target(f"share of the empty rate {where}", share, "%", at_least=80, judged=judged)
    report.target(f"opening {where}", full["open"] * 1000, "ms", at_most=500, judged=judged)


def _answers(lab, report, store, url, count, middle):
    [found] = lab.rounds(
        lambda *_: lab.run(operators.ask, url=url, middle=middle), [(store, "questions")]
    ).values()
    names = dict.fromkeys(key.partition("/")[0] for key in found)
    rows = [[name, found[f"{name}/first"] * 1000, found[f"{name}/again"] * 1000] for name in names]
    where = f"with {count:,} stored, {store}"
    report.table(
        f"Commands and dashboard pages {where}",
        f"{len(operators.STUCK)} more sagas are stuck. A command opens the journal each time. The"
        " target is for their own work, so it is judged on the second asking, which leaves out"
        " imports and the compiling of templates.",
        ["Question", "first, ms", "again, ms"],
        rows,
    )
    for scans, bound in (False, 200), (True, 1000):
        alike = (row for row in rows if row[0].startswith(SCANS) == scans)
        name, _, slowest = max(alike, key=lambda row: row[2])
        measure = f"slowest answer {where} ({name})"
        report.target(measure, slowest, "ms", at_most=bound, judged=count == 1_000_000)
