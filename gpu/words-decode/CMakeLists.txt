# The ladders of fpc-decode and cpack-decode.

rungs_add_kernel(library.cu CODECS ${RUNGS_WORD_CODECS})

rungs_add_rung(naive.cu CODECS ${RUNGS_WORD_CODECS})
rungs_add_rung(tuned.cu CODECS ${RUNGS_WORD_CODECS})
