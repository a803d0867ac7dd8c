# Turns `rungs --version`, `rungs --help` and each `rungs COMMAND --help`, in that order, into roff.

function escaped(line,    i, c, out) {
    for (i = 1; i <= length(line); i++) {
        c = substr(line, i, 1)
        out = out (c in glyph ? glyph[c] : c)
    }
    return "\\&" out
}

# Prints text to be filled, with `code` in bold.
function prose(line) {
    line = escaped(line)
    while (match(line, /`[^`]*`/))
        line = substr(line, 1, RSTART - 1) "\\fB" substr(line, RSTART + 1, RLENGTH - 2) "\\fR" \
               substr(line, RSTART + RLENGTH)
    print line
}

function entry(label, help) {
    print ".TP\n\\fB" escaped(label) "\\fR"
    if (help != "")
        prose(help)
}

BEGIN {
    glyph["\\"] = "\\e"; glyph["-"] = "\\-"; glyph["'"] = "\\(aq"
    glyph["^"] = "\\(ha"; glyph["~"] = "\\(ti"
}

NR == 1 { print ".TH RUNGS 1 \"\" \"" $0 "\"\n.nh\n.ad l"; next }
NR == 2 { sub(/^Rungs /, ""); sub(/\.$/, ""); print ".SH NAME\nrungs \\- " $0; next }

/^usage: rungs COMMAND/ { print ".SH SYNOPSIS"; prose(substr($0, 8)); print ".SH DESCRIPTION"; next }
/^Exit status: / { print ".SH EXIT STATUS"; prose(substr($0, 14)); next }
/^usage: rungs / {
    if (part == "")
        print ".SH COMMANDS"
    print (part == "examples" ? ".EE\n.RE\n" : "") ".SS " escaped(substr($0, 8))
    part = "summary"
    next
}
/^options:$/ { part = "options"; next }
/^examples:$/ { part = "examples"; print ".PP\nExamples:\n.RS 2\n.EX"; next }
/^$/ { if (part != "options") paragraph = 1; next }

part == "" && /^  [a-z]/ { name = $1; sub(/^ +[^ ]+ +/, ""); entry(name, $0); next }
part == "options" && match($0, /^  (-., )?--[^ ]+( [^ ]+)?/) {
    label = substr($0, 3, RLENGTH - 2)
    help = substr($0, RLENGTH + 1)
    sub(/^ +/, "", help)
    entry(label, help)
    next
}
part == "options" { sub(/^ +/, ""); prose($0); next }
part == "examples" { print escaped(substr($0, 3)); next }
{
    if (paragraph)
        print ".PP"
    paragraph = 0
    prose($0)
}

END { print ".EE\n.RE\n.SH SEE ALSO\nThe pages in share/doc/rungs, under the same prefix as this one." }
