/* IEEE arithmetic on the bits of one format, rounding to nearest with ties to even, and setting no flags.
 *
 * The file that includes this defines FLOAT, its WIDTH and FRACTION bits, libgcc's MODE for it and the C library's
 * SUFFIX. In between operations a significand has its leading one at bit TOP, and bit 0 is sticky. */

#define PASTE_NOW(first, second, third) first##second##third
#define PASTE(first, second, third) PASTE_NOW(first, second, third)
#define HELPER(name, count) PASTE(__##name, MODE, count)
#define LIBRARY(name) PASTE(name, SUFFIX, )
#define OWN(name) PASTE(name##_, MODE, )
#define INLINE static inline __attribute__((always_inline))

#define Bits unsigned _BitInt(WIDTH)
#define Double unsigned _BitInt(2 * WIDTH)
#define TOP (WIDTH - 2)
#define SPARE (TOP - FRACTION)
#define SIGN ((Bits)1 << (WIDTH - 1))
#define ONE ((Bits)1 << FRACTION)
#define INFINITE (SIGN - ONE)
#define QUIET (INFINITE | ONE >> 1)
#define BIAS ((int)(INFINITE >> FRACTION) / 2)
#define BITS(value) __builtin_bit_cast(Bits, value)
#define VALUE(bits) __builtin_bit_cast(FLOAT, (Bits)(bits))
#define SIZE(value) (BITS(value) & ~SIGN)
#define SIGN_OF(value) (BITS(value) & SIGN)
#define SHIFT_STICKY(value, count, width) \
    ((count) >= (width) ? (value) != 0 : (value) >> (count) | ((value) >> (count) << (count) != (value)))

/* The significand of a finite magnitude that is not zero. It is worth 2 to the `exponent` at bit TOP. */
INLINE Bits OWN(unpack)(Bits size, int *exponent) {
    int zeros = size < ONE ? __builtin_clzg(size) - (WIDTH - 1 - FRACTION) : 0;
    *exponent = (int)(size >> FRACTION) + (size < ONE) - zeros - BIAS;
    return ((size << zeros & (ONE - 1)) | ONE) << SPARE;
}

/* Rounds any significand that is not zero. */
__attribute__((noinline)) FLOAT PASTE(__fourge_round_, MODE, )(int is_negative, int exponent, FLOAT raw) {
    Bits significand = BITS(raw), sign = is_negative ? SIGN : 0;
    int zeros = __builtin_clzg(significand) - 1, biased = exponent - zeros + BIAS;
    significand = zeros < 0 ? significand >> 1 | (significand & 1) : significand << zeros;
    if (biased > 2 * BIAS) return VALUE(sign | INFINITE);
    if (biased < 1) significand = SHIFT_STICKY(significand, 1 - biased, WIDTH), biased = 1;
    significand += ((Bits)1 << (SPARE - 1)) - 1 + (significand >> SPARE & 1);
    return VALUE(sign | (((Bits)(biased - 1) << FRACTION) + (significand >> SPARE)));
}

/* The significand travels as a float, which every ABI passes whole. */
#define ROUND(sign, exponent, significand) PASTE(__fourge_round_, MODE, )((sign) != 0, exponent, VALUE(significand))

__attribute__((noinline)) FLOAT HELPER(add, 3)(FLOAT left, FLOAT right) {
    FLOAT large = SIZE(left) < SIZE(right) ? right : left, small = SIZE(left) < SIZE(right) ? left : right;
    if (SIZE(large) > INFINITE) return VALUE(BITS(large) | QUIET);
    if ((BITS(large) ^ BITS(small)) == SIGN) return VALUE(SIZE(large) == INFINITE ? QUIET : 0);
    if (SIZE(large) == INFINITE || !SIZE(small)) return large;
    int high, low;
    Bits upper = OWN(unpack)(SIZE(large), &high), lower = OWN(unpack)(SIZE(small), &low);
    lower = SHIFT_STICKY(lower, high - low, WIDTH);
    return ROUND(SIGN_OF(large), high, SIGN_OF(large) == SIGN_OF(small) ? upper + lower : upper - lower);
}

FLOAT HELPER(sub, 3)(FLOAT left, FLOAT right) { return HELPER(add, 3)(left, VALUE(BITS(right) ^ SIGN)); }

#define RETURN_IF_NAN(value) if (SIZE(value) > INFINITE) return VALUE(BITS(value) | QUIET)

__attribute__((noinline)) FLOAT HELPER(mul, 3)(FLOAT left, FLOAT right) {
    Bits sign = SIGN_OF(left) ^ SIGN_OF(right);
    RETURN_IF_NAN(left);
    RETURN_IF_NAN(right);
    int has_zero = !SIZE(left) || !SIZE(right), first, second;
    if (SIZE(left) == INFINITE || SIZE(right) == INFINITE) return VALUE(has_zero ? QUIET : sign | INFINITE);
    if (has_zero) return VALUE(sign);
    Double product = (Double)OWN(unpack)(SIZE(left), &first) * OWN(unpack)(SIZE(right), &second);
    return ROUND(sign, first + second + 2, (Bits)(product >> WIDTH) | ((Bits)product != 0));
}

FLOAT HELPER(div, 3)(FLOAT left, FLOAT right) {
    Bits sign = SIGN_OF(left) ^ SIGN_OF(right), quotient = 0;
    RETURN_IF_NAN(left);
    RETURN_IF_NAN(right);
    if (SIZE(left) == INFINITE || !SIZE(right)) return VALUE(SIZE(left) == SIZE(right) ? QUIET : sign | INFINITE);
    if (SIZE(right) == INFINITE || !SIZE(left)) return VALUE(sign);
    int first, second;
    Bits rest = OWN(unpack)(SIZE(left), &first), divisor = OWN(unpack)(SIZE(right), &second);
    for (int step = 0; step < FRACTION + 4; step++) {
        int fits = rest >= divisor;
        rest = (fits ? rest - divisor : rest) << 1, quotient = quotient << 1 | fits;
    }
    return ROUND(sign, first - second + SPARE - 3, quotient | (rest != 0));
}

/* Below zero, zero or above zero; `unordered` for a NaN. */
INLINE long OWN(compare)(FLOAT left, FLOAT right, int unordered) {
    if (SIZE(left) > INFINITE || SIZE(right) > INFINITE) return unordered;
    if (BITS(left) == BITS(right) || !(SIZE(left) | SIZE(right))) return 0;
    return (SIZE(left) > SIZE(right) ? SIGN_OF(left) : SIZE(left) < SIZE(right) ? !SIGN_OF(right) : SIGN_OF(left)) ? -1 : 1;
}

__attribute__((noinline)) long HELPER(le, 2)(FLOAT left, FLOAT right) { return OWN(compare)(left, right, 1); }
long HELPER(lt, 2)(FLOAT left, FLOAT right) { return HELPER(le, 2)(left, right); }
long HELPER(eq, 2)(FLOAT left, FLOAT right) { return HELPER(le, 2)(left, right); }
long HELPER(ne, 2)(FLOAT left, FLOAT right) { return HELPER(le, 2)(left, right); }
long HELPER(ge, 2)(FLOAT left, FLOAT right) { return -HELPER(le, 2)(right, left); }
long HELPER(gt, 2)(FLOAT left, FLOAT right) { return -HELPER(le, 2)(right, left); }
long HELPER(unord, 2)(FLOAT left, FLOAT right) { return SIZE(left) > INFINITE || SIZE(right) > INFINITE; }

/* The whole part, modulo 2 to the 64. */
__attribute__((noinline)) int64_t HELPER(fix, di)(FLOAT value) {
    int exponent = (int)(SIZE(value) >> FRACTION) - BIAS;
    Bits significand = (BITS(value) & (ONE - 1)) | ONE;
    if (exponent < 0 || exponent > 63) return 0;
    uint64_t whole = exponent < FRACTION ? significand >> (FRACTION - exponent) : (uint64_t)significand << (exponent - FRACTION);
    return SIGN_OF(value) ? -whole : whole;
}

uint64_t HELPER(fixuns, di)(FLOAT value) { return HELPER(fix, di)(value); }
int32_t HELPER(fix, si)(FLOAT value) { return HELPER(fix, di)(value); }
uint32_t HELPER(fixuns, si)(FLOAT value) { return HELPER(fix, di)(value); }

__attribute__((noinline)) FLOAT PASTE(__floatundi, MODE, )(uint64_t value) {
    if (!value) return VALUE(0);
    int dropped = WIDTH < 64 && value >> 32 ? 32 - __builtin_clzg(value) : 0;
    return ROUND(0, TOP + dropped, SHIFT_STICKY(value, dropped, 64));
}

__attribute__((noinline)) FLOAT PASTE(__floatdi, MODE, )(int64_t value) {
    return VALUE(BITS(PASTE(__floatundi, MODE, )(value < 0 ? -(uint64_t)value : value)) | (value < 0 ? SIGN : 0));
}

FLOAT PASTE(__floatunsi, MODE, )(uint32_t value) { return PASTE(__floatundi, MODE, )(value); }
FLOAT PASTE(__floatsi, MODE, )(int32_t value) { return PASTE(__floatdi, MODE, )(value); }

FLOAT HELPER(powi, 2)(FLOAT base, int exponent) {
    FLOAT result = 1;
    for (int rest = exponent; rest; rest /= 2, base *= base)
        if (rest & 1) result *= base;
    return exponent < 0 ? 1 / result : result;
}

FLOAT LIBRARY(fabs)(FLOAT value) { return VALUE(SIZE(value)); }
FLOAT LIBRARY(copysign)(FLOAT value, FLOAT sign) { return VALUE(SIZE(value) | SIGN_OF(sign)); }
FLOAT LIBRARY(fmin)(FLOAT left, FLOAT right) { return __builtin_elementwise_min(left, right); }
FLOAT LIBRARY(fmax)(FLOAT left, FLOAT right) { return __builtin_elementwise_max(left, right); }

FLOAT LIBRARY(sqrt)(FLOAT value) {
    RETURN_IF_NAN(value);
    if (!SIZE(value) || BITS(value) == INFINITE) return value;
    if (SIGN_OF(value)) return VALUE(QUIET);
    int exponent;
    Bits rest = OWN(unpack)(SIZE(value), &exponent), root = 0;
    rest >>= 2 - (exponent & 1);
    for (Bits bit = (Bits)1 << (TOP - 2); bit >> (SPARE - 4); bit >>= 1, rest <<= 1)
        if (rest >= 2 * root + bit) rest -= 2 * root + bit, root += bit;
    return ROUND(0, (exponent >> 1) + 2, root | (rest != 0));
}

FLOAT LIBRARY(fma)(FLOAT left, FLOAT right, FLOAT addend) {
    if (SIZE(left) - 1 >= INFINITE - 1 || SIZE(right) - 1 >= INFINITE - 1) return HELPER(add, 3)(HELPER(mul, 3)(left, right), addend);
    if (!SIZE(addend)) return HELPER(mul, 3)(left, right);
    RETURN_IF_NAN(addend);
    if (SIZE(addend) == INFINITE) return addend;
    int first, second, third;
    Double product = (Double)OWN(unpack)(SIZE(left), &first) * OWN(unpack)(SIZE(right), &second);
    Double term = (Double)OWN(unpack)(SIZE(addend), &third) << TOP;
    int exponent = first + second > third ? first + second : third;
    product = SHIFT_STICKY(product, exponent - first - second, 2 * WIDTH), term = SHIFT_STICKY(term, exponent - third, 2 * WIDTH);
    Bits sign = SIGN_OF(left) ^ SIGN_OF(right);
    if (sign == SIGN_OF(addend)) product += term;
    else if (product >= term) product -= term;
    else product = term - product, sign ^= SIGN;
    if (!product) return VALUE(0);
    int zeros = __builtin_clzg(product);
    product <<= zeros;
    return ROUND(sign, exponent + 2 - zeros, (Bits)(product >> WIDTH) | ((Bits)product != 0));
}

FLOAT LIBRARY(fmod)(FLOAT left, FLOAT right) {
    if (SIZE(left) >= INFINITE || SIZE(right) > INFINITE || !SIZE(right)) return VALUE(QUIET);
    if (SIZE(left) < SIZE(right)) return left;
    int high, low;
    Bits rest = OWN(unpack)(SIZE(left), &high), divisor = OWN(unpack)(SIZE(right), &low);
    for (; rest = rest >= divisor ? rest - divisor : rest, high > low; high--) rest <<= 1;
    return rest ? ROUND(SIGN_OF(left), low, rest) : VALUE(SIGN_OF(left));
}

FLOAT LIBRARY(ldexp)(FLOAT value, int more) {
    if (SIZE(value) - 1 >= INFINITE - 1) return value;
    int exponent;
    Bits significand = OWN(unpack)(SIZE(value), &exponent);
    return ROUND(SIGN_OF(value), exponent + (more > 4 * BIAS ? 4 * BIAS : more < -4 * BIAS ? -4 * BIAS : more), significand);
}

FLOAT LIBRARY(frexp)(FLOAT value, int *exponent) {
    if (SIZE(value) - 1 >= INFINITE - 1) return *exponent = 0, value;
    Bits significand = OWN(unpack)(SIZE(value), exponent);
    return ++*exponent, ROUND(SIGN_OF(value), -1, significand);
}

/* Rounds to a whole number. The bits of `upwards` say when the magnitude goes up: see `enum Direction`. */
__attribute__((noinline)) FLOAT PASTE(__fourge_whole_, MODE, )(FLOAT value, int upwards) {
    int exponent = (int)(SIZE(value) >> FRACTION) - BIAS;
    RETURN_IF_NAN(value);
    if (exponent >= FRACTION) return value;
    Bits unit = exponent < 0 ? (Bits)BIAS << FRACTION : ONE >> exponent, half = exponent < 0 ? unit - ONE : unit >> 1;
    Bits rest = exponent < 0 ? SIZE(value) : BITS(value) & (unit - 1), whole = BITS(value) - rest;
    int nearness = rest > half ? PAST_HALF : rest < half ? 0 : whole & unit ? ODD_TIE : EVEN_TIE;
    return VALUE(rest && upwards & (nearness | (SIGN_OF(value) ? NEGATIVE : POSITIVE)) ? whole + unit : whole);
}

#define WHOLE(value, upwards) PASTE(__fourge_whole_, MODE, )(value, upwards)
FLOAT LIBRARY(trunc)(FLOAT value) { return WHOLE(value, 0); }
FLOAT LIBRARY(floor)(FLOAT value) { return WHOLE(value, NEGATIVE); }
FLOAT LIBRARY(ceil)(FLOAT value) { return WHOLE(value, POSITIVE); }
FLOAT LIBRARY(round)(FLOAT value) { return WHOLE(value, PAST_HALF | ODD_TIE | EVEN_TIE); }
FLOAT LIBRARY(roundeven)(FLOAT value) { return WHOLE(value, PAST_HALF | ODD_TIE); }
FLOAT LIBRARY(rint)(FLOAT value) { return LIBRARY(roundeven)(value); }
FLOAT LIBRARY(nearbyint)(FLOAT value) { return LIBRARY(roundeven)(value); }
long LIBRARY(lround)(FLOAT value) { return LIBRARY(round)(value); }
long long LIBRARY(llround)(FLOAT value) { return LIBRARY(round)(value); }
long LIBRARY(lrint)(FLOAT value) { return LIBRARY(rint)(value); }
long long LIBRARY(llrint)(FLOAT value) { return LIBRARY(rint)(value); }

FLOAT LIBRARY(modf)(FLOAT value, FLOAT *whole) {
    *whole = LIBRARY(trunc)(value);
    return LIBRARY(copysign)(SIZE(value) == INFINITE ? 0 : value - *whole, value);
}

#undef FLOAT
#undef WIDTH
#undef FRACTION
#undef MODE
#undef SUFFIX
