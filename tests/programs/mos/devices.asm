; The printer and the serial port. The test notes what reaches each, and sends one byte.

        include "probe.inc"
        include "screen.inc"

main:   CASE "9F prints"
        ld a,"p"
        TRY 9Fh, ANY_F
        CASE "12 echoes to the printer until 13"
        call send
        db CLS, "a", 12h, "b", CR, LF, 17h, 17h, AT, 2, 3, "c", END_OF_TEXT
        NOTE_RAM 0FB45h, 1
        call send
        db 13h, "d", END_OF_TEXT
        NOTE_RAM 0FB45h, 1
        CASE "01 prints the screen"
        call send
        db 0Fh, "top", AT, 28, 23, "e", 0C1h, "d", AT, 4, 4, 01h, END_OF_TEXT
        call note_screen
        CASE "A0 sends"
        ld a,"s"
        TRY 0A0h, 0
        ld a,"t"
        MCAL 0A0h
        CASE "A1 receives"
        TRY 0A1h, ANY_F
        irp RATES, 00h, 14h, 85h
        CASE "81 sets the CTC's constants"
        ld hl,RATES
        ld de,0
        MCAL 81h
        ld c,28h
        call highest_count      ; the old count has to run out first
        call note_constant
        inc c
        call note_constant
        endm
        jp finish

note_constant:
        call highest_count
        jp note_byte

; A = the highest count that channel C shows.
highest_count:
        ld de,0
        ld b,0
_read:  in a,(c)
        cp b
        jr c,_next
        ld b,a
_next:  dec e
        jr z,_turn
        nop                     ; an uneven pace, so as to meet every count
        bit 0,e
        jr z,_read
        inc hl
        jr _read
_turn:  inc d
        bit 4,d
        jr z,_read
        ld a,b
        ret
last:
