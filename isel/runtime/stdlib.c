/* The heap, sorting and numbers from text. */
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include "system.h"

/* A block has one of four sizes for each power of two. A freed one waits on its size's list; none are merged. */
typedef struct Block { _Alignas(16) size_t size; struct Block *next; } Block;
Block *__fourge_free_blocks[4 * CHAR_BIT * sizeof(size_t)];
char *__fourge_heap_next, *__fourge_heap_end;
enum { HEAP_STEP = 4096 };

static void *grow(size_t size, size_t alignment) {
    if (!__fourge_heap_end) __fourge_heap_next = __fourge_heap_end = __fourge_break(0);
    char *start = (char *)((((size_t)__fourge_heap_next + sizeof(Block) + alignment - 1) & -alignment) - sizeof(Block));
    size_t end = (size_t)start + size + HEAP_STEP;
    if (end < size) return 0;
    if (start + size > __fourge_heap_end) __fourge_heap_end = __fourge_break((char *)end);
    if (start + size > __fourge_heap_end) return 0;
    __fourge_heap_next = start + size;
    return start;
}

/* The step between the sizes near `size`, as a power of two. */
static int step_of(size_t size) { return CHAR_BIT * sizeof size - 3 - __builtin_clzl(size | 64); }
static Block **list_of(size_t size) { return &__fourge_free_blocks[4 * (step_of(size) - 4) + (size >> step_of(size))]; }

void *aligned_alloc(size_t alignment, size_t size) {
    if (size > PTRDIFF_MAX / 2 || alignment > PTRDIFF_MAX / 2) return 0;
    size_t slack = ((size_t)1 << step_of(size)) - 1;
    size = (size + slack) & ~slack;
    Block **list = list_of(size), *block = *list;
    if (block && alignment <= sizeof(Block)) *list = block->next;
    else block = grow(sizeof(Block) + size, alignment > sizeof(Block) ? alignment : sizeof(Block));
    if (!block) return 0;
    block->size = size;
    return block + 1;
}

/* A program may replace these two, and the rest of the runtime must then use its versions. */
__attribute__((weak)) void *malloc(size_t size) { return aligned_alloc(1, size); }

__attribute__((weak)) void free(void *memory) {
    if (!memory) return;
    Block *block = (Block *)memory - 1, **list = list_of(block->size);
    block->next = *list;
    *list = block;
}

void *calloc(size_t count, size_t size) {
    void *memory = __builtin_mul_overflow(count, size, &size) ? 0 : malloc(size);
    return memory ? memset(memory, 0, size) : 0;
}

void *realloc(void *memory, size_t size) {
    size_t held = memory ? ((Block *)memory - 1)->size : 0;
    if (memory && size <= held) return memory;
    void *larger = malloc(size);
    if (larger) memcpy(larger, memory, held), free(memory);
    return larger;
}

int abs(int value) { return value < 0 ? -(unsigned)value : value; }
long labs(long value) { return value < 0 ? -(unsigned long)value : value; }
long long llabs(long long value) { return value < 0 ? -(unsigned long long)value : value; }

static void exchange(char *left, char *right, size_t size) {
    while (size--) {
        char byte = left[size];
        left[size] = right[size], right[size] = byte;
    }
}

/* Heapsort: no recursion, no extra memory, and no slow inputs. */
void qsort(void *array, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    char *items = array;
    for (size_t unheaped = count / 2; count > 1;) {
        if (unheaped) unheaped--;
        else exchange(items, items + --count * size, size);
        for (size_t parent = unheaped, child; (child = 2 * parent + 1) < count; parent = child) {
            child += child + 1 < count && compare(items + child * size, items + (child + 1) * size) < 0;
            if (compare(items + parent * size, items + child * size) >= 0) break;
            exchange(items + parent * size, items + child * size, size);
        }
    }
}

void *bsearch(const void *key, const void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    while (count) {
        const char *middle = (const char *)items + count / 2 * size;
        int order = compare(key, middle);
        if (!order) return (void *)middle;
        if (order > 0) items = middle + size, count--;
        count /= 2;
    }
    return 0;
}

/* Reads a number whose magnitude is at most `largest`, or one more if it is signed and negative. */
static unsigned long long read_number(const char *text, char **end, int base, unsigned long long largest, int is_signed) {
    const char *at = text;
    while (isspace(*at)) at++;
    int is_negative = *at == '-', overflows = 0;
    at += is_negative || *at == '+';
    if ((!base || base == 16) && at[0] == '0' && tolower(at[1]) == 'x' && isxdigit(at[2])) at += 2, base = 16;
    if (!base) base = *at == '0' ? 8 : 10;
    unsigned long long value = 0;
    for (int digit; isalnum(*at) && (digit = isdigit(*at) ? *at - '0' : tolower(*at) - 'a' + 10) < base; text = ++at)
        overflows |= __builtin_mul_overflow(value, base, &value) || __builtin_add_overflow(value, digit, &value);
    if (end) *end = (char *)text;
    largest += is_signed && is_negative;
    if (overflows || value > largest) errno = ERANGE, value = largest, is_negative &= is_signed;
    return is_negative ? -value : value;
}

long strtol(const char *text, char **end, int base) { return read_number(text, end, base, LONG_MAX, 1); }
long long strtoll(const char *text, char **end, int base) { return read_number(text, end, base, LLONG_MAX, 1); }
unsigned long strtoul(const char *text, char **end, int base) { return read_number(text, end, base, ULONG_MAX, 0); }
unsigned long long strtoull(const char *text, char **end, int base) { return read_number(text, end, base, -1, 0); }
int atoi(const char *text) { return strtol(text, 0, 10); }
long atol(const char *text) { return strtol(text, 0, 10); }

uint64_t __fourge_random_state;
void srand(unsigned seed) { __fourge_random_state = seed - 1; }
int rand(void) { return (__fourge_random_state = __fourge_random_state * 6364136223846793005u + 1) >> 33; }
