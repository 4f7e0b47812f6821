; Echoes keys, and stirs a random seed while it waits for them, as adventure games do.
; After its greeting it is deaf for 0.3 s.

        include "dos.inc"

        org 100h
        ld de,hello
        dos PRINT_STRING
        ld bc,46000
deaf:   dec bc
        ld a,b
        or c
        jr nz,deaf

wait:   ld hl,(seed)
        inc hl
        ld (seed),hl
        ld b,0
delay:  djnz delay
        ld e,0FFh
        dos DIRECT_CONSOLE
        or a
        jr z,wait
        ld e,a
        dos DIRECT_CONSOLE
        jr wait

seed:   dw 0
hello:  db "Hello",13,10,"$"
