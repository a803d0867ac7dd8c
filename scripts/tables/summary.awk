# For each problem, the typical (median) and the worst figure of one side's tuned rung over a survey.
# The ceiling is quoted for large cases alone, since the time of a small one is mostly its launch.

function add(list, problem, value,    at) {
    for (at = ++size[list, problem]; at > 1 && values[list, problem, at - 1] > value; at--)
        values[list, problem, at] = values[list, problem, at - 1]
    values[list, problem, at] = value
}

function median(list, problem,    count) {
    count = size[list, problem]
    return (values[list, problem, int((count + 1) / 2)] + values[list, problem, int(count / 2) + 1]) / 2
}

function cells_of(list, problem) {
    if (!size[list, problem])
        return "– | –"
    if (list == "share")
        return percent(median(list, problem)) " | " percent(values[list, problem, 1])
    return times(median(list, problem)) " | " times(values[list, problem, 1])
}

END {
    tuned = side "/tuned"
    for (c = 1; c <= cases; c++) {
        if (!ran(c, tuned))
            continue
        problem = about[c, "problem"]
        if (!seen[problem]++)
            in_order[++problems] = problem
        if ((best = best_baseline(c, tuned)) != "")
            add("ratio", problem, seconds[c, best] / seconds[c, tuned])
        if (about[c, "bytes"] + 0 >= 2 ^ 28 && share[c, tuned])
            add("share", problem, share[c, tuned])
    }
    print "| problem | against the best baseline: typical | worst | of the ceiling, from 256 MiB: typical | worst |"
    print "|---|--:|--:|--:|--:|"
    for (p = 1; p <= problems; p++)
        print "| " code(in_order[p]) " | " cells_of("ratio", in_order[p]) " | " cells_of("share", in_order[p]) " |"
}
