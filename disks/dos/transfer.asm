; Moves records to and from the selected drive, through the MOS's sector buffer. Disk records
; count from the start of the directory. A failure is raised as an error, not returned.

; Reads disk record HL to DE, in READ_ mode C. Clears the carry.
read_disk_record:
	ld	b,low bios_read
	jr	transfer_disk_record

; Writes disk record HL from DE, in WRITE_ mode C. Clears the carry.
write_disk_record:
	ld	b,low bios_write
transfer_disk_record:
	push	de
	ld	de,(format + DPB_SPT)
	ld	a,(format + DPB_OFF)
	dec	a
	or	a
_track:	inc	a
	sbc	hl,de
	jr	nc,_track
	add	hl,de
	ld	h,a
	pop	de
; Transfers record L of track H at DE, through BIOS entry B in mode C. Keeps BC, DE and HL.
transfer_record:
	push	de
	push	hl
	call	flush_other_sector
	pop	hl
	pop	de
	push	bc
	ld	b,d
	ld	c,e
	ld	a,low bios_setdma
	call	call_bios
	ld	b,0
	ld	c,h
	ld	a,low bios_settrk
	call	call_bios
	ld	c,l
	ld	a,low bios_setsec
	call	call_bios
	pop	bc
	ld	a,b
	call	call_bios
	ret	z
	push	de
	push	hl
	call	raise_disk_error
	pop	hl
	pop	de
	jr	z,transfer_record
	ret

; The MOS would write a waiting sector out itself, but could not be asked to try again.
flush_other_sector:
	srl	l			; over RECORDS_PER_SECTOR
	srl	l
	ld	a,(MOS_SECTOR)
	cp	l
	jr	nz,flush_sector
	ld	a,(MOS_TRACK)
	cp	h
	jr	nz,flush_sector
	ld	a,(MOS_DRIVE)
	ld	hl,drive
	cp	(hl)
	ret	z
; Writes out a deferred sector. Both flags must say so: games overwrite the MOS's. Keeps BC.
flush_sector:
	ld	a,(write_deferred)
	or	a
	ret	z
	ld	a,(MOS_BUFFER_DIRTY)
	or	a
	jr	z,sector_is_clean
_write:	push	bc
	mcal	ZWSECT
	pop	bc
	jr	z,sector_is_clean
	call	raise_disk_error
	jr	z,_write
	ret

; Leaves the buffer empty, so that the disk can be changed.
release_sector:
	call	flush_sector
; Forgets the buffer's contents, written or not. Keeps BC, DE and HL.
discard_sector:
	xor	a
	ld	(MOS_BUFFER_VALID),a
	ld	(MOS_NEW_RECORDS),a
sector_is_clean:
	xor	a
	ld	(MOS_BUFFER_DIRTY),a
	ld	(write_deferred),a
	ret
