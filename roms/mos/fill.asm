; Flood fill, eight pixels at a time and breadth first, which keeps the list of places to
; come back to short. That list is a ring in sector_buffer: a line, a pixel and the bits
; just filled in that byte. IX reads it and IY writes it.

FILL_ENTRY_SIZE equ 3
FILL_RING_SIZE  equ SECTOR_SIZE / FILL_ENTRY_SIZE * FILL_ENTRY_SIZE
LEFT_PIXEL      equ 80h
RIGHT_PIXEL     equ 01h

; MCAL CD: fills the region round IX, IY. If fill_mode is FFh, clear pixels are set; if 0,
; set pixels are cleared. Carry if the shape was too intricate to finish.
; Changes A BC DE HL IX IY.
flood_fill:
        call discard_buffer
        call index_to_point
        call screen_position
        ccf
        ret nc
        ld ix,sector_buffer
        ld iy,sector_buffer
        xor a
        ld (fill_overflow),a
        ld a,e
        and 7
        ld b,a
        inc b
        ld l,RIGHT_PIXEL
_seed:  rrc l
        djnz _seed
        call fill_byte

_next:  push iy
        pop de
        push ix
        pop hl
        call compare_hl_de
        ld a,(fill_overflow)
        rra
        ret z
        ld d,(ix + 0)
        ld e,(ix + 1)
        ld l,(ix + 2)
        push hl
        push ix
        pop hl
        call next_fill_entry
        ex (sp),hl
        pop ix
        dec d
        call fill_byte
        inc d
        inc d
        call fill_byte
        dec d
        ld a,l
        rlca                    ; a pixel at one end of the byte seeds the other end of the next
        and RIGHT_PIXEL
        ld c,-8
        call nz,fill_beside
        ld a,l
        rrca
        and LEFT_PIXEL
        ld c,8
        call nz,fill_beside
        jr _next

; As fill_byte, for seeds A and the byte C pixels away, unless that is past the edge.
fill_beside:
        push de
        push hl
        ld l,a
        ld a,e
        add a,c
        ld e,a
        sbc a,a
        xor c                   ; a step left carries unless it wraps; a step right, if it does
        call p,fill_byte
        pop hl
        pop de
        ret

; In the byte at line D, pixel E, fills the runs that touch the bits in L, and lists them.
; Changes AF BC H.
fill_byte:
        ld a,d
        cp SCREEN_HEIGHT
        ret nc
        call read_bitmap
        ld h,a
        ld a,(fill_mode)
        xor h
        ld h,a                  ; the pixels that may be filled
        and l
        ret z
        push hl
        push bc
_spread:
        ld l,a
        add a,a
        or l
        ld b,l
        srl b
        or b
        and h
        cp l
        jr nz,_spread
        pop bc
        ld (iy + 0),d
        ld (iy + 1),e
        ld (iy + 2),a
        ld a,(fill_mode)
        xor h
        xor l
        call write_graphics_byte
        push de
        push iy
        pop hl
        call next_fill_entry
        push ix
        pop de
        call compare_hl_de
        jr z,_full
        push hl
        pop iy
_leave: pop de
        pop hl
        ret
_full:  ld a,1
        ld (fill_overflow),a
        jr _leave

; HL = the entry after the one at HL. Changes AF.
next_fill_entry:
        rept FILL_ENTRY_SIZE
        inc hl
        endm
        ld a,l
        cp low FILL_RING_SIZE
        ret nz
        ld a,h
        cp high (sector_buffer + FILL_RING_SIZE)
        ret nz
        ld hl,sector_buffer
        ret
