#!/usr/bin/env bash
# The report in headless Chromium, offline, at the width of a phone and of a desk.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/synthetic.bash
. "$(dirname "$0")/synthetic.bash"
command -v gnuplot >/dev/null || skip "gnuplot is not installed"
command -v chromium >/dev/null || skip "chromium is not installed"
[[ $(realpath "$(command -v chromium)") != */snap* ]] || skip "a snap cannot read the test's files"

test_it_fits_sorts_and_runs_nothing_from_the_data() {
    make_sweep run "${AWKWARD_NAMES[7]}"
    add_row run gpu/zz 12 data="${AWKWARD_NAMES[7]}$(printf '%0200d' 0)" n=4096 bins=16
    for name in "${AWKWARD_NAMES[@]}"; do
        add_row run "$name" 1 status=crashed detail="$name" n=268435456 bins=16
    done
    expect_ok report run -o page.html
    echo "<script>$(cat "$SOURCE_ROOT/tests/cli/report_probe.js")</script>" >>page.html
    # In frames, because a headless window cannot be as narrow as a phone.
    cat >frames.html <<'HTML'
<meta charset="utf-8"><pre></pre>
<script>onmessage = event => document.querySelector("pre").append(`\n${event.data}\n`)</script>
<iframe src="page.html" width="360"></iframe><iframe src="page.html" width="1200"></iframe>
HTML
    HOME=$PWD chromium --headless --no-sandbox --disable-gpu --disable-dev-shm-usage \
        --user-data-dir="$PWD/profile" --disable-background-networking \
        --host-resolver-rules='MAP * ~NOTFOUND' --virtual-time-budget=10000 \
        --dump-dom "file://$PWD/frames.html" >stdout 2>stderr
    expect_in stdout "width: 360"
    expect_in stdout "width: 1200"
    charts=$(grep -o '<img ' page.html | wc -l)
    [ "$charts" -ge 14 ] || die "the page has only $charts charts"
    for seen in "overflows: false" "charts: $charts" "broken: 0" "scripts: 2" "tags shown: true" \
        "median: 410 ns, then 12.0 s" "rung: cpu/ceiling, then gpu/zz"; do
        [ "$(grep -cxF "$seen" stdout)" = 2 ] || die "both widths should show $seen"
    done
}

run_tests
