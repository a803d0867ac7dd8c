#include "gpu/runtime/nvml.cuh"

#include <dlfcn.h>

#include <cstdio>

namespace {

constexpr int NVML_SUCCESS = 0, NVML_CLOCK_SM = 1;

template <class... Arguments>
bool call_nvml(const char *name, Arguments... arguments) {
    static void *const library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
    auto function =
        reinterpret_cast<int (*)(Arguments...)>(library ? dlsym(library, name) : nullptr);
    return function && function(arguments...) == NVML_SUCCESS;
}

// By bus address, because NVML and CUDA number the cards differently.
void *find_card() {
    int device;
    char address[32];
    void *card = nullptr;
    if (cudaGetDevice(&device) == cudaSuccess &&
        cudaDeviceGetPCIBusId(address, sizeof address, device) == cudaSuccess &&
        call_nvml("nvmlInit_v2"))
        call_nvml("nvmlDeviceGetHandleByPciBusId_v2", address, &card);
    return card;
}

void *card() {
    static void *const found = find_card();
    return found;
}

constexpr struct {
    unsigned long long bit;
    const char *name;
} CAUSES[] = {{0x4, "power-cap"}, {0x8, "slowdown"}, {0x20 | 0x40, "heat"}, {0x80, "power-brake"}};

unsigned long long throttle_reasons() {
    unsigned long long reasons = 0;
    if (card())
        call_nvml("nvmlDeviceGetCurrentClocksThrottleReasons", card(), &reasons);
    return reasons;
}

} // namespace

bool gpu_is_throttled() {
    unsigned long long reasons = throttle_reasons();
    for (const auto &cause : CAUSES)
        if (reasons & cause.bit)
            return true;
    return false;
}

void read_gpu_clock(clock_reading *reading) {
    unsigned mhz;
    if (!card() || !call_nvml("nvmlDeviceGetClockInfo", card(), NVML_CLOCK_SM, &mhz))
        return;
    reading->mhz = reading->mhz && reading->mhz < mhz ? reading->mhz : mhz;
    unsigned long long reasons = throttle_reasons();
    for (const auto &cause : CAUSES) {
        size_t used = strlen(reading->throttle);
        if (reasons & cause.bit && !strstr(reading->throttle, cause.name))
            snprintf(reading->throttle + used, sizeof reading->throttle - used, "%s%s",
                     used ? " " : "", cause.name);
    }
}

void describe_driver(text *out) {
    char version[96];
    if (card() && call_nvml("nvmlSystemGetDriverVersion", version, unsigned{sizeof version}))
        text_addf(out, "driver: %s\n", version);
}
