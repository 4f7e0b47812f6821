; A drive with two sides. Drive 1 has such a disk, numbered as for reading.asm.

        include "probe.inc"
        include "sectors.inc"

DRIVE_FORMATS   equ 0FBB1h

main:   POKE DRIVE_FORMATS, 22h
        CASE "A2 reads the second side"
        SECTOR 1, 60, 13, LOW_BUFFER
        TRY 0A2h, NO_BC_DE_HL
        NOTE_ENDS LOW_BUFFER, 512
        NOTE_RAM HEADS, 2
        irp FIRST, 9, 19
        CASE "A4 goes on to the next side"
        RUN 5, FIRST, LOW_BUFFER, LOW_BUFFER + 1024
        inc a
        TRY 0A4h, SHOW_Z
        NOTE_ENDS LOW_BUFFER, 1024
        endm
        CASE "BA reads record 79"
        DOKE DISK_PLACE + 3, BUFFER
        ld c,1
        MCAL 0B6h
        ld bc,RECORD
        MCAL 0B9h
        AT_RECORD 79, 79, 0
        TRY 0BAh, NO_BC_DE_HL
        NOTE_ENDS RECORD, 128
        jp finish
last:
