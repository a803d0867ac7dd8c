#!/usr/bin/env bash
# The docs' tables are what scripts/figures makes from results/, and their charts are there.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"

shopt -s nullglob

figures() { scripts/figures tables >stdout 2>stderr; }

# page_with NAME ROW...: a page with that table, and runs of those rows.
page_with() {
    cp -r "$SOURCE_ROOT/scripts" .
    printf '%s\n' before "<!-- figures: $1 -->" stale '<!-- end -->' after >page.md
    shift
    mkdir -p results/h100/headline
    printf '%s\r\n' problem,rung,role,note,data,n,cache,scope,status,median_s,gb_per_s,of_ceiling,bytes \
        "$@" >results/h100/headline/results.csv
    cp -r results/h100/headline results/h100/survey
}

# race N TUNED_SECONDS CUB_SECONDS [CACHE]
race() {
    echo "scan,gpu/tuned,rung,\"a, b\",uniform,$1,${4:-cold},kernel,ok,$2,100,0.$1,$(($1 << 17))"
    echo "scan,gpu/cub,baseline,,uniform,$1,${4:-cold},kernel,ok,$3,90,0.4,$(($1 << 17))"
}

test_the_tables_are_current() {
    mkdir kept
    cp -r "$SOURCE_ROOT"/{docs,*.md} kept
    cp -r kept fresh
    cp -r "$SOURCE_ROOT/scripts" fresh
    RESULTS=$SOURCE_ROOT/results/h100 fresh/scripts/figures tables
    diff -r -x scripts kept fresh >stdout || die "the tables are stale: run scripts/figures"
}

test_the_pages_show_exactly_the_charts_that_are_kept() {
    cat "$SOURCE_ROOT"/{.,docs,docs/*}/*.md | grep -oE 'figures/[-a-z0-9]+\.svg' | sort -u >shown
    (cd "$SOURCE_ROOT/docs" && printf '%s\n' figures/*) | sort >kept
    diff shown kept >stdout || die "the pages and docs/figures differ"
}

test_every_link_of_the_pages_leads_somewhere() {
    local page link path heading
    for page in "$SOURCE_ROOT"/{.,docs,docs/*}/*.md; do
        while IFS= read -r link; do
            path=$page
            [[ $link = '#'* ]] || path=$(dirname "$page")/${link%%#*}
            [ -e "$path" ] || die "$page links to $link, which is not there"
            [[ $link = *'#'* ]] || continue
            heading=${link#*#}
            sed -n 's/^#\+ //p' "$path" | tr 'A-Z ' 'a-z-' | tr -cd -- '-_a-z0-9\n' >headings
            grep -qxF -- "$heading" headings || die "$page links to $link, which is no heading"
        done < <(grep -oP '\]\(\K[^):\s]+(?=\))' "$page")
    done
}

test_the_summary_has_the_typical_and_the_worst_figure() {
    page_with summary-gpu "$(race 1024 2e-6 1e-6)" "$(race 2048 1e-6 3e-6)" "$(race 6000 2e-6 3e-6)"
    figures
    expect_in page.md '| 1.50× | **0.500×** | 40% | 20% |'
    expect_not_in page.md stale
    expect_equal "$(sed -n '1p;$p' page.md | xargs)" "before after"
}

test_losses_are_cold_and_to_any_rung_of_the_side() {
    page_with losses "$(race 1021 1.04e-3 1e-3)" "$(race 2048 1.02e-3 1e-3)" "$(race 4096 2 1 warm)" \
        "$(race 4000 1.035e-3 1e-3)" \
        "$(race 512 1.2e-3 1e-3 | sed 's,gpu/cub,gpu/avx2,; s,gpu/,cpu/,; s,baseline,rung,')"
    figures
    expect_in page.md 'than 3% slower than another rung in 2 of the 3 cases'
    expect_not_in page.md 4000
    expect_match page.md '2 of 3 . uniform, 2\^10−3 .* 1.04 ms .*gpu/cub. 1.00 ms . \*\*0.962×'
    expect_match page.md 'cpu/tuned. 1.20 ms .*cpu/avx2. 1.00 ms'
}

test_a_bad_marker_leaves_the_page_alone() {
    page_with summary-gpu "$(race 1024 1 1)"
    for marker in '<!-- figures: summary-gpu -->' '<!-- figures: unheard-of -->'; do
        printf '%s\n' "$marker" precious >page.md
        ! figures || die "$marker was accepted"
        expect_in stderr scripts/figures:
        expect_in page.md precious
    done
}

run_tests
