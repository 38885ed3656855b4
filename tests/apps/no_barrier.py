"""uvicorn, with a barrier that keeps the transaction and forgets the keys."""

import uvicorn

import saga.participant


def no_barrier(db, key, work):
    with db:
        return work()


if __name__ == "__main__":
    saga.participant.barrier = no_barrier
    uvicorn.main()
