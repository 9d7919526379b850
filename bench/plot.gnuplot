# gnuplot -c plot.gnuplot POINTS PICTURE
# A point is a name, a compile time, a run time, and whether it is libgate's.
set terminal svg size 760,420 font "sans-serif,13" background "white"
set output ARG2
set datafile separator tab
set logscale xy 2
set offsets graph 0.1, graph 0.15, graph 0.1, graph 0.1
set autoscale fix
set xtics (0.003, 0.01, 0.03, 0.1, 0.3, 1)
set ytics (1, 1.1, 1.25, 1.5, 2)
set format "%gx"
set grid linecolor "#cccccc"
set border 3
set tics nomirror
set xlabel "Compile time, geometric mean, relative to clang -O2"
set ylabel "Run time, geometric mean, relative to clang -O2"
unset key
colour(is_ours) = is_ours > 0 ? 0x0b5fa5 : 0x666666
plot ARG1 using 2:3:(colour($4)) with points pointtype 7 linecolor rgb variable, \
     ARG1 using 2:3:1:(colour($4)) with labels offset 0,0.9 textcolor rgb variable noenhanced
