/* The heap, the end of a program, sorting and numbers. */
#pragma once
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 0x7fffffff
#define alloca __builtin_alloca

void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), *aligned_alloc(size_t, size_t), free(void *);
__attribute__((noreturn)) void exit(int), _Exit(int), abort(void);
int atexit(void (*)(void));
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));
int abs(int), atoi(const char *), rand(void);
void srand(unsigned);
long labs(long), atol(const char *), strtol(const char *, char **, int);
long long llabs(long long), strtoll(const char *, char **, int);
unsigned long strtoul(const char *, char **, int);
unsigned long long strtoull(const char *, char **, int);

#ifdef __cplusplus
}
#endif
