; Copies lines from the keyboard to the printer, until an empty one. After each it works for three
; seconds, throwing away any key as a running BASIC program does.

        include "dos.inc"

        org 100h
next_line:
        ld de,prompt
        dos PRINT_STRING
        ld de,buffer
        dos READ_LINE
        ld a,(length)
        or a
        ret z
        ld b,a
        ld hl,text
copy:   push bc
        push hl
        ld e,(hl)
        dos LIST_CHARACTER
        pop hl
        pop bc
        inc hl
        djnz copy
        ld e,10
        dos LIST_CHARACTER

        ld hl,1500
work:   ld (turns),hl
        ld e,0FFh
        dos DIRECT_CONSOLE
        ld b,0
delay:  push bc
        pop bc
        djnz delay
        ld hl,(turns)
        dec hl
        ld a,h
        or l
        jr nz,work
        jr next_line

prompt: db 13,10,"Line?$"
turns:  dw 0
buffer: db 120
length: db 0
text:
