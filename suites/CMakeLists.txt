foreach(source operators.c rle.c scan.c compact.c histogram.c rle-encode.c rle-decode.c
               reduce.c reduce-by-tag.c mandelbrot.c
               bdi_reference.c bdi.c bdi-encode.c bdi-decode.c bdi-sum.c)
  rungs_add_part(${source} LINK OpenMP::OpenMP_C)
endforeach()
