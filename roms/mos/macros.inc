; Fills up to an address that programs depend on, and fails if the code has passed it.
PAD_TO  macro ADDRESS
        if $ > (ADDRESS)
        .error The code runs past a fixed address
        endif
        ds (ADDRESS) - $
        endm

; Loads two 8-bit values with one instruction.
LD_PAIR macro PAIR, HIGH_BYTE, LOW_BYTE
        ld PAIR,256 * (HIGH_BYTE) + (LOW_BYTE)
        endm

; Code that reset copies to RAM is assembled in the ROM, between RUNS_AT and the
; next ordinary label. RAM_LABEL names a place in the copy; FIXED also holds it to
; a published address.
RUNS_AT macro ADDRESS
TO_RAM  defl ADDRESS - $
        endm

RAM_LABEL macro NAME
NAME    equ $ + TO_RAM
        endm

FIXED   macro NAME, ADDRESS
        PAD_TO ADDRESS - TO_RAM
NAME    equ ADDRESS
        endm

; HL = entry A of the table of words at HL; bit 7 of A is ignored. Changes AF.
; A macro, because every MCAL and every control code pays for it.
TABLE_WORD macro
        add a,a
        add a,l
        ld l,a
        adc a,h
        sub l
        ld h,a
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        endm
