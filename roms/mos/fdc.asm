; Driving the WD1770. Every wait has a limit, since without a disk the chip stays busy
; for ever. The routines give A = 0 with Z, or an error code with NZ.

SETTLE_TIME     equ 28 * MS
INDEX_PATIENCE  equ 1           ; in units of about 0.85 s
BUSY_PATIENCE   equ 4
SECTOR_PATIENCE equ 3

; MCAL AE: gives the FDC command A and waits up to 1 ms for it to start. A = FFh if not.
fdc_command:
        out (FDC_COMMAND),a
        push bc
        ld b,CYCLES_PER_MS / 38 ; the loop's T-states
_poll:  in a,(FDC_STATUS)
        and FDC_BUSY
        jr nz,_busy
        djnz _poll
_busy:  pop bc
        dec a
        ret

; Waits for a status bit in mask D to differ from that bit of E, for A units of patience.
; NZ if it did. Changes A HL.
await_status:
        push bc
        ld b,a
        ld hl,0
_poll:  in a,(FDC_STATUS)
        xor e
        and d
        jr nz,_done
        dec hl
        ld a,h
        or l
        jr nz,_poll
        djnz _poll
_done:  pop bc
        ret

; Changes DE HL.
select_and_home:
        call select_drive

; MCAL AF: takes the selected drive's head to track 0. Changes DE HL.
home_drive:
        call head_position
        ld (hl),0
        ld a,FDC_RESTORE
        call move_head
        ret nz
        LD_PAIR de, FDC_INDEX, 0
        ld a,INDEX_PATIENCE
        call await_status
        jr nz,await_head

; No index pulse. Write protect, read as active, shows that there is at least a drive.
no_disk:
        in a,(FDC_STATUS)
        and FDC_PROTECTED
        jr nz,not_ready
        ld a,ERROR_NO_DISK
        jr abort_command

; Takes the head to disk_track. Changes DE HL.
seek_track:
        call head_position
        ld a,(hl)
        out (FDC_TRACK),a
        ld a,(disk_track)
        sub (hl)
        ret z
        add a,(hl)
        ld (hl),a
        out (FDC_DATA),a
        ld a,FDC_SEEK
        call move_head
        ret nz
await_head:
        LD_PAIR de, FDC_BUSY, FDC_BUSY
        ld a,BUSY_PATIENCE
        call await_status
        jr z,not_ready
        ld a,SETTLE_TIME
        call delay
        in a,(FDC_STATUS)
        and FDC_NOT_FOUND | FDC_CRC_ERROR
        jr status_to_error

; Starts restore or seek command A. Changes HL.
move_head:
        ld hl,step_rate
        or (hl)
start_command:
        call fdc_command
        ret z
not_ready:
        ld a,ERROR_NOT_READY

; Stops whatever the FDC is doing, and gives error A.
abort_command:
        push af
        ld a,FDC_FORCE_INTERRUPT
        out (FDC_COMMAND),a
        ld a,MS
        call delay
        pop af
        or a
        ret

; The error for the faults in status A. Changes E.
status_to_error:
        ret z
        ld e,a
        and FDC_PROTECTED
        ld a,ERROR_PROTECTED
        ret nz
        ld a,e
        and FDC_NOT_FOUND
        ld a,ERROR_NO_SECTOR
        ret nz
        or ERROR_BAD_DATA
        ld a,ERROR_BAD_DATA
        ret

; HL = where disk_drive's head position is kept. Changes AF.
head_position:
        ld a,(disk_drive)
        and DRIVES - 1
        ld hl,head_positions
        jp table_byte

; HL points to the bit that stands for drive A. Changes AF.
drive_bit:
        and DRIVES - 1
        ld hl,drive_bits
        jp table_byte

drive_bits:
        db DRIVE_0, DRIVE_0 << 1, DRIVE_0 << 2, DRIVE_0 << 3

; Selects disk_drive, on the side that disk_sector belongs to. Changes AF HL.
select_drive:
        ld a,(disk_drive)
        call drive_bit
        ld a,(disk_sector)
        cp SECTORS_PER_SIDE
        ld a,(hl)
        jr c,_select
        or SIDE_1
_select:
        out (DRIVE_PORT),a
        ret

; Reads or writes disk_sector of the track under the head, with interrupts off: a byte
; passes every 128 T-states. Changes BC DE HL.
move_sector:
        ld a,(disk_sector)
        out (FDC_SECTOR),a
        ld hl,(disk_address)
        LD_PAIR bc, 0, FDC_DATA
        LD_PAIR de, SECTOR_PATIENCE, 0
        ld a,(disk_writing)
        or a
        di
        jr nz,write_bytes
        ld a,FDC_READ_SECTOR
        call start_command
        ret nz
_search:
        in a,(FDC_STATUS)
        rra
        rra
        jr c,_first
        rla
        jr nc,end_sector
        djnz _search
        dec e
        jr nz,_search
        dec d
        jr nz,_search
        jp no_disk

_first: ini
        ld b,255
        ld de,(sector_pages)
_poll:  in a,(FDC_STATUS)
        rra
        jr nc,end_sector
        rra
        jr nc,_poll
        ini
        jr nz,_poll
        dec e
        jr nz,_poll

end_sector:
        LD_PAIR de, FDC_BUSY, FDC_BUSY
        ld a,SECTOR_PATIENCE
        call await_status
        jp z,no_disk
        in a,(FDC_STATUS)
        and FDC_PROTECTED | FDC_DELETED | FDC_NOT_FOUND | FDC_CRC_ERROR | FDC_LOST_DATA
        jp status_to_error

; Each byte is fetched from under the ROM ahead of its request; a round takes 117 T-states.
write_bytes:
        ld a,FDC_WRITE_SECTOR
        call start_command
        ret nz
        push hl
        LD_PAIR de, FDC_BUSY | FDC_DRQ, FDC_BUSY
        ld a,SECTOR_PATIENCE
        call await_status
        pop hl
        jp z,no_disk
        ld a,(sector_pages)
        ld d,a
_fetch: call read_ram
        ld e,a
_poll:  in a,(FDC_STATUS)
        rra
        rra
        jr nc,_early
        out (c),e
        inc hl
        djnz _fetch
        dec d
        jr nz,_fetch
        jr end_sector
_early: rla
        jr c,_poll
        jr end_sector
