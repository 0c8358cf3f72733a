/* The C library calls that are taken over. */
#include "kernel.h"
#include <dirent.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>

#define NEXT(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define MOVED redirect(path, (char[PATH_MAX]){0})

static int starts(const char *path, const char *prefix) { return !strncmp(path, prefix, strlen(prefix)); }

static int is_device(const char *path) {
    return starts(path, "/dev/gpiochip") || starts(path, "/dev/i2c-") || starts(path, "/dev/spidev");
}

static const char *redirect(const char *path, char moved[PATH_MAX]) {
    static const char *const prefixes[] = {
        "/proc/cmdline", "/proc/device-tree", "/sys/firmware/devicetree", "/sys/bus/gpio",
        "/sys/class/gpio", "/sys/bus/i2c", "/sys/class/i2c-", 0};
    if (!board || !path) return path;
    int ours = is_device(path) || !strcmp(path, "/dev") || !strcmp(path, "/dev/");
    for (const char *const *prefix = prefixes; *prefix; prefix++) ours |= starts(path, *prefix);
    if (!ours) return path;
    snprintf(moved, PATH_MAX, "%s%s", root, path);
    return moved;
}

/* ---- Files ---- */

/* A device with no permissions refuses root as well, so that tests do not depend on who runs them. */
static int forbidden(const char *path) {
    struct stat64 file;
    return board && is_device(path) && !NEXT(stat64)(MOVED, &file) && !(file.st_mode & 0777);
}

static int open_moved(const char *path, int flags, int mode) {
    if (forbidden(path)) return fail(EACCES);
    int fd = syscall(SYS_openat, AT_FDCWD, MOVED, flags, mode);
    if (fd >= 0 && board && starts(path, "/dev/spidev")) spi_opened(fd, path[strlen(path) - 1] - '0');
    return fd;
}

#define OPEN(name)                                      \
    PUBLIC int name(const char *path, int flags, ...) { \
        va_list rest;                                   \
        va_start(rest, flags);                          \
        int mode = va_arg(rest, int);                   \
        va_end(rest);                                   \
        return open_moved(path, flags, mode);           \
    }
OPEN(open)
OPEN(open64)

PUBLIC int close(int fd) {
    spi_closed(fd);
    return syscall(SYS_close, fd);
}

PUBLIC DIR *opendir(const char *path) { return NEXT(opendir)(MOVED); }
PUBLIC int access(const char *path, int mode) { return NEXT(access)(MOVED, mode); }
PUBLIC int faccessat(int at, const char *path, int mode, int flags) { return NEXT(faccessat)(at, MOVED, mode, flags); }

static int as_device(int failed, const char *path, struct stat64 *out) {
    if (!failed && board && is_device(path)) out->st_mode = S_IFCHR | 0660;
    return failed;
}
PUBLIC int stat64(const char *path, struct stat64 *out) { return as_device(NEXT(stat64)(MOVED, out), path, out); }
PUBLIC int lstat64(const char *path, struct stat64 *out) { return as_device(NEXT(lstat64)(MOVED, out), path, out); }

/* Programs built for an older C library, such as gpiod's wheels and conda's Python, use these. */
PUBLIC int __xstat64(int version, const char *path, struct stat64 *out) { return stat64(path, out); }
PUBLIC int __lxstat64(int version, const char *path, struct stat64 *out) { return lstat64(path, out); }
PUBLIC int __xstat(int version, const char *path, struct stat64 *out) { return stat64(path, out); }
PUBLIC int __lxstat(int version, const char *path, struct stat64 *out) { return lstat64(path, out); }

/* gpiod asks sysfs whether a device is a GPIO chip. */
PUBLIC char *realpath(const char *path, char *found) {
    const char *known = 0;
    if (board && starts(path, "/dev/gpiochip")) known = path;
    if (board && !strcmp(path, "/sys/dev/char/0:0/subsystem")) known = "/sys/bus/gpio";
    if (known) return found ? strcpy(found, known) : strdup(known);
    /* On x86-64, the name alone finds an old version that cannot allocate its answer. */
    __typeof__(&realpath) next = dlvsym(RTLD_NEXT, "realpath", "GLIBC_2.3") ?: NEXT(realpath);
    return next(path, found);
}

/* ---- Devices ---- */

PUBLIC int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    unsigned code = request;
    if (board && _IOC_TYPE(code) == 0xB4) return gpio(fd, code, argument);
    if (board && code >> 8 == 0x07) return i2c(fd, code, argument);
    if (is_spi(fd)) return spi(fd, code, argument);
    return syscall(SYS_ioctl, fd, request, argument);
}

PUBLIC ssize_t write(int fd, const void *bytes, size_t length) {
    return is_spi(fd) ? spi_write(fd, bytes, length) : syscall(SYS_write, fd, bytes, length);
}

/* ---- Threads ---- */

/* lgpio asks again for ever when a sleep is refused, and that is how its pulses hang. */
PUBLIC int clock_nanosleep(clockid_t clock, int flags, const struct timespec *until, struct timespec *left) {
    char name[16];
    if (board && board->pulses_hang && !prctl(PR_GET_NAME, name) && !strcmp(name, "lgpio"))
        return usleep(1000), EINVAL;
    return syscall(SYS_clock_nanosleep, clock, flags, until, left) ? errno : 0;
}

/* A name in /proc lets the cost of lgpio's threads be told apart. */
PUBLIC int pthread_create(pthread_t *thread, const pthread_attr_t *options, void *(*run)(void *), void *argument) {
    int failed = NEXT(pthread_create)(thread, options, run, argument);
    Dl_info owner;
    if (!failed && dladdr(run, &owner) && strstr(basename(owner.dli_fname), "lgpio"))
        pthread_setname_np(*thread, "lgpio");
    return failed;
}
