; Lets glyphs be written as pictures, eight side by side.
;
; Every row of five or eight pixels, such as .@@@. or @@....@@, is a name for its byte.
; Five pixels take bits 6 to 2. The including file says where a byte goes, with PUT_LINE.

@       equ 1
.       equ 0

NAME_FIVE macro A1, A2, A3, A4, A5
FIVE    defl A1 * 16 + A2 * 8 + A3 * 4 + A4 * 2 + A5
A1 ## A2 ## A3 ## A4 ## A5 equ FIVE * 4
        endm

NAME_EIGHT macro A1, A2, A3, A4, A5, A6, A7, A8
A1 ## A2 ## A3 ## A4 ## A5 ## A6 ## A7 ## A8 equ FIVE * 8 + A6 * 4 + A7 * 2 + A8
        endm

        irp P1, ., @
        irp P2, ., @
        irp P3, ., @
        irp P4, ., @
        irp P5, ., @
        NAME_FIVE P1, P2, P3, P4, P5
        irp P6, ., @
        irp P7, ., @
        irp P8, ., @
        NAME_EIGHT P1, P2, P3, P4, P5, P6, P7, P8
        endm
        endm
        endm
        endm
        endm
        endm
        endm
        endm

; Starts eight glyphs, from this code on.
GLYPHS  macro CODE
FIRST_CODE defl CODE
NEXT_LINE defl 0
        endm

; Their next line of pixels.
ROW     macro G0, G1, G2, G3, G4, G5, G6, G7
THIS_CODE defl FIRST_CODE
        irp BITS, G0, G1, G2, G3, G4, G5, G6, G7
        PUT_LINE THIS_CODE, NEXT_LINE, BITS
THIS_CODE defl THIS_CODE + 1
        endm
NEXT_LINE defl NEXT_LINE + 1
        endm
