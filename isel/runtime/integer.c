/* Multiplication, division and atomic operations for machines that lack them, under libgcc's and libatomic's names. */
#include <stddef.h>
#include <stdint.h>

/* Long division from the divisor's highest useful place down. A division by zero gives zero and the dividend. */
#define DIVISION(mode, Signed, Unsigned, shortcut)                                                          \
    static inline __attribute__((always_inline)) Unsigned divide_##mode(Unsigned *rest, Unsigned divisor) { \
        Unsigned quotient = 0;                                                                              \
        if (!divisor || divisor > *rest) return 0;                                                          \
        shortcut;                                                                                           \
        int places = __builtin_clzg(divisor) - __builtin_clzg(*rest);                                       \
        for (divisor <<= places; places >= 0; places--, divisor >>= 1) {                                    \
            int fits = *rest >= divisor;                                                                    \
            *rest = fits ? *rest - divisor : *rest, quotient = quotient << 1 | fits;                        \
        }                                                                                                   \
        return quotient;                                                                                    \
    }                                                                                                       \
    __attribute__((noinline)) Unsigned __udiv##mode##3(Unsigned left, Unsigned right) {                     \
        return divide_##mode(&left, right);                                                                 \
    }                                                                                                       \
    __attribute__((noinline)) Unsigned __umod##mode##3(Unsigned left, Unsigned right) {                     \
        return divide_##mode(&left, right), left;                                                           \
    }                                                                                                       \
    Signed __div##mode##3(Signed left, Signed right) {                                                      \
        Unsigned quotient = __udiv##mode##3(MAGNITUDE(Unsigned, left), MAGNITUDE(Unsigned, right));         \
        return (left ^ right) < 0 ? -quotient : quotient;                                                   \
    }                                                                                                       \
    Signed __mod##mode##3(Signed left, Signed right) {                                                      \
        Unsigned rest = __umod##mode##3(MAGNITUDE(Unsigned, left), MAGNITUDE(Unsigned, right));             \
        return left < 0 ? -rest : rest;                                                                     \
    }
#define MAGNITUDE(Unsigned, value) (value < 0 ? -(Unsigned)value : (Unsigned)value)

/* Two words that fit in one are divided as words. */
#define AS_WORDS                                    \
    if (*rest == (size_t)*rest) {                   \
        size_t word = (size_t)*rest / (size_t)divisor; \
        *rest = (size_t)*rest - word * (size_t)divisor; \
        return word;                                \
    }

#if __SIZEOF_POINTER__ == 8
DIVISION(di, int64_t, uint64_t, )
DIVISION(ti, __int128, unsigned __int128, AS_WORDS)
#define MULTIPLY __muldi3
#else
DIVISION(si, int32_t, uint32_t, )
DIVISION(di, int64_t, uint64_t, AS_WORDS)
#define MULTIPLY __mulsi3
#endif

size_t MULTIPLY(size_t left, size_t right) {
    size_t product = 0;
    for (; right; right >>= 1, left <<= 1) product += right & 1 ? left : 0;
    return product;
}

/* The runtime starts no threads and handles no signals, so plain accesses are atomic. */
#define ATOMIC(size, Type)                                                                       \
    Type load_##size(Type *place) __asm__("__atomic_load_" #size);                               \
    void store_##size(Type *place, Type value) __asm__("__atomic_store_" #size);                 \
    _Bool swap_##size(Type *, Type *, Type) __asm__("__atomic_compare_exchange_" #size);         \
    Type load_##size(Type *place) { return *place; }                                             \
    void store_##size(Type *place, Type value) { *place = value; }                               \
    _Bool swap_##size(Type *place, Type *expected, Type value) {                                 \
        return *place == *expected ? (*place = value, 1) : (*expected = *place, 0);              \
    }

ATOMIC(1, uint8_t)
ATOMIC(2, uint16_t)
ATOMIC(4, uint32_t)
ATOMIC(8, uint64_t)
#if __SIZEOF_POINTER__ == 8
ATOMIC(16, unsigned __int128)
#endif
