# In place of each bar, a marker for each case, a line from the worst to the best, and a stroke at the
# median, which is the first point.
set arrow from first level, graph 0 to first level, graph 1 nohead back linestyle 100
plot for [i=1:count] data index block[i] every ::0::0 using 3:(i):($4-$3):(0) with vectors nohead \
         linestyle i linewidth stroke/2 dashtype solid, \
     for [i=1:count] data index block[i] every ::1 using 1:(i+$2) with points linestyle i \
         pointsize 0.75*marker linewidth stroke/2, \
     for [i=1:count] data index block[i] every ::0::0 using 1:(i-0.42):(0):(0.84) with vectors nohead \
         linewidth 1.3*stroke linecolor rgb ink
unset arrow
