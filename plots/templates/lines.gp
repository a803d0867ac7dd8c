
# A panel, and its legend.
{{frame}}
{{legend}}
{{series}}
{{x_axis}}
{{y_axis}}
{{marks}}
set xtics offset 0,lift
set lmargin at screen left; set rmargin at screen right
set bmargin at screen low; set tmargin at screen high
set grid noxtics ytics back linetype 1 linecolor rgb rule
set label {{title}} at screen left, top-down(0.8) font bold(1) textcolor rgb ink
set label {{remark}} at screen right, top-down(0.8) right font type(0.85) textcolor rgb faint
set label {{x_title}} at screen (left+right)/2, low-down(ticks+1) center textcolor rgb ink
set label {{y_title}} at screen edge+across(1.6), (low+high)/2 center rotate by 90 textcolor rgb ink
do for [i=1:keys] {
    key_left = key_x+across(key_column[(i-1)/key_rows+1]); key_level = key_y-down(1.25)*((i-1)%key_rows)
    if (joined[i]) {
        set arrow from screen key_left, key_level to screen key_left+across(2), key_level nohead linestyle i
    }
    set label "" at screen key_left+across(1), key_level point linestyle i front
    set label name[i] at screen key_left+across(2.3), key_level font type(0.88) textcolor rgb ink
}
{{plot}}unset label; unset arrow; unset object
