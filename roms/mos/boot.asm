; Loading a system from drive 0.

BOOT_ENTRY      equ 00E1h

; The header at the start of track 0, sector 0.
BOOT_START      equ sector_buffer
BOOT_END        equ sector_buffer + 2
BOOT_RUN        equ sector_buffer + 4
BOOT_FORMATS    equ sector_buffer + 6

        PAD_TO BOOT_ENTRY
; XtalDOS jumps here when it finds another version's disk in the drive.
boot_drive_0:
        xor a
        ld (disk_drive),a
        call select_and_home
        jr nz,boot_failed

; CTRL-BREAK comes here: nothing is reset.
boot:
        ld sp,stack_top
        ld hl,sector_buffer
        ld de,0
        call read_system_track
        ld hl,BOOT_START        ; formatting leaves one byte repeated; no header is like that
        ld b,BOOT_FORMATS - BOOT_START
        ld a,(hl)
_compare:
        cp (hl)
        jr nz,_load
        inc hl
        djnz _compare
        rst PRINT_TEXT
        db "No system on the disk in drive ", "0" | LAST
        jr ask_for_disk

_load:  ld a,(BOOT_FORMATS)
        ld (drive_formats),a
        ld hl,(BOOT_RUN)
        push hl
        ld hl,(BOOT_START)
        ld de,(BOOT_END)
        call read_system_track
        jp toggle_paging

; Reads from the start of the disk to HL, up to DE. Returns only if that works.
read_system_track:
        xor a
        ld b,a
        ld c,a
        call read_sectors
        ret z

boot_failed:
        call print_disk_error
ask_for_disk:
        rst PRINT_TEXT
        db CR, LF, "Insert a system disk; press CTRL-BREAK", LF | LAST
        jp monitor
