# The frame that all the line codecs share.

rungs_add_kernel(reading.cu)
