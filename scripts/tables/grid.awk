# GB/s, with a row for each rung and a column for each case. Each side's fastest is in bold, leaving
# out the ceiling.
#
#   where     the cases, such as "type=u16 bins=16,256"
#   across    the columns of results.csv that head a case, such as "bins data"
#   rungs     a pattern for the rungs' names

function is_wanted(c,    conditions, i, sides) {
    for (i = split(where, conditions, " "); i > 0; i--) {
        split(conditions[i], sides, "=")
        if (!index("," sides[2] ",", "," about[c, sides[1]] ","))
            return 0
    }
    return 1
}

function heading(c,    names, count, i, said) {
    count = split(across, names, " ")
    for (i = 1; i <= count; i++)
        said = said (i > 1 ? "<br>" : "") about[c, names[i]] (names[i] == "bins" ? " bins" : "")
    return said
}

function is_fastest(c, rung,    names, i) {
    for (i = split(ladder[c], names, " "); i > 0; i--)
        if (names[i] !~ /ceiling/ && substr(names[i], 1, 4) == substr(rung, 1, 4) &&
            speed[c, names[i]] > speed[c, rung])
            return 0
    return rung !~ /ceiling/
}

function entry(c, rung) {
    if (!ran(c, rung))
        return "–"
    return is_fastest(c, rung) ? "**" speed_text(c, rung) "**" : speed_text(c, rung)
}

function rank(c) { return about[c, "bins"] + substr(about[c, "data"], index(about[c, "data"], ":") + 1) }

# In order of bins or of the number in a name such as runs:16, and otherwise as they ran.
function add_case(c,    i) {
    for (i = ++width; i > 1 && rank(shown[i - 1]) > rank(c); i--)
        shown[i] = shown[i - 1]
    shown[i] = c
    if (length(ladder[c]) > length(longest))
        longest = ladder[c]
}

END {
    for (c = 1; c <= cases; c++)
        if (is_wanted(c))
            add_case(c)
    if (!width) {
        print "scripts/figures: " FILENAME " has no case with " where > "/dev/stderr"
        exit 2
    }

    line = "| GB/s at n = " size_text(about[shown[1], "n"]) " |"
    rule = "|---|"
    for (i = 1; i <= width; i++) {
        line = line " " heading(shown[i]) " |"
        rule = rule "--:|"
    }
    print line "\n" rule
    height = split(longest, names, " ")
    for (r = 1; r <= height; r++)
        if (names[r] ~ rungs) {
            line = "| " code(names[r]) " |"
            for (i = 1; i <= width; i++)
                line = line " " entry(shown[i], names[r]) " |"
            print line
        }
}
