/* printf's %a, %e, %f and %g. The value is expanded in full, so every digit is right, and ties round to even. */
#include <stdint.h>
#include "format.h"

typedef unsigned _BitInt(128) Wide;
enum { BILLION = 1000000000, MOST_WORDS = 1290 };

/* `significand` times 2 to the `exponent`; unless `special` is 1 for an infinity or 2 for a NaN. */
typedef struct { Wide significand; int exponent, fraction_bits, is_negative, special; } Value;

/* Base 10^9, least significant first, with `point` decimal digits after the point. */
typedef struct { int length, point; uint32_t words[MOST_WORDS]; } Decimal;

static void unpack(Value *value, Wide bits, int exponent_bits, int fraction_bits) {
    int infinite = (1 << exponent_bits) - 1, exponent = (int)(bits >> fraction_bits) & infinite;
    Wide one = (Wide)1 << fraction_bits, fraction = bits & (one - 1);
    value->significand = exponent ? fraction | one : fraction;
    value->exponent = exponent + !exponent - infinite / 2 - fraction_bits;
    value->fraction_bits = fraction_bits;
    value->is_negative = bits >> (exponent_bits + fraction_bits);
    value->special = exponent == infinite ? 1 + !!fraction : 0;
}

/* Takes the place of `__fourge_next_long_double` where that is a double. */
void __fourge_next_double(Value *value, List *list) { unpack(value, __builtin_bit_cast(uint64_t, va_arg_double(list)), 11, 52); }

__attribute__((noinline)) void __fourge_next_long_double(Value *value, List *list) {
    unpack(value, __builtin_bit_cast(Wide, va_arg_quad(list)), 15, 112);
}

/* Multiplies the words from `first` on by `factor`, and adds `carry` to them. */
__attribute__((noinline)) static void scale(Decimal *decimal, int first, uint32_t factor, uint64_t carry) {
    for (int index = first; index < decimal->length || carry; index++) {
        if (index < decimal->length) carry += (uint64_t)decimal->words[index] * factor;
        else decimal->length++;
        decimal->words[index] = carry % BILLION;
        carry /= BILLION;
    }
}

static uint32_t power(uint32_t base, int exponent) { return exponent ? base * power(base, exponent - 1) : 1; }

static void expand(Decimal *decimal, Wide significand, int exponent) {
    while (exponent < 0 && !(significand & 1)) significand >>= 1, exponent++;
    decimal->length = 0, decimal->point = exponent < 0 ? -exponent : 0;
    for (int step = 0; step < 8; step++, significand <<= 16) scale(decimal, 0, 1 << 16, significand >> 112);
    for (int left = exponent < 0 ? -exponent : exponent; left > 0; left -= 13)
        scale(decimal, 0, power(exponent < 0 ? 5 : 2, left < 13 ? left : 13), 0);
}

/* The digit that is worth 10 to the `place`. */
__attribute__((noinline)) static int digit(const Decimal *decimal, int place) {
    unsigned index = place + decimal->point;
    return index < 9u * decimal->length ? decimal->words[index / 9] / power(10, index % 9) % 10 : 0;
}

static int leading_place(const Decimal *decimal) {
    if (!decimal->length) return 0;
    int place = 9 * decimal->length - decimal->point;
    while (!digit(decimal, place)) place--;
    return place;
}

/* Rounds so that the digits from `place` up are right. Those below it are left as they are. */
static void round_at(Decimal *decimal, int place) {
    int next = digit(decimal, place - 1), breaks_tie = digit(decimal, place) & 1, index = place + decimal->point;
    for (int lower = -decimal->point; next == 5 && !breaks_tie && lower < place - 1; lower++) breaks_tie = digit(decimal, lower);
    if (next > 5 || (next == 5 && breaks_tie)) scale(decimal, index / 9, 1, power(10, index % 9));
}

/* Makes an exponent such as `e+05` end at `end`, and returns its start. */
static char *exponent_text(char *end, char letter, int exponent, int least_digits) {
    for (int rest = exponent < 0 ? -exponent : exponent; rest || least_digits > 0; rest /= 10, least_digits--) *--end = '0' + rest % 10;
    *--end = exponent < 0 ? '-' : '+';
    *--end = letter;
    return end;
}

static void finish(Sink *sink, const char *text, const char *end, int spaces) {
    while (text != end) __fourge_put(sink, *text++, 1);
    __fourge_put(sink, ' ', spaces);
}

static void hexadecimal(Sink *sink, const Conversion *conversion, const char *prefix, const Value *value) {
    Wide bits = value->significand << (124 - value->fraction_bits);
    int exponent = bits ? value->exponent + value->fraction_bits : 0, precision = conversion->precision;
    if (precision < 0) for (precision = 0; bits << 4 << 4 * precision;) precision++;
    if (precision < 31) {
        Wide unit = (Wide)1 << (124 - 4 * precision);
        bits = (bits + unit / 2 - !(bits & unit)) & -unit;
    }
    char buffer[8], *end = buffer + sizeof buffer, *tail = exponent_text(end, conversion->letter - 'a' + 'p', exponent, 1);
    int has_point = precision || conversion->flags & FLAG('#');
    int after = __fourge_put_prefix(sink, conversion, prefix, 1 + has_point + precision + (end - tail));
    for (int place = 0; place <= precision; place++, bits <<= 4) {
        int nibble = bits >> 124;
        __fourge_put(sink, nibble + (nibble < 10 ? '0' : conversion->letter - 10), 1);
        __fourge_put(sink, '.', has_point && !place);
    }
    finish(sink, tail, end, after);
}

static void decimal(Sink *sink, const Conversion *conversion, const char *prefix, const Value *value) {
    Decimal number;
    expand(&number, value->significand, value->significand ? value->exponent : 0);
    int style = conversion->letter | 32, is_marked = conversion->flags & FLAG('#');
    int precision = conversion->precision < 0 ? 6 : conversion->precision - (style == 'g' && conversion->precision);
    precision -= style == 'g' && conversion->precision < 0;
    round_at(&number, (style == 'f' ? 0 : leading_place(&number)) - precision);
    int leading = leading_place(&number), lowest = (style == 'f' ? 0 : leading) - precision;
    int is_scientific = style == 'e' || (style == 'g' && (leading < -4 || leading > precision));
    int unit = is_scientific ? leading : 0, highest = leading > unit ? leading : unit;
    while (style == 'g' && !is_marked && lowest < unit && !digit(&number, lowest)) lowest++;

    char buffer[8], *end = buffer + sizeof buffer;
    char *tail = is_scientific ? exponent_text(end, conversion->letter - style + 'e', leading, 2) : end;
    int has_point = lowest < unit || is_marked;
    int after = __fourge_put_prefix(sink, conversion, prefix, highest - lowest + 1 + has_point + (end - tail));
    for (int place = highest; place >= lowest; place--) {
        __fourge_put(sink, '0' + digit(&number, place), 1);
        __fourge_put(sink, '.', has_point && place == unit);
    }
    finish(sink, tail, end, after);
}

__attribute__((noinline)) void __fourge_format_float(Sink *sink, Conversion *conversion, List *list) {
    Value value;
    (conversion->is_long_double ? __fourge_next_long_double : __fourge_next_double)(&value, list);
    char prefix[4] = {sign_of(conversion, value.is_negative)}, *more = prefix + !!prefix[0];
    if (value.special) {
        const char *name = &"INFNANinfnan"[3 * (value.special - 1) + (conversion->letter & 32 ? 6 : 0)];
        conversion->flags &= ~FLAG('0');
        finish(sink, name, name + 3, __fourge_put_prefix(sink, conversion, prefix, 3));
    } else if ((conversion->letter | 32) == 'a') {
        more[0] = '0', more[1] = conversion->letter - 'a' + 'x';
        hexadecimal(sink, conversion, prefix, &value);
    } else {
        decimal(sink, conversion, prefix, &value);
    }
}
