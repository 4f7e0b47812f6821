; Routines through which a test reaches the ports, as a program would.

        include "dos.inc"

PSG_SELECT      equ 02h
PSG_DATA        equ 03h
PSG_ROWS        equ 14
PSG_COLUMNS     equ 15
ADC_PORT        equ 38h
PPI_A           equ 50h
PPI_B           equ 51h
PPI_CONTROL     equ 53h
PPI_A_OUT_B_IN  equ 82h

        org 100h
        jp start
        jp read_port            ; 103h
        jp write_port           ; 106h
        jp scan_with_psg        ; 109h
        jp scan_with_ppi        ; 10Ch
        jp read_under_rom       ; 10Fh
        jp convert              ; 112h

start:  stand_by

; A = port BC
read_port:
        in a,(c)
        ret

; Port BC = A
write_port:
        out (c),a
        ret

; B = the row lines. Gives the column lines in A.
scan_with_psg:
        ld a,PSG_ROWS
        out (PSG_SELECT),a
        ld a,b
        out (PSG_DATA),a
        ld a,PSG_COLUMNS
        out (PSG_SELECT),a
        in a,(PSG_SELECT)
        ret

scan_with_ppi:
        ld a,PPI_A_OUT_B_IN
        out (PPI_CONTROL),a
        ld a,b
        out (PPI_A),a
        in a,(PPI_B)
        ret

; Starts a conversion of ADC channel A, and reads the ADC into A after 13 x B + 6 T-states.
convert:
        out (ADC_PORT),a
        djnz $
        in a,(ADC_PORT)
        ret

; With the ROM paged in, writes A to (HL) and reads it into B. Then reads the RAM there into C.
read_under_rom:
        push hl
        ld hl,paging_code
        ld de,0C000h
        ld bc,paging_end - paging_code
        ldir
        pop hl
        jp 0C000h
paging_code:
        out (24h),a
        ld (hl),a
        ld b,(hl)
        in a,(24h)
        ld c,(hl)
        ret
paging_end:
