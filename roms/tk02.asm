; The character ROM of the TK02 80-column card. Cells are 8 pixels by 10. Lines 0-7 of every
; code fill the first 2 KiB, and lines 8 and 9 start each code's eight bytes in the second.
; Codes 80h-FFh are 00h-7Fh inverted, and 00h-1Fh are blank.

BANK_SIZE       equ 800h
BANK_LINES      equ 8
INVERSE_CODES   equ 80h

        include "font/pixels.inc"

PUT_LINE macro CODE, LINE, PIXELS
PLACE   defl LINE / BANK_LINES * BANK_SIZE + CODE * BANK_LINES + LINE mod BANK_LINES
        org PLACE
        db PIXELS
        org PLACE + INVERSE_CODES * BANK_LINES
        db PIXELS xor 0FFh
        endm

        org 0
        rept 2
        ds BANK_SIZE / 2, 00h
        ds BANK_SIZE / 2, 0FFh
        endm

        include "font/wide.asm"
