#include <stdarg.h>

#include "driver/sweep/sweep.h"

const char *verdict_name(verdict status) {
    static const char *const names[] = {
        [VERDICT_PENDING] = "pending", [VERDICT_OK] = "ok",       [VERDICT_OUTRUN] = "outrun",
        [VERDICT_SKIPPED] = "skipped", [VERDICT_WRONG] = "wrong", [VERDICT_CRASHED] = "crashed",
        [VERDICT_TIMEOUT] = "timeout"};
    return names[status];
}

bool verdict_is_failure(verdict status) {
    return status == VERDICT_WRONG || status == VERDICT_CRASHED || status == VERDICT_TIMEOUT;
}

void set_verdict(outcome *result, verdict status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(result->detail, sizeof result->detail, format, values);
    va_end(values);
    result->status = status;
}
