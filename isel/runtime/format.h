/* What the parts of printf share. */
#pragma once
#include <stddef.h>

/* Room for any target's va_list. */
typedef struct { void *pointers[3]; } List;
#define AS_VA_LIST(list) (*(__builtin_va_list *)&(list))

/* generate.py turns calls to these into `va_arg` instructions, which mean the same on every target. */
int va_arg_int(List *);
long long va_arg_long_long(List *);
void *va_arg_pointer(List *);
double va_arg_double(List *);
long double va_arg_quad(List *);

/* Text goes from `next` up to `end`. There, a file's buffer is written out, and a string is cut short. */
typedef struct { char *start, *next, *end; int file, count, failed; } Sink;

/* One conversion. The bits of `flags` are those of the characters, counting from the space. */
typedef struct { unsigned flags; int width, precision; char letter, is_long_double; } Conversion;
#define FLAG(character) (1u << ((character) - ' '))

void __fourge_put(Sink *, int character, int copies);
/* Writes what comes before `length` characters of digits, and returns how many spaces must follow them. */
int __fourge_put_prefix(Sink *, const Conversion *, const char *prefix, int length);
void __fourge_format_float(Sink *, Conversion *, List *);

static inline char sign_of(const Conversion *conversion, int is_negative) {
    return is_negative ? '-' : conversion->flags & FLAG('+') ? '+' : conversion->flags & FLAG(' ') ? ' ' : 0;
}
