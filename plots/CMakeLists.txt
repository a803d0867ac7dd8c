add_library(rungs_plots STATIC
  answer.c
  axis.c
  chart.c
  gallery.c
  label.c
  leaderboard.c
  palette.c
  plots.c
  report.c
  report_tables.c
  spread.c
  draw/bars.c
  draw/gnuplot.c
  draw/heatmap.c
  draw/lines.c
  draw/script.c
  draw/sheet.c
  draw/template.c
  draw/terminal.c
  kinds/along.c
  kinds/awkward.c
  kinds/codecs.c
  kinds/counters.c
  kinds/crossover.c
  kinds/curves.c
  kinds/data.c
  kinds/heatmap.c
  kinds/knobs.c
  kinds/ladder.c
  kinds/machines.c
  kinds/parameters.c
  kinds/sides.c
  kinds/sizes.c
  kinds/slice.c
  kinds/slide.c
  kinds/survey.c
  kinds/versus.c)
target_link_libraries(rungs_plots PUBLIC rungs_datasets rungs_results PRIVATE rungs_model)

file(GLOB templates CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/templates" templates/*)
foreach(template IN LISTS templates)
  string(MAKE_C_IDENTIFIER "template_${template}" symbol)
  rungs_embed(rungs_plots ${symbol} templates/${template})
endforeach()
