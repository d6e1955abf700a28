/* The standard streams by number. */
#pragma once
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef long ssize_t;
ssize_t read(int, void *, size_t), write(int, const void *, size_t);
__attribute__((noreturn)) void _exit(int);

#ifdef __cplusplus
}
#endif
