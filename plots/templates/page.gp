# To restyle this chart, edit this script and run `gnuplot {{name}}.gp` in its folder.
stem = "{{name}}"
formats = "{{formats}}"

# In pixels. Everything else is measured in ems, the size of the type.
{{size}}
face = "sans-serif"
ink = "#222222"; faint = "#555555"; rule = "#e2e2e2"; shade = "#f3f3f3"

heading = {{title}}
{{subtitles}}

across(ems) = 1.0*ems*em/width
down(ems) = 1.0*ems*em/height
type(scale) = sprintf("%s,%.1f", face, scale*em)
bold(scale) = sprintf("%s%sBold,%.1f", face, format eq "svg" ? " " : ":", scale*em)
data = stem.".dat"
top = 1-down(3.0+1.25*subtitles)
stroke = em/8.0
set encoding utf8

do for [format in formats] {
if (format eq "svg") {
    set terminal svg size width,height dynamic noenhanced font type(1) background "white"
    marker = em/18.0
}
if (format eq "png") {
    set terminal pngcairo size width,height noenhanced font type(1) fontscale 0.75 \
        dashlength em/7.0 background "white"
    marker = em/10.5
}
if (format eq "pdf") {
    set terminal pdfcairo size width/144.0,height/144.0 noenhanced font type(1) fontscale 0.375 \
        dashlength em/10.0 background "white"
    marker = em/21.0
}
set output stem.".".format
set multiplot
unset key; unset colorbox
set border 3 linecolor rgb faint
set tics nomirror out scale 0.4 noenhanced textcolor rgb ink
lift = format eq "svg" ? 0.4 : 0.25
set style line 100 linecolor rgb faint linewidth stroke/1.6 dashtype (3,3)
set label heading at screen across(1.2), 1-down(1.5) font bold(1.3) textcolor rgb ink
do for [i=1:subtitles] {
    set label subtitle[i] at screen across(1.2), 1-down(1.8+1.25*i) font type(0.85) textcolor rgb faint
}
{{panels}}
unset multiplot
unset output
}
