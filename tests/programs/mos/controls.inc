; Every control code, in the width that is current.

CONTROL macro NAME
        CASE NAME
        call clear
        call send
        endm

SEEN    macro
        db END_OF_TEXT
        call note_screen
        endm

; Goes to the last column but two, on row A.
near_edge:
        ld (CURSOR + 1),a
        ld a,(COLUMNS)
        sub 3
        ld (CURSOR),a
        ret

EDGE    macro ROW
        db END_OF_TEXT
        ld a,ROW
        call near_edge
        call send
        endm

control_codes:
        CONTROL "text wraps at once"
        EDGE 0
        db "abc"
        SEEN
        CONTROL "text scrolls from the last cell"
        db "gone", CR, LF, "top"
        EDGE 23
        db "abcde"
        SEEN
        CONTROL "high codes and 7F print"
        db 0C1h, 0FEh, 7Fh - 1, 0A1h
        SEEN
        CONTROL "ignored codes"
        db "a", 00h, 02h, 03h, 05h, 09h, 1Bh, 1Ch, 1Fh, "b"
        SEEN
        CONTROL "04 right"
        db "abc", CR, 04h, "X"
        EDGE 23
        db 04h, "y", 04h, "z"
        SEEN
        CONTROL "06 delete"
        EDGE 0
        db "xyz", "next", 1Eh, "abcd", 08h, 08h, 08h, 06h
        SEEN
        CONTROL "06 in the last column"
        EDGE 0
        db "xyzw", 08h, 08h, 06h
        SEEN
        CONTROL "07 beep"
        db "a", 07h
        SEEN
        CONTROL "08 left"
        db 08h, "a", CR, LF, LF, 08h, "b", 08h, 08h
        SEEN
        CONTROL "0A down"
        db "a", LF, "b", AT, 5, 23, "c", LF, "d"
        SEEN
        CONTROL "0B up"
        db "a", 0Bh, "b", LF, LF, 0Bh, "c"
        SEEN
        CONTROL "0C clear"
        db "a", LF, "b", CLS
        SEEN
        CONTROL "0D return"
        db LF, "abc", CR, "X"
        SEEN
        CONTROL "15 erase to end of row"
        db "abcd"
        EDGE 0
        db "xyznext", 1Eh, 04h, 15h
        SEEN
        CONTROL "16 erase to end of screen"
        db AT, 0, 21, "keep", CR, LF, "abcd"
        EDGE 23
        db "xy", AT, 2, 22, 16h
        SEEN
        CONTROL "17 inverse"
        db "a", 17h, "b", 17h, "c"
        SEEN
        irp CODE, 06h, 15h, 1Ah
        CONTROL "17 and then 06, 15 or 1A"
        EDGE 0
        db "a", 17h, "b", 08h, 08h, CODE, 17h
        SEEN
        endm
        CONTROL "18 erase row"
        db "keep", CR, LF, "abcd"
        EDGE 1
        db "xyznext", 0Bh, 18h
        SEEN
        CONTROL "19 rub out"
        db "abcd", 08h, 19h, 1Eh, 19h
        SEEN
        CONTROL "19 from column 0"
        EDGE 0
        db "xyznext", CR, 19h
        SEEN
        CONTROL "1A insert"
        db "abcd"
        EDGE 0
        db "xyznext", 1Eh, 04h, 1Ah
        SEEN
        CONTROL "1D address"
        db AT, 9, 13, "a", AT, 0, 0, "b"
        SEEN
        CONTROL "1D column out of range"
        db AT, 3, 3, AT, 80, 5, "a"
        SEEN
        CONTROL "1D row out of range"
        db AT, 3, 3, AT, 7, 24, "a"
        SEEN
        CONTROL "1D step by step"
        db AT, END_OF_TEXT
        call note_state
        call send
        db 7, END_OF_TEXT
        call note_state
        call send
        db 2, END_OF_TEXT
        call note_state
        CONTROL "1E home"
        db "abc", LF, 1Eh
        SEEN
        CONTROL "14, 11 cursor off and on"
        db 14h, END_OF_TEXT
        call note_state
        call send
        db 11h, END_OF_TEXT
note_state:
        NOTE_RAM 0FB45h, 1
        NOTE_RAM CURSOR, 2
        ret
