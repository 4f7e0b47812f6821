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

; MCAL 83: prints HL in decimal. Changes AF BC DE HL.
print_decimal:
        xor a
        ld b,16
_divide:
        add hl,hl
        rla
        cp 10
        jr c,_less
        sub 10
        inc l
_less:  djnz _divide
        push af
        ld a,h
        or l
        call nz,print_decimal
        pop af
        jr print_hex_digit

; MCAL 87: HL = the decimal number at DE, which ends with a 0, and prints it in hex.
; Carry, and nothing printed, if it is no such number. Changes A BC DE.
decimal_to_hex:
        ld hl,0
_next:  ld a,(de)
        or a
        jr z,_print
        inc de
        sub "0"
        cp 10
        ccf
        ret c
        push de
        push af
        ex de,hl
        ld bc,10
        call multiply
        pop af
        ld c,a
        ld a,e
        pop de
        add a,-1
        ret c
        add hl,bc
        jr nc,_next
        ret
_print: call print_hex_word
        or a
        ret

; MCAL AC: HL = up to four hex digits at DE, which moves past them. Carry if there were
; fewer. Changes A.
parse_hex_word:
        push bc
        ld b,4
        call parse_hex_digits
        pop bc
        ret

; MCAL AD: A = the two hex digits at DE, which moves past them. Else carry, A = 0 and DE is
; just past the bad character.
parse_hex_byte:
        push bc
        push hl
        ld b,2
        call parse_hex_digits
        ld a,l
        pop hl
        pop bc
        ret nc
        inc de
        ld a,0
        ret

; As parse_hex_word, for B digits. Changes A B.
parse_hex_digits:
        ld hl,0
_next:  ex de,hl
        call read_ram
        ex de,hl
        call upper_case
        sub "0"
        cp 10
        jr c,_digit
        sub "A" - "0"
        cp 6
        ccf
        ret c
        add a,10
_digit: add hl,hl
        add hl,hl
        add hl,hl
        add hl,hl
        or l
        ld l,a
        inc de
        djnz _next
        ret

; MCAL B0: moves DE past spaces and commas. A = the character there; Z if it is 0.
skip_separators:
        dec de
_next:  inc de
        ld a,(de)
        cp " "
        jr z,_next
        cp ","
        jr z,_next
        or a
        ret

; MCAL CE: DEHL = DE x BC. Z if DE is 0. Changes A.
multiply:
        ld hl,0
        ld a,16
_bit:   add hl,hl
        rl e
        rl d
        jr nc,_next
        add hl,bc
        jr nc,_next
        inc de
_next:  dec a
        jr nz,_bit
        ld a,d
        or e
        ret
