# The library's part of FPC and C-Pack.

rungs_add_kernel(library.c CODECS ${RUNGS_WORD_CODECS})
rungs_add_per_isa(rungs_add_kernel kernel.c CODECS ${RUNGS_WORD_CODECS})
