# The ladders of fpc-encode and cpack-encode.

rungs_add_kernel(library.cu CODECS ${RUNGS_WORD_CODECS})

rungs_add_rung(naive.cu CODECS ${RUNGS_WORD_CODECS})
rungs_add_rung(tuned.cu CODECS ${RUNGS_WORD_CODECS})
