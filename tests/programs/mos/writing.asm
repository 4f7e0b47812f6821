; Writing sectors and records, on a disk as for reading.asm.

        include "probe.inc"
        include "sectors.inc"

; Notes what the disk holds at the start of each record of a sector.
ON_DISK macro TRACK, NUMBER
        ld de,256 * (NUMBER) + TRACK
        call note_sector
        endm

main:   ld hl,LOW_BUFFER
_fill:  ld a,l
        add a,h
        ld (hl),a
        inc hl
        bit 2,h
        jr z,_fill

        CASE "A3 writes a sector"
        SECTOR 0, 7, 3, LOW_BUFFER
        TRY 0A3h, NO_BC_DE_HL
        NOTE_RAM DISK_PLACE, 7
        ON_DISK 7, 3
        NOTE_ENDS WORK, 512
        CASE "A5 writes across tracks"
        RUN 5, 9, LOW_BUFFER + 1, LOW_BUFFER + 514
        TRY 0A5h, SHOW_Z
        ON_DISK 5, 9
        ON_DISK 6, 0
        ON_DISK 6, 1
        CASE "96 writes"
        DOKE WORK, "0"
        ld de,WORK
        exx
        RUN 8, 2, LOW_BUFFER + 2, LOW_BUFFER + 3
        MCAL 96h
        ON_DISK 8, 2

        ld bc,LOW_BUFFER + 5
        MCAL 0B9h
        DOKE DISK_PLACE + 3, BUFFER
        CASE "BB defers a write"
        AT_RECORD 9, 5, 0
        TRY 0BBh, NO_BC_DE_HL
        NOTE_RAM BUFFER_STATE, 3
        ON_DISK 9, 1
        CASE "until another sector is needed"
        AT_RECORD 9, 10, 0
        TRY 0BBh, NO_BC_DE_HL
        ON_DISK 9, 1
        ON_DISK 9, 2
        CASE "BB writes the directory at once"
        AT_RECORD 9, 11, 1
        TRY 0BBh, NO_BC_DE_HL
        NOTE_RAM BUFFER_STATE, 3
        ON_DISK 9, 2
        CASE "BB fills a fresh block, and then reads first again"
        ld de,256 * 10 + 32
        ld bc,256 * 17 + 2
_record:
        push de
        push bc
        call set_record
        pop bc
        push bc
        MCAL 0BBh
        pop bc
        pop de
        ld c,0
        inc e
        ld a,e
        cp 40
        jr nz,_same_track
        ld e,c
        inc d
_same_track:
        djnz _record
        ld bc,RECORD
        MCAL 0B9h
        AT_RECORD 2, 0, 0
        TRY 0BAh, NO_BC_DE_HL
        ON_DISK 10, 8
        ON_DISK 11, 1
        ON_DISK 11, 2
        CASE "CD writes out the buffer before it uses it"
        AT_RECORD 12, 1, 0
        MCAL 0BBh
        ld ix,0
        ld iy,0
        MCAL 0CDh
        NOTE_RAM BUFFER_STATE, 3
        ON_DISK 12, 0
        jp finish

; Reads track E, sector D to WORK behind the buffer's back.
note_sector:
        ld hl,(DISK_PLACE + 1)
        push hl
        ld (DISK_PLACE + 1),de
        DOKE DISK_PLACE + 3, WORK
        MCAL 0A2h
        pop hl
        ld (DISK_PLACE + 1),hl
        DOKE DISK_PLACE + 3, BUFFER
        call note_text
        db " |", 0
        irp OFFSET, 0, 128, 256, 384
        NOTE_RAM WORK + OFFSET, 1
        endm
        ret
last:
