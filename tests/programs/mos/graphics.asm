; Points, lines, polygons and fills.

        include "probe.inc"
        include "screen.inc"

GRAPHICS_COLOUR equ 0FB39h
LINE_END        equ 0FB96h
ORIGIN          equ 0FB9Ah
POLYGON         equ 0FB9Eh
DASHES          equ 0FBA8h
DASH_COUNTER    equ 0FBACh
FILL_MODE       equ 0FBADh

XY      macro X, Y
        ld ix,X
        ld iy,Y
        endm

LINE    macro X, Y
        DOKE LINE_END, X
        DOKE LINE_END + 2, Y
        MCAL 0C8h
        endm

SHAPE   macro X, Y, RADIUS_X, RADIUS_Y, STEP
        DOKE POLYGON, X
        DOKE POLYGON + 2, Y
        DOKE POLYGON + 4, RADIUS_X
        DOKE POLYGON + 6, RADIUS_Y
        DOKE POLYGON + 8, STEP
        endm

; JOIN is `scf` to join the ends to the centre, else `or a`.
ARC     macro FROM, TO, JOIN
        ld de,FROM
        ld bc,TO
        JOIN
        TRY 0C9h, ANY_MAIN | ANY_ALT_BC_DE
        endm

; Shows the bottom left corner, and clears it.
PICTURE macro TILES, TILE_ROWS
        NOTE_PIXELS 0, 24 - TILE_ROWS, TILES, 8 * TILE_ROWS
        call clear
        endm

FILL_RULES      equ ANY_MAIN | ANY_IX | ANY_IY | SHOW_CY

main:   call clear
        POKE GRAPHICS_COLOUR, 31h
        CASE "C4 sets"
        XY 10, 190
        ld a,1
        TRY 0C4h, SHOW_Z
        NOTE_VRAM 8, 3
        NOTE_VRAM 2008h, 3
        CASE "C6 finds it"
        ld bc,10
        ld de,190
        TRY 0C6h, ANY_BC | ANY_DE | ANY_HL | SHOW_Z
        irp X, 10, 11, 256, -1
        CASE "C7"
        XY X, 190
        TRY 0C7h, ANY_BC | ANY_DE | ANY_HL | SHOW_Z
        endm
        CASE "CB locates it"
        XY 10, 190
        TRY 0CBh, ANY_DE | ANY_HL | SHOW_CY
        ld a,e
        call note_byte
        CASE "CB off the screen"
        XY 10, 192
        TRY 0CBh, ANY_MAIN | SHOW_CY
        CASE "C4 clears"
        XY 10, 190
        TRY 0C4h, SHOW_Z
        NOTE_VRAM 8, 3
        irp Y, 192, -1
        CASE "C4 off the screen"
        XY 10, Y
        ld a,1
        TRY 0C4h, SHOW_Z
        endm
        CASE "CC writes a byte and its colour"
        ld bc,123h
        TRY 0CCh, ANY_AF
        NOTE_VRAM 123h, 1
        NOTE_VRAM 2123h, 1
        CASE "CB after scrolling"
        call send
        db AT, 0, 23, LF, LF, LF, END_OF_TEXT
        XY 255, 3
        TRY 0CBh, ANY_DE | ANY_HL | SHOW_CY
        call clear

        DOKE ORIGIN, 100
        DOKE ORIGIN + 2, -5
        irp X, -100, 155, 156, -101
        CASE "CA adds the origin"
        ld bc,X
        ld de,7
        TRY 0CAh, ANY_A | ANY_HL | SHOW_CY
        endm
        CASE "C4 and C6 use it"
        XY -98, 6
        ld a,1
        MCAL 0C4h
        ld bc,-98
        ld de,6
        TRY 0C6h, ANY_BC | ANY_DE | ANY_HL | SHOW_Z
        PICTURE 1, 1
        DOKE ORIGIN, 0
        DOKE ORIGIN + 2, 0

        DOKE DASHES, 0503h
        DOKE DASHES + 2, 0906h
        CASE "C5 takes a step of the dashes"
        XY 0, 0
        TRY 0C5h, SHOW_Z
        NOTE_RAM DASH_COUNTER, 1
        CASE "C8 dashed"
        XY 1, 0
        DOKE LINE_END, 31
        DOKE LINE_END + 2, 0
        TRY 0C8h, ANY_AF | ANY_DE | ANY_ALT_BC_DE
        NOTE_RAM DASH_COUNTER, 1
        NOTE_PIXELS 0, 23, 4, 8
        call clear

        DOKE DASHES, 00FFh
        DOKE DASHES + 2, 0
        CASE "C8 in every direction"
        irp OFFSET, -8, -3, 4, 15
        XY 16, 16
        LINE 28, 16 + (OFFSET)
        XY 16, 16
        LINE 4, 16 + (OFFSET)
        XY 16, 16
        LINE 16 + (OFFSET), 0
        endm
        NOTE_RAM DASH_COUNTER, 1
        PICTURE 4, 4
        CASE "C8 from off the screen, and of one point"
        XY -300, -100
        LINE 20, 7
        XY 1, 6
        LINE 1, 6
        PICTURE 3, 1

        CASE "C9 circle"
        SHAPE 15, 15, 14, 14, 16
        ARC 0, 1024, or a
        NOTE_RAM DASH_COUNTER, 1
        PICTURE 4, 4
        CASE "C9 pentagon"
        SHAPE 20, 12, 19, 11, 205
        ARC 0, 1024, or a
        PICTURE 5, 3
        CASE "C9 sector"
        SHAPE 12, 3, 20, 20, 32
        ARC 40, 300, scf
        PICTURE 5, 3
        CASE "C9 through angle 0"
        SHAPE 2, 8, 7, 7, 64
        ARC 900, 128, or a
        SHAPE 12, 8, 7, 7, 64
        ARC -128, 128, or a
        PICTURE 3, 2
        CASE "C9 from an angle to itself"
        SHAPE 8, 4, 7, 3, 128
        ARC 0, 0, or a
        PICTURE 2, 1

        CASE "CD fills round an island"
        SHAPE 15, 8, 14, 7, 128
        ld de,0
        ld bc,1024
        or a
        MCAL 0C9h
        XY 12, 5
        LINE 18, 5
        LINE 15, 11
        LINE 12, 5
        POKE FILL_MODE, 0FFh
        XY 5, 8
        TRY 0CDh, FILL_RULES
        NOTE_PIXELS 0, 22, 4, 16
        CASE "CD on a pixel that is set"
        XY 5, 8
        TRY 0CDh, FILL_RULES
        CASE "CD off the screen"
        XY -5, 8
        TRY 0CDh, FILL_RULES
        CASE "CD clears"
        POKE FILL_MODE, 0
        XY 5, 8
        TRY 0CDh, FILL_RULES
        PICTURE 4, 2
        CASE "CD stops at the edges"
        XY 0, 7
        LINE 7, 0
        POKE FILL_MODE, 0FFh
        XY 100, 100
        TRY 0CDh, FILL_RULES
        NOTE_VRAM 0, 1
        NOTE_VRAM 0F8h, 1
        NOTE_VRAM 17FFh, 1
        NOTE_VRAM 37FFh, 1
        PICTURE 2, 1
        jp finish
last:
