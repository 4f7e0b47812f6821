; Moves records to and from the selected drive, through the MOS's sector buffer. Disk records
; count from the start of the directory. An error is put to the user, so these never fail.

; Reads disk record HL to DE, in READ_ mode C. Clears the carry.
read_disk_record:
	call	address_record
read_addressed_record:
	push	bc
	mcal	ZRD128
	pop	bc
	or	a
	ret	z
	call	offer_retry
	call	discard_sector
	jr	read_addressed_record

; Writes disk record HL from DE, in WRITE_ mode C. Clears the carry.
write_disk_record:
	call	address_record
_write:	push	bc
	call	bios_write
	pop	bc
	or	a
	ret	z
	call	offer_retry
	call	discard_sector
	jr	_write

; Tells the MOS which record is meant. Keeps C.
address_record:
	push	bc
	ld	b,d
	ld	c,e
	mcal	ZSETBF
	ld	de,(format + DPB_SPT)
	ld	a,(format + DPB_OFF)
	dec	a
	or	a
_track:	inc	a
	sbc	hl,de
	jr	nc,_track
	add	hl,de
	ld	h,a
	call	address_track_record
	pop	bc
	ret

; The same for record L of track H.
address_track_record:
	push	hl
	call	flush_other_sector
	ld	a,(drive)
	ld	c,a
	mcal	ZSLDSC
	pop	hl
	ld	c,h
	mcal	ZSETRK
	ld	c,l
	mcal	ZSETSC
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
; Writes out a deferred sector. Both flags must say so: games overwrite the MOS's.
flush_sector:
	ld	a,(write_deferred)
	or	a
	ret	z
	ld	a,(MOS_BUFFER_DIRTY)
	or	a
	jr	z,sector_is_clean
	mcal	ZWSECT
	jr	z,sector_is_clean
	call	offer_retry
	jr	flush_sector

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
