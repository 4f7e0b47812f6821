; Naming sectors and records, for the disk programs.

DISK_PLACE      equ 0FB50h      ; drive, track, sector, address
DISK_ERROR      equ 0FB56h
HEADS           equ 0FB58h
BUFFER_STATE    equ 0FB86h      ; valid, fresh records, dirty
BUFFER          equ 0FE00h
LOW_BUFFER      equ 6000h
RECORD          equ 7000h
NO_BC_DE_HL     equ ANY_BC | ANY_DE | ANY_HL | SHOW_Z

SECTOR  macro DRIVE, TRACK, NUMBER, ADDRESS
        DOKE DISK_PLACE, 256 * (TRACK) + DRIVE
        POKE DISK_PLACE + 2, NUMBER
        DOKE DISK_PLACE + 3, ADDRESS
        endm

RUN     macro TRACK, NUMBER, FROM, TO
        xor a
        ld bc,256 * (NUMBER) + TRACK
        ld hl,FROM
        ld de,TO
        endm

AT_RECORD macro TRACK, NUMBER, KIND
        ld de,256 * (TRACK) + NUMBER
        call set_record
        ld c,KIND
        endm

; Notes the first two and last two bytes.
NOTE_ENDS macro ADDRESS, LENGTH
        NOTE_RAM ADDRESS, 2
        NOTE_RAM ADDRESS + LENGTH - 2, 2
        endm

; Names track D, record E.
set_record:
        ld c,d
        MCAL 0B7h
        ld c,e
        MCAL 0B8h
        ret
