/* A stand-in for a Raspberry Pi's GPIO, I2C and SPI drivers, loaded with LD_PRELOAD.
 *
 * The program under test keeps its real gpiozero, gpiod, lgpio, smbus2, spidev and luma. Only their
 * system calls end here. The test loads this same library to work the switches, and the two
 * processes share the board through a mapped file.
 */
#pragma once
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/gpio.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* Everything else is hidden, so that a name like `lock` cannot replace the program's own. */
#define PUBLIC __attribute__((visibility("default")))

enum { LINES = 54, GROUND = LINES, SUPPLY, NONE = -1, MAX_FD = 1024, MAX_MESSAGE = 8192, MAX_ROOT = PATH_MAX / 2 };
typedef unsigned long long u64;

struct board {
    int lock, i2c_hz;
    int oled_address, oled_chip_select; /* where the panel is; NONE on a bus that it is not on */
    int dc_line, reset_line;            /* the panel's other wires; reset may be NONE */
    int level[LINES], driven[LINES], events_to[LINES];
    u64 flags[LINES], closed[LINES]; /* closed[a] has bit b while a switch joins a and b */
    u64 taken;                       /* lines that another program holds */
    u64 resistors;                   /* lines with a pull-up on the wiring */
    int bound_address;               /* an I2C address that a kernel driver holds, or 0 */
    int pulses_hang;                 /* lgpio's thread is refused its sleep */
    int unanswered;                  /* I2C messages that nothing acknowledged */
    int shorted;                     /* a switch now joins a high output to a low one */
};

/* board.c */
extern char root[MAX_ROOT];
extern struct board *board;
extern int log_fd;
u64 now(void);
int open_events(int line);
void lock(void);
void unlock(void);

/* wiring.c */
int level_of(int line);
void settle(void);
void change_levels(u64 moment);

/* oled.c */
void spend_on_wire(u64 clocks, u64 hz);
int held_in_reset(void);
void deliver(const char *kind, const unsigned char *bytes, int length);

/* gpio.c, i2c.c and spi.c */
int gpio(int fd, unsigned code, void *argument);
int i2c(int fd, unsigned code, void *argument);
int spi(int fd, unsigned code, void *argument);
void spi_opened(int fd, int chip_select);
void spi_closed(int fd);
int is_spi(int fd);
int spi_write(int fd, const void *bytes, size_t length);

static inline int fail(int code) { errno = code; return -1; }
