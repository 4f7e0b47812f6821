; Writes that start in the middle of a fresh block and run into the next, which holds data.

        include "probe.inc"
        include "sectors.inc"

main:   CASE "the next block's other records are kept"
        POKE RECORD, 0AAh
        ld bc,RECORD
        MCAL 0B9h
        DOKE DISK_PLACE + 3, BUFFER
        AT_RECORD 3, 7, 2       ; the last of block 2
        MCAL 0BBh
        AT_RECORD 3, 8, 0
        MCAL 0BBh
        irp NUMBER, 0, 7, 8, 9
        AT_RECORD 3, NUMBER, 0
        MCAL 0BAh
        NOTE_RAM RECORD, 2
        endm
        jp finish
last:
