; An open FCB, at IX, is a copy of one directory entry: one extent, or 16 KiB, of its file.
; These routines move extents between the FCB and the directory.

EXISTING_EXTENT	equ	0
ANY_EXTENT	equ	1		; make it if it is missing

; E = the FCB's extent and D = its module. Keeps BC and HL.
fcb_extent:
	ld	e,(ix+FCB_EXTENT)
	ld	d,(ix+FCB_MODULE)
	res	UNCHANGED_BIT,d
	ret

want_fcb_extent:
	call	fcb_extent
	ld	(wanted_extent),de
	ret

; Closes the FCB's extent and opens extent E of module D; C is EXISTING_ or ANY_EXTENT.
; On failure the carry is set, A is a random call's result, and the FCB is still open where it was.
change_extent:
	push	bc
	push	de
	or	a
	bit	UNCHANGED_BIT,(ix+FCB_MODULE)
	call	z,close_extent
	pop	de
	pop	bc
	ld	a,CANNOT_CLOSE
	ret	c
	set	UNCHANGED_BIT,(ix+FCB_MODULE)
	ld	(wanted_extent),de
	push	bc
	call	find_first
	pop	bc
	jr	nc,load_extent
	ld	a,c
	cp	ANY_EXTENT
	ld	a,NO_EXTENT
	ret	c
; Enters the wanted extent, empty, in the directory, and opens it. Carry if there is no room.
make_extent:
	call	require_writable_drive
	call	require_sound_directory
	call	rewind_directory
_entry:	call	next_entry
	ld	a,DIRECTORY_FULL
	ret	c
	ld	a,(hl)
	cp	FREE_ENTRY
	jr	nz,_entry
	ld	a,(user)
	ld	(hl),a
	ex	de,hl
	inc	de
	ld	a,FCB_NAME
	call	fcb_field
	ld	bc,FULL_NAME
	ldir
	ex	de,hl
	ld	de,(wanted_extent)
	ld	(hl),e
	inc	hl
	ld	(hl),b
	inc	hl
	ld	(hl),d
	inc	hl
	ld	b,ENTRY_SIZE - FCB_COUNT
	call	clear_bytes
	call	write_directory
	call	current_entry
; Copies the entry at HL to the FCB. Clears the carry.
load_extent:
	push	ix
	pop	de
	inc	hl
	inc	de
	ld	bc,ENTRY_SIZE - FCB_NAME
	ldir
	set	UNCHANGED_BIT,(ix+FCB_MODULE)
	or	a
	ret

; Brings the directory up to date with the FCB. Either may have blocks that the other lacks, if
; the file is open twice. Carry if the entry is gone or disagrees: the disk has been changed.
close_extent:
	call	want_fcb_extent
	call	find_first
	ret	c
	call	require_writable_drive
	ld	a,FCB_COUNT
	call	add_hl_a
	ld	a,(ix+FCB_COUNT)
	ld	(hl),a
	ex	de,hl
	inc	de
	ld	a,FCB_BLOCKS
	call	fcb_field
	ld	b,BLOCKS_PER_EXTENT
_slot:	push	bc
	call	merge_slot
	pop	bc
	scf
	ret	nz
	djnz	_slot
	jp	write_directory

; Fills whichever is empty of the FCB's slot at HL and the entry's at DE, and steps past both.
; Z if they then agree.
merge_slot:
	call	_fill_if_empty
	ex	de,hl
	call	_fill_if_empty
	ex	de,hl
	call	c,block_recorded
	ld	a,(de)
	cp	(hl)
	ret	nz
	inc	de
	inc	hl
	ld	a,(de)
	cp	(hl)
	inc	de
	inc	hl
	ret
; If the word at HL is 0, copies the word at DE to it. Carry if that gave it a block.
_fill_if_empty:
	ld	a,(hl)
	inc	hl
	or	(hl)
	dec	hl
	ret	nz
	inc	de
	inc	hl
	ld	a,(de)
	ld	(hl),a
	ld	c,a
	dec	de
	dec	hl
	ld	a,(de)
	ld	(hl),a
	or	c
	ret	z
	scf
	ret
