/* The standard streams and formatted output. */
#pragma once
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define EOF (-1)
typedef struct FILE FILE;
extern FILE *const stdin, *const stdout, *const stderr;

int printf(const char *, ...);
int fprintf(FILE *, const char *, ...);
int sprintf(char *, const char *, ...);
int snprintf(char *, size_t, const char *, ...);
int vprintf(const char *, __builtin_va_list);
int vfprintf(FILE *, const char *, __builtin_va_list);
int vsprintf(char *, const char *, __builtin_va_list);
int vsnprintf(char *, size_t, const char *, __builtin_va_list);
int putchar(int), putc(int, FILE *), fputc(int, FILE *), puts(const char *), fputs(const char *, FILE *), fflush(FILE *);
int getchar(void), getc(FILE *), fgetc(FILE *);
char *fgets(char *, int, FILE *);
size_t fread(void *, size_t, size_t, FILE *), fwrite(const void *, size_t, size_t, FILE *);

#ifdef __cplusplus
}
#endif
