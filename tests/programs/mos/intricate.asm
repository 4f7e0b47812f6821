; A fill that is too intricate for the original: 23 rows of 20 obstacles.

        include "probe.inc"
        include "screen.inc"

FILL_MODE       equ 0FBADh

main:   CASE "CD round a screenful of obstacles"
        call clear
        ld hl,obstacle
        ld bc,1800h + 8 * "#"
        rept 8
        ld a,(hl)
        MCAL 0C3h
        inc hl
        inc bc
        endm
        ld hl,23 * 20
_print: call send
        db "# ", END_OF_TEXT
        dec hl
        ld a,h
        or l
        jr nz,_print
        ld ix,250
        ld iy,100
        POKE FILL_MODE, 0FFh
        TRY 0CDh, ANY_MAIN | ANY_IX | ANY_IY | SHOW_CY
        call note_clear_pixels
        jp finish

; A hook for the fill to follow, and a hole that it cannot reach.
obstacle:
        db 00000000b
        db 01110000b
        db 01010100b
        db 01110100b
        db 00000100b
        db 01000100b
        db 01111100b
        db 00000000b

note_clear_pixels:
        ld hl,0
        ld bc,0
_byte:  call peek_vram
        cpl
_bit:   add a,a
        jr nc,_set
        inc hl
_set:   jr nz,_bit
        inc bc
        ld a,b
        cp 18h
        jr nz,_byte
        jp note_word
last:
