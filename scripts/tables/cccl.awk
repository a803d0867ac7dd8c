# gpu/tuned against gpu/cub, in a run with another CCCL.

END {
    print "| problem | case | `gpu/tuned` | `gpu/cub` | speed against it |"
    print "|---|---|--:|--:|--:|"
    for (c = 1; c <= cases; c++)
        if (ran(c, "gpu/tuned") && ran(c, "gpu/cub"))
            print "| " code(about[c, "problem"]) " | " case_text(c) " | " time_text(seconds[c, "gpu/tuned"]) \
                " | " time_text(seconds[c, "gpu/cub"]) " | " ratio_text(c, "gpu/tuned", "gpu/cub") " |"
}
