/* Soft float and the exact part of <math.h>, for each format, and the conversions between formats. */
#include <stdint.h>

/* When rounding to a whole number raises the magnitude. */
enum Direction { POSITIVE = 1, NEGATIVE = 2, PAST_HALF = 4, ODD_TIE = 8, EVEN_TIE = 16 };

#define FLOAT float
#define WIDTH 32
#define FRACTION 23
#define MODE sf
#define SUFFIX f
#include "soft_float.h"

#define FLOAT double
#define WIDTH 64
#define FRACTION 52
#define MODE df
#define SUFFIX
#include "soft_float.h"

#define FLOAT long double
#define WIDTH 128
#define FRACTION 112
#define MODE tf
#define SUFFIX l
#include "soft_float.h"

/* Converts in integers as wide as the wider format. */
#define CONVERSION(name, From, from_fraction, To, to_fraction)                                                      \
    To name(From value) {                                                                                           \
        enum { FROM = 8 * sizeof(From), TO = 8 * sizeof(To), WIDE = FROM > TO ? FROM : TO };                        \
        enum { FROM_TOP = (1 << (FROM - 1 - from_fraction)) - 1, TO_TOP = (1 << (TO - 1 - to_fraction)) - 1 };      \
        enum { DROPPED = WIDE - 2 - to_fraction };                                                                  \
        typedef unsigned _BitInt(WIDE) Wide;                                                                        \
        Wide bits = __builtin_bit_cast(unsigned _BitInt(FROM), value), one = (Wide)1 << from_fraction;              \
        Wide result = bits >> (FROM - 1) << (TO - 1), significand = (bits & (one - 1)) << (WIDE - 2 - from_fraction); \
        int stored = (int)(bits >> from_fraction) & FROM_TOP;                                                       \
        if (stored == FROM_TOP) {                                                                                   \
            result |= (Wide)TO_TOP << to_fraction | significand >> DROPPED | (Wide)!!significand << (to_fraction - 1); \
        } else if ((significand |= (Wide)!!stored << (WIDE - 2))) {                                                 \
            int zeros = __builtin_clzg(significand) - 1, biased = stored + !stored - zeros - FROM_TOP / 2 + TO_TOP / 2; \
            significand <<= zeros;                                                                                  \
            if (biased < 1) significand = SHIFT_STICKY(significand, 1 - biased, WIDE), biased = 1;                  \
            significand += ((Wide)1 << (DROPPED - 1)) - 1 + (significand >> DROPPED & 1);                           \
            result |= biased >= TO_TOP ? (Wide)TO_TOP << to_fraction                                                \
                                       : ((Wide)(biased - 1) << to_fraction) + (significand >> DROPPED);            \
        }                                                                                                           \
        return __builtin_bit_cast(To, (unsigned _BitInt(TO))result);                                                \
    }

CONVERSION(__extendhfsf2, _Float16, 10, float, 23)
CONVERSION(__extendsfdf2, float, 23, double, 52)
CONVERSION(__extendsftf2, float, 23, long double, 112)
CONVERSION(__extenddftf2, double, 52, long double, 112)
CONVERSION(__truncsfhf2, float, 23, _Float16, 10)
CONVERSION(__truncdfhf2, double, 52, _Float16, 10)
CONVERSION(__trunctfhf2, long double, 112, _Float16, 10)
CONVERSION(__truncsfbf2, float, 23, __bf16, 7)
CONVERSION(__truncdfbf2, double, 52, __bf16, 7)
CONVERSION(__trunctfbf2, long double, 112, __bf16, 7)
CONVERSION(__truncdfsf2, double, 52, float, 23)
CONVERSION(__trunctfsf2, long double, 112, float, 23)
CONVERSION(__trunctfdf2, long double, 112, double, 52)
