10 rem stripes, with one number mistyped
20 for a=49152 to 49166
30 read b:poke a,b
40 next a
50 sys 49152
60 print "done"
100 data 162,0,138,157,0,216
110 data 169,98,157,0,4
120 data 232,208,249,96
