add_library(rungs_datasets STATIC array.c)
target_link_libraries(rungs_datasets PUBLIC rungs_support)

# Users' files: the loader and its formats, and the saving of answers.
find_package(JPEG REQUIRED)
find_package(PNG 1.6 REQUIRED)
target_sources(rungs_datasets PRIVATE
  convert.c
  file_parameter.c
  load.c
  picture.c
  save.c
  source.c
  summary.c
  formats/bmp.c
  formats/bmp_header.c
  formats/detect.c
  formats/format.c
  formats/image.c
  formats/jpeg.c
  formats/npy.c
  formats/npy_header.c
  formats/png.c
  formats/pnm.c
  formats/raw.c
  formats/table.c
  tables/columns.c
  tables/decimal.c
  tables/encoding.c
  tables/header.c
  tables/layout.c
  tables/sample.c
  tables/values.c)
target_link_libraries(rungs_datasets PRIVATE JPEG::JPEG PNG::PNG)
