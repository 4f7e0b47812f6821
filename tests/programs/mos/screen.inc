; Printing for a conformance program, and noting what is on the screen.

CURSOR          equ 0FB4Ah
COLUMNS         equ 0FB4Fh
ROWS            equ 24
END_OF_TEXT     equ 0FFh
AT              equ 1Dh
CLS             equ 0Ch

NOTE_VRAM macro ADDRESS, LENGTH
        ld bc,ADDRESS
        ld e,LENGTH
        call note_vram
        endm

; Prints the bytes after the call, up to END_OF_TEXT, with MCAL 9E.
send:   ex (sp),hl
        push af
_next:  ld a,(hl)
        inc hl
        cp END_OF_TEXT
        jr z,_done
        MCAL 9Eh
        jr _next
_done:  pop af
        ex (sp),hl
        ret

clear:  call send
        db CLS, END_OF_TEXT
        ret

; A = the VRAM byte at BC, whatever the width.
peek_vram:
        ld a,c
        out (09h),a
        ld a,b
        out (09h),a
        ex (sp),hl
        ex (sp),hl
        in a,(08h)
        ret

note_vram:
        call peek_vram
        call note_byte
        inc bc
        dec e
        jr nz,note_vram
        ret

; Notes the cursor's column and row, then each row that is not blank, read with MCALs D1
; and C2. A code from 80h up appears after a tilde.
note_screen:
        call note_text
        db " cursor", 0
        NOTE_RAM CURSOR, 2
        ld hl,(CURSOR)
        push hl
        ld h,0
_row:   ld l,0
        ld (CURSOR),hl
        ld de,(transcript_end)  ; where to cut back to
        call note_text
        db LF, " ", 0
        ld a,h
        call note_byte
        call note_text
        db " |", 0
_cell:  ld (CURSOR),hl
        push de
        push hl
        MCAL 0D1h
        MCAL 0C2h
        pop hl
        pop de
        ld c,a
        rla
        ld a,"~"
        call c,note_char
        ld a,c
        and 7Fh
        cp " "
        jr nc,_visible
        ld a,"?"
_visible:
        call note_char
        ld a,c
        cp " "
        jr z,_blank
        ld de,(transcript_end)
_blank: inc l
        ld a,(COLUMNS)
        cp l
        jr nz,_cell
        xor a
        ld (de),a
        ld (transcript_end),de
        inc h
        ld a,h
        cp ROWS
        jr nz,_row
        pop hl
        ld (CURSOR),hl
        ret

; Notes the pixels of the top D lines, E tiles wide, from tile row H and tile L, as shown.
note_pixels:
        ld c,0
_line:  call note_text
        db LF, "  ", 0
        push de
        push hl
_tile:  push bc
        push hl
        ld a,c
        rrca
        rrca
        rrca
        and 1Fh
        add a,h                 ; the tile row
        push bc
        ld c,l
        ld l,a
        ld h,0
        rept 5
        add hl,hl
        endm
        ld b,38h
        add hl,bc
        ld b,h
        ld c,l
        call peek_vram
        ld l,a
        ld a,h
        sub 38h
        ld h,a
        add hl,hl
        add hl,hl
        add hl,hl
        pop bc
        ld a,c
        and 7
        or l
        ld b,h
        ld c,a
        call peek_vram
        ld c,a
        ld b,8
_pixel: rl c
        ld a,"."
        jr nc,_note
        ld a,"@"
_note:  call note_char
        djnz _pixel
        pop hl
        pop bc
        inc l
        dec e
        jr nz,_tile
        pop hl
        pop de
        inc c
        dec d
        jr nz,_line
        ret

NOTE_PIXELS macro TILE, TILE_ROW, TILES, LINES
        ld hl,256 * (TILE_ROW) + TILE
        ld de,256 * (LINES) + TILES
        call note_pixels
        endm
