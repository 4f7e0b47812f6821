; The control codes in 80 columns.

        include "probe.inc"
        include "screen.inc"
        include "controls.inc"

main:   CASE "10 selects 80 columns"
        call send
        db 17h, 10h, END_OF_TEXT
        NOTE_RAM 0FB42h, 4
        NOTE_RAM 0FB4Ah, 4
        NOTE_RAM COLUMNS, 1
        call control_codes

        CASE "D4 status line"
        call clear
        ld hl,WORK
        ld b,80
_fill:  ld (hl),b
        inc hl
        djnz _fill
        ld de,WORK
        TRY 0D4h, ANY_MAIN
        call note_status_line
        CASE "it stays in place"
        call send
        db AT, 0, 23, LF, LF, LF, "x", END_OF_TEXT
        call note_status_line
        NOTE_RAM 0FB4Ch, 2
        call note_screen
        CASE "D0 in inverse"
        call send
        db CLS, 17h, END_OF_TEXT
        ld a,"x"
        MCAL 0D0h
        call note_screen
        call send
        db 17h, AT, 5, 9, END_OF_TEXT
        CASE "D1 locates a cell"
        TRY 0D1h, ANY_F | ANY_DE | ANY_HL
        CASE "the display start wraps"
        ld de,WORK
        MCAL 0D4h
        ld b,30
_scroll:
        ld a,LF
        MCAL 9Eh
        djnz _scroll
        NOTE_RAM 0FB4Ch, 2
        call note_status_line
        CASE "a clear and the status line"
        call clear
        NOTE_RAM 0FB4Ch, 2
        call note_status_line
        CASE "D3 sets the card up"
        TRY 0D3h, ANY_MAIN
        NOTE_RAM 0FB45h, 1
        NOTE_RAM COLUMNS, 1
        jp finish

; Notes its first and last cells.
note_status_line:
        ld hl,(CURSOR)
        push hl
        ld hl,256 * 24
        call _cell
        ld hl,256 * 24 + 79
        call _cell
        pop hl
        ld (CURSOR),hl
        ret
_cell:  ld (CURSOR),hl
        MCAL 0D1h
        MCAL 0C2h
        jp note_byte
last:
