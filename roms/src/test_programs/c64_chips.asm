; A program that tests a PAL C64's banking, CIA timers, bad lines, sprite DMA and collisions.
;
; It uses no ROM routine. For each case it calls `passed` or `failed` with NAME pointing at the
; case's name, and it ends with a green or a red border and VICE's verdict at $D7FF. The figures are
; from the Programmer's Reference Guide (memory maps), the 6526 data sheet, Wolfgang Lorenz's model
; of the 6526 (the start delay) and Christian Bauer's article on the VIC-II.

NAME = $FB
PLACE = $FD
VERDICT = $02
SEEN = $03
BASELINE = $04
LENGTH = $05
SHAPES = $3000                  ; characters, then the sprite
SPRITE = $3800

RAM = 3                         ; what `probe` finds
ROM = 1
IO = 2

        .org $0801
        .word basic_end, 1
        .byte $9E, "2061", 0    ; SYS
basic_end:
        .word 0

start:  sei
        ldx #$FF
        txs
        lda #$37
        sta 1
        lda #$2F
        sta 0
        lda #$7F
        sta $DC0D
        sta $DD0D
        lda #0
        sta VERDICT
        sta $DC0E
        sta $DC0F
        sta $D01A
        sta $D015
        lda #$0B                ; a blank screen steals no cycles
        jsr set_screen
        jsr banking
        jsr timers
        jsr bad_lines
        jsr sprite_dma
        jsr collisions
        lda #$0B
        jsr set_screen
        ldx #5
        lda VERDICT
        beq .show
        ldx #2
.show:  stx $D020
        sta $D7FF
finished:
        jmp finished

; Compares A with the byte after the call, which the case's name follows.
expect: tax
        pla
        clc
        adc #2
        sta NAME
        pla
        adc #0
        sta NAME+1
        dec NAME+1
        ldy #$FF
        txa
        cmp (NAME),y
        php
        inc NAME+1
        plp
        beq .good
        jsr failed
        jmp .skip
.good:  jsr passed
.skip:  iny
        lda (NAME),y
        bne .skip
        tya
        clc
        adc NAME
        tax
        lda NAME+1
        adc #0
        pha
        txa
        pha
        rts

failed: sty VERDICT
        rts
passed: rts

; Sets $D011, and waits until a whole picture has been shown with it.
set_screen:
        sta $D011
        jsr next_frame
next_frame:
        bit $D011
        bpl next_frame
.top:   bit $D011
        bmi .top
        rts

; ---- Banking

banking:
        lda #7
        jsr map
        jsr expect
        .byte ROM*16+IO*4+ROM, "port 7 shows BASIC, I/O and KERNAL", 0
        lda #6
        jsr map
        jsr expect
        .byte RAM*16+IO*4+ROM, "port 6 shows I/O and KERNAL", 0
        lda #5
        jsr map
        jsr expect
        .byte RAM*16+IO*4+RAM, "port 5 shows I/O", 0
        lda #4
        jsr map
        jsr expect
        .byte RAM*16+RAM*4+RAM, "port 4 shows only RAM", 0
        lda #3
        jsr map
        jsr expect
        .byte ROM*16+ROM*4+ROM, "port 3 shows all three ROMs", 0
        lda #2
        jsr map
        jsr expect
        .byte RAM*16+ROM*4+ROM, "port 2 shows characters and KERNAL", 0
        lda #1
        jsr map
        jsr expect
        .byte RAM*16+ROM*4+RAM, "port 1 shows characters", 0
        lda #0
        jsr map
        jsr expect
        .byte RAM*16+RAM*4+RAM, "port 0 shows only RAM", 0
        lda #$30
        sta 1
        lda #$28
        sta 0
        lda 1
        ldx #$2F
        stx 0
        ldx #$37
        stx 1
        and #7
        jsr expect
        .byte 7, "the port's inputs are pulled high", 0
        rts

; Gives two bits each for what is at $A000, $D800 and $E000 with the port set to A.
map:    ora #$30
        sta LENGTH
        ldy #0
        sty SEEN
        sty PLACE
        lda #$A0
        jsr probe
        lda #$D8
        jsr probe
        lda #$E0
        jsr probe
        lda #$37
        sta 1
        lda SEEN
        rts

; Shifts into SEEN whether a write to page A reads back, and whether it reaches the RAM.
probe:  sta PLACE+1
        ldx LENGTH
        stx 1
        lda (PLACE),y
        ldx #$34
        stx 1
        sta (PLACE),y
        ldx LENGTH
        stx 1
        eor #$FF
        sta (PLACE),y
        jsr .compare
        ldx #$34
        stx 1
.compare:
        pha
        eor (PLACE),y
        and #$0F
        eor #$0F
        cmp #$0F
        rol SEEN
        pla
        rts

; ---- CIA timers

timers: lda #200
        jsr load_timer
        lda $DC04
        jsr expect
        .byte 200, "writing a stopped timer's high byte loads it", 0
        lda #$01
        sta $DC0E
        lda $DC04               ; four cycles later
        jsr expect
        .byte 198, "a timer starts two cycles late", 0

        lda #200
        jsr load_timer
        lda #$01
        sta $DC0E
        lda $DC04
        sec
        sbc $DC04
        jsr expect
        .byte 6, "a timer counts every cycle", 0
        lda #$55
        sta $DC05
        nop
        lda $DC05
        jsr expect
        .byte 0, "writing a running timer's high byte does not load it", 0
        lda #$10
        sta $DC0E
        lda $DC05
        jsr expect
        .byte $55, "a forced load takes the latch", 0

        lda #9
        jsr load_timer
        lda #200
        sta $DC06
        stx $DC07
        lda #$41
        sta $DC0F
        lda #$01
        sta $DC0E
        ldx #200                ; 1005 cycles from the start to the stop
.count: dex
        bne .count
        stx $DC0E
        stx $DC0F
        lda $DC06
        jsr expect
        .byte 100, "timer B counts timer A, whose period is its latch plus 1", 0

        jsr one_shot
        lda $DC0E
        jsr expect
        .byte $08, "a one-shot timer stops itself", 0
        lda $DC04
        jsr expect
        .byte 5, "a one-shot timer reloads", 0
        lda $DC0D
        jsr expect
        .byte $01, "an underflow sets its flag", 0
        lda $DC0D
        jsr expect
        .byte $00, "reading the flags clears them", 0

        lda #$81
        sta $DC0D
        jsr one_shot
        lda #<irq
        sta $FFFE
        lda #>irq
        sta $FFFF
        lda #<nmi
        sta $FFFA
        lda #>nmi
        sta $FFFB
        lda #$35
        sta 1
        ldx #0
        stx SEEN
        cli
        inx
        inx
        sei
        lda SEEN
        jsr expect
        .byte $81, "CIA 1 interrupts one instruction after CLI", 0
        lda #$7F
        sta $DC0D

        ldx #0
        stx SEEN
        stx $DD0E
        stx $DD04
        inx
        stx $DD05
        bit $DD0D
        lda #$81
        sta $DD0D
        lda #$01
        sta $DD0E
        jsr next_frame
        lda #$7F
        sta $DD0D
        lda #0
        sta $DD0E
        bit $DD0D
        lda SEEN
        jsr expect
        .byte 1, "CIA 2 gives one NMI until it is acknowledged", 0
        rts

; Keeps CIA 1's flags if X is 1.
irq:    lda $DC0D
        cpx #1
        bne .late
        sta SEEN
.late:  rti

nmi:    inc SEEN
        rti

; Stops timer A and sets it to A. X is left 0.
load_timer:
        ldx #0
        stx $DC0E
        sta $DC04
        stx $DC05
        bit $DC0D
        rts

one_shot:
        lda #5
        jsr load_timer
        lda #$09
        sta $DC0E
        nop
        nop
        rts

; ---- Stolen cycles

; Times LENGTH rounds of a loop that only reads, from the start of line A. Gives the low byte of the
; cycles by which that exceeds BASELINE.
stolen: ldx #$FF
        stx $DC04
        stx $DC05
        jsr next_frame
.line:  cmp $D012
        bne .line
        lda #$11
        sta $DC0E
        ldy LENGTH
.round: ldx #8
.spin:  dex
        bne .spin
        dey
        bne .round
        sty $DC0E
        lda BASELINE
        sec
        sbc $DC04
        rts

; Sets LENGTH to A, and BASELINE to its time with a blank screen.
calibrate:
        sta LENGTH
        lda #$0B
        jsr set_screen
        lda #50
        jsr stolen
        lda $DC04
        sta BASELINE
        rts

bad_lines:
        lda #4                  ; three raster lines
        jsr calibrate
        lda #$1B
        jsr set_screen
        lda #50
        jsr stolen
        jsr expect
        .byte 43, "a bad line takes 43 cycles from reads", 0
        lda #53
        jsr stolen
        jsr expect
        .byte 0, "the lines between take none", 0
        lda #42
        jsr stolen
        jsr expect
        .byte 0, "no line above 48 is bad", 0
        lda #250
        jsr stolen
        jsr expect
        .byte 0, "no line below 247 is bad", 0
        lda #$1F
        jsr set_screen
        lda #50
        jsr stolen
        jsr expect
        .byte 0, "YSCROLL takes the bad lines away from line 51", 0
        lda #246
        jsr stolen
        jsr expect
        .byte 43, "YSCROLL 7 makes line 247 bad", 0
        rts

sprite_dma:
        lda #80                 ; 58 raster lines
        jsr calibrate
        ldx #15
        lda #100
.place: sta $D000,x
        dex
        bpl .place
        lda #0
        sta $D010
        sta $D017
        lda #%00000001
        jsr .lost
        jsr expect
        .byte 21*5, "a sprite takes 5 cycles on each of 21 lines", 0
        lda #%00001100
        jsr .lost
        jsr expect
        .byte 21*7, "neighbouring sprites take 7", 0
        lda #%10100000
        jsr .lost
        jsr expect
        .byte 21*9, "sprites with one between take 9", 0
        lda #%00001001
        jsr .lost
        jsr expect
        .byte 21*10, "sprites further apart take 10", 0
        lda #%11111111
        jsr .lost
        jsr expect
        .byte <(21*19), "all eight take 19", 0
        lda #%00010000
        sta $D017
        jsr .lost
        jsr expect
        .byte 42*5, "an expanded sprite takes 42 lines", 0
        rts
.lost:  sta $D015
        lda #98
        jmp stolen

; ---- Collisions

; Each sprite is one pixel at its top left. So is the first character, and the rest are empty.
collisions:
        lda #0
        tax
.clear: sta SHAPES,x
        sta SPRITE,x
        sta $0400,x
        sta $0500,x
        sta $0600,x
        sta $0700,x
        inx
        bne .clear
        sta $D017
        sta $D01B
        sta $D01C
        sta $D01D
        lda #$80
        sta SHAPES+8
        sta SPRITE
        lda #SPRITE/64
        sta $07F8
        sta $07FA
        lda #1
        sta $0400
        lda #9
        sta $D800
        lda #$1C
        sta $D018
        lda #$08
        sta $D016
        lda $DD02
        ora #3
        sta $DD02
        lda $DD00
        ora #3
        sta $DD00
        lda #%00000101
        sta $D015
        lda #$1B
        jsr set_screen

        ldx #100
        ldy #100
        jsr .hits
        jsr expect
        .byte 5, "sprites that share a pixel collide", 0
        lda $D01E
        jsr expect
        .byte 0, "reading the collisions clears them", 0
        lda $D019
        and #6
        jsr expect
        .byte 4, "a collision of sprites sets its interrupt flag", 0
        ldx #101
        ldy #100
        jsr .hits
        jsr expect
        .byte 0, "sprites side by side do not collide", 0
        lda #%00000100
        sta $D01D
        ldx #101
        ldy #100
        jsr .hits
        jsr expect
        .byte 5, "an expanded sprite's pixel is twice as wide", 0
        ldx #10
        stx $D004
        ldy #100
        jsr .hits
        jsr expect
        .byte 5, "sprites collide under the border", 0

        ldx #24
        ldy #50
        jsr .hits
        txa
        jsr expect
        .byte 1, "a sprite collides with the foreground", 0
        lda $D019
        and #6
        jsr expect
        .byte 2, "that sets the other interrupt flag", 0
        ldx #25
        ldy #50
        jsr .hits
        txa
        jsr expect
        .byte 0, "a sprite beside the foreground does not collide", 0
        lda #$18
        sta $D016
        ldx #25
        ldy #50
        jsr .hits
        txa
        jsr expect
        .byte 1, "the multicolour pair 10 is foreground", 0
        lda #$40
        sta SHAPES+8
        ldx #25
        ldy #50
        jsr .hits
        txa
        jsr expect
        .byte 0, "the multicolour pair 01 is background", 0
        rts

; Puts sprite 0 at X and Y, and gives a picture's collisions: of sprites in A, with data in X.
.hits:  stx $D000
        sty $D001
        jsr next_frame
        lda $D01E
        lda $D01F
        lda #$0F
        sta $D019
        jsr next_frame
        lda $D01E
        ldx $D01F
        rts
