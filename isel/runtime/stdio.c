/* The standard streams and printf. Nothing is buffered between calls, so a crash loses no output. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include "format.h"
#include "system.h"

struct FILE { int number; };
FILE *const stdin = (FILE *)&(const FILE){0}, *const stdout = (FILE *)&(const FILE){1}, *const stderr = (FILE *)&(const FILE){2};

/* C lets a program use these two names for its own ends, so nothing here calls them. */
static long or_failure(long count) { return count < 0 ? -1 : count; }
long read(int file, void *buffer, size_t size) { return or_failure(__fourge_read(file, buffer, size)); }
long write(int file, const void *buffer, size_t size) { return or_failure(__fourge_write(file, buffer, size)); }

static long write_all(int file, const void *buffer, size_t size) {
    for (long count, done = 0; done < size; done += count)
        if ((count = __fourge_write(file, (const char *)buffer + done, size - done)) <= 0) return -1;
    return size;
}

static void flush(Sink *sink) {
    sink->failed |= write_all(sink->file, sink->start, sink->next - sink->start) < 0;
    sink->next = sink->start;
}

__attribute__((noinline)) void __fourge_put(Sink *sink, int character, int copies) {
    for (; copies > 0; copies--, sink->count++) {
        if (sink->next == sink->end && sink->file >= 0) flush(sink);
        if (sink->next != sink->end) *sink->next++ = character;
    }
}

__attribute__((noinline)) int __fourge_put_prefix(Sink *sink, const Conversion *conversion, const char *prefix, int length) {
    int spare = conversion->width - length;
    for (const char *at = prefix; *at; at++) spare--;
    unsigned style = conversion->flags & (FLAG('-') | FLAG('0'));
    __fourge_put(sink, ' ', style ? 0 : spare);
    while (*prefix) __fourge_put(sink, *prefix++, 1);
    __fourge_put(sink, '0', style == FLAG('0') ? spare : 0);
    return style & FLAG('-') ? spare : 0;
}

/* Stands in for `__fourge_format_float` in programs that pass no float to any variadic function. */
void __fourge_format_no_float(Sink *sink, Conversion *conversion, List *list) {}

/* Divides by a small number, 16 bits at a time, so that no machine needs a helper for 64-bit division. */
static unsigned take_digit(unsigned long long *value, unsigned base) {
#if __SIZEOF_POINTER__ == 8
    unsigned rest = *value % base;
    *value /= base;
#else
    unsigned rest = 0;
    for (int step = 0; step < 4; step++) {
        unsigned part = rest << 16 | *value >> 48;
        *value = *value << 16 | part / base, rest = part % base;
    }
#endif
    return rest;
}

__attribute__((noinline)) static const char *read_count(const char *at, int *count, List *list) {
    if (*at == '*') return *count = va_arg_int(list), at + 1;
    for (*count = 0; *at - (unsigned)'0' < 10; at++) *count = *count * 10 + (*at - '0');
    return at;
}

/* Formats anything but a float. `bits` is the width of an integer. */
static void convert(Sink *sink, Conversion *conversion, int bits, List *list) {
    char buffer[24], *end = buffer + sizeof buffer, *text = end, prefix[3] = {0}, letter = conversion->letter;
    int zeros = 0;
    unsigned long long value = letter == '%' ? '%' : bits == 64 ? va_arg_long_long(list) : va_arg_int(list);
    if (letter == 's') {
        end = text = value ? (char *)(size_t)value : "(null)";
        for (unsigned most = conversion->precision; most && *end; most--) end++;
    } else if (letter == 'c' || letter == '%') {
        *--text = value;
    } else {
        unsigned base = letter == 'o' ? 8 : (letter | 32) == 'x' ? 16 : 10, is_signed = letter == 'd' || letter == 'i';
        unsigned long long mask = -1ull >> (64 - bits);
        int is_negative = is_signed && (value & mask) > mask / 2, is_marked = conversion->flags & FLAG('#');
        value = (is_negative ? -value : value) & mask;
        if (is_signed) prefix[0] = sign_of(conversion, is_negative);
        if (is_marked && base == 16 && value) prefix[0] = '0', prefix[1] = letter;
        while (value) {
            unsigned digit = take_digit(&value, base);
            *--text = digit + (digit < 10 ? '0' : letter - 'x' + 'a' - 10);
        }
        if (conversion->precision < 0) conversion->precision = 1;
        else conversion->flags &= ~FLAG('0');
        zeros = conversion->precision - (end - text);
        if (zeros <= 0) zeros = is_marked && base == 8;
    }
    int after = __fourge_put_prefix(sink, conversion, prefix, zeros + (end - text));
    __fourge_put(sink, '0', zeros);
    while (text != end) __fourge_put(sink, *text++, 1);
    __fourge_put(sink, ' ', after);
}

/* Formats into `size` bytes at `buffer`, which are written to `file` unless that is negative. */
int __fourge_format(int file, char *buffer, size_t size, const char *at, List *list) {
    enum { FLAGS = FLAG(' ') | FLAG('#') | FLAG('+') | FLAG('-') | FLAG('0'), POINTER_BITS = 8 * sizeof(void *) };
    Sink sink = {buffer, buffer, buffer + size, file};
    for (; *at; at++) {
        if (*at != '%') {
            __fourge_put(&sink, *at, 1);
            continue;
        }
        Conversion conversion = {.precision = -1};
        while (*++at - (unsigned)' ' < 32 && FLAGS & FLAG(*at)) conversion.flags |= FLAG(*at);
        at = read_count(at, &conversion.width, list);
        if (conversion.width < 0) conversion.width = -conversion.width, conversion.flags |= FLAG('-');
        if (*at == '.') at = read_count(at + 1, &conversion.precision, list);
        int bits = 32;
        for (;; at++) {
            if (*at == 'h') bits = at[-1] == 'h' ? 8 : 16;
            else if (*at == 'l' || *at == 'z' || *at == 't') bits = at[-1] == 'l' ? 64 : POINTER_BITS;
            else if (*at == 'j' || *at == 'L') bits = 64, conversion.is_long_double = 1;
            else break;
        }
        if (!(conversion.letter = *at)) break;
        if (*at == 'p' || *at == 's') bits = POINTER_BITS;
        if (*at == 'p') conversion.letter = 'x', conversion.flags |= FLAG('#');
        if ((*at | 32) == 'a' || (*at | 32) - (unsigned)'e' < 3) __fourge_format_float(&sink, &conversion, list);
        else convert(&sink, &conversion, bits, list);
    }
    if (file >= 0) flush(&sink);
    else if (buffer) *sink.next = 0;
    return sink.failed ? -1 : sink.count;
}

static int to_file(int file, const char *format, List *list) {
    char buffer[256];
    return __fourge_format(file, buffer, sizeof buffer, format, list);
}

static int to_string(char *buffer, size_t size, const char *format, List *list) {
    return __fourge_format(-1, size ? buffer : 0, size ? size - 1 : 0, format, list);
}

/* A va_list of one pointer is passed as that pointer, and a longer one by its address. Copying one shows which. */
static List *received(__builtin_va_list argument, List *list) {
    List probe = {{list, list, list}};
    *list = (List){0};
    __builtin_va_copy(AS_VA_LIST(*list), AS_VA_LIST(probe));
    list->pointers[0] = argument;
    return list->pointers[1] ? argument : list;
}

#define WITH_LIST(call) { List list; __builtin_va_start(AS_VA_LIST(list), format); return call; }
int printf(const char *format, ...) WITH_LIST(to_file(1, format, &list))
int fprintf(FILE *file, const char *format, ...) WITH_LIST(to_file(file->number, format, &list))
int sprintf(char *buffer, const char *format, ...) WITH_LIST(to_string(buffer, __INT_MAX__, format, &list))
int snprintf(char *buffer, size_t size, const char *format, ...) WITH_LIST(to_string(buffer, size, format, &list))

int vfprintf(FILE *file, const char *format, __builtin_va_list list) {
    return to_file(file->number, format, received(list, &(List){0}));
}

int vsnprintf(char *buffer, size_t size, const char *format, __builtin_va_list list) {
    return to_string(buffer, size, format, received(list, &(List){0}));
}

int vprintf(const char *format, __builtin_va_list list) { return vfprintf(stdout, format, list); }
int vsprintf(char *buffer, const char *format, __builtin_va_list list) { return vsnprintf(buffer, __INT_MAX__, format, list); }

static int put_byte(int file, unsigned char byte) { return write_all(file, &byte, 1) < 0 ? EOF : byte; }
int putchar(int character) { return put_byte(1, character); }
int fputc(int character, FILE *file) { return put_byte(file->number, character); }
int putc(int character, FILE *file) { return fputc(character, file); }
int puts(const char *text) { return write_all(1, text, strlen(text)) < 0 ? EOF : putchar('\n'); }
int fputs(const char *text, FILE *file) { return write_all(file->number, text, strlen(text)) < 0 ? EOF : 0; }
int fflush(FILE *file) { return 0; }

size_t fwrite(const void *items, size_t size, size_t count, FILE *file) {
    return size && write_all(file->number, items, size * count) >= 0 ? count : 0;
}

size_t fread(void *items, size_t size, size_t count, FILE *file) {
    size_t done = 0;
    for (long more; done < size * count && (more = __fourge_read(file->number, (char *)items + done, size * count - done)) > 0;)
        done += more;
    return done ? done / size : 0;
}

int fgetc(FILE *file) {
    unsigned char byte;
    return __fourge_read(file->number, &byte, 1) == 1 ? byte : EOF;
}

int getc(FILE *file) { return fgetc(file); }
int getchar(void) { return fgetc(stdin); }

char *fgets(char *line, int size, FILE *file) {
    int length = 0, character = 0;
    while (length + 1 < size && character != '\n' && (character = fgetc(file)) != EOF) line[length++] = character;
    if (size < 1 || (!length && character == EOF)) return 0;
    line[length] = 0;
    return line;
}
