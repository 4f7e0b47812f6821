; Text in 32 and 40 columns, drawn into the Graphics II bitmap so that it mixes with
; graphics. The character map keeps the codes, for reading back.

NARROW_CELL     equ 11111100b
WIDE_CELL       equ 11111111b

; HL = the cells before row D, column E. Changes AF BC.
cell_offset:
        ld h,0
        ld l,e
        ld a,(columns)
        ld b,h
        ld c,a
        ld a,d
        inc a
_row:   dec a
        ret z
        add hl,bc
        jr _row

; For code A at row D, column E: BC = the address in the character map, DE = the bitmap
; address were the cell eight pixels wide, HL = the address in the font. Changes AF.
bitmap_locate:
        push af
        call cell_offset
        ld bc,VRAM_TEXT
        add hl,bc
        ex (sp),hl
        push hl
        call pattern_address
        ld d,b
        ld e,c
        pop hl
        ld l,h
        ld h,high (VRAM_FONT / GLYPH_SIZE)
        add hl,hl
        add hl,hl
        add hl,hl
        pop bc
        ret

; BC = the bitmap address that the name table gives for row D, tile E. Changes AF HL.
pattern_address:
        ld a,d
        rrca                    ; the third in the low bits, its row times 32 in the high
        rrca
        rrca
        ld l,a
        and 3
        ld h,a
        xor l
        or e
        ld c,a
        ld a,high VRAM_NAMES
        add a,h
        ld b,a
        rst VRAM_READ
        ld l,a
        add hl,hl
        add hl,hl
        add hl,hl
        ld b,h
        ld c,l
        ret

; Draws code A at the cursor, given BC DE HL from bitmap_locate. Changes AF BC DE HL.
bitmap_draw:
        rst VRAM_WRITE
        push de
        ld b,h
        ld c,l
        ld e,GLYPH_SIZE
        call vram_to_buffer
        pop bc
        ld a,(columns)
        cp 40
        jr z,_narrow
        ld a,(console_flags)
        rla                     ; INVERSE_BIT
        LD_PAIR hl, WIDE_CELL, 0
        call c,align_glyph
        ld hl,video_buffer
        jr write_tile

_narrow:
        ld de,(cursor)
        ld a,e
        add a,a
        add a,e
        add a,a                 ; x = 6 * column
        ld e,a
        srl e
        srl e
        srl e
        and 7
        ld l,a
        ld h,NARROW_CELL
        call align_glyph
        ld a,h
        push hl
        push de
        call merge_tile
        pop de
        pop hl
        inc e
        ld a,l
        or a
        ret z

; Copies the bits of video_buffer that are in mask A to row D, tile E. Changes AF BC DE HL.
merge_tile:
        push af
        call pattern_address
        call vram_seek_read
        pop af
        push bc
        cpl
        ld c,a
        ld b,GLYPH_SIZE
        ld hl,video_buffer
        ld de,video_buffer + GLYPH_SIZE
_line:  in a,(VDP_DATA)
        xor (hl)
        and c
        xor (hl)
        ld (de),a
        inc l
        inc e
        djnz _line
        pop bc

; Copies the glyph at HL to the tile at BC, in the text colour. Changes AF BC DE HL.
write_tile:
        ld e,GLYPH_SIZE
        call ram_to_vram
        ld de,GLYPH_SIZE
        jp colour_bitmap

; Inverts the glyph in video_buffer if need be, and rotates it L pixels right, so that what
; spills into the next tile is in the high bits. HL = the cell's mask H, spread over the
; two tiles likewise. Changes AF.
align_glyph:
        push bc
        push de
        ld c,l
        ld a,(console_flags)
        rla                     ; INVERSE_BIT
        sbc a,a
        ld l,a
        ld de,video_buffer
_line:  ld a,(de)
        xor l
        ld b,c
        inc b
        rlca
_rotate:
        rrca
        djnz _rotate
        ld (de),a
        inc e
        ld a,e
        cp low (video_buffer + GLYPH_SIZE)
        jr nz,_line
        ld l,b
        inc c
        jr _count
_shift: srl h
        rr l
_count: dec c
        jr nz,_shift
        pop de
        pop bc
        ret

; Changes AF BC DE HL.
bitmap_clear:
        ld bc,VRAM_BITMAP
        ld de,BITMAP_SIZE
        call blank_bitmap
        ld bc,VRAM_TEXT
        ld de,TEXT_SIZE
        call blank_codes
        xor a
        ld (scroll_rotation),a
        ld b,a
        call name_third
        call name_third
        jr name_third

; Rather than move 12 KiB, this renumbers the rows: each third's top row becomes its
; bottom row, and only those are copied or cleared. Such a row shows in the wrong place
; until its third is renumbered, so that follows at once. Changes AF BC DE HL.
bitmap_scroll:
        ld a,(columns)
        ld e,a
        ld d,0
        push de
        ld hl,VRAM_TEXT
        ld b,h
        ld c,l
        add hl,de
        ld a,1 + (TEXT_SIZE - 40) / VIDEO_BUFFER_SIZE
        call vram_copy
        LD_PAIR de, ROWS - 1, 0
        call bitmap_locate
        pop de
        call blank_codes

        ld hl,scroll_rotation
        ld a,(hl)
        ld b,a
        ld c,0
        inc a
        and 7
        ld (hl),a
        call lift_row
        call lift_row
        ld de,ROW_SIZE
        call blank_bitmap

; Writes the names of the third that holds the pixels or colours at B * 256, for the
; present rotation. BC = the same row's pixels in the next third. Changes AF HL.
name_third:
        res COLOURS_BIT,b
        ld h,b
        ld a,b
        rrca                    ; divided by THIRD_SIZE
        rrca
        rrca
        and 3
        add a,high VRAM_NAMES
        ld b,a
        ld c,0
        rst VRAM_SEEK
        ld a,(scroll_rotation)
        rrca                    ; times NAMES_PER_ROW
        rrca
        rrca
        ld b,c
_name:  out (VDP_DATA),a
        inc a
        nop
        nop
        djnz _name
        ld a,h
        add a,high THIRD_SIZE
        ld b,a
        ret

; Copies pixels and colours to the row at BC from a third further down, and renumbers its
; third. BC moves down a third. Changes AF DE HL.
lift_row:
        call lift_bytes
        set COLOURS_BIT,b
        call lift_bytes
        jr name_third

lift_bytes:
        ld hl,THIRD_SIZE
        add hl,bc
        ld a,ROW_SIZE / VIDEO_BUFFER_SIZE
        call vram_copy
        dec b
        ret

; Clears DE bytes of the bitmap at BC to the text colour. Changes AF BC DE HL.
blank_bitmap:
        push de
        xor a
        call vram_fill
        pop de
colour_bitmap:
        set COLOURS_BIT,b
        ld a,(text_colour)
        jp vram_fill

; Blanks DE codes of the character map at BC. Changes AF DE HL.
blank_codes:
        ld a," "
        jp vram_fill
