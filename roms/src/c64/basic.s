; BASIC's tables, messages and constants, and the little that programs rely on being real code.
; Everything else is a trap, or is not provided. Each address is the one that programs know.

text_pointer = $7A
wait_address = $14
wait_mask    = $49
wait_invert  = $4A

cr    = $0D
lf    = $0A
right = $1D
clear = $93
last  = $80     ; marks the end of a word

        .org $A000
        .word $E394     ; cold start
        .word $E37B     ; warm start
        .byte "TYPEIN64"

; The trap for each command, as an RTS would take it.
        .org $A00C
        .word $A831-1   ; END
        .word $A742-1   ; FOR
        .word $AD1E-1   ; NEXT
        .word $A8F8-1   ; DATA
        .word $ABA5-1   ; INPUT#
        .word $ABBF-1   ; INPUT
        .word $B081-1   ; DIM
        .word $AC06-1   ; READ
        .word $A9A5-1   ; LET
        .word $A8A0-1   ; GOTO
        .word $A871-1   ; RUN
        .word $A928-1   ; IF
        .word $A81D-1   ; RESTORE
        .word $A883-1   ; GOSUB
        .word $A8D2-1   ; RETURN
        .word $A93B-1   ; REM
        .word $A82F-1   ; STOP
        .word $A94B-1   ; ON
        .word $B82D-1   ; WAIT
        .word $E168-1   ; LOAD
        .word $E156-1   ; SAVE
        .word $E165-1   ; VERIFY
        .word $B3B3-1   ; DEF
        .word $B824-1   ; POKE
        .word $AA80-1   ; PRINT#
        .word $AAA0-1   ; PRINT
        .word $A857-1   ; CONT
        .word $A69C-1   ; LIST
        .word $A65E-1   ; CLR
        .word $AA86-1   ; CMD
        .word $E12A-1   ; SYS
        .word $E1BE-1   ; OPEN
        .word $E1C7-1   ; CLOSE
        .word $AB7B-1   ; GET
        .word $A642-1   ; NEW

; The trap for each function.
        .org $A052
        .word $BC39     ; SGN
        .word $BCCC     ; INT
        .word $BC58     ; ABS
        .word $0310     ; USR
        .word $B37D     ; FRE
        .word $B39E     ; POS
        .word $BF71     ; SQR
        .word $E097     ; RND
        .word $B9EA     ; LOG
        .word $BFED     ; EXP
        .word $E264     ; COS
        .word $E26B     ; SIN
        .word $E2B4     ; TAN
        .word $E30E     ; ATN
        .word $B80D     ; PEEK
        .word $B77C     ; LEN
        .word $B465     ; STR$
        .word $B7AD     ; VAL
        .word $B78B     ; ASC
        .word $B6EC     ; CHR$
        .word $B700     ; LEFT$
        .word $B72C     ; RIGHT$
        .word $B737     ; MID$

; The precedence of each operator, and its trap as an RTS would take it.
        .org $A080
        .byte 121, <($B86A-1), >($B86A-1) ; +
        .byte 121, <($B853-1), >($B853-1) ; -
        .byte 123, <($BA2B-1), >($BA2B-1) ; *
        .byte 123, <($BB12-1), >($BB12-1) ; /
        .byte 127, <($BF7B-1), >($BF7B-1) ; ^
        .byte 80, <($AFE9-1), >($AFE9-1)  ; AND
        .byte 70, <($AFE6-1), >($AFE6-1)  ; OR
        .byte 125, <($BFB4-1), >($BFB4-1) ; negation
        .byte 90, <($AED4-1), >($AED4-1)  ; NOT
        .byte 100, <($B016-1), >($B016-1) ; comparison

; The keywords, in the order of their tokens.
        .org $A09E
        .byte "EN", 'D'|last, "FO", 'R'|last, "NEX", 'T'|last, "DAT", 'A'|last
        .byte "INPUT", '#'|last, "INPU", 'T'|last, "DI", 'M'|last, "REA", 'D'|last
        .byte "LE", 'T'|last, "GOT", 'O'|last, "RU", 'N'|last, "I", 'F'|last
        .byte "RESTOR", 'E'|last, "GOSU", 'B'|last, "RETUR", 'N'|last, "RE", 'M'|last
        .byte "STO", 'P'|last, "O", 'N'|last, "WAI", 'T'|last, "LOA", 'D'|last
        .byte "SAV", 'E'|last, "VERIF", 'Y'|last, "DE", 'F'|last, "POK", 'E'|last
        .byte "PRINT", '#'|last, "PRIN", 'T'|last, "CON", 'T'|last, "LIS", 'T'|last
        .byte "CL", 'R'|last, "CM", 'D'|last, "SY", 'S'|last, "OPE", 'N'|last
        .byte "CLOS", 'E'|last, "GE", 'T'|last, "NE", 'W'|last, "TAB", '('|last
        .byte "T", 'O'|last, "F", 'N'|last, "SPC", '('|last, "THE", 'N'|last
        .byte "NO", 'T'|last, "STE", 'P'|last, '+'|last, '-'|last
        .byte '*'|last, '/'|last, '^'|last, "AN", 'D'|last
        .byte "O", 'R'|last, '>'|last, '='|last, '<'|last
        .byte "SG", 'N'|last, "IN", 'T'|last, "AB", 'S'|last, "US", 'R'|last
        .byte "FR", 'E'|last, "PO", 'S'|last, "SQ", 'R'|last, "RN", 'D'|last
        .byte "LO", 'G'|last, "EX", 'P'|last, "CO", 'S'|last, "SI", 'N'|last
        .byte "TA", 'N'|last, "AT", 'N'|last, "PEE", 'K'|last, "LE", 'N'|last
        .byte "STR", '$'|last, "VA", 'L'|last, "AS", 'C'|last, "CHR", '$'|last
        .byte "LEFT", '$'|last, "RIGHT", '$'|last, "MID", '$'|last, "G", 'O'|last
        .byte 0

        .org $A19E
too_many_files:         .byte "TOO MANY FILE", 'S'|last
file_open:              .byte "FILE OPE", 'N'|last
file_not_open:          .byte "FILE NOT OPE", 'N'|last
file_not_found:         .byte "FILE NOT FOUN", 'D'|last
device_not_present:     .byte "DEVICE NOT PRESEN", 'T'|last
not_input_file:         .byte "NOT INPUT FIL", 'E'|last
not_output_file:        .byte "NOT OUTPUT FIL", 'E'|last
missing_file_name:      .byte "MISSING FILE NAM", 'E'|last
illegal_device_number:  .byte "ILLEGAL DEVICE NUMBE", 'R'|last
next_without_for:       .byte "NEXT WITHOUT FO", 'R'|last
syntax:                 .byte "SYNTA", 'X'|last
return_without_gosub:   .byte "RETURN WITHOUT GOSU", 'B'|last
out_of_data:            .byte "OUT OF DAT", 'A'|last
illegal_quantity:       .byte "ILLEGAL QUANTIT", 'Y'|last
overflow:               .byte "OVERFLO", 'W'|last
out_of_memory:          .byte "OUT OF MEMOR", 'Y'|last
undefined_statement:    .byte "UNDEF'D STATEMEN", 'T'|last
bad_subscript:          .byte "BAD SUBSCRIP", 'T'|last
redimensioned_array:    .byte "REDIM'D ARRA", 'Y'|last
division_by_zero:       .byte "DIVISION BY ZER", 'O'|last
illegal_direct:         .byte "ILLEGAL DIREC", 'T'|last
type_mismatch:          .byte "TYPE MISMATC", 'H'|last
string_too_long:        .byte "STRING TOO LON", 'G'|last
file_data:              .byte "FILE DAT", 'A'|last
formula_too_complex:    .byte "FORMULA TOO COMPLE", 'X'|last
cannot_continue:        .byte "CAN'T CONTINU", 'E'|last
undefined_function:     .byte "UNDEF'D FUNCTIO", 'N'|last
verify:                 .byte "VERIF", 'Y'|last
load:                   .byte "LOA", 'D'|last

; The message for each error, from number 1.
        .org $A328
        .word too_many_files, file_open, file_not_open, file_not_found, device_not_present
        .word not_input_file, not_output_file, missing_file_name, illegal_device_number
        .word next_without_for, syntax, return_without_gosub, out_of_data, illegal_quantity
        .word overflow, out_of_memory, undefined_statement, bad_subscript, redimensioned_array
        .word division_by_zero, illegal_direct, type_mismatch, string_too_long, file_data
        .word formula_too_complex, cannot_continue, undefined_function, verify, load, break

        .org $A364
        .byte cr, "OK", cr, 0
        .byte "  ERROR", 0
        .byte " IN ", 0
        .byte cr, lf, "READY.", cr, lf, 0
        .byte cr, lf
break:  .byte "BREAK", 0, ' '|last

; What follows a number or a prompt in a file and on the screen, and the prompt itself.
        .org $AB40
        .byte ' '
        .org $AB43
        .byte right
        .org $AB46
        .byte '?'

        .org $ACFC
        .byte "?EXTRA IGNORED", cr, 0
        .byte "?REDO FROM START", cr, 0

; WAIT.
        .org $B840
poll:   lda (wait_address),y
        eor wait_invert
        and wait_mask
        beq poll
        rts

; Where BASIC goes when the original would never come back.
        .org $BF53
hang:   jmp hang

; Numbers that machine code borrows.
        .org $AEA8
        .byte $82, $49, $0F, $DA, $A1   ; pi
        .org $B1A5
        .byte $90, $80, $00, $00, $00   ; -32768
        .org $B9BC
        .byte $81, $00, $00, $00, $00   ; 1
        .org $B9D6
        .byte $80, $35, $04, $F3, $34   ; the root of 1/2
        .byte $81, $35, $04, $F3, $34   ; the root of 2
        .byte $80, $80, $00, $00, $00   ; -1/2
        .byte $80, $31, $72, $17, $F8   ; ln 2
        .org $BAF9
        .byte $84, $20, $00, $00, $00   ; 10
        .org $BDB3
        .byte $9B, $3E, $BC, $1F, $FD   ; 99999999.9
        .byte $9E, $6E, $6B, $27, $FD   ; 999999999.25
        .byte $9E, $6E, $6B, $28, $00   ; 1e9
        .org $BFBF
        .byte $81, $38, $AA, $3B, $29   ; 1 / ln 2
        .org $BFE8
        .byte $81, $00, $00, $00, $00   ; 1
        .org $E08D
        .byte $98, $35, $44, $7A, $00   ; RND's multiplier
        .byte $68, $28, $B1, $46, $00   ; RND's increment
        .org $E2E0
        .byte $81, $49, $0F, $DA, $A2   ; pi / 2
        .byte $83, $49, $0F, $DA, $A2   ; 2 pi
        .byte $7F, $00, $00, $00, $00   ; 1/4

; A variable that does not exist is read from $BF13, so assigning one copies the two bytes that
; follow 1/2 as well. They begin -100000000, high byte first.
        .org $BF11
        .byte $80, $00, $00, $00, $00
        .byte $FA, $0A, $1F, $00

; POKE 768,61 points the error vector here, so that errors are passed over.
        .org $E33D
        rts

; CHRGET, which is copied to $73. Extensions patch it and jump into it, so every instruction is
; where they expect it. The operand of its LDA is the text pointer.
        .org $E3A2
chrget: inc text_pointer
        bne .fetch
        inc text_pointer+1
.fetch: lda $0200
        cmp #':'
        bcs .done
        cmp #' '
        beq chrget
        sec
        sbc #'0'
        sec
        sbc #256-'0'    ; restores A, and leaves C clear on a digit
.done:  rts
        .byte $80, $4F, $C7, $52, $58   ; RND's first seed, which is copied with it

; The vectors at $0300: error, prompt, tokenise, list, statement, operand.
        .org $E447
        .word $E38B, $A483, $A57C, $A71A, $A7E4, $AE86

        .org $E460
        .byte " BASIC BYTES FREE", cr, 0
        .org $E473
        .byte clear, cr, "      TYPEIN 64, WITH ITS OWN BASIC", cr, cr, " 64K OF RAM WITH ", 0
