; Character codes, restart numbers and error codes.

BELL            equ 07h
LF              equ 0Ah
CLEAR           equ 0Ch
CR              equ 0Dh
COLUMNS_40      equ 0Eh
COLUMNS_80      equ 10h
ESC             equ 1Bh
LAST            equ 80h         ; marks the last character of a string
LOWER_CASE      equ 20h         ; the bit that tells the cases apart

MCAL            equ 08h
PRINT           equ 10h
PRINT_TEXT      equ 18h
VRAM_SEEK       equ 20h
VRAM_READ       equ 28h
VRAM_WRITE      equ 30h

OPCODE_OUT      equ 0D3h
OPCODE_RST_08   equ 0CFh
OPCODE_RST_38   equ 0FFh

ERROR_BAD_DATA  equ 1
ERROR_PROTECTED equ 2
ERROR_NO_SECTOR equ 3
ERROR_NOT_READY equ 4
ERROR_NO_DISK   equ 5
