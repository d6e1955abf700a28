/* What each target's runtime.s provides, besides `_start`, `_exit`, `setjmp`, `longjmp` and `__clear_cache`. */
#pragma once
#include <stddef.h>
#include <stdint.h>

/* These return a count, or something negative. */
long __fourge_read(int file, void *buffer, size_t size);
long __fourge_write(int file, const void *buffer, size_t size);
/* Moves the end of the heap if it can, and returns where the end is. */
char *__fourge_break(char *end);
/* Makes a block the thread's own variables. `size` is a multiple of their alignment. */
void __fourge_set_thread(char *block, size_t size);
/* Ends the program as SIGABRT does. */
_Noreturn void __fourge_abort(void);
