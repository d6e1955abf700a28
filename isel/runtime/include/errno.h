/* The error number, which only the `strto` functions set. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#define EDOM 33
#define ERANGE 34
#define errno (*__errno_location())
int *__errno_location(void);

#ifdef __cplusplus
}
#endif
