; The calls that work on memory and numbers, and those that print them.

        include "probe.inc"
        include "screen.inc"

; Makes a call on a clear screen, and notes what it printed.
PRINTS  macro FUNCTION, RULES
        call clear
        TRY FUNCTION, RULES
        call note_screen
        endm

RANGE   macro FIRST, FINAL, THIRD
        ld hl,FIRST
        ld de,FINAL
        ld bc,THIRD
        endm

; Puts TEXT at WORK, and DE on it.
GIVEN   macro TEXT
        call give_text
        db TEXT, 0
        endm

NO_BC_DE_HL     equ ANY_BC | ANY_DE | ANY_HL

main:
        irp TARGET, 1010h, 1081h, 1082h, 0F82h, 0F81h
        CASE "80 arithmetic"
        ld hl,1000h
        ld de,TARGET
        PRINTS 80h, ANY_AF | ANY_DE | ANY_HL
        endm

        irp TARGET, LOW_WORK + 2, LOW_WORK, LOW_WORK + 1
        call count_up
        CASE "82 copy"
        RANGE LOW_WORK + 1, LOW_WORK + 4, TARGET
        TRY 82h, ANY_MAIN | SHOW_CY
        NOTE_RAM LOW_WORK, 8
        endm
        CASE "82 backwards range"
        RANGE LOW_WORK + 1, LOW_WORK, LOW_WORK + 4
        TRY 82h, ANY_MAIN | SHOW_CY
        NOTE_RAM LOW_WORK, 8

        irp NUMBER, 0, 7, 1005, 65535
        CASE "83 decimal"
        ld hl,NUMBER
        PRINTS 83h, ANY_MAIN
        endm

        irp FINAL, LOW_WORK + 3, LOW_WORK + 1, LOW_WORK
        call count_up
        CASE "85 fill"
        RANGE LOW_WORK + 1, FINAL, 0EEh
        TRY 85h, ANY_MAIN | SHOW_CY
        NOTE_RAM LOW_WORK, 6
        endm

        irp TEXT, "0", "4660", "65535"
        CASE "87 decimal to hex"
        GIVEN TEXT
        PRINTS 87h, ANY_A | ANY_BC | ANY_DE | SHOW_CY
        endm
        irp TEXT, "65536", "700000", "12A"
        CASE "87 bad number"
        GIVEN TEXT
        PRINTS 87h, ANY_MAIN | SHOW_CY
        endm

        call count_up
        DOKE LOW_WORK + 2, 0C241h
        irp WIDTH, 0, 3
        CASE "93 tabulate"
        RANGE LOW_WORK, LOW_WORK + 9, WIDTH
        PRINTS 93h, ANY_AF | ANY_BC | ANY_HL
        endm

        ld hl,0FB5Fh
        ld b,26
_saved: ld (hl),l
        inc hl
        djnz _saved
        irp WHICH, 0, 1, 2
        CASE "99 registers"
        ld hl,WHICH
        PRINTS 99h, ANY_MAIN
        endm

        CASE "9E print"
        ld a,"x"
        PRINTS 9Eh, 0
        CASE "A6 new line"
        PRINTS 0A6h, ANY_AF
        CASE "A7 in column 0"
        PRINTS 0A7h, ANY_AF
        CASE "A8 space"
        PRINTS 0A8h, ANY_AF
        CASE "A7 elsewhere"
        TRY 0A7h, ANY_AF
        call note_screen
        CASE "A9 word"
        ld hl,09AFh
        PRINTS 0A9h, ANY_AF
        CASE "AA byte and space"
        PRINTS 0AAh, ANY_AF
        CASE "AB byte"
        PRINTS 0ABh, ANY_AF
        CASE "CF text"
        call clear
        call keep_registers
        MCAL 0CFh
        db "ab", LF, "c" | LAST_CHAR
        call note_changes
        dw ANY_AF | ANY_DE
        call note_screen
        CASE "D0 glyph"
        ld a,"x"
        PRINTS 0D0h, ANY_AF

        irp TEXT, "12aF5", "9B,", "G", " 1", "1:"
        CASE "AC hex word"
        GIVEN TEXT
        TRY 0ACh, ANY_A | SHOW_CY
        endm
        irp TEXT, "c3F", "7G", "G7"
        CASE "AD hex byte"
        GIVEN TEXT
        TRY 0ADh, SHOW_CY
        endm
        irp TEXT, " , x", "y", " "
        CASE "B0 separators"
        GIVEN TEXT
        TRY 0B0h, SHOW_Z
        endm

        call count_up
        CASE "B1 read"
        ld hl,LOW_WORK + 5
        TRY 0B1h, 0
        CASE "B2 LDIR"
        RANGE LOW_WORK + 1, LOW_WORK, 3
        TRY 0B2h, ANY_F
        CASE "B3 LDDR"
        RANGE LOW_WORK + 6, LOW_WORK + 7, 3
        TRY 0B3h, ANY_F
        NOTE_RAM LOW_WORK, 8

        irp FACTOR, 0, 3, 0FFFFh
        CASE "CE multiply"
        RANGE 1, 0FEDCh, FACTOR
        TRY 0CEh, ANY_A | ANY_BC | SHOW_Z
        endm

        irp RATES, 08h, 00h, 58h, 09h, 91h
        CASE "81 baud rate"
        RANGE RATES, 0, 0
        TRY 81h, ANY_A | ANY_BC | ANY_HL | SHOW_CY
        endm
        CASE "81 mode and command"
        RANGE 8, 4E27h, 0
        TRY 81h, ANY_A | ANY_BC | ANY_HL | SHOW_CY
        CASE "D4 without the card"
        PRINTS 0D4h, ANY_MAIN
        CASE "D3 without the card"
        call send
        db 0Fh, "a", END_OF_TEXT
        TRY 0D3h, ANY_MAIN
        NOTE_RAM COLUMNS, 1
        call note_screen
        CASE "10 without the card"
        call send
        db 0Eh, "a", 10h, END_OF_TEXT
        call note_screen
        jp finish

count_up:
        ld hl,LOW_WORK
_next:  ld (hl),l
        inc l
        jr nz,_next
        ret

give_text:
        ex (sp),hl
        ld de,WORK
_next:  ld a,(hl)
        ld (de),a
        inc hl
        inc de
        or a
        jr nz,_next
        ld de,WORK
        ld a,0A1h
        ex (sp),hl
        ret
last:
