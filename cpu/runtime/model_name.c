#include "cpu/runtime/model_name.h"

#include <stdlib.h>
#include <string.h>

#include "support/alloc.h"

/* The cores of servers, Jetsons and small boards. Any other is named by its numbers. */
static const struct {
    unsigned long maker, part;
    const char *name;
} ARM_CORES[] = {
    {0x41, 0xd03, "Arm Cortex-A53"},   {0x41, 0xd05, "Arm Cortex-A55"},
    {0x41, 0xd07, "Arm Cortex-A57"},   {0x41, 0xd08, "Arm Cortex-A72"},
    {0x41, 0xd0b, "Arm Cortex-A76"},   {0x41, 0xd0c, "Arm Neoverse N1"},
    {0x41, 0xd40, "Arm Neoverse V1"},  {0x41, 0xd41, "Arm Cortex-A78"},
    {0x41, 0xd42, "Arm Cortex-A78AE"}, {0x41, 0xd49, "Arm Neoverse N2"},
    {0x41, 0xd4f, "Arm Neoverse V2"},  {0x41, 0xd83, "Arm Neoverse V3AE"},
    {0x41, 0xd84, "Arm Neoverse V3"},  {0x41, 0xd85, "Arm Cortex-X925"},
    {0x41, 0xd87, "Arm Cortex-A725"},  {0x43, 0x0af, "Cavium ThunderX2"},
    {0x46, 0x001, "Fujitsu A64FX"},    {0x48, 0xd01, "HiSilicon Kunpeng 920"},
    {0x4e, 0x004, "NVIDIA Carmel"},    {0xc0, 0xac3, "AmpereOne"},
};

static void add_arm_core(strings *names, unsigned long maker, unsigned long part) {
    char *numbers = must_format("aarch64 implementer 0x%02lx part 0x%03lx", maker, part);
    const char *name = numbers;
    for (size_t i = 0; i < COUNT_OF(ARM_CORES); i++)
        if (ARM_CORES[i].maker == maker && ARM_CORES[i].part == part)
            name = ARM_CORES[i].name;
    strings_add_once(names, name);
    free(numbers);
}

void add_model_name(text *out, const char *cpuinfo) {
    strings lines = strings_split(cpuinfo, '\n'), cores = {0};
    const char *model = "unknown";
    unsigned long maker = 0;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i], *value = strstr(line, ": ");
        if (value && starts_with(line, "model name"))
            model = value + 2;
        else if (value && starts_with(line, "CPU implementer"))
            maker = strtoul(value + 2, NULL, 0);
        else if (value && starts_with(line, "CPU part"))
            add_arm_core(&cores, maker, strtoul(value + 2, NULL, 0));
    }
    for (size_t i = 0; i < cores.count; i++)
        text_addf(out, "%s%s", i ? " and " : "", cores.items[i]);
    if (!cores.count)
        text_add(out, model);
    strings_free(&lines);
    strings_free(&cores);
}
