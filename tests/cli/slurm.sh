#!/usr/bin/env bash
# rungs submit against a real Slurm of one node, which this test starts on 127.0.0.1 and stops again.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"

PATH=$PATH:/usr/sbin
[ -n "${RUNGS_TEST_SLURM:-}" ] || skip "it starts Slurm's daemons, so only RUNGS_TEST_SLURM=1 runs it"
[ "$(id -u)" = 0 ] || skip "Slurm's daemons need root"
# The daemons listen on the address of the host's name, and they ask for no password.
[ "$(getent ahostsv4 "$(uname -n)" | cut -d' ' -f1 | sort -u)" = 127.0.0.1 ] ||
    skip "this host's name is not 127.0.0.1"
for program in slurmctld slurmd sbatch; do
    command -v $program >/dev/null || skip "$program is not installed"
done

# within SECONDS COMMAND...: waits for the command to succeed.
within() {
    local deadline=$((SECONDS + $1))
    until "${@:2}" 2>/dev/null; do
        [ $SECONDS -lt $deadline ] || { tail -n 15 slurm/*.log ./*.shards/logs/* >&2; die "in vain: ${*:2}"; }
        sleep 0.1
    done
}

node_is_idle() { [ "$(sinfo --noheader --format=%t)" = idle ]; }
queue_is_empty() { local jobs && jobs=$(squeue --noheader) && [ -z "$jobs" ]; }
task_is_pending() { [ "$(squeue --noheader --jobs="$1" --format=%t)" = PD ]; }
has_saved_a_case() { [ "$(wc -l <"$1/results.csv")" -gt 2 ]; }

stop_slurm() {
    scancel --user=root || true
    kill "${DAEMONS[@]}" 2>/dev/null || true
    wait
}

start_slurm() {
    local port=$((20000 + RANDOM % 10000)) name
    mkdir -p slurm/state slurm/spool
    for name in $(compgen -e | grep -E '^(SLURM|SBATCH|SQUEUE|SINFO|SCANCEL)_'); do unset "$name"; done
    export SLURM_CONF=$PWD/slurm/slurm.conf
    cat >"$SLURM_CONF" <<END
ClusterName=rungs
SlurmctldHost=$(uname -n | cut -d. -f1)(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SlurmUser=root
StateSaveLocation=$PWD/slurm/state
SlurmdSpoolDir=$PWD/slurm/spool
SlurmctldPidFile=$PWD/slurm/slurmctld.pid
SlurmdPidFile=$PWD/slurm/slurmd.pid
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=node NodeHostname=127.0.0.1 NodeAddr=127.0.0.1 CPUs=3
PartitionName=all Nodes=node Default=YES State=UP
END
    slurmctld -D >slurm/slurmctld.log 2>&1 &
    DAEMONS=($!)
    slurmd -D -N node >slurm/slurmd.log 2>&1 &
    DAEMONS+=($!)
    trap stop_slurm EXIT
    within 30 node_is_idle
}

test_a_requeued_task_resumes_and_every_case_is_merged_once() {
    local out='100% done' array
    start_slurm
    expect_ok submit --shards 3 --sbatch '--time=5 --comment="a test"' run scan --plugin "$FAULTY_CPU" \
        --rung cpu/dawdles,cpu/sound --size 1..2048 --samples 100 --no-charts --out "$out"
    array=$(sed -n 's/^Job \([0-9]*\) .*/\1/p' stdout)
    within 30 has_saved_a_case "$out.shards/shard-2"
    scontrol requeue "${array}_2"
    within 30 task_is_pending "${array}_2"
    cp "$out.shards/shard-2/results.csv" before.csv
    [ "$(wc -l <before.csv)" -lt 9 ] || die "the task had finished before it was killed"
    # Slurm would hold it for two minutes, and refuses it in the second in which it was killed.
    scontrol update JobId="${array}_2" StartTime=now+3
    within 60 queue_is_empty
    [ -e "$out/results.csv" ] || { tail "$out.shards"/logs/* slurm/*.log >&2; die "nothing was merged"; }
    cmp -n "$(wc -c <before.csv)" before.csv "$out.shards/shard-2/results.csv"
    expect_equal "$(cells "$out" n rung status samples | tr '\n' ' ')" \
        "$(for ((n = 1; n <= 2048; n *= 2)); do printf '%s cpu/dawdles ok 100 %s cpu/sound ok 100 ' $n $n; done)"
    expect_in "$out/parts.csv" "${array}_2"
    expect_in "$out.shards/logs/merge.log" '24 rows from 3 folders'
}

run_tests
