#include "plots/kinds/sides.h"

size_t count_rungs(rows from) {
    groups rungs = group_rows(from, FIELD_BIT(FIELD_RUNG));
    size_t count = rungs.count;
    groups_free(&rungs);
    return count;
}

const saved_row *fastest_in_role(rows from, saved_role role) {
    const saved_row *best = NULL;
    for (size_t i = 0; i < from.count; i++)
        if (from.items[i]->role == role)
            best = faster_row(best, from.items[i]);
    return best;
}

void join_if_few(const slice *from, rows sides[2]) {
    if (from->sides_apart || count_rungs(sides[0]) + count_rungs(sides[1]) > FEW_RUNGS)
        return;
    rows_add_all(&sides[0], sides[1]);
    rows_free(&sides[1]);
    sides[1] = (rows){0};
}

panel *add_side_panel(chart *drawn, rows shown) {
    bool gpu = shown.items[0]->on_gpu, both = false;
    for (size_t i = 1; i < shown.count; i++)
        both |= shown.items[i]->on_gpu != gpu;
    panel *added = add_panel(drawn, make_label("%s", both ? "CPU and GPU" : side_name(gpu)));
    added->by_side = both;
    return added;
}
