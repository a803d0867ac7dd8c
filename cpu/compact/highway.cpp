/* The baseline for one core: Highway's CopyIf, in the best instruction set that it finds at run
 * time. Highway includes this file again for each set. */
#include "core/element.h"
#include "cpu/runtime/rung.h"

#if RUNGS_HAVE_HIGHWAY
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/compact/highway.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/algo/copy-inl.h>

HWY_BEFORE_NAMESPACE();
namespace {
namespace HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/* Highway's Ne would drop NaN. */
struct nonzero {
    template <class Tag, class Vector>
    HWY_INLINE auto operator()(Tag tag, Vector values) const {
        return hn::Not(hn::Eq(values, hn::Zero(tag)));
    }
};

elem *keep_nonzero(const elem *in, size_t n, elem *out) {
    return hn::CopyIf(hn::ScalableTag<elem>(), in, n, out, nonzero());
}
} // namespace HWY_NAMESPACE
} // namespace
HWY_AFTER_NAMESPACE();
#endif

#if !RUNGS_HAVE_HIGHWAY || HWY_ONCE
#if RUNGS_HAVE_HIGHWAY
HWY_EXPORT(keep_nonzero);

static rungs_status run(const rungs_call *call) {
    const elem *in = static_cast<const elem *>(call->compact.in);
    elem *out = static_cast<elem *>(call->compact.out);
    elem *end = HWY_DYNAMIC_DISPATCH(keep_nonzero)(in, call->compact.n, out);
    *call->compact.kept = static_cast<uint64_t>(end - out);
    return RUNGS_OK;
}
#else
/* A rung needs one, though this one refuses every case. */
static rungs_status run(const rungs_call *) {
    return RUNGS_BAD_ARGUMENT;
}
#endif

static const char *refuses(const rungs_call *) {
    return RUNGS_HAVE_HIGHWAY ? nullptr : "Highway was not found when this program was built";
}

static const rungs_rung rung = {
    .problem = "compact",
    .name = "cpu/highway",
    .variant = RUNGS_VARIANT,
    .idea = "Highway's CopyIf on one core, in the widest vectors that it finds.",
    .work = "n",
    .depth = "n/w",
    .flags = RUNGS_BASELINE,
    .refuses = refuses,
    .run = run,
};
RUNGS_REGISTER(rung)
#endif
