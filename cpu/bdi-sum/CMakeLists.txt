rungs_add_rung(raw.c)
rungs_add_rung(tuned.c)
