
# A panel of bars. Baselines are pale.
{{frame}}
{{series}}
{{x_axis}}
unset logscale y; set yrange [count+0.5:0.5]; unset ytics
{{figures}}
set lmargin at screen left; set rmargin at screen right
set bmargin at screen low; set tmargin at screen high
set grid xtics noytics back linetype 1 linecolor rgb rule
if (!gridded) { unset grid }
set xtics font "".type(0.85) offset 0,lift
set label {{title}} at screen left, high+down({{title_rise}}) font bold(1) textcolor rgb ink
set label {{remark}} at screen left, high+down(0.7) font type(0.85) textcolor rgb faint
if (named) {
    set label {{x_title}} right at screen left-across(1.8), low-down(1) font type(0.85) textcolor rgb faint
    do for [i=1:count] {
        set label name[i] right at screen left-across(1.8), first i textcolor rgb ink
        set label "" at screen left-across(0.9), first i point linestyle i front
    }
}
{{plot}}unset label
