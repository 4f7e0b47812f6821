; Printing, reading and multiplying numbers.

; MCAL A9: prints HL as four hex digits and a space. Changes AF.
print_hex_word:
        ld a,h
        call print_hex_byte
        ld a,l

; MCAL AA: prints A as two hex digits and a space. Changes AF.
print_hex_spaced:
        call print_hex_byte

; MCAL A8. Changes A.
print_space:
        ld a," "
        jp console_out

; MCAL AB: prints A as two hex digits. Changes AF.
print_hex_byte:
        push af
        rrca
        rrca
        rrca
        rrca
        call print_hex_digit
        pop af
print_hex_digit:
        and 0Fh
        cp 10
        jr c,_digit
        add a,"A" - "0" - 10
_digit: add a,"0"
        jp console_out
