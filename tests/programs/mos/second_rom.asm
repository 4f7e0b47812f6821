; A ROM for the second socket, which says when each of its entry points is reached.

PRINT_TEXT      equ 18h
LAST_CHAR       equ 80h

        org 4000h
        db 0
        jp at_boot
        jp at_call

at_boot:
        rst PRINT_TEXT
        db "boot", " " | LAST_CHAR
        rst 08h
        db 0D2h
        rst PRINT_TEXT
        db "back", 0Dh, 0Ah | LAST_CHAR
        ret

at_call:
        rst PRINT_TEXT
        db "call", " " | LAST_CHAR
        ret
