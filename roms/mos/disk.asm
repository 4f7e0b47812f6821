; Whole sectors: retries, runs of sectors and the error messages.

ATTEMPTS        equ 10

; MCALs A2 and A3: move the sector that disk_drive, disk_track and disk_sector name, to or
; from disk_address. Z if it worked, with A = 80h; else A = the error. Changes BC DE HL.
read_sector:
        xor a
        jr set_direction
write_sector:
        ld a,1
set_direction:
        ld (disk_writing),a
transfer_sector:
        ld a,ATTEMPTS
        ld (disk_attempts),a
        call select_drive
        in a,(FDC_STATUS)
        and FDC_MOTOR_ON
_try:   call z,home_drive_or_fail
        call seek_track
        call z,move_sector
        ei
        ld (disk_error),a
        jr nz,_failed
        ld a,FDC_MOTOR_ON       ; the FDC's status, as programs expect
        ret
_failed:
        cp ERROR_BAD_DATA
        jr z,_again
        cp ERROR_NO_SECTOR
        jr nz,give_up
_again: ld hl,disk_attempts
        dec (hl)
        jr z,give_up
        cp a
        jr _try

; Returns from the caller as well if the drive will not home.
home_drive_or_fail:
        call home_drive
        ret z
        pop hl

; Gives error A, with the drives stopped.
give_up:
        ld (disk_error),a
        call reset_disks
        ld a,(disk_error)
        or a
        ret

; MCALs A4 and A5: move sectors of drive A, from track C and sector B on, to or from the
; memory from HL up to DE. Z if it worked, with A = 0, BC = the sector size and HL = how far
; the last sector reached past DE; else A = the error.
read_sectors:
        ld (disk_drive),a
        xor a
        jr transfer_sectors
write_sectors:
        ld (disk_drive),a
        ld a,1
transfer_sectors:
        ld (disk_writing),a
        ld (disk_track),bc
        ld (disk_address),hl
_next:  push de
        call transfer_sector
        pop de
        ret nz
        ld bc,(sector_pages - 1)
        ld c,0
        ld hl,(disk_address)
        add hl,bc
        ld (disk_address),hl
        push hl
        call next_sector
        pop hl
        ld a,ERROR_NO_SECTOR
        ret nc
        or a
        sbc hl,de
        jr c,_next
        xor a
        ret

; Steps disk_sector, and disk_track after the last. No carry if that leaves the disk.
; Changes A HL.
next_sector:
        ld a,(disk_drive)
        call has_two_sides
        ld a,SECTORS_PER_SIDE - 1
        jr z,_step
        ld a,2 * SECTORS_PER_SIDE - 1
_step:  ld hl,disk_sector
        inc (hl)
        cp (hl)
        ccf
        ret c
        ld (hl),0
        dec hl
        inc (hl)
        ld a,(hl)
        cp TRACKS
        ret

; NZ if drive A has two sides. Changes A HL.
has_two_sides:
        call drive_bit
        ld a,(drive_formats)
        and (hl)
        ret

; Says what disk error A is, and beeps. Changes AF BC HL.
print_disk_error:
        ld b,a
        call reset_disks
        ld hl,disk_errors
_find:  dec b
        jr z,_found
_skip:  bit 7,(hl)              ; LAST
        inc hl
        jr z,_skip
        jr _find
_found: call print_string
        rst PRINT_TEXT
        db BELL, " in drive", " " | LAST
        ld a,(disk_drive)
        jp print_hex_digit

disk_errors:
        db "Bad dat", "a" | LAST
        db "Protected dis", "k" | LAST
        db "Sector not foun", "d" | LAST
        db "Disk not read", "y" | LAST
        db "No dis", "k" | LAST
