# Each bin is two points, its left and right edge.
plot for [i=1:count] data index block[i] using 1:2 with filledcurves y1=0 linestyle i \
         fillstyle transparent solid (count == 1 ? 0.6 : 0.15) noborder, \
     for [i=1:count] data index block[i] using 1:2 with lines linestyle i linewidth stroke/1.5
