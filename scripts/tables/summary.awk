# gpu/tuned in a few headline cases, and in every one that it loses. The few are chosen by what they
# are, not by how they came out: each problem's first case at its largest size, and one more.

BEGIN {
    second["histogram"] = "constant"
    second["rle-encode"] = "runs:8192"
}

function is_quoted(c,    problem) {
    problem = about[c, "problem"]
    if (about[c, "n"] + 0 < largest[problem])
        return 0
    return !quoted[problem]++ || (problem in second && about[c, "data"] == second[problem])
}

END {
    for (c = 1; c <= cases; c++)
        if (ran(c, "gpu/tuned") && about[c, "n"] + 0 > largest[about[c, "problem"]])
            largest[about[c, "problem"]] = about[c, "n"] + 0

    print "| problem | case | GB/s | of ceiling | speed against |"
    print "|---|---|--:|--:|---|"
    for (c = 1; c <= cases; c++) {
        if (!ran(c, "gpu/tuned"))
            continue
        best = best_baseline(c, "gpu/tuned")
        loses = best != "" && seconds[c, best] < seconds[c, "gpu/tuned"]
        rival = ran(c, "gpu/cub") && !loses ? "gpu/cub" : best
        if (is_quoted(c) || loses)
            print "| " code(about[c, "problem"]) " | " case_text(c) " | " speed_text(c, "gpu/tuned") \
                " | " share_text(c, "gpu/tuned") " | " ratio_text(c, "gpu/tuned", rival) \
                (rival == "" ? "" : " " code(rival)) " |"
    }
}
