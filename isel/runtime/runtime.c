/* The built-in runtime as one translation unit. generate.py turns it into the IR that fourge carries.
 *
 * A program gets only the functions that it reaches, in several objects, each with its own copy of whatever is
 * `static`. So every variable that changes is global, under a name that begins with `__fourge_`. */
#include "string.c"
#include "stdlib.c"
#include "integer.c"
#include "soft_float.c"
#include "start.c"
#include "stdio.c"
#include "format_float.c"
