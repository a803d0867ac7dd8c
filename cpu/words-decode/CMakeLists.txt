# The ladders of fpc-decode and cpack-decode.

rungs_add_scalar_rung(scalar.c CODECS ${RUNGS_WORD_CODECS})
rungs_add_rung(tuned.c CODECS ${RUNGS_WORD_CODECS})
