/* The board that the two processes share, and what the test does to it. */
#include "kernel.h"
#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>

char root[MAX_ROOT];
struct board *board;
int log_fd;

u64 now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1000000000ULL + t.tv_nsec;
}

static int open_in_root(const char *name, int flags) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", root, name);
    return syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC, 0666);
}

int open_events(int line) {
    char name[16];
    snprintf(name, sizeof name, "line%d", line);
    return open_in_root(name, O_RDWR | O_NONBLOCK);
}

void unlock(void) { __atomic_store_n(&board->lock, 0, __ATOMIC_RELEASE); }

/* A holder that was killed never unlocks, so give up waiting after 200 ms. */
void lock(void) {
    u64 limit = now() + 200000000;
    while (__atomic_exchange_n(&board->lock, 1, __ATOMIC_ACQUIRE) && now() < limit) sched_yield();
}

/* ---- What pi.py calls ---- */

PUBLIC void vpi_attach(const char *folder) {
    snprintf(root, sizeof root, "%s", folder);
    int fd = open_in_root("board", O_RDWR | O_CREAT);
    (void)!ftruncate(fd, sizeof *board);
    board = mmap(0, sizeof *board, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    close(fd);
    log_fd = open_in_root("log", O_WRONLY | O_CREAT | O_APPEND);
}

PUBLIC void vpi_detach(void) {
    close(log_fd);
    log_fd = NONE;
}

static void join(int line, int other, int closed) {
    board->closed[line] = (board->closed[line] & ~(1ULL << other)) | (u64)closed << other;
    if (other < LINES) board->closed[other] = (board->closed[other] & ~(1ULL << line)) | (u64)closed << line;
}

PUBLIC void vpi_switch(int line, int other, int closed) {
    lock();
    join(line, other, closed);
    settle();
    unlock();
}

/* Edges that are stamped exactly this far apart, however busy the machine is. The last is now. */
PUBLIC void vpi_flutter(int line, int other, int closed_first, int edges, int nanoseconds) {
    u64 span = (u64)(edges - 1) * nanoseconds;
    usleep(span / 1000);
    lock();
    u64 began = now() - span;
    for (int edge = 0; edge < edges; edge++) {
        join(line, other, closed_first ^ (edge & 1));
        change_levels(began + (u64)edge * nanoseconds);
    }
    settle();
    unlock();
}

PUBLIC void vpi_wire(int i2c_hz, int dc_line, int reset_line) {
    board->i2c_hz = i2c_hz;
    board->dc_line = dc_line;
    board->reset_line = reset_line;
}

PUBLIC void vpi_plug(int address, int chip_select) {
    dprintf(log_fd, "%llu plug\n", now());
    board->oled_address = address;
    board->oled_chip_select = chip_select;
}

PUBLIC void vpi_unplug(void) {
    board->oled_address = board->oled_chip_select = NONE;
    dprintf(log_fd, "%llu unplug\n", now());
}

PUBLIC void vpi_resistor(int line) {
    lock();
    board->resistors |= 1ULL << line;
    settle();
    unlock();
}

PUBLIC void vpi_take(int line) { board->taken |= 1ULL << line; }
PUBLIC void vpi_bind(int address) { board->bound_address = address; }
PUBLIC void vpi_hang_pulses(void) { board->pulses_hang = 1; }
PUBLIC int vpi_unanswered(void) { return board->unanswered; }
PUBLIC int vpi_level(int line) { return board->level[line]; }

__attribute__((constructor)) static void start(void) {
    const char *folder = getenv("VIRTUAL_PI");
    if (folder) vpi_attach(folder);
}
