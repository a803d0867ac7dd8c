#include "model/backend.h"

const backend *backends[SIDE_COUNT];
