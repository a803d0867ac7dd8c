/* The untimed steps that a lab's adapter puts around a rung. */
#ifndef RUNGS_PLUGIN_ADAPTERS_H
#define RUNGS_PLUGIN_ADAPTERS_H

#include "rungs_lab.h"

/* Until this is called they are turned away, since any rung could hide its work in one. */
void accept_adapters(void);

/* Never null: a rung without an adapter gets an empty one. */
const rungs_adapter *adapter_of(const rungs_rung *rung);

#endif
