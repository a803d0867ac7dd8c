# One panel as characters. Each series has a letter.
set encoding utf8
set terminal dumb size {{size}} nofeed noenhanced
set output "{{name}}.txt"
data = "{{name}}.dat"
stroke = 1; marker = 1
{{series}}
{{x_axis}}
{{y_axis}}
{{marks}}
set xlabel {{x_title}}
set border 3; set tics nomirror scale 0 noenhanced; set tmargin 1; set rmargin 6; unset key
letter(i) = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"[i:i]
plot for [i=1:count] data index block[i] using 1:2 with lines linetype 0, \
     for [i=1:count] data index block[i] using 1:2:(letter(i)) with labels
unset output
