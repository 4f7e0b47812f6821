; Sectors and records. Past this program, each sector of the disk in drive 0 is filled with
; its track and sector numbers, and it is write-protected. Drive 1 is empty.

        include "probe.inc"
        include "sectors.inc"

main:   CASE "A2 reads a sector"
        SECTOR 0, 7, 3, LOW_BUFFER
        TRY 0A2h, NO_BC_DE_HL
        NOTE_ENDS LOW_BUFFER, 513
        NOTE_RAM DISK_PLACE, 7
        NOTE_RAM HEADS, 2
        CASE "A4 reads across tracks"
        RUN 5, 9, LOW_BUFFER, LOW_BUFFER + 513
        TRY 0A4h, SHOW_Z
        NOTE_ENDS LOW_BUFFER, 1024
        NOTE_RAM DISK_PLACE, 5
        CASE "A4 reads at least one"
        RUN 4, 1, LOW_BUFFER, 0
        TRY 0A4h, SHOW_Z
        NOTE_ENDS LOW_BUFFER, 1024
        CASE "A4 stops at track 40"
        RUN 39, 9, LOW_BUFFER, LOW_BUFFER + 1024
        TRY 0A4h, NO_BC_DE_HL
        NOTE_ENDS LOW_BUFFER, 1024
        CASE "AF homes"
        TRY 0AFh, ANY_DE | ANY_HL | SHOW_Z
        NOTE_RAM HEADS, 1
        CASE "AE starts a command"
        ld a,01h                ; restore
        TRY 0AEh, SHOW_Z
        call await_fdc
        CASE "AE notices one that does not start"
        ld a,0D0h               ; force interrupt
        TRY 0AEh, SHOW_Z
        CASE "91 reads"
        ld hl,WORK
        ld (hl),"0"
        inc hl
        ld (hl),0
        ld de,WORK
        exx
        RUN 8, 2, LOW_BUFFER, LOW_BUFFER + 1
        MCAL 91h
        NOTE_ENDS LOW_BUFFER, 512

        DOKE 0FBB3h, 1234h
        irp DRIVE, 4, 3, 0
        CASE "B6 selects a drive"
        ld c,DRIVE
        TRY 0B6h, ANY_AF | ANY_BC
        endm
        CASE "B7, B8, B9 name a record"
        ld c,9
        TRY 0B7h, ANY_A
        ld c,14
        TRY 0B8h, ANY_A
        ld bc,RECORD
        TRY 0B9h, 0
        NOTE_RAM 0FB7Dh, 5
        DOKE DISK_PLACE + 3, BUFFER
        CASE "BA reads it"
        TRY 0BAh, NO_BC_DE_HL
        NOTE_ENDS RECORD, 129
        NOTE_RAM DISK_PLACE, 3
        NOTE_RAM BUFFER_STATE, 3
        CASE "BA uses the buffer"
        POKE BUFFER + 384, 0AAh
        AT_RECORD 9, 15, 0
        TRY 0BAh, NO_BC_DE_HL
        NOTE_RAM RECORD, 1
        CASE "but not for the directory"
        ld c,1
        TRY 0BAh, NO_BC_DE_HL
        NOTE_RAM RECORD, 1
        CASE "nor once it is discarded"
        POKE BUFFER + 384, 0AAh
        POKE BUFFER_STATE, 0
        ld c,0
        TRY 0BAh, NO_BC_DE_HL
        NOTE_RAM RECORD, 1

        CASE "A3 finds the disk protected"
        SECTOR 0, 7, 3, LOW_BUFFER
        TRY 0A3h, NO_BC_DE_HL
        NOTE_RAM DISK_ERROR, 1
        CASE "A2 finds no such sector"
        SECTOR 0, 3, 9 + 100, LOW_BUFFER
        TRY 0A2h, NO_BC_DE_HL
        NOTE_RAM DISK_ERROR, 1
        CASE "A2 finds no disk"
        SECTOR 1, 3, 0, LOW_BUFFER
        TRY 0A2h, NO_BC_DE_HL
        NOTE_RAM DISK_ERROR, 1
        CASE "BA finds no disk"
        SECTOR 0, 3, 0, BUFFER
        ld c,1
        MCAL 0B6h
        ld c,0
        TRY 0BAh, NO_BC_DE_HL
        CASE "BA after that"
        ld c,0
        MCAL 0B6h
        AT_RECORD 9, 0, 0
        TRY 0BAh, NO_BC_DE_HL
        NOTE_ENDS RECORD, 128
        jp finish

await_fdc:
        in a,(18h)
        rra
        jr c,await_fdc
        ret
last:
