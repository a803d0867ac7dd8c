#!/usr/bin/env bash
# rungs submit, with a stand-in for sbatch. slurm.sh has the real one.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"

SMALL=(run scan --rung cpu/scalar --size '8,16,32' --samples 3 --no-charts)

# Keeps each call's words in call-N, one a line, and fails call number $1.
fake_sbatch() {
    mkdir bin
    cat >bin/sbatch <<END
#!/bin/sh
[ "\$1" != --version ] || exit 0
n=1; [ ! -e call-1 ] || n=2
printf '%s\n' "\$@" >call-\$n
[ \$n != ${1:-0} ] || { echo 'sbatch: no such partition' >&2; exit 1; }
echo 'Welcome to the cluster'; echo "4\$n;cluster"
END
    chmod +x bin/sbatch
    PATH=$PWD/bin:$PATH
}

test_the_array_and_its_merge() {
    fake_sbatch
    expect_ok submit --shards 2 --sbatch "--time=5 -p gpu --comment='two words'" "${SMALL[@]}" --out 100%
    expect_in stdout 'squeue --jobs=41,42'
    expect_equal "$(tail -n 6 call-1 | tr '\n' '|')" '--time=5|-p|gpu|--comment=two words|--array=1-2|100%.shards/task.sh|'
    expect_in call-1 '/100%%.shards/logs/%a.log'
    expect_in call-2 '--dependency=afterany:41'
    expect_in call-2 '--time=5'
}

test_text_stays_text_in_the_scripts() {
    fake_sbatch
    # shellcheck disable=SC2016
    local odd='-$(touch ran) `touch ran`; "a'\''b" \ *' task
    printf '%s\n' 1 2 3 >"./$odd.csv"
    expect_ok submit --shards 2 --out="$odd" --sbatch="--comment=\$(touch ran)" "${SMALL[@]}" \
        --label="$odd"$'\n#SBATCH --hold' --data="$odd.csv"
    for task in 1 2; do (cd / && SLURM_ARRAY_TASK_ID=$task bash "$OLDPWD/$odd.shards/task.sh") >stdout 2>stderr; done
    bash "./$odd.shards/merge.sh" >stdout 2>stderr
    expect_cells "./$odd" 'n status' '8 ok' '16 ok' '32 ok'
    expect_in "./$odd/machine.txt" "label: $odd?#SBATCH"
    expect_equal "$(find . -name ran)" ''
}

test_a_dry_run_prints_the_scripts_and_does_nothing() {
    fake_sbatch
    expect_ok submit --shards 3 --dry-run "${SMALL[@]}" --device 1 --out sweep
    expect_in stdout '--array=1-3'
    # shellcheck disable=SC2016
    expect_in stdout '--shard "$SLURM_ARRAY_TASK_ID/3"'
    expect_in stdout '--device=1'
    expect_in stdout '/shard-{1..3}'
    expect_equal "$(echo ./*)" './bin ./stderr ./stdout'
}

test_marks_go_where_they_were_asked_for() {
    fake_sbatch
    echo 'int x = ;' >a.c
    expect_ok submit --shards 1 grade scan a.c --size 10 -o marks.csv --out lab
    SLURM_ARRAY_TASK_ID=1 bash lab.shards/task.sh >stdout 2>stderr && die "a.c passed"
    bash lab.shards/merge.sh >stdout 2>stderr && die "the merge hid the failure"
    expect_match marks.csv '^a.c,.*not built'
}

test_without_slurm() {
    local status=0
    PATH=/nonexistent "$RUNGS" submit --shards 2 "${SMALL[@]}" --out sweep >stdout 2>stderr || status=$?
    expect_equal $status 2
    expect_in stderr 'Slurm is not installed'
    [ ! -e sweep.shards ] || die "it left a folder"
}

test_a_refusal_by_sbatch() {
    fake_sbatch 2
    expect_status 2 submit --shards 2 "${SMALL[@]}" --out sweep
    expect_in stderr 'no such partition'
    expect_in stderr 'job 41 runs the shards'
}

test_mistakes_are_found_before_the_queue() {
    fake_sbatch
    mkdir full && touch full/notes
    expect_rejected 'did you mean scan' submit --shards 2 run scna
    expect_rejected 'unknown option' submit --shards 2 run scan --sise 8
    expect_rejected 'there is no file a.c' submit --shards 2 grade scan a.c
    expect_rejected 'run, check or grade' submit --shards 2 plot x
    expect_rejected 'takes --shards' submit run scan
    expect_rejected '--shards' submit --shards 0 run scan
    expect_rejected 'its --shard' submit --shards 2 run scan --shard 1/2
    expect_rejected 'not empty' submit --shards 2 run scan -o full
    expect_rejected 'not closed' submit --shards 2 --sbatch "--comment='a" run scan
    expect_rejected 'cannot take --array' submit --shards 2 --sbatch --array=1-9 run scan
    [ ! -e call-1 ] || die "something was submitted"
}

run_tests
