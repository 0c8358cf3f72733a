/* The wiring: each line's level, given the outputs, pull-ups and switches. */
#include "kernel.h"

int level_of(int line) {
    if (board->flags[line] & GPIO_V2_LINE_FLAG_OUTPUT) return board->driven[line];
    if (board->closed[line] >> GROUND & 1) return 0;
    if (board->closed[line] >> SUPPLY & 1) return 1;
    int level = board->flags[line] & GPIO_V2_LINE_FLAG_BIAS_PULL_UP || board->resistors >> line & 1;
    for (int other = 0; other < LINES; other++)
        if (board->closed[line] >> other & 1 && board->flags[other] & GPIO_V2_LINE_FLAG_OUTPUT) {
            if (!board->driven[other]) return 0;
            level = 1;
        }
    return level;
}

static int drives(int line, int level) {
    u64 flags = board->flags[line];
    if (level && flags & GPIO_V2_LINE_FLAG_OPEN_DRAIN) return 0;
    return flags & GPIO_V2_LINE_FLAG_OUTPUT && board->driven[line] == level;
}

/* A high output that reaches ground or a low output through closed switches, or -1. */
static int short_circuit(void) {
    for (int line = 0; line < LINES; line++) {
        if (!board->closed[line] || !drives(line, 1)) continue;
        u64 net = board->closed[line], before = 0;
        while (net != before) {
            before = net;
            for (int other = 0; other < LINES; other++)
                if (net >> other & 1) net |= board->closed[other];
        }
        if (net >> GROUND & 1) return line;
        for (int other = 0; other < LINES; other++)
            if (net >> other & 1 && drives(other, 0)) return line;
    }
    return -1;
}

enum { KEPT = 16 };

/* Edges that have happened and that the program has yet to be told of. */
static struct { int count; struct gpio_v2_line_event events[KEPT]; } untold[LINES];

static void tell(int line) {
    int fd = open_events(board->events_to[line]);
    (void)!write(fd, untold[line].events, untold[line].count * sizeof *untold[line].events);
    close(fd);
    untold[line].count = 0;
}

/* The log and the program are given the same time. */
void change_levels(u64 moment) {
    int high = short_circuit();
    if (high >= 0 && !board->shorted) dprintf(log_fd, "%llu short %d\n", moment, high);
    board->shorted = high >= 0;
    for (int line = 0; line < LINES; line++) {
        int level = level_of(line);
        if (level == board->level[line]) continue;
        board->level[line] = level;
        dprintf(log_fd, "%llu pin %d %d\n", moment, line, level);
        if (!(board->flags[line] & (level ? GPIO_V2_LINE_FLAG_EDGE_RISING : GPIO_V2_LINE_FLAG_EDGE_FALLING))) continue;
        if (untold[line].count == KEPT) tell(line);
        untold[line].events[untold[line].count++] = (struct gpio_v2_line_event){
            .timestamp_ns = moment, .offset = line,
            .id = level ? GPIO_V2_LINE_EVENT_RISING_EDGE : GPIO_V2_LINE_EVENT_FALLING_EDGE};
    }
}

void settle(void) {
    change_levels(now());
    for (int line = 0; line < LINES; line++)
        if (untold[line].count) tell(line);
}
