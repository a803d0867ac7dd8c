# The cases in which gpu/tuned takes more than 3% longer than gpu/cub.

END {
    for (c = 1; c <= cases; c++) {
        if (!ran(c, "gpu/tuned") || !ran(c, "gpu/cub"))
            continue
        compared++
        if (seconds[c, "gpu/tuned"] <= 1.03 * seconds[c, "gpu/cub"])
            continue
        lost++
        rows = rows "\n| " code(about[c, "problem"]) " | " case_text(c) " | " \
            time_text(seconds[c, "gpu/tuned"]) " | " time_text(seconds[c, "gpu/cub"]) " | " \
            ratio_text(c, "gpu/tuned", "gpu/cub") " |"
    }
    printf "`gpu/tuned` is more than 3%% slower than `gpu/cub` in %s of the %d cases that ran both.\n",
        lost ? lost : "none", compared
    if (lost)
        print "\n| problem | case | `gpu/tuned` | `gpu/cub` | speed against it |\n|---|---|--:|--:|--:|" rows
}
