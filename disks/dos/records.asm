; Reading and writing a file's records, in sequence or at random. IX is the caller's FCB.
; The helpers fail with carry set and the call's result in A.

; F_READ
read_sequential:
	call	select_fcb_drive
	ld	c,EXISTING_EXTENT
	call	advance_if_full
	call	nc,read_record
	jr	c,_end
	inc	(ix+FCB_RECORD)
	ret
_end:	ld	a,NO_DATA
	jp	return_a

; F_WRITE
write_sequential:
	call	prepare_to_write
	call	advance_if_full
	ld	a,CANNOT_EXTEND
	ld	c,KEEP_NEW_BLOCK
	call	nc,write_record
	jp	c,return_a
	inc	(ix+FCB_RECORD)
	ld	c,ANY_EXTENT		; a failure shows at the next write
	jp	advance_if_full

; F_READRAND
read_random:
	call	select_fcb_drive
	ld	c,EXISTING_EXTENT
	call	seek_random
	call	nc,read_record
	ret	nc
	jp	return_a

KEEP_NEW_BLOCK	equ	0
ZERO_NEW_BLOCK	equ	1

; F_WRITEZF
write_random_zeroed:
	ld	c,ZERO_NEW_BLOCK
	jr	write_at_random

; F_WRITERAND
write_random:
	ld	c,KEEP_NEW_BLOCK
write_at_random:
	push	bc
	call	prepare_to_write
	call	seek_random
	pop	bc
	call	nc,write_record
	ret	nc
	jp	return_a

; Returns, with C ready for a seek, only if the file may be written.
prepare_to_write:
	call	select_fcb_drive
	call	require_writable_drive
	push	ix
	pop	hl
	bit	ATTRIBUTE_BIT,(ix+FCB_LOCKED)
	call	nz,offer_to_unlock
	res	ATTRIBUTE_BIT,(ix+FCB_LOCKED)
	ld	c,ANY_EXTENT
	ret

; Moves on to the next extent if this one is used up. C is as for change_extent.
advance_if_full:
	ld	a,(ix+FCB_RECORD)
	cp	RECORDS_PER_EXTENT
	ccf
	ret	nc
	call	fcb_extent
	inc	e
	ld	a,e
	and	EXTENTS_PER_MODULE - 1
	ld	e,a
	jr	nz,_change
	inc	d
_change:
	call	change_extent
	ret	c
	ld	(ix+FCB_RECORD),0
	ret

; Moves to the FCB's random record. C is as for change_extent.
seek_random:
	ld	a,(ix+FCB_RANDOM+2)
	add	a,0FFh			; carry unless it is 0
	ld	a,OUT_OF_RANGE
	ret	c
	ld	l,(ix+FCB_RANDOM)
	ld	h,(ix+FCB_RANDOM+1)
	xor	a
	add	hl,hl			; the extent's number is now in the carry and H
	rla
	ld	e,h
	rept	3			; and the module's is its top four bits
	add	hl,hl
	rla
	endm
	ld	h,a
	ld	a,e
	and	EXTENTS_PER_MODULE - 1
	ld	l,a
	call	fcb_extent
	ex	de,hl
	or	a
	sbc	hl,de
	call	nz,change_extent
	ret	c
	ld	a,(ix+FCB_RANDOM)
	and	RECORDS_PER_EXTENT - 1
	ld	(ix+FCB_RECORD),a
	ret

read_record:
	ld	a,(ix+FCB_RECORD)
	cp	(ix+FCB_COUNT)
	jr	nc,_no_data
	call	current_block
	call	is_data_block
	jr	c,_outside
_read:	call	current_disk_record
	ld	c,READ_BUFFERED
	jp	read_disk_record
_outside:
	call	recheck_block
	jr	nc,_read
_no_data:
	ld	a,NO_DATA
	scf
	ret

; C says what to do with the rest of a new block.
write_record:
	call	current_block
	ld	b,WRITE_DEFERRED
	ld	a,d
	or	e
	call	z,grow_file
	ld	a,DISK_FULL
	ret	c
	call	is_data_block		; an FCB that was never opened could point anywhere
	ld	a,DISK_FULL
	ret	c
	call	current_disk_record
	ld	c,b
	call	write_disk_record
	res	UNCHANGED_BIT,(ix+FCB_MODULE)
	ld	a,(ix+FCB_RECORD)
	inc	a
	cp	(ix+FCB_COUNT)
	ccf
	ret	nc
	ld	(ix+FCB_COUNT),a
	or	a
	ret

; Puts a new block, DE, in the FCB's slot at HL. B = the mode to write its first record in.
; Carry if the disk is full.
grow_file:
	push	bc
	push	hl
	call	allocate_block
	pop	hl
	pop	bc
	ret	c
	ld	(hl),e
	inc	hl
	ld	(hl),d
	ld	a,c
	cp	ZERO_NEW_BLOCK
	jr	z,zero_block
	ld	a,(ix+FCB_RECORD)
	and	RECORDS_PER_BLOCK - 1
	ret	nz
	ld	b,WRITE_NEW_BLOCK
	ret

; Fills block DE with zeros. Keeps BC and DE, and clears the carry.
zero_block:
	push	bc
	push	de
	ld	hl,DIRECTORY_BUFFER
	ld	b,RECORD_SIZE
	call	clear_bytes
	call	first_disk_record
	ld	bc,RECORDS_PER_BLOCK * 256 + WRITE_NEW_BLOCK
_record:
	push	bc
	push	hl
	ld	de,DIRECTORY_BUFFER
	call	write_disk_record
	pop	hl
	pop	bc
	inc	hl
	ld	c,WRITE_DEFERRED
	djnz	_record
	pop	de
	pop	bc
	ret

; DE = the block that holds the FCB's current record, or 0; HL = its slot. Keeps BC.
current_block:
	ld	a,(ix+FCB_RECORD)
	rept	3			; a two-byte slot for every 16 records
	rrca
	endm
	and	(BLOCKS_PER_EXTENT - 1) * 2
	add	a,FCB_BLOCKS
	call	fcb_field
	ld	e,(hl)
	inc	hl
	ld	d,(hl)
	dec	hl
	ret

; HL = the disk record of the FCB's current record in block DE; DE = the DMA address. Keeps BC.
current_disk_record:
	call	first_disk_record
	ld	a,(ix+FCB_RECORD)
	and	RECORDS_PER_BLOCK - 1
	or	l
	ld	l,a
	ld	de,(dma_address)
	ret
