; Prints through MOS, and then takes the VDP over as a key says:
; T, text mode; G, Graphics I; D, draws over the bitmap; B, blanks the display.

        include "dos.inc"

VDP_DATA        equ 08h
VDP_CONTROL     equ 09h
WRITE           equ 4000h
NAMES           equ 3800h
COLOURS         equ 2000h
FONT_PAGE       equ 3           ; MOS keeps its font, in ASCII order, at 1800h

register macro number, value
        ld hl,8000h + number * 256 + value
        call control
        endm

        org 100h
        ld de,by_mos
        dos PRINT_STRING
wait:   ld e,0FFh
        dos DIRECT_CONSOLE
        cp 'T'
        jr z,text_mode
        cp 'G'
        jr z,tile_mode
        cp 'D'
        jr z,draw_over
        cp 'B'
        jr nz,wait
        register 1, 80h
stay:   jr stay

draw_over:
        ld hl,WRITE
        ld de,1800h
        ld b,0A5h
        call fill
        jr stay

text_mode:
        register 1, 0D0h
        jr own_text
tile_mode:
        register 3, COLOURS / 40h
        ld hl,WRITE + COLOURS
        ld de,32
        ld b,0F1h
        call fill
own_text:
        register 0, 0
        register 4, FONT_PAGE
        ld hl,WRITE + NAMES
        ld de,768
        ld b,' '
        call fill
        ld hl,WRITE + NAMES + 160
        call control
        ld hl,by_hand
put:    ld a,(hl)
        or a
        jr z,stay
        out (VDP_DATA),a
        inc hl
        jr put

; Fills DE bytes of VRAM from HL with B.
fill:   call control
again:  ld a,b
        out (VDP_DATA),a
        dec de
        ld a,d
        or e
        jr nz,again
        ret

control:
        ld a,l
        out (VDP_CONTROL),a
        ld a,h
        out (VDP_CONTROL),a
        ret

by_mos:  db "Printed by MOS$"
by_hand: db "Written by hand",0
