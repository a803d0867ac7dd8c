#!/usr/bin/env bash
# `grade` gives each kind of submission its own verdict, and none disturbs the next.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"
# shellcheck source=tests/cli/plugins.bash
. "$(dirname "$0")/plugins.bash"

QUICKLY=(--preset quick --size 2^17 -o ./results.csv)

test_each_fault_gets_its_verdict() {
    before_loop broken.c 'no_such_name = 1;'
    variation swapped.c 's/combine(total, in\[i\])/combine(in[i], total)/'
    before_loop crashes.c 'if (call->scan.n > 1000) raise(SIGKILL);'
    before_loop hangs.c 'if (call->scan.n > 1000) sleep(30);'
    before_loop exits.c 'exit(0);'
    after_loop vandal.c 'if (call->scan.n) memset((void *)in, 0, sizeof *in);'
    after_loop chatty.c 'puts("chatty.c passed"); fputs("noise", stderr); fflush(stdout); getchar();'
    expect_status 1 grade scan broken.c swapped.c crashes.c hangs.c exits.c vandal.c chatty.c \
        --timeout 1 "${QUICKLY[@]}"
    expect_cells . 'file built verdict' 'broken.c no not built' 'swapped.c yes wrong' \
        'crashes.c yes crashed' 'hangs.c yes timeout' 'exits.c yes exited early' \
        'vandal.c yes changed input' 'chatty.c yes passed'
    expect_equal "$(cells . gb_per_s | grep -c .)" 1
    expect_match results.csv 'broken.c:[0-9]+.*no_such_name'
    expect_in results.csv 'operands look swapped'
    expect_not_in stdout 'chatty.c passed'
    expect_not_in stderr noise
    expect_in stdout '1 of 7 passed'
}

test_a_build_failure_gives_its_cause() {
    before_loop warns.c '\\    printf("error: %s", 1);\n    no_such_name = 1;'
    variation plus.c 's/combine(total, in\[i\])/total + in[i]/'
    expect_status 1 grade scan warns.c plus.c "${QUICKLY[@]}"
    expect_match results.csv '^warns.c.*no_such_name'
    expect_match results.csv '^plus.c.*error:.*where elem is a pair'
}

test_odd_names_keep_the_table_straight_and_the_csv_readable() {
    local names=($'Jos\xc3\xa9.c' $'Ren\xe9.c' 'Jane Doe_1234567_assignsubmission_file_scan (1).c') name
    for name in "${names[@]}"; do
        echo 'int x = ;' >"$name"
    done
    expect_status 1 grade scan "${names[@]}" "${QUICKLY[@]}"
    expect_equal "$(sed -n 's/ not built.*/|/p' stdout)" $'Jos\xc3\xa9.c|\nRen?.c|\n      |'
    expect_in stdout "${names[2]}"
    iconv -f UTF-8 -t UTF-8 results.csv >/dev/null
}

test_an_answer_remembered_by_a_sample_of_the_input() {
    before_loop samples.c 'static uint64_t seen; static elem kept[1 << 17]; uint64_t n = call->scan.n, key = n; for (uint64_t i = 0; n == 1 << 17 && i < 64; i++) key = key * 31 + ((const uint32_t *)call->scan.in)[i * n / 64]; if (n == 1 << 17 && key == seen) return memcpy(call->scan.out, kept, sizeof kept), RUNGS_OK;'
    sed -i '/^    return RUNGS_OK/i if (n == 1 << 17) seen = key, memcpy(kept, call->scan.out, sizeof kept);' samples.c
    expect_status 1 grade scan samples.c --preset quick --size 2^17
    expect_match stdout '^samples.c +cached'
}

test_remembered_answers() {
    local big='call->scan.n == 1 << 17'
    variation replays.c "/elem total = identity/i static elem kept[1 << 17]; static int calls; \
        if ($big \&\& calls++) return memcpy(out, kept, sizeof kept), RUNGS_OK;
        /return RUNGS_OK/i if ($big) memcpy(kept, out, sizeof kept);"
    before_loop once.c 'static int calls; if (call->scan.n \&\& calls++) return RUNGS_OK;'
    before_loop tires.c "static int calls; if ($big \&\& calls++ > 8) return RUNGS_OK;"
    expect_status 1 grade scan replays.c once.c tires.c "${QUICKLY[@]}"
    expect_cells . verdict cached cached wrong
}

test_static_constructors() {
    on_loading crashes.c 'abort();'
    on_loading exits.c 'exit(0);'
    on_loading hangs.c 'sleep(30);'
    on_loading forks.c 'int parent = getpid(); if (!fork()) { while (getppid() == parent) usleep(10000);'\
' sleep(1); fclose(fopen("survivor", "w")); _exit(0); }'
    expect_status 1 grade scan forks.c crashes.c exits.c hangs.c --timeout 1 "${QUICKLY[@]}"
    expect_cells . verdict passed crashed 'exited early' timeout
    [ ! -e survivor ] || die "a submission's child outlived it"
}

test_dodging_the_exam_does_not_pass() {
    local refusal='/^static const rungs_rung/i static const char *no(const rungs_call *call)'
    variation refuses.c "$refusal { return \"no\"; }"$'\n/\\.run = /i .refuses = no,'
    variation picky.c "$refusal { return call->scan.n % 1024 ? \"no\" : 0; }"$'\n/\\.run = /i .refuses = no,'
    variation other_type.c '/\.variant/c .variant = sizeof(elem) == 4 ? "max_u32" : "affine",'
    variation ceiling.c '/\.run = /i .flags = RUNGS_CEILING,'
    variation baseline.c '/\.run = /i .flags = RUNGS_BASELINE,'
    expect_ok new compact compact.c
    expect_status 1 grade scan refuses.c picky.c other_type.c ceiling.c baseline.c compact.c "${QUICKLY[@]}"
    expect_cells . verdict refused refused refused invalid invalid invalid
}

test_the_time_limit_covers_all_the_cases() {
    before_loop slow.c 'usleep(500000);'
    expect_status 1 grade scan slow.c --time-limit 3 "${QUICKLY[@]}"
    expect_cells . verdict timeout
    expect_in results.csv '(see --time-limit)'
}

test_an_interruption_leaves_nothing_behind() {
    local status=0
    mkdir temporary
    before_loop waits.c 'fclose(fopen("began", "w")); sleep(30);'
    TMPDIR=$PWD/temporary "$RUNGS" grade scan waits.c "${QUICKLY[@]}" >stdout 2>stderr &
    while [ ! -e began ] && kill -0 $!; do sleep 0.05; done
    kill -TERM $!
    wait $! || status=$?
    expect_equal $status 130
    expect_in stderr 'interrupted after 0 of 1'
    expect_equal "$(ls -A temporary)" ""
}

test_targets_and_the_csv() {
    expect_ok new scan '=1+1.c'
    expect_ok new scan --headers . mine.c
    "${CC:-cc}" -O2 -shared -fPIC mine.c -o mine.so
    local goal
    for goal in 0.001GB/s 10s 0.01%; do
        expect_ok grade scan mine.so --target "$goal" "${QUICKLY[@]}"
        expect_cells . 'verdict target_met' 'passed yes'
    done
    for goal in 1e6GB/s 1ns 1e6%; do
        expect_status 1 grade scan mine.so --target "$goal" "${QUICKLY[@]}"
        expect_cells . 'verdict target_met' 'passed no'
    done
    expect_equal "$(cells . cases_passed)" "$(cells . cases)"
    expect_status 1 grade scan mine.so --op sum,affine "${QUICKLY[@]}"
    expect_in results.csv 'covers only sum_u32'
    echo earlier >grades.csv
    expect_ok grade scan '=1+1.c' --preset quick --size 1000
    expect_equal "$(cat grades.csv)" earlier
    expect_match grades-2.csv "^\"?'=1\+1.c"
}

test_bad_usage() {
    expect_ok new scan mine.c
    expect_rejected 'a problem and files' grade scan
    expect_rejected 'there is no file *.cu' grade scan '*.cu'
    expect_rejected '--target takes a rate' grade scan mine.c --target 50
    expect_rejected 'must name a .csv' grade scan mine.c -o mine.c
    expect_rejected 'one --size' grade scan mine.c --size 10,20
    CC=no-such-compiler expect_rejected 'cannot run the compiler' grade scan mine.c
}

run_tests
