# What the three BDI ladders share.

rungs_add_kernel(reading.cu)
