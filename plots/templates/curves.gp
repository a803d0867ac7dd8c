plot for [i=1:count] data index first+i-1 using 1:3:(0):($4-$3) with vectors nohead linestyle i \
         linewidth stroke/2 dashtype solid, \
     for [i=1:count] data index first+i-1 using 1:2 with linespoints linestyle i, \
     for [i=1:count] data index first+i-1 using 1:2:($5*2.3*marker) every ::0 with points \
         pointtype 6 pointsize variable linewidth stroke/1.5 linecolor rgb ink
