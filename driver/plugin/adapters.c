#include "driver/plugin/adapters.h"

#include "model/registry.h"
#include "support/alloc.h"

/* Known by its function, because a rung whose name is taken is registered as a copy. */
typedef struct adapted {
    rungs_status (*run)(const rungs_call *call);
    const rungs_adapter *adapter;
} adapted;

static adapted *known;
static size_t known_count;
static bool accepted;

void accept_adapters(void) {
    accepted = true;
}

void rungs_register_adapter(const rungs_rung *rung, const rungs_adapter *adapter) {
    if (accepted)
        APPEND(known, known_count, (adapted){rung->run, adapter});
    else
        turn_registration_away(&(failure){"only a lab's adapter may have untimed steps"});
}

const rungs_adapter *adapter_of(const rungs_rung *rung) {
    static const rungs_adapter none;
    for (size_t i = 0; i < known_count; i++)
        if (known[i].run == rung->run)
            return known[i].adapter;
    return &none;
}
