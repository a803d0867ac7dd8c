rungs_add_kernel(scratch.cu)
