/* Classes of ASCII characters. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

int isalnum(int), isalpha(int), iscntrl(int), isdigit(int), islower(int), isprint(int), ispunct(int), isspace(int);
int isupper(int), isxdigit(int), tolower(int), toupper(int);

#ifdef __cplusplus
}
#endif
