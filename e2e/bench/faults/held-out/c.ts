import type { Fault } from '../fault.ts';
import { defineFault } from '../scaffold.ts';

export const C_FAULTS: Fault[] = [
  defineFault('held-out', 'c', {
    name: 'misspelt-variable',
    files: {
      'src/checksum.c': `
/* The byte that brings the sum of a frame to zero. */
unsigned char checksum(const unsigned char *frame, int length) {
    unsigned char sum = 0;

    for (int i = 0; i < lenght; i++) {
        sum += frame[i];
    }

    return (unsigned char)(256 - sum);
}
`,
      'tests/checksum_test.c': `
#include <assert.h>

unsigned char checksum(const unsigned char *frame, int length);

int main(void) {
    const unsigned char frame[] = {1, 2, 3};

    assert(checksum(frame, 3) == 250);
    return 0;
}
`,
    },
    hiddenTest: `
#include <assert.h>

unsigned char checksum(const unsigned char *frame, int length);

int main(void) {
    const unsigned char frame[] = {200, 0, 100, 7, 9};
    assert(checksum(frame, 4) == 205 && checksum(frame, 0) == 0);
}
`,
    fix: { file: 'src/checksum.c', from: 'lenght', to: 'length' },
  }),

  defineFault('held-out', 'c', {
    name: 'value-for-pointer',
    files: {
      'src/clock.c': `
#include <stdio.h>

/* Minutes since midnight for a time such as "09:30", or -1. */
int parse_time(const char *text) {
    int hours = 0, minutes = 0;

    if (sscanf(text, "%d:%d", &hours, minutes) != 2)
        return -1;
    if (hours < 0 || hours > 23 || minutes < 0 || minutes > 59)
        return -1;
    return hours * 60 + minutes;
}
`,
      'tests/clock_test.c': `
#include <assert.h>

int parse_time(const char *text);

int main(void) {
    assert(parse_time("00:00") == 0);
    assert(parse_time("09:00") == 540);
    assert(parse_time("noon") == -1);
    return 0;
}
`,
    },
    hiddenTest: `
#include <assert.h>

int parse_time(const char *text);

int main(void) {
    assert(parse_time("13:45") == 825 && parse_time("10:75") == -1);
}
`,
    fix: { file: 'src/clock.c', from: '&hours, minutes', to: '&hours, &minutes' },
  }),

  defineFault('held-out', 'c', {
    name: 'renamed-field',
    files: {
      'src/queue.h': `
#ifndef QUEUE_H
#define QUEUE_H

struct queue {
    int *items;
    int capacity; /* slots allocated */
    int used;     /* slots filled */
};

int queue_push(struct queue *queue, int item);
int queue_sum(const struct queue *queue);

#endif
`,
      'src/queue.c': `
#include "queue.h"

int queue_push(struct queue *queue, int item) {
    if (queue->used == queue->capacity)
        return 0;
    queue->items[queue->used++] = item;
    return 1;
}

int queue_sum(const struct queue *queue) {
    int sum = 0;
    for (int i = 0; i < queue->size; i++)
        sum += queue->items[i];
    return sum;
}
`,
      'tests/queue_test.c': `
#include <assert.h>

#include "queue.h"

int main(void) {
    int slots[1];
    struct queue queue = {.items = slots, .capacity = 1};
    assert(queue_push(&queue, 4));
    assert(!queue_push(&queue, 5));
    return 0;
}
`,
    },
    hiddenTest: `
#include <assert.h>
#include "queue.h"

int main(void) {
    int slots[] = {99, 99, 99};
    struct queue queue = {.items = slots, .capacity = 3};
    assert(queue_push(&queue, 2) && queue_push(&queue, 6));
    assert(queue_sum(&queue) == 8);
}
`,
    fix: { file: 'src/queue.c', from: 'queue->size', to: 'queue->used' },
  }),

  defineFault('held-out', 'c', {
    name: 'wrong-unit',
    files: {
      'src/timer.c': `
#include <time.h>

/* Whole milliseconds from start to end. */
long elapsed_ms(struct timespec start, struct timespec end) {
    long long seconds = end.tv_sec - start.tv_sec;
    long long nanoseconds = end.tv_nsec - start.tv_nsec;
    long long total = seconds * 1000000 + nanoseconds;

    return (long)(total / 1000000);
}
`,
      'tests/timer_test.c': `
#include <assert.h>
#include <time.h>

long elapsed_ms(struct timespec start, struct timespec end);

int main(void) {
    struct timespec start = {10, 0};
    assert(elapsed_ms(start, (struct timespec){12, 0}) == 2000);
    return 0;
}
`,
    },
    hiddenTest: `
#include <assert.h>
#include <time.h>

long elapsed_ms(struct timespec start, struct timespec end);

int main(void) {
    struct timespec start = {1, 900000000};
    assert(elapsed_ms(start, (struct timespec){1, 950000000}) == 50);
    assert(elapsed_ms(start, (struct timespec){7, 100000000}) == 5200);
}
`,
    fix: { file: 'src/timer.c', from: 'seconds * 1000000', to: 'seconds * 1000000000' },
  }),
];
