/* Assertions. Each inclusion looks at NDEBUG again. */
#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) ((condition) ? (void)0 : __assert_fail(#condition, __FILE__, __LINE__, __func__))
#endif

#ifdef __cplusplus
extern "C"
#else
#define static_assert _Static_assert
#endif
__attribute__((noreturn)) void __assert_fail(const char *, const char *, int, const char *);
