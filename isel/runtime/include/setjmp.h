/* Jumps out of functions. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/* Room for the callee-saved registers: 50 quadwords on the SPU, at most 32 doublewords elsewhere. */
#ifdef __SPU__
typedef __attribute__((aligned(16))) long long jmp_buf[100];
#else
typedef long long jmp_buf[32];
#endif
__attribute__((returns_twice)) int setjmp(jmp_buf);
__attribute__((noreturn)) void longjmp(jmp_buf, int);

#ifdef __cplusplus
}
#endif
