plot for [i=1:count] data index block[i] using 1:(i):(origin):($1 > origin ? $1 : origin):(i-0.36):(i+0.36) \
         with boxxyerror linestyle i linewidth stroke/2 dashtype solid \
         fillstyle solid (dashed[i] ? 0.3 : 1) border, \
     for [i=1:count] data index block[i] using 3:(i):($4-$3):(0) with vectors nohead \
         linewidth stroke/1.5 linecolor rgb ink
