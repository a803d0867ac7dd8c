# The ladders of fpc-encode and cpack-encode.

rungs_add_scalar_rung(scalar.c CODECS ${RUNGS_WORD_CODECS})
rungs_add_rung(tuned.c CODECS ${RUNGS_WORD_CODECS})
