; How text reaches VRAM. The glyphs are the program's own, so the firmware's font is no part.

        include "probe.inc"
        include "screen.inc"

TEXT_COLOUR     equ 0FB38h
ROTATION        equ 0FB4Eh
OWN             equ "#"

main:   CASE "C1 sets the write address"
        ld bc,1800h + 8 * OWN
        TRY 0C1h, 0
        ld hl,glyph
        ld b,8
_line:  ld a,(hl)
        out (08h),a
        inc hl
        djnz _line
        CASE "C2 reads"
        ld bc,1800h + 8 * OWN + 1
        TRY 0C2h, ANY_F
        CASE "C3 writes, and leaves the next address"
        ld bc,3B04h
        TRY 0C3h, 0
        out (08h),a
        NOTE_VRAM 3B03h, 4

        CASE "40 columns"
        call clear
        POKE TEXT_COLOUR, 61h
        call send
        db OWN, OWN, 17h, OWN, 17h, OWN, OWN, 08h, 08h, " ", END_OF_TEXT
        NOTE_PIXELS 0, 0, 5, 8
        CASE "their colours"
        NOTE_VRAM 201Fh, 2
        CASE "a cell colours only the tiles that it touches"
        POKE TEXT_COLOUR, 23h
        call send
        db AT, 3, 1, OWN, AT, 4, 2, OWN, AT, 1, 3, OWN, END_OF_TEXT
        irp ADDRESS, 210Fh, 2117h, 2217h, 221Fh, 2307h, 230Fh
        NOTE_VRAM ADDRESS, 2
        endm
        CASE "D1 in 40 columns"
        call send
        db AT, 7, 9, END_OF_TEXT
        TRY 0D1h, ANY_F | ANY_DE

        irp CODE, 06h, 15h, 1Ah
        CASE "06, 15 and 1A redraw in inverse"
        call send
        db CLS, OWN, OWN, OWN, 08h, 08h, 17h, CODE, 17h, END_OF_TEXT
        NOTE_PIXELS 0, 0, 4, 2
        endm

        CASE "32 columns"
        call send
        db 0Fh, OWN, 17h, OWN, 17h, END_OF_TEXT
        NOTE_PIXELS 0, 0, 3, 8
        CASE "a clear colours everything"
        NOTE_VRAM 37FFh, 1
        CASE "D1 in 32 columns"
        call send
        db AT, 7, 9, END_OF_TEXT
        TRY 0D1h, ANY_F

        CASE "scrolling moves pixels and colours across the thirds"
        POKE TEXT_COLOUR, 45h
        call send
        db AT, 1, 17, OWN, AT, 0, 23, END_OF_TEXT
        POKE TEXT_COLOUR, 67h
        ld b,11
_scroll:
        ld a,LF
        MCAL 9Eh
        djnz _scroll
        NOTE_RAM ROTATION, 1
        irp ADDRESS, 3800h, 389Fh, 3AFEh, 2107h, 3207h
        NOTE_VRAM ADDRESS, 2
        endm
        NOTE_PIXELS 0, 6, 3, 8
        CASE "D1 after scrolling"
        TRY 0D1h, ANY_F
        CASE "a clear undoes the rotation"
        call clear
        NOTE_RAM ROTATION, 1
        NOTE_VRAM 3800h, 2

        CASE "text follows the name table"
        ld bc,3800h
        ld a,2
        MCAL 0C3h
        call send
        db OWN, END_OF_TEXT
        NOTE_VRAM 0, 1
        NOTE_VRAM 10h, 1
        CASE "a poked width"
        call send
        db 0Eh, END_OF_TEXT
        POKE COLUMNS, 32
        call send
        db AT, 1, 23, OWN, LF, END_OF_TEXT
        NOTE_PIXELS 0, 22, 3, 2
        call note_screen
        CASE "a poked cursor"
        call send
        db 0Eh, END_OF_TEXT
        DOKE CURSOR, 0504h
        call send
        db "a", END_OF_TEXT
        call note_screen
        jp finish

glyph:  db 0FFh, 81h, 0C2h, 0A4h, 98h, 55h, 0AAh, 0F0h
last:
