# Quartiles, lines, markers, and a ring around each best point. Earlier series lie on top, and a line
# of many points has a marker only at every stride.
plot for [i=1:count] data index block[i] every stride[i]:stride[i] using 1:3:(0):($4-$3) \
         with vectors nohead linestyle i linewidth stroke/2 dashtype solid, \
     for [i=count:1:-1] data index block[i] using 1:2 with lines linestyle i, \
     for [i=count:1:-1] data index block[i] every stride[i]:stride[i] using 1:2 with points linestyle i, \
     for [i=1:count] data index block[i] using 1:($5 > 0 ? $2 : NaN) with points \
         pointtype 6 pointsize 2.2*marker linewidth stroke/1.5 linecolor rgb ink
