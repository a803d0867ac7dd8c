
# The third column of the data is a cell's time over the best cell's.
{{frame}}
right = 1-across(9); low = down(4); high = top-down(1.8)
legible(ratio) = ratio > (1+darkest)/2 ? "white" : ink
{{x_axis}}
{{y_axis}}
{{figures}}
set xtics offset 0,lift
set lmargin at screen left; set rmargin at screen right
set bmargin at screen low; set tmargin at screen high
set palette defined (0 "#f7fbff", 1 "#9ecae1", 2 "#3182bd", 3 "#08306b")
set cbrange [1:darkest]; set format cb "%g×"
if (slowest > darkest) { set cbtics add (sprintf("≥%g×", darkest) darkest) }
set colorbox user origin right+across(1), low size across(1.2), high-low noborder
set label {{title}} at screen left, top-down(0.8) font bold(1) textcolor rgb ink
set label {{remark}} at screen right, top-down(0.8) right font type(0.85) textcolor rgb faint
set label {{x_title}} at screen (left+right)/2, down(1.3) center textcolor rgb ink
set label {{y_title}} at screen across(1.6), (low+high)/2 center rotate by 90 textcolor rgb ink
set label "time over the best setting's" at screen 1-across(1.6), (low+high)/2 center rotate by 90 \
    textcolor rgb ink
plot data using 1:2:(0.49):(0.48):3 with boxxyerror fillstyle solid 1 noborder linecolor palette, \
     data using 1:($5 > 0 ? $2 : NaN):(0.48):(0.47) with boxxyerror fillstyle empty \
         linewidth 2*stroke linecolor rgb "#d55e00"
unset label; unset colorbox
