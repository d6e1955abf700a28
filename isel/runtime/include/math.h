/* The functions whose results are exact or correctly rounded. There are no transcendental ones. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define HUGE_VAL __builtin_huge_val()
#define M_PI 3.14159265358979323846
#define isnan __builtin_isnan
#define isinf __builtin_isinf
#define isfinite __builtin_isfinite
#define isnormal __builtin_isnormal
#define signbit __builtin_signbit

#define __DECLARE(T, s)                                                                                         \
    T fabs##s(T), sqrt##s(T), floor##s(T), ceil##s(T), trunc##s(T), round##s(T), roundeven##s(T), rint##s(T);   \
    T nearbyint##s(T), fmod##s(T, T), fmin##s(T, T), fmax##s(T, T), copysign##s(T, T), fma##s(T, T, T);         \
    T ldexp##s(T, int), frexp##s(T, int *), modf##s(T, T *);                                                    \
    long lround##s(T), lrint##s(T);                                                                             \
    long long llround##s(T), llrint##s(T);
__DECLARE(float, f)
__DECLARE(double, )
#if __LDBL_MANT_DIG__ == 113
__DECLARE(long double, l)
#endif
#undef __DECLARE

#ifdef __cplusplus
}
#endif
