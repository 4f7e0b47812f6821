; What these programs need of DOS and MOS.

BDOS            equ 5
PRINT_CHARACTER equ 2
LIST_CHARACTER  equ 5
PRINT_STRING    equ 9
READ_LINE       equ 10
CONSOLE_STATUS  equ 11
DIRECT_CONSOLE  equ 6

dos     macro function
        ld c,function
        call BDOS
        endm

; Says "Ready", and then keeps out of the way of the routines that a test calls.
stand_by macro
        local text, spin
        ld sp,8000h
        ld de,text
        dos PRINT_STRING
        di
spin:   jr spin
text:   db "Ready$"
        endm
