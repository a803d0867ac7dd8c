# shellcheck shell=bash
# Helpers for tests of plugins. Sourced after harness.bash.

command -v "${CC:-cc}" >/dev/null || skip "there is no C compiler"

# variation FILE SED-SCRIPT: the C scan starter, edited.
variation() {
    "$RUNGS" new scan "$1" >/dev/null
    cp -- "$1" unedited
    sed -i -e '/^#define RUNGS_GENERIC/i #include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>' -- "$1" unedited
    sed -i -e "$2" -- "$1"
    ! cmp -s -- "$1" unedited || die "the edit changed nothing: $2"
}

# before_loop FILE CODE, after_loop FILE CODE, on_loading FILE CODE: the starter with more code.
before_loop() { variation "$1" "/elem total = identity/i $2"; }
after_loop() { variation "$1" "/return RUNGS_OK/i $2"; }
on_loading() { variation "$1" "\$a __attribute__((constructor)) static void early(void) { $2 }"; }
