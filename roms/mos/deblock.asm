; CP/M's 128-byte records, four to a sector, through sector_buffer. The buffer holds the
; sector that disk_drive, disk_track and disk_sector name.

RECORD_SIZE     equ 128
RECORDS_PER_BLOCK equ 16
RECORDS_PER_SIDE equ SECTORS_PER_SIDE * SECTOR_SIZE / RECORD_SIZE
DISK_HEADER_SIZE equ 16
DIRECTORY_RECORD equ 1          ; kinds of access, in C
FRESH_BLOCK     equ 2

; MCAL B6: HL = the DOS's parameter header for drive C, or 0 if there is none. Changes AF.
set_record_drive:
        ld hl,0
        ld a,c
        ld (record_drive),a
        cp DRIVES
        ret nc
        add a,a                 ; times DISK_HEADER_SIZE
        add a,a
        add a,a
        add a,a
        ld hl,(disk_headers)
        jp table_byte

; MCAL B7. Changes A.
set_record_track:
        ld a,c
        ld (record_track),a
        ret

; MCAL B8. Changes A.
set_record_number:
        ld a,c
        ld (record_number),a
        ret

; MCAL B9.
set_record_address:
        ld (record_address),bc
        ret

; MCAL BA: reads the record; for C = DIRECTORY_RECORD, from the disk itself.
; A = 0 with Z, or the error. Changes BC DE HL.
read_record:
        xor a
        ld (fresh_records),a
        dec c
        call z,discard_buffer
        or a
        ret nz
        call buffer_sector
        ret nz
copy_record:
        ld bc,RECORD_SIZE
        call ldir_ram
        xor a
        ret

; MCAL BB: writes the record; for C = DIRECTORY_RECORD, to the disk at once.
; A = 0 with Z, or the error. Changes BC DE HL.
write_record:
        push bc
        call track_fresh_block
        call buffer_sector
        pop bc
        ret nz
        inc a
        ld (buffer_dirty),a
        ex de,hl
        push bc
        call copy_record
        pop bc
        dec c
        jp z,flush_buffer
        xor a
        ret

; Keeps fresh_records above 0 while writes run on through a block that held nothing, so
; that its sectors need not be read first. Changes AF DE HL.
track_fresh_block:
        ld hl,next_fresh_record
        ld a,(record_number)
        cp (hl)
        ld (hl),a
        push af
        inc (hl)
        pop af
        call z,on_buffered_track
        ld hl,fresh_records
        ld a,0
        jr nz,_count
        or (hl)
        jr z,_count
        dec a
_count: ld (hl),a
        ld a,c
        cp FRESH_BLOCK
        ret nz

; A random write may start anywhere in its block, and the next block may be in use. Blocks
; begin at every 16th record of the disk, whose tracks hold 40, or 80 with two sides.
        ld a,(record_drive)
        call has_two_sides
        ld a,(record_number)
        jr nz,_offset
        ld hl,record_track
        bit 0,(hl)
        jr z,_offset
        add a,RECORDS_PER_SIDE
_offset:
        cpl
        and RECORDS_PER_BLOCK - 1
        inc a
        ld (fresh_records),a
        ret

; Z if the record's drive and track are the buffer's. Changes DE HL.
on_buffered_track:
        ld hl,(record_drive)
        ld de,(disk_drive)
        jp compare_hl_de

; Gets the record's sector into the buffer. Z with A = 0, HL = the record there and
; DE = record_address; or the error. Changes BC.
buffer_sector:
        ld a,(record_number)
        srl a
        srl a
        ld hl,disk_sector
        cp (hl)
        call z,on_buffered_track
        ld b,a
        jr nz,_replace
        ld a,(buffer_valid)
        or a
        jr nz,_locate
_replace:
        push bc
        call discard_buffer
        pop bc
        ret nz
        ld a,b
        ld (disk_sector),a
        ld a,(disk_drive)
        ld hl,(record_drive)
        ld (disk_drive),hl
        sub l
        call nz,select_and_home
        jp nz,give_up
        ld a,(fresh_records)
        or a
        jr nz,_valid
        call transfer_buffer
        ret nz
_valid: ld a,1
        ld (buffer_valid),a
_locate:
        ld a,(record_number)
        and SECTOR_SIZE / RECORD_SIZE - 1
        rra
        ld h,a
        ld l,0
        rr l
        ld de,sector_buffer
        add hl,de
        ld de,(record_address)
        xor a
        ret

; As flush_buffer, and then forgets what the buffer held.
discard_buffer:
        xor a
        ld (buffer_valid),a

; Writes the buffer out if it has changed. A = 0 with Z, or the error. Changes BC DE HL.
flush_buffer:
        ld hl,buffer_dirty
        ld a,(hl)
        or a
        ret z
        ld (hl),0

; Reads the buffer's sector for A = 0, and writes it for A = 1.
transfer_buffer:
        ld hl,sector_buffer
        ld (disk_address),hl
        call set_direction
        ld a,(disk_error)
        ret z
        ld hl,buffer_valid      ; the buffer and the disk now differ
        ld (hl),0
        ret
