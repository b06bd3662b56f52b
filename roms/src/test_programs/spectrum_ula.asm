; A ROM that tests a 48K Spectrum's contention, floating bus and interrupt length.
;
; It times everything against the interrupt, so it needs nothing of an emulator. For each case it
; calls `passed` or `failed` with IX at the case, and it ends with a green or a red border.
; The figures are the published ones for an early-timing machine.
; A number after an instruction is its length in T-states; t counts them from the interrupt.

FRAME = 69888
DELAY = 148                     ; what `call delay` takes besides HL
SHARED_CODE = $6000
BORDER = $F000

; The words of a case, which its name follows.
JUDGE = 0
START = 2                       ; the t at which the probe begins
PROBE = 4
ADDRESS = 6                     ; given to the probe in BC and HL
EXPECTED = 8                    ; the probe's length without its RET, or the byte that it reads
TAKEN = 10                      ; a t at which the next interrupt is taken
MISSED = 12                     ; and one at which it is not
NAME = 14

        .org 0
        di
        im 1
        ld sp,0
        jp main

        .org $38                ; 13 to get here
        pop hl                  ; 10: where the interrupt struck
        jp (iy)                 ; 8

main:   ld a,4
        ld (BORDER),a
        ld sp,markers
.mark:  pop hl
        pop bc
        ld (hl),c
        inc b
        djnz .marked
        jr .mark
.marked:
        ld sp,0
        ld ix,cases
.case:  ld l,(ix+JUDGE)
        ld h,(ix+JUDGE+1)
        ld a,h
        or l
        jr z,finished
        call jump
        call z,passed
        call nz,failed
        ld de,NAME
        add ix,de
.name:  ld a,(ix)
        inc ix
        or a
        jr nz,.name
        jr .case

finished:
        ld a,(BORDER)
        out ($FE),a
        halt

failed: ld a,2
        ld (BORDER),a
        ret

passed: ret

jump:   jp (hl)

; Gives Z if the probe reads the expected byte.
floating:
        call run_probe
        cp (ix+EXPECTED)
        ret

; Gives Z if the interrupt comes when it should after a probe of the expected length.
timed:  ld c,(ix+MISSED)
        ld b,(ix+MISSED+1)
        call is_interrupted
        jr z,.wrong
        ld c,(ix+TAKEN)
        ld b,(ix+TAKEN+1)
        jr is_interrupted
.wrong: or 1
        ret

; Runs the probe, waits for what should be t = BC in the next frame, and gives Z if the interrupt
; is taken at just that moment.
is_interrupted:
        ld hl,(FRAME-(20+10+DELAY+14+8)) & $FFFF
        add hl,bc
        ld c,(ix+START)
        ld b,(ix+START+1)
        or a
        sbc hl,bc
        ld c,(ix+EXPECTED)
        ld b,(ix+EXPECTED+1)
        or a
        sbc hl,bc
        push hl
        call run_probe          ; 20 after the probe
        pop hl                  ; 10
        call delay
        ld iy,.struck           ; 14
        ei                      ; 4
        nop                     ; 4
.edge:  nop
        jr $
.struck:
        ld de,.edge
        or a
        sbc hl,de
        ret

; Calls the probe at t = START.
run_probe:
        call synchronise        ; t = 74
        ld l,(ix+START)         ; 19
        ld h,(ix+START+1)       ; 19
        ld de,-(74+59+DELAY+122) ; 10
        add hl,de               ; 11
        call delay
        ld l,(ix+PROBE)         ; 19
        ld h,(ix+PROBE+1)       ; 19
        ld c,(ix+ADDRESS)       ; 19
        ld b,(ix+ADDRESS+1)     ; 19
        call .launch            ; 17
        ret
.launch:
        push hl                 ; 11
        ld h,b                  ; 4
        ld l,c                  ; 4
        ret                     ; 10

; Returns at t = 74. HALT takes the interrupt at some t = p. Each round then offers it a T-state
; sooner, until it is missed at t = -1, and so is taken a NOP later, at t = 3.
synchronise:
        ld iy,.struck
        ei
        halt
.struck:                        ; t = p + 31
        ld de,.late             ; 10
        or a                    ; 4
        sbc hl,de               ; 15
        ret z                   ; 5, or 11
        ld hl,40000             ; 10
        call delay
        ld hl,FRAME-1-(65+10+DELAY+40000+10+DELAY+8) ; 10
        call delay
        ei                      ; 4
        nop                     ; 4
        nop
.late:  jr $

; With its CALL, takes HL + DELAY T-states. A jump over each of the five fillers takes 12, and
; falling through it takes 1, 2, 4, 8 or 16 more.
delay:  ld a,l                  ; 4
        rra                     ; 4
        jr nc,.two
        inc de
.two:   rra
        jr nc,.four
        ld e,0
.four:  rra
        jr nc,.eight
        ld r,a
.eight: rra
        jr nc,.sixteen
        inc de
        ld e,0
.sixteen:
        rra
        jr nc,.rest
        ld e,0
        ld e,0
        ld e,0
.rest:  ld de,-32               ; 10
.round: add hl,de               ; 11
        ld r,a                  ; 9
        jr c,.round             ; 12, or 7
        ret                     ; 10

; The probes.
read:   ld a,(hl)
return: ret
write:  ld (hl),a
        ret
modify: inc (hl)
        ret
input:  in a,(c)
        ret
output: out (c),0
        ret
refresh:
        ld a,h
        ld i,a
        inc de
        xor a
        ld i,a
        ret

; Addresses and what to put there. A high byte ends the list.
markers:
        .word $4000, $11, $4001, $12, $4002, $13, $4100, $31, $57E0, $41
        .word $5800, $21, $5801, $22, $581F, $2F
        .word SHARED_CODE, $01E9 ; jp (hl)

cases:
; A read of the screen waits 6, 5, 4, 3, 2, 1, 0 and 0 T-states, from T-state 14335.
        .word timed, 14334-4, read, $4000, 7+0, 0, -1
        .byte "read at 14334 waits 0", 0
        .word timed, 14335-4, read, $4000, 7+6, 0, -1
        .byte "read at 14335 waits 6", 0
        .word timed, 14336-4, read, $4000, 7+5, 0, -1
        .byte "read at 14336 waits 5", 0
        .word timed, 14337-4, read, $4000, 7+4, 0, -1
        .byte "read at 14337 waits 4", 0
        .word timed, 14338-4, read, $4000, 7+3, 0, -1
        .byte "read at 14338 waits 3", 0
        .word timed, 14339-4, read, $4000, 7+2, 0, -1
        .byte "read at 14339 waits 2", 0
        .word timed, 14340-4, read, $4000, 7+1, 0, -1
        .byte "read at 14340 waits 1", 0
        .word timed, 14341-4, read, $4000, 7+0, 0, -1
        .byte "read at 14341 waits 0", 0
        .word timed, 14342-4, read, $4000, 7+0, 0, -1
        .byte "read at 14342 waits 0", 0
        .word timed, 14343-4, read, $4000, 7+6, 0, -1
        .byte "read at 14343 waits 6", 0

; That lasts for 128 T-states of each line of 224, for 192 lines.
        .word timed, 14455-4, read, $4000, 7+6, 0, -1
        .byte "read at 14455 waits 6", 0
        .word timed, 14463-4, read, $4000, 7+0, 0, -1
        .byte "read at 14463 waits 0", 0
        .word timed, 14558-4, read, $4000, 7+0, 0, -1
        .byte "read at 14558 waits 0", 0
        .word timed, 14559-4, read, $4000, 7+6, 0, -1
        .byte "read at 14559 waits 6", 0
        .word timed, 57239-4, read, $4000, 7+6, 0, -1
        .byte "read at 57239 waits 6", 0
        .word timed, 57343-4, read, $4000, 7+0, 0, -1
        .byte "read at 57343 waits 0", 0

; Only the lower 16K of RAM is shared.
        .word timed, 14335-4, read, $3FFF, 7+0, 0, -1
        .byte "read of $3FFF waits 0", 0
        .word timed, 14335-4, read, $7FFF, 7+6, 0, -1
        .byte "read of $7FFF waits 6", 0
        .word timed, 14335-4, read, $8000, 7+0, 0, -1
        .byte "read of $8000 waits 0", 0

; Every kind of memory cycle waits, and so does each internal T-state with such an address.
        .word timed, 14335-4, write, $7000, 7+6, 0, -1
        .byte "write waits", 0
        .word timed, 14335, SHARED_CODE, return, 4+6, 0, -1
        .byte "fetch waits", 0
        .word timed, 14335-4, modify, $7000, 11+6+5, 0, -1
        .byte "inc (hl) waits twice", 0
        .word timed, 14335-17, refresh, $4000, 32+6+2, 0, -1
        .byte "refresh address waits", 0

; An I/O cycle waits for the ULA's own port, and for any that looks like shared memory.
        .word timed, 14335-8, input, $00FF, 12, 0, -1
        .byte "port $00FF never waits", 0
        .word timed, 14334-8, input, $00FE, 12+6, 0, -1
        .byte "port $00FE waits in T2", 0
        .word timed, 14340-8, input, $00FE, 12, 0, -1
        .byte "port $00FE does not wait in T1", 0
        .word timed, 14340-8, input, $40FE, 12+1, 0, -1
        .byte "port $40FE waits in T1", 0
        .word timed, 14342-8, input, $40FE, 12+6, 0, -1
        .byte "port $40FE waits in T2", 0
        .word timed, 14335-8, input, $40FF, 12+6+6, 0, -1
        .byte "port $40FF waits in every T-state", 0
        .word timed, 14334-8, output, $00FE, 12+6, 0, -1
        .byte "output waits as input does", 0

; INT is low for 32 T-states.
        .word timed, 14000, read, $8000, 7, 31, 32
        .byte "interrupt ends after 32 T-states", 0

; An unused port shows the ULA's fetches from T-state 14338: two cells, and then a rest.
        .word floating, 14337-11, input, $00FF, $FF, 0, 0
        .byte "floating bus at 14337 is idle", 0
        .word floating, 14338-11, input, $00FF, $11, 0, 0
        .byte "floating bus at 14338 is $4000", 0
        .word floating, 14339-11, input, $00FF, $21, 0, 0
        .byte "floating bus at 14339 is $5800", 0
        .word floating, 14340-11, input, $00FF, $12, 0, 0
        .byte "floating bus at 14340 is $4001", 0
        .word floating, 14341-11, input, $00FF, $22, 0, 0
        .byte "floating bus at 14341 is $5801", 0
        .word floating, 14342-11, input, $00FF, $FF, 0, 0
        .byte "floating bus at 14342 is idle", 0
        .word floating, 14345-11, input, $00FF, $FF, 0, 0
        .byte "floating bus at 14345 is idle", 0
        .word floating, 14346-11, input, $00FF, $13, 0, 0
        .byte "floating bus at 14346 is $4002", 0
        .word floating, 14461-11, input, $00FF, $2F, 0, 0
        .byte "floating bus at 14461 is $581F", 0
        .word floating, 14466-11, input, $00FF, $FF, 0, 0
        .byte "floating bus at 14466 is idle", 0
        .word floating, 14562-11, input, $00FF, $31, 0, 0
        .byte "floating bus at 14562 is $4100", 0
        .word floating, 57122-11, input, $00FF, $41, 0, 0
        .byte "floating bus at 57122 is $57E0", 0
        .word floating, 57346-11, input, $00FF, $FF, 0, 0
        .byte "floating bus at 57346 is idle", 0

        .word 0

        .org $3FFF
        .byte $FF
