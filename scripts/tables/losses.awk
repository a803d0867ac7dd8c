# The cases in which a tuned rung takes longer than another rung of its side, a baseline or a lower
# one: by more than 3% on the GPU, and by more than 10% on the CPU, whose times scatter more.

function fastest_rival(c, tuned,    names, count, i, best) {
    count = split(ladder[c], names, " ")
    for (i = 1; i <= count; i++)
        if (substr(names[i], 1, 4) == substr(tuned, 1, 4) && names[i] != tuned && names[i] !~ /ceiling$/ &&
            (best == "" || seconds[c, names[i]] < seconds[c, best]))
            best = names[i]
    return best
}

function count_losses(tuned, margin,    c, rival, compared, lost) {
    for (c = 1; c <= cases; c++) {
        if (!ran(c, tuned) || (rival = fastest_rival(c, tuned)) == "")
            continue
        compared++
        if (seconds[c, tuned] <= (1 + margin / 100) * seconds[c, rival])
            continue
        lost++
        rows = rows "\n| " code(about[c, "problem"]) " | " case_text(c) " | " code(tuned) " " \
            time_text(seconds[c, tuned]) " | " code(rival) " " time_text(seconds[c, rival]) " | " \
            ratio_text(c, tuned, rival) " |"
    }
    if (compared)
        printf "%s is more than %d%% slower than another rung in %s of the %d cases.\n", code(tuned), margin,
            lost ? lost : "none", compared
}

END {
    count_losses("gpu/tuned", 3)
    count_losses("cpu/tuned", 10)
    if (rows != "")
        print "\n| problem | case | ours | the fastest other | speed against it |\n|---|---|--:|--:|--:|" rows
}
