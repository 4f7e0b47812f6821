; Working on RAM, half of which lies under the ROM.

; DE = the RAM word at HL, and HL moves past it. Changes A.
read_ram_word:
        call read_ram
        ld e,a
        inc hl
        call read_ram
        ld d,a
        inc hl
        ret

; MCAL 85: fills HL to DE inclusive with C. Carry if DE is below HL. Changes A BC DE HL.
fill_memory:
        ex de,hl
        or a
        sbc hl,de
        ret c
        ex de,hl
        inc de
_next:  ld (hl),c
        inc hl
        dec de
        ld a,d
        or e
        jr nz,_next
        ret

; MCAL 82: copies HL to DE inclusive to BC, which may overlap. Carry if DE is below HL.
; Changes A BC DE HL.
copy_memory:
        ex de,hl
        or a
        sbc hl,de
        ret c
        push bc
        ld b,h                  ; the length, less one
        ld c,l
        pop hl
        call compare_hl_de
        jr nc,_from_the_end
        ex de,hl
        inc bc
        or a
        jp ldir_ram
_from_the_end:
        add hl,bc
        ex de,hl
        add hl,bc
        inc bc
        or a
        jp lddr_ram

; Sets Z and carry as HL - DE would.
compare_hl_de:
        push hl
        or a
        sbc hl,de
        pop hl
        ret

; MCALs 97 and 98: leave the ROM through a vector.
cold_start:
        ld hl,(cold_vector)
        jr jump_to_ram
warm_start:
        ld hl,(warm_vector)
jump_to_ram:
        push hl
        jp toggle_paging
