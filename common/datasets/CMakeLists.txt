add_library(rungs_datasets STATIC array.c)
target_link_libraries(rungs_datasets PUBLIC rungs_support)

# Users' files: the loader and its formats, and the saving of answers.
find_package(PNG 1.6 REQUIRED)
target_sources(rungs_datasets PRIVATE
  convert.c
  load.c
  picture.c
  save.c
  source.c
  summary.c
  formats/detect.c
  formats/format.c
  formats/npy.c
  formats/npy_header.c
  formats/raw.c)
target_link_libraries(rungs_datasets PRIVATE PNG::PNG)
