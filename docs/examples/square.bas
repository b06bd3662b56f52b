10 BORDER 1
20 INPUT "Side? ";s
30 LET area=s*s
40 PRINT "The area is ";area
