/* <string.h> and <ctype.h>. */
#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef size_t __attribute__((may_alias)) Word;
enum { WORD = sizeof(Word) };

/* Copies upwards, which `memmove` relies on. */
void *memcpy(void *destination, const void *source, size_t size) {
    char *to = destination, *end = to + size;
    const char *from = source;
    if (((uintptr_t)to ^ (uintptr_t)from) % WORD == 0 && size >= WORD) {
        while ((uintptr_t)to % WORD) *to++ = *from++;
        for (char *last = end - (uintptr_t)end % WORD; to != last; to += WORD, from += WORD) *(Word *)to = *(Word *)from;
    }
    while (to != end) *to++ = *from++;
    return destination;
}

void *memmove(void *destination, const void *source, size_t size) {
    char *to = destination;
    const char *from = source;
    if ((uintptr_t)to - (uintptr_t)from >= size) return memcpy(to, from, size);
    if (((uintptr_t)to | (uintptr_t)from | size) % WORD == 0)
        while (size) size -= WORD, *(Word *)(to + size) = *(Word *)(from + size);
    while (size--) to[size] = from[size];
    return destination;
}

void *memset(void *destination, int byte, size_t size) {
    char *to = destination, *end = to + size;
    if (size >= WORD) {
        Word word = (Word)-1 / 255 * (unsigned char)byte;
        while ((uintptr_t)to % WORD) *to++ = byte;
        for (char *last = end - (uintptr_t)end % WORD; to != last; to += WORD) *(Word *)to = word;
    }
    while (to != end) *to++ = byte;
    return destination;
}

int memcmp(const void *left, const void *right, size_t size) {
    for (const unsigned char *first = left, *second = right; size--; first++, second++)
        if (*first != *second) return *first - *second;
    return 0;
}

int bcmp(const void *left, const void *right, size_t size) { return memcmp(left, right, size); }

void *memchr(const void *bytes, int byte, size_t size) {
    for (const unsigned char *at = bytes; size--; at++)
        if (*at == (unsigned char)byte) return (void *)at;
    return 0;
}

size_t strlen(const char *text) {
    const char *end = text;
    while (*end) end++;
    return end - text;
}

size_t strnlen(const char *text, size_t most) {
    size_t length = 0;
    while (length < most && text[length]) length++;
    return length;
}

int strncmp(const char *left, const char *right, size_t most) {
    for (; most--; left++, right++)
        if (*left != *right || !*left) return (unsigned char)*left - (unsigned char)*right;
    return 0;
}

int strcmp(const char *left, const char *right) { return strncmp(left, right, -1); }

char *stpcpy(char *to, const char *from) {
    while ((*to = *from++)) to++;
    return to;
}

char *strcpy(char *to, const char *from) { return stpcpy(to, from), to; }
char *strcat(char *to, const char *from) { return stpcpy(to + strlen(to), from), to; }

char *strncpy(char *to, const char *from, size_t size) {
    size_t length = strnlen(from, size);
    memset(to + length, 0, size - length);
    return memcpy(to, from, length);
}

char *strncat(char *to, const char *from, size_t most) {
    size_t length = strnlen(from, most);
    ((char *)memcpy(to + strlen(to), from, length))[length] = 0;
    return to;
}

char *strchr(const char *text, int byte) { return memchr(text, byte, strlen(text) + 1); }

char *strrchr(const char *text, int byte) {
    for (size_t at = strlen(text) + 1; at--;)
        if (text[at] == (char)byte) return (char *)text + at;
    return 0;
}

char *strstr(const char *text, const char *wanted) {
    size_t length = strlen(wanted);
    while (strncmp(text, wanted, length))
        if (!*text++) return 0;
    return (char *)text;
}

size_t strspn(const char *text, const char *set) {
    size_t length = 0;
    while (text[length] && strchr(set, text[length])) length++;
    return length;
}

size_t strcspn(const char *text, const char *set) {
    size_t length = 0;
    while (!strchr(set, text[length])) length++;
    return length;
}

char *strdup(const char *text) {
    char *copy = malloc(strlen(text) + 1);
    return copy ? strcpy(copy, text) : 0;
}

int isdigit(int c) { return c - (unsigned)'0' < 10; }
int islower(int c) { return c - (unsigned)'a' < 26; }
int isupper(int c) { return c - (unsigned)'A' < 26; }
int isalpha(int c) { return islower(c | 32); }
int isalnum(int c) { return isalpha(c) || isdigit(c); }
int isxdigit(int c) { return isdigit(c) || (c | 32) - (unsigned)'a' < 6; }
int isspace(int c) { return c == ' ' || c - (unsigned)'\t' < 5; }
int isprint(int c) { return c - (unsigned)' ' < 95; }
int iscntrl(int c) { return (unsigned)c < ' ' || c == 127; }
int ispunct(int c) { return isprint(c) && c != ' ' && !isalnum(c); }
int tolower(int c) { return isupper(c) ? c | 32 : c; }
int toupper(int c) { return islower(c) ? c & ~32 : c; }
