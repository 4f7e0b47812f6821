; The monitor's commands that are not also general routines. Carry reports bad arguments.

CURSOR_LEFT     equ 08h
DEFAULT_WIDTH   equ 8

; MCAL 80: prints HL + DE, DE - HL, and the offset of a JR at HL to DE. Changes AF DE HL.
arithmetic:
        push hl
        add hl,de
        call print_hex_word
        pop hl
        ex de,hl
        or a
        sbc hl,de
        call print_hex_word
        dec hl
        dec hl
        ld a,l
        rla
        ld a,h
        adc a,0                 ; 0 if H only extends L's sign
        jr nz,_too_far
        ld a,l
        call print_hex_byte
        or a
        ret
_too_far:
        rst PRINT_TEXT
        db "-", "-" | LAST
        or a
        ret

; MCAL 8C: shows the byte at HL to be typed over, and stores as many as the line then holds.
; A full stop ends it. Changes AF BC DE HL.
modify_memory:
        call print_hex_word
        call read_ram
        call print_hex_byte
        rst PRINT_TEXT
        db CURSOR_LEFT, CURSOR_LEFT | LAST
        call read_command_line
        push hl
        call parse_hex_word     ; the line may be an earlier one, edited
        jr nc,_address
        ex (sp),hl
_address:
        pop af
_byte:  call skip_separators
        jr z,modify_memory
        cp "."
        ret z
        call parse_hex_byte
        jr c,_bad
        ld (hl),a
        inc hl
        jr _byte
_bad:   rst PRINT_TEXT
        db "?", CR, LF | LAST
        jr modify_memory

; MCALs 91 and 96: as read_sectors and write_sectors, with the drive's digit at DE'.
; An error ends in the monitor. Changes AF BC DE HL DE'.
read_command:
        call drive_argument
        call read_sectors
        jr check_transfer
write_command:
        call drive_argument
        call write_sectors
check_transfer:
        or a
        ret z
        call print_disk_error
        jp monitor

; A = the drive whose digit is at DE', or 0 if there is none. Changes F DE'.
drive_argument:
        exx
        call skip_separators
        exx
        ret z
        sub "0"
        cp DRIVES
        ret c
        jp bad_command

; MCAL 93: shows RAM from HL to DE, C bytes to a line, until ESC. Changes AF BC HL.
tabulate:
        ld a,c
        or a
        jr nz,_line
        ld c,DEFAULT_WIDTH
_line:  call print_hex_word
        push hl
        ld b,c
_hex:   call read_ram
        call print_hex_spaced
        call tabulate_step
        jr c,_hex
        pop hl
        ld b,c
_text:  call read_ram
        and LAST - 1
        cp " "
        jr nc,_show
        ld a,"."
_show:  rst PRINT
        call tabulate_step
        jr c,_text
        dec hl
        call compare_hl_de
        ret nc
        inc hl
        call print_newline
        call poll_key
        ld b,a
        xor a
        ld (pending_key),a
        ld a,b
        xor ESC
        jr nz,_line
        ret

; Steps HL and counts down B. Carry if the line goes on. Changes F.
tabulate_step:
        call compare_hl_de
        inc hl
        ret nc
        dec b
        ret nz
        ccf
        ret

; Changes AF BC DE HL.
show_registers:
        call start_line
        ld l,0

; MCAL 99: prints the saved main registers for L = 0, the alternates for 1, and the rest
; for 2. Changes AF BC DE HL.
print_registers:
        ld a,l
        cp 2
        jr z,_others
        ccf
        ret c
        ld hl,saved_main
        ld c," "
        or a
        jr z,_set
        ld hl,saved_alternates
        ld c,"'"
_set:   ld a,c
        rst PRINT
        rst PRINT_TEXT
        db "A  BC   DE   HL   PC  SZ-H-PN", "C" | LAST
        ld a,c
        rst PRINT
        call print_register_values
        ld b,8
_flag:  xor a
        rl c
        rla
        call print_hex_digit
        djnz _flag
        or a
        ret
_others:
        rst PRINT_TEXT
        db " I  IX   IY   SP   P", "C" | LAST
        ld hl,saved_registers

; On a new line, prints the high byte of the word at HL, three more words and the PC.
; C = that first word's low byte. No carry. Changes A B DE HL.
print_register_values:
        call print_newline
        call read_ram_word
        ld c,e
        ld a,d
        call print_hex_spaced
        ld b,3
_word:  call read_ram_word
        ex de,hl
        call print_hex_word
        ex de,hl
        djnz _word
        ld hl,(saved_pc)
        call print_hex_word
        or a
        ret
