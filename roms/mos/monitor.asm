; The monitor's prompt. A command is a letter and up to three hex numbers, and is the MCAL
; with that letter's number: it gets the numbers in HL, DE and BC, and what follows in DE'.

LETTERS         equ 26

; MCAL 9A.
enter_monitor:
        call start_line
        rst PRINT_TEXT
        db "Monitor: A-H M R T W X Y ", "Z" | LAST
        jr monitor

bad_command:
        call start_line
        rst PRINT_TEXT
        db "Bad command", BELL | LAST

monitor:
        ld sp,stack_top
        ei
        call start_line
        ld a,(prompt_glyph)
        rst PRINT
        call read_command_line
        jr z,monitor
        inc de
        call upper_case
        sub "A"
        cp LETTERS
        jr nc,bad_command
        ld hl,command_done
        push hl
        ld hl,(mcal_table_pointer)
        push af
        TABLE_WORD
        pop af
        push hl
        cp "H" - "A"            ; the one command that reads its own, decimal, argument
        jp z,skip_separators
        ld b,3
_number:
        call skip_separators
        call parse_hex_word
        push hl
        djnz _number
        push de
        exx
        pop de
        exx
        pop bc
        pop de
        pop hl
        ret

command_done:
        jr c,bad_command
        jr monitor

; Reads a line; DE is on its first word, and A that word's first character. Z if none.
read_command_line:
        ld de,line_buffer
        call read_line
        jp skip_separators
