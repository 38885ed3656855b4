import pytest

from tests.participant.banks import KINDS, open_bank


@pytest.fixture
async def make_bank(request, tmp_path):
    banks = []

    def make(kind, **options):
        on_postgres = "sqlite" not in kind
        place = request.getfixturevalue("postgres_url") if on_postgres else tmp_path / "bank.db"
        banks.append(open_bank(kind, str(place), **options))
        return banks[-1]

    yield make
    for bank in banks:
        await bank.close()


QUICK = ["sqlite", "psycopg-async", "alchemy-sqlite-connection", "alchemy-postgres-session-async"]


@pytest.fixture(
    params=[k if k in QUICK else pytest.param(k, marks=pytest.mark.slow) for k in KINDS]
)
def bank(request, make_bank):
    """A ledger behind each kind of connection."""
    return make_bank(request.param)
