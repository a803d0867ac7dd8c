# The cases in which a tuned rung takes longer than another rung of its side, a baseline or a lower
# one: by more than 3% on the GPU, and by more than 10% on the CPU, whose times scatter more.
# Each problem shows its worst.

function fastest_rival(c, tuned,    names, count, i, best) {
    count = split(ladder[c], names, " ")
    for (i = 1; i <= count; i++)
        if (substr(names[i], 1, 4) == substr(tuned, 1, 4) && names[i] != tuned && names[i] !~ /ceiling$/ &&
            (best == "" || seconds[c, names[i]] < seconds[c, best]))
            best = names[i]
    return best
}

function against_rival(c, tuned) { return seconds[c, fastest_rival(c, tuned)] / seconds[c, tuned] }

function add_row(c, tuned, lost, compared,    rival) {
    rival = fastest_rival(c, tuned)
    rows = rows "\n| " code(about[c, "problem"]) " | " lost " of " compared " | " case_text(c) " | " \
        code(tuned) " " time_text(seconds[c, tuned]) " | " code(rival) " " time_text(seconds[c, rival]) \
        " | " ratio_text(c, tuned, rival) " |"
}

function count_losses(tuned, margin,    c, problem, compared, lost, worst) {
    for (c = 1; c <= cases; c++) {
        if (!ran(c, tuned) || fastest_rival(c, tuned) == "")
            continue
        compared[problem = about[c, "problem"]]++
        compared["all"]++
        if (against_rival(c, tuned) * (1 + margin / 100) >= 1)
            continue
        lost["all"]++
        if (!lost[problem]++ || against_rival(c, tuned) < against_rival(worst[problem], tuned))
            worst[problem] = c
    }
    for (c = 1; c <= cases; c++)
        if (worst[problem = about[c, "problem"]] == c)
            add_row(c, tuned, lost[problem], compared[problem])
    if (compared["all"])
        printf "%s is more than %d%% slower than another rung in %s of the %d cases.\n", code(tuned), margin,
            lost["all"] ? lost["all"] : "none", compared["all"]
}

END {
    count_losses("gpu/tuned", 3)
    count_losses("cpu/tuned", 10)
    if (rows != "")
        print "\n| problem | cases lost | the worst | ours | the fastest other | speed against it |\n" \
            "|---|--:|---|--:|--:|--:|" rows
}
