; A free boot ROM for the Tatung Einstein TC-01, with the interface of MOS 1.2.
;
; Names
;   lower_case  an address: code, a table or a scratch-pad variable. These go to mos.sym.
;   UPPER_CASE  a port, a bit number, a constant or a macro.
;   _local      a branch target within one routine.
;
; A routine keeps every register that its comment does not name as a result or
; under "Changes". Everything runs with the ROM paged in and the stack at 8000h or
; above, unless it says otherwise.

ROM_SIZE        equ 2000h

        include "mos/hardware.inc"
        include "mos/scratchpad.inc"
        include "mos/codes.inc"
        include "mos/macros.inc"

        org 0
        include "mos/restarts.asm"
        include "mos/breakpoint.asm"
        include "mos/boot.asm"
        include "mos/reset.asm"
        include "mos/resident.asm"
        include "mos/mcal.asm"
        include "mos/memory.asm"
        include "mos/vram.asm"
        include "mos/console.asm"
        include "mos/editing.asm"
        include "mos/bitmap.asm"
        include "mos/tk02.asm"
        include "mos/keyscan.asm"
        include "mos/keyboard.asm"
        include "mos/devices.asm"
        include "mos/fdc.asm"
        include "mos/disk.asm"
        include "mos/deblock.asm"
        include "mos/numbers.asm"
        include "mos/plot.asm"
        include "mos/line.asm"
        include "mos/polygon.asm"
        include "mos/sine.asm"
        include "mos/fill.asm"
        include "mos/monitor.asm"
        include "mos/commands.asm"
        include "mos/font.asm"

        PAD_TO ROM_SIZE
