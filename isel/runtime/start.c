/* The beginning and the end of a program. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include "system.h"

typedef void (*Function)(void);
extern Function __init_array_start[], __init_array_end[], __fini_array_start[], __fini_array_end[];
int main(int, char **, char **);

char **environ;
void *__dso_handle;
int __fourge_errno;
/* Set once there is something to do at exit, so that other programs do not carry the code. */
Function __fourge_at_exit;

#if __SIZEOF_POINTER__ == 8
typedef struct { uint32_t type, flags; size_t offset; char *address, *physical; size_t filled, size, alignment; } Segment;
#else
typedef struct { uint32_t type; size_t offset; char *address, *physical; size_t filled, size, flags, alignment; } Segment;
#endif
enum { AT_PHDR = 3, AT_PHNUM = 5, PT_TLS = 7 };

/* Called by `_start` with the initial stack: argc, argv, the environment and the auxiliary vector. */
_Noreturn void __fourge_start(size_t *stack) {
    char **arguments = (char **)stack + 1, **end = environ = arguments + stack[0] + 1;
    while (*end++) {}
    Segment *segments = 0;
    size_t count = 0;
    for (size_t *entry = (size_t *)end; entry[0]; entry += 2) {
        if (entry[0] == AT_PHDR) segments = (Segment *)entry[1];
        if (entry[0] == AT_PHNUM) count = entry[1];
    }
    for (; count; count--, segments++) {
        if (segments->type != PT_TLS) continue;
        size_t slack = segments->alignment ? segments->alignment - 1 : 0, size = (segments->size + slack) & ~slack;
        char *block = (char *)(((size_t)__builtin_alloca(size + slack) + slack) & ~slack);
        for (size_t at = 0; at < size; at++) block[at] = at < segments->filled ? segments->address[at] : 0;
        __fourge_set_thread(block, size);
    }
    for (Function *constructor = __init_array_start; constructor != __init_array_end; constructor++) (*constructor)();
    exit(main(stack[0], arguments, environ));
}

void exit(int status) {
    if (__fourge_at_exit) __fourge_at_exit();
    for (Function *destructor = __fini_array_end; destructor != __fini_array_start;) (*--destructor)();
    _exit(status);
}

void _Exit(int status) { _exit(status); }
void abort(void) { __fourge_abort(); }
// Rust's libraries name this even when panics abort. Without an unwinder, no landing pad is ever entered.
void _Unwind_Resume(void *) { abort(); }

struct Handler { void (*function)(void *); void *argument; struct Handler *earlier; } *__fourge_handlers;

static void run_handlers(void) {
    for (struct Handler *handler; (handler = __fourge_handlers);) {
        __fourge_handlers = handler->earlier;
        handler->function(handler->argument);
    }
}

int __cxa_atexit(void (*function)(void *), void *argument, void *library) {
    struct Handler *handler = malloc(sizeof *handler);
    if (!handler) return -1;
    *handler = (struct Handler){function, argument, __fourge_handlers};
    __fourge_handlers = handler;
    __fourge_at_exit = run_handlers;
    return 0;
}

int atexit(Function function) { return __cxa_atexit((void (*)(void *))function, 0, 0); }
int *__errno_location(void) { return &__fourge_errno; }

void __assert_fail(const char *condition, const char *file, int line, const char *function) {
    fprintf(stderr, "%s:%d: %s: assertion failed: %s\n", file, line, function, condition);
    abort();
}
