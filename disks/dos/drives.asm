; Choosing a drive, and the calls about whole drives. None of these but DRV_ALLOCVEC touches
; the disk: a drive is first read when a file on it is wanted.

ALL_DRIVES	equ	(1 shl DRIVES) - 1

; DRV_ALLRESET
reset_all_drives:
	ld	hl,DEFAULT_DMA
	ld	(dma_address),hl
	ld	a,ALL_DRIVES
	call	reset_drives
	xor	a
; DRV_SET
set_current_drive:
	call	select_drive
	ld	a,(drive)
	ld	(current_drive),a
	ret

; DRV_RESET: forgets all about the drives whose bits are set in A, since their disks may change.
reset_drives:
	push	af
	call	release_sector
	pop	af
	cpl
	ld	c,a
	ld	hl,drive_sets
	ld	b,drive_sets_end - drive_sets
_set:	ld	a,(hl)
	and	c
	ld	(hl),a
	inc	hl
	djnz	_set
	ld	hl,unrecorded_blocks
	ld	b,DRIVES
_drive:	rr	c
	jr	c,_next
	ld	(hl),0
_next:	inc	hl
	djnz	_drive
	ret

; DRV_GET
get_current_drive:
	ld	a,(current_drive)
	jp	return_a

; DRV_LOGINVEC
get_logged_drives:
	ld	a,(logged_drives)
	jp	return_a

; DRV_ROVEC
get_protected_drives:
	ld	a,(protected_drives)
	jp	return_a

; DRV_SETRO
protect_drive:
	call	select_current_drive
	ld	hl,protected_drives
; Adds the selected drive to the set at HL.
add_drive_to_set:
	ld	a,(drive_bit)
	or	(hl)
	ld	(hl),a
	ret

; DRV_DPB
get_parameter_block:
	call	select_current_drive
	ld	hl,(format_address)
	jp	return_hl

; DRV_ALLOCVEC
get_allocation_map:
	call	select_current_drive
	call	rebuild_map
	ld	hl,(map_address)
	jp	return_hl

; F_DMAOFF
set_dma_address:
	ld	(dma_address),de
	jr	restore_bios_buffer

; Leaves the BIOS on the current drive and the DMA address, for programs that call it themselves.
restore_bios:
	ld	a,(current_drive)
	ld	c,a
	ld	a,low bios_seldsk
	call	call_bios
restore_bios_buffer:
	ld	bc,(dma_address)
	jp	bios_setdma

; F_USERNUM
user_number:
	cp	GET_USER
	jr	z,_get
	and	USERS - 1
	ld	(user),a
	ret
_get:	ld	a,(user)
	jp	return_a

; Selects the drive of the FCB at IX.
select_fcb_drive:
	ld	a,(ix+FCB_DRIVE)
	and	FCB_DRIVE_MASK
	dec	a
	cp	FCB_DRIVE_MASK - 1	; 0 and the wildcard both mean the current drive
	jr	c,select_drive
select_current_drive:
	ld	a,(current_drive)
; Makes drive A the one that the directory, allocation and transfer routines work on.
select_drive:
	cp	DRIVES
	jp	nc,no_such_drive
	ld	(drive),a
	ld	c,a
	ld	b,a
	inc	b
	ld	a,80h			; rotates into bit 0 first
_shift:	rlca
	djnz	_shift
	ld	(drive_bit),a
	ld	a,1
	ld	(bios_disturbed),a
	push	ix
	call	bios_seldsk
	pop	ix
	ld	de,DPH_DPB
	add	hl,de
	push	hl
	ld	e,DPH_ALV - DPH_DPB
	add	hl,de
	call	load_hl
	ld	(map_address),hl
	pop	hl
	call	load_hl
	ld	(format_address),hl
	ld	de,format
	ld	bc,DPB_SIZE
	ldir
	ld	hl,logged_drives
	jp	add_drive_to_set

FCB_DRIVE_MASK	equ	1Fh
