/* cmocka, with the headers that it needs first. */
#ifndef RUNGS_TESTS_UNIT_H
#define RUNGS_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* support/failure.h has its own; tests use fail_msg's replacement below. */
#undef fail
#undef fail_msg
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), _fail(__FILE__, __LINE__))

#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
