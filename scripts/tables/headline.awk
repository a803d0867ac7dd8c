# Every tuned rung in every case, the GPU's first.

function print_rows(rung,    c, rival) {
    for (c = 1; c <= cases; c++)
        if (ran(c, rung)) {
            rival = best_baseline(c, rung)
            print "| " code(about[c, "problem"]) " | " case_text(c) " | " code(rung) " | " \
                time_text(seconds[c, rung]) " | " speed_text(c, rung) " | " share_text(c, rung) \
                " | " code(rival) " | " ratio_text(c, rung, rival) " |"
        }
}

END {
    print "| problem | case | rung | time | GB/s | of ceiling | best baseline | speed against it |"
    print "|---|---|---|--:|--:|--:|---|--:|"
    print_rows("gpu/tuned")
    print_rows("cpu/tuned")
}
