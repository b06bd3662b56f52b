10 rem gravedigger
20 rem re-created from the description of alan ramsey's game
30 j=rnd(-ti):poke53280,0:poke53281,0:s=54272:b=1024+6*40+9
40 d$="{home}":forj=1to24:d$=d$+"{down}":next:dimk(3)
50 forj=0to23:pokes+j,0:next:pokes+24,15
60 gosub1000:gosub1100
70 gosub1300
100 rem each move takes a minute
110 printleft$(d$,19)tab(14)"{yel}11:"right$(str$(100+w),2)tab(28)"{cyn}"x
120 wait198,15:getk$
130 dy=(k$="n"ork$="{up}")-(k$="s"ork$="{down}")
140 dx=(k$="w"ork$="{left}")-(k$="e"ork$="{right}")
150 ifk$="d"thengosub500
160 ifdx=0anddy=0then120
170 w=w+1:gosub600:t=p+dy*40+dx:c=peek(t)
180 ifc=186orc=43thenprinttab(11)"{wht}that way's blocked":f=4:gosub640:goto300
190 ifc=24then700
200 rem step, and perhaps dig
210 pokep,32:ifgthenpokep,15:pokep+s,3:x=x-1:g=0:f=12:v=128:gosub650
220 p=t:m=m+dx:ifc=15then750
230 pokep,42:pokep+s,7:f=40:v=128:gosub650
240 ifm=20then850
300 rem the skeletons follow you north and south,
305 rem and close in when you go east
310 forj=1to3:q=k(j):c=abs(q-p):ifc=1orc=40then700
320 t=q+dy*40:ifdx=1thent=q+sgn(m-(q-b-40*int((q-b)/40)))
330 ifpeek(t)=32thenpokeq,32:poket,24:poket+s,1:k(j)=t
340 next:ifw<60then110
350 goto800
500 rem take up the spade, or put it down
510 gosub600:ifx=0thenprinttab(8)"{wht}you are too tired to dig":return
520 g=1-g:ifgthenprinttab(5)"{cyn}you will dig here as you leave"
530 f=20+20*g:v=16:goto650
600 rem clear the message, and stay on its row
610 printleft$(d$,21)"{37 space}":print"{up}";:return
630 rem a note of pitch f, wave v and decay l
640 v=32
650 pokes+4,v:pokes+1,f:pokes+5,l:pokes+4,v+1:return
700 rem skeleton
710 gosub600:printtab(8)"{pink}urk! you've been scared":pokep+s,2
720 printtab(9)"to death by a skeleton":l=11:v=32
730 forj=1to20:poke53280,jand1:f=200-j*8+(jand1)*30:gosub650:next:goto900
750 rem hole
760 gosub600:pokep,143:printtab(9)"{cyn}you've fallen into one"
770 printtab(11)"of your own holes":l=12:f=90:v=16:gosub650
780 forj=90to8step-.5:pokes+1,j:next:l=9:f=5:v=128:gosub650:goto900
800 rem midnight
810 printleft$(d$,19)tab(14)"{pink}12:00":gosub600
820 printtab(6)"the clock's struck midnight":printtab(14)"aghhhhh!!!!"
830 l=10:f=13:v=16:forj=1to12:gosub650:fort=1to200:next:next:goto900
850 rem free
860 gosub600:printtab(14)"{lgrn}you're free!"
870 printtab(5)"your performance rating is"str$(int((60-w)/60*(96+x)))"%"
880 l=9:restore:forj=1to7:readf:gosub640:fort=1to50:next:next
890 data17,21,25,34,42,50,67
900 printleft$(d$,24)"{wht}     press return for another night   ";:poke198,0
910 wait198,15:getk$:ifk$<>chr$(13)then910
920 goto70
1000 rem the title, under the moon and stars
1010 print"{clr}"chr$(142)chr$(8);:forj=1to24:t=1024+int(rnd(1)*240)
1015 poket,46:poket+s,12:next
1020 print"{down}{red}"tab(5)"▗{rvon}▄{rvof}▘{rvon}▗{rvof}▚▗{rvon}▄{rvof}▖▌{rvon}▌▌▄{rvof}▘{rvon}▗{rvof}▚▝{rvon}▗{rvof}▗{rvon}▄{rvof}▘{rvon}▚▄▌▄{rvof}▘{rvon}▗{rvof}▚"
1030 printtab(5)"{rvon}▌{rvof}▝▌{rvon}▗{rvof}▌{rvon}▌▄{rvof}▌▌{rvon}▚▌▄{rvof} ▌{rvon}▌{rvof} ▌{rvon}▌{rvof}▝▌▌{rvon}▖▌▄{rvof} {rvon}▗{rvof}▌"
1040 printtab(5)" {rvon}▄{rvof}▘▘▝▝ ▘▝ ▝{rvon}▄{rvof}▘{rvon}▄{rvof}▘▝{rvon}▄{rvof} {rvon}▄{rvof}▘▝{rvon}▄{rvof}▝{rvon}▄{rvof}▘▘▝"
1050 print"{home}{down}"tab(35)"{yel}▗{rvon}▗{down}{2 left}▌{rvof}▖{down}{left}{rvon}▄"
1060 return
1100 rem the story
1110 printleft$(d$,8)"{gry3}  you are lost in a graveyard, an hour"
1120 print"  before midnight. find the gate in":print"  the far corner."
1130 print"{down}  skeletons scare you to death if you"
1135 print"  end a move beside one. they cannot"
1140 print"  cross a hole, and you have the":print"  strength to dig five."
1150 print"{2 down}{yel}      * you  {wht}x skeleton  {cyn}o hole"
1160 print"{down}{grn}           + grave  {pur}: wall"
1170 print"{2 down}{yel}        press a key if you dare";
1180 wait198,15:getk$:return
1300 rem a new graveyard: row r, column c is at b+40*r+c
1310 w=0:x=5:g=0:l=3:m=2:p=b+82
1320 printleft$(d$,7);:forj=6to23
1325 print"{39 space}":next
1330 printleft$(d$,8)tab(10)"{pur}{rvon}::::::::::::::::::::"
1340 forj=2to8:printtab(10)"{rvon}:"spc(18)":":next
1350 printtab(10)"{rvon}:{rvof}"spc(19)"{lgrn}_gate"
1360 printtab(10)"{pur}{rvon}::::::::::::::::::::"
1370 forj=1to20
1380 t=b+40*int(rnd(1)*7+2)+int(rnd(1)*15+3):ifpeek(t)=43then1380
1390 poket,43:poket+s,5:next
1400 forj=1to3:t=b+40*(5-j)+19:k(j)=t:poket,24:poket+s,1:next
1410 pokep,42:pokep+s,7
1420 printleft$(d$,11)"{cyn}    n":print"   w┼e":print"    s"
1430 printleft$(d$,19)tab(9)"{yel}time"tab(23)"{cyn}holes"
1440 printleft$(d$,24)"{gry3}  n s e w or cursor keys move, d digs";
1450 return
