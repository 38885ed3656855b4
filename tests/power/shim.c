/* Preloaded into a process, this traces what it does to the files of one folder, and makes the
 * disk under them fail on request. disk.py reads the trace to tell what a power cut would leave.
 *
 * It opens no traced file, since closing one would drop SQLite's locks. */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

enum fault { NONE, FULL, WRITE, SYNC };

static char folder[PATH_MAX];
static int trace = -1;
static enum fault fault;
static int spared, failures, dies;

void disk_watch(const char *path, int trace_fd) {
    snprintf(folder, sizeof folder, "%s", path);
    trace = trace_fd;
}

/* Spare so many calls, then fail so many. After that the disk is well, or the process dies. */
void disk_fail(enum fault kind, int spare, int times, int then_die) {
    fault = kind, spared = spare, failures = times, dies = then_die;
}

/* An event is one line of JSON, put out by one call so that threads cannot mix theirs. */
#define EVENT(...)                                                  \
    do {                                                            \
        char *line;                                                 \
        int length = asprintf(&line, __VA_ARGS__);                  \
        if (length < 0 || REAL(write)(trace, line, length) != length) abort(); \
        free(line);                                                 \
    } while (0)

static int inside(const char *path) {
    size_t length = strlen(folder);
    if (trace < 0 || strncmp(path, folder, length)) return 0;
    return !path[length] || (path[length] == '/' && !strchr(path + length + 1, '/'));
}

static int watched(int fd, struct stat *file) {
    char link[32], path[PATH_MAX] = "";
    if (trace < 0) return 0;
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    if (readlink(link, path, sizeof path - 1) < 0) return 0;
    return inside(path) && !fstat(fd, file) && file->st_nlink;
}

static int is_due(enum fault kind) { return fault == kind && failures > 0 && spared-- <= 0; }

static int fail(int error) {
    EVENT("[\"fault\"]\n");
    if (!--failures && dies) _exit(0);
    errno = error;
    return -1;
}

static void list_names(const char *event) {
    char names[8192] = "";
    DIR *listing = opendir(folder);
    struct stat file;
    for (struct dirent *entry; (entry = readdir(listing));) {
        size_t used = strlen(names);
        if (!fstatat(dirfd(listing), entry->d_name, &file, 0) && S_ISREG(file.st_mode))
            snprintf(names + used, sizeof names - used, "%s\"%s\":%lu", used ? "," : "",
                     entry->d_name, file.st_ino);
    }
    closedir(listing);
    EVENT("[\"%s\",{%s}]\n", event, names);
}

static ssize_t traced_write(int fd, struct stat *file, const void *data, size_t size, off_t at) {
    if (is_due(WRITE)) return fail(EIO);
    int full = at + (off_t)size > file->st_size && is_due(FULL);
    /* A disk that fills up takes part of one write, and says so only at the next. */
    if (full && (spared < -1 || size < 2)) return fail(ENOSPC);
    ssize_t written = REAL(pwrite64)(fd, data, full ? size / 2 : size, at);
    if (written > 0) {
        char *hex = calloc(2 * written + 1, 1);
        for (ssize_t i = 0; i < 2 * written; i++)
            hex[i] = "0123456789abcdef"[((unsigned char *)data)[i / 2] >> (i % 2 ? 0 : 4) & 15];
        EVENT("[\"write\",%lu,%ld,\"%s\"]\n", file->st_ino, at, hex);
        free(hex);
    }
    return written;
}

ssize_t pwrite64(int fd, const void *data, size_t size, off64_t at) {
    struct stat file;
    if (!watched(fd, &file)) return REAL(pwrite64)(fd, data, size, at);
    return traced_write(fd, &file, data, size, at);
}

ssize_t write(int fd, const void *data, size_t size) {
    struct stat file;
    if (!watched(fd, &file)) return REAL(write)(fd, data, size);
    ssize_t written = traced_write(fd, &file, data, size, lseek(fd, 0, SEEK_CUR));
    if (written > 0) lseek(fd, written, SEEK_CUR);
    return written;
}

int ftruncate64(int fd, off64_t size) {
    struct stat file;
    int result = REAL(ftruncate64)(fd, size);
    if (!result && watched(fd, &file)) EVENT("[\"truncate\",%lu,%ld]\n", file.st_ino, size);
    return result;
}

int fsync(int fd) {
    struct stat file;
    if (!watched(fd, &file)) return REAL(fsync)(fd);
    if (is_due(SYNC)) {
        EVENT("[\"failed_sync\",%lu]\n", file.st_ino);
        return fail(EIO);
    }
    if (S_ISDIR(file.st_mode)) list_names("sync_names");
    else EVENT("[\"sync\",%lu]\n", file.st_ino);
    return 0;
}

int fdatasync(int fd) { return fsync(fd); }

/* A file that loses its name is reported, because a new one may get its inode number. */
static int unnamed(int result, ino_t inode) {
    if (!result) {
        EVENT("[\"gone\",%lu]\n", inode);
        list_names("names");
    }
    return result;
}

static ino_t inode_at(const char *path) {
    struct stat file;
    return stat(path, &file) ? 0 : file.st_ino;
}

int unlink(const char *path) {
    if (!inside(path)) return REAL(unlink)(path);
    ino_t inode = inode_at(path);
    return unnamed(REAL(unlink)(path), inode);
}

int rename(const char *from, const char *to) {
    if (!inside(to)) return REAL(rename)(from, to);
    ino_t inode = inode_at(to);
    return unnamed(REAL(rename)(from, to), inode);
}

/* Programs that were built without large-file names call these. */
ssize_t pwrite(int fd, const void *data, size_t size, off_t at) {
    return pwrite64(fd, data, size, at);
}

int ftruncate(int fd, off_t size) { return ftruncate64(fd, size); }
