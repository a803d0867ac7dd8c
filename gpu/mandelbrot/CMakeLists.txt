rungs_add_part(team.cu)

rungs_add_rung(scalar.cu)
rungs_add_rung(warp.cu)
rungs_add_rung(warp-ilp.cu)
rungs_add_rung(multicore.cu)
rungs_add_rung(single-sm.cu)
rungs_add_rung(multithread.cu)
rungs_add_rung(tuned.cu)
