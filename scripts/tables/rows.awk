# Reads the timed rows of results.csv files, cold and in kernel scope, for the tables beside it.
#
#   cases                  their number; a case is 1..cases, in the order run
#   about[case, COLUMN]    problem, data, n, unit and the parameters
#   ladder[case]           its rungs, separated by spaces
#   seconds, speed, share [case, RUNG]    at the rung's best setting

BEGIN {
    PARAMETERS = split("op type exclusive bins range channels line limit width room empty-runs offset " \
        "by mask indices values segments offset-type keys", parameter, " ")
}

# A quoted cell is a note, and no table shows those.
{
    sub(/\r$/, "")
    gsub(/"[^"]*"/, "")
    split($0, cells, ",")
}

FNR == 1 {
    split("", column)
    for (i in cells)
        column[cells[i]] = i
    next
}

cell("status") == "ok" && cell("cache") == "cold" && cell("scope") == "kernel" {
    keep_row(case_of_row(), cell("rung"))
}

function cell(name) { return name in column ? cells[column[name]] : "" }

function case_of_row(    key, i, name) {
    key = cell("problem") SUBSEP cell("data") SUBSEP cell("n")
    for (i = 1; i <= PARAMETERS; i++)
        key = key SUBSEP cell(parameter[i])
    if (!(key in numbered)) {
        numbered[key] = ++cases
        for (name in column)
            about[cases, name] = cell(name)
    }
    return numbered[key]
}

function keep_row(c, rung) {
    if (!ran(c, rung))
        ladder[c] = ladder[c] " " rung
    else if (seconds[c, rung] <= cell("median_s") + 0)
        return
    seconds[c, rung] = cell("median_s") + 0
    speed[c, rung] = cell("gb_per_s") + 0
    share[c, rung] = cell("of_ceiling") + 0
    # What bdi-sum has to beat is the sum of the uncompressed words.
    is_baseline[rung] = cell("role") == "baseline" || rung ~ /\/raw$/
}

function ran(c, rung) { return (c, rung) in seconds }

# The fastest on the rung's side, or "".
# Thrust alone on the GPU means that no library has the operation, and a ratio to a recipe made of
# its algorithms would only flatter.
function best_baseline(c, rung,    names, count, i, best) {
    count = split(ladder[c], names, " ")
    for (i = 1; i <= count; i++)
        if (is_baseline[names[i]] && substr(names[i], 1, 4) == substr(rung, 1, 4) &&
            (best == "" || seconds[c, names[i]] < seconds[c, best]))
            best = names[i]
    return best ~ /thrust/ && !ran(c, "gpu/cub") ? "" : best
}

function size_text(n,    power) {
    power = int(log(n) / log(2) + 0.5)
    if (2 ^ power == n + 0)
        return "2^" power
    return 2 ^ power > n + 0 && 2 ^ power - n < 10 ? "2^" power "−" (2 ^ power - n) : n
}

# Such as "u8, 256 bins, zipf, 2^30".
function case_text(c,    said) {
    said = listed(about[c, "op"]) listed(about[c, "type"])
    said = said (about[c, "exclusive"] == 1 ? "exclusive, " : "")
    said = said (about[c, "channels"] > 1 ? about[c, "channels"] " channels, " : "")
    said = said listed(about[c, "bins"], " bins") listed(about[c, "line"], "-byte lines")
    said = said (about[c, "by"] == "" ? "" : "by " about[c, "by"] ", ") listed(about[c, "mask"])
    said = said (about[c, "indices"] == 1 ? "indices, " : "") (about[c, "values"] == 1 ? "pairs, " : "")
    said = said listed(about[c, "segments"], " segments")
    said = said listed(about[c, "data"]) size_text(about[c, "n"])
    return said (about[c, "offset"] ~ /^0?$/ ? "" : ", offset " about[c, "offset"])
}

function listed(value, suffix) { return value == "" ? "" : value suffix ", " }

function figure(x) {
    if (x < 0.9995)
        return sprintf("%.2g", x)
    return sprintf(x < 9.995 ? "%.2f" : x < 99.95 ? "%.1f" : "%.0f", x)
}

function time_text(s) { return s < 0.9995e-3 ? figure(s * 1e6) " µs" : figure(s * 1e3) " ms" }

function speed_text(c, rung) { return figure(speed[c, rung]) (about[c, "unit"] == "op" ? " Gop/s" : "") }

function percent(part) { return sprintf("%.0f%%", 100 * part) }

function share_text(c, rung) { return share[c, rung] ? percent(share[c, rung]) : "–" }

# A loss is in bold.
function times(ratio) { return sprintf(ratio < 1 ? "**%.3f×**" : ratio < 10 ? "%.2f×" : "%.0f×", ratio) }

# The rung's speed over the rival's.
function ratio_text(c, rung, rival) { return rival == "" ? "–" : times(seconds[c, rival] / seconds[c, rung]) }

function code(name) { return name == "" ? "–" : "`" name "`" }
