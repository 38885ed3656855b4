/* Preloaded to count a process's syncs, and to stretch each to at least BENCH_SYNC_NS. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

long bench_syncs;
static long least;

__attribute__((constructor)) static void configure(void) {
    const char *text = getenv("BENCH_SYNC_NS");
    least = text ? atol(text) : 0;
}

static int stretched(long call, int fd) {
    struct timespec end;
    clock_gettime(CLOCK_MONOTONIC, &end);
    end.tv_sec += (end.tv_nsec + least) / 1000000000;
    end.tv_nsec = (end.tv_nsec + least) % 1000000000;
    int result = syscall(call, fd);
    __atomic_add_fetch(&bench_syncs, 1, __ATOMIC_RELAXED);
    while (least && clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL) == EINTR) {}
    return result;
}

int fsync(int fd) { return stretched(SYS_fsync, fd); }
int fdatasync(int fd) { return stretched(SYS_fdatasync, fd); }
