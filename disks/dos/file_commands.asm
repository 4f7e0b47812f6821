; The commands that show, erase, rename and lock files.

; DISP name
disp_command:
	call	parse_file
	ld	c,F_OPEN
	call	existing_file_call
_record:
	ld	hl,DEFAULT_DMA
	ld	(dma_address),hl
	ld	c,F_READ
	call	file_call
	or	a
	ret	nz
	ld	hl,DEFAULT_DMA
	ld	b,RECORD_SIZE
_character:
	ld	a,(hl)
	cp	END_OF_TEXT
	ret	z
	call	print_visibly
	call	key_waiting
	jp	nz,wait_key		; any key stops the listing
	inc	hl
	djnz	_character
	jr	_record

; ERA pattern
era_command:
	call	parse_pattern
	ld	c,F_SFIRST
	ld	hl,DEFAULT_DMA
	ld	(dma_address),hl
	call	existing_file_call
_file:	call	current_entry
	push	hl
	ld	de,chosen_fcb
	ld	bc,FCB_EXTENT
	ldir
	ld	a,(shell_fcb + FCB_DRIVE)
	ld	(chosen_fcb + FCB_DRIVE),a
	call	print_inline
	db	"Erase ", 0
	pop	hl
	call	print_file_name
	call	ask
	ld	de,chosen_fcb
	ld	c,F_DELETE
	call	z,dos_entry
	ld	c,F_SNEXT
	call	file_call
	jr	nz,_file
	ret

; REN old TO new
ren_command:
	call	parse_file
	call	skip_spaces
	ld	de,rename_keyword
	ld	b,rename_keyword_end - rename_keyword
_keyword:
	ld	a,(de)
	cp	(hl)
	jr	nz,_usage
	inc	de
	inc	hl
	djnz	_keyword
	ld	(line_pointer),hl
	ld	ix,shell_fcb + FCB_BLOCKS
	call	parse_required_name
	call	refuse_wildcards
	ld	hl,shell_fcb + FCB_DRIVE
	ld	a,(ix+FCB_DRIVE)	; a drive on either name serves for both
	or	a
	jr	z,_one_drive
	inc	(hl)
	dec	(hl)
	jr	nz,_both_drives
	ld	(hl),a
_both_drives:
	cp	(hl)
	jr	nz,_usage
_one_drive:
	ld	a,(hl)
	ld	(ix+FCB_DRIVE),a
	call	find_file
	ld	c,F_RENAME
	jp	c,existing_file_call
	call	complain
	db	"That name is taken", 0
_usage:	call	complain
	db	"Use: REN old TO new", 0

rename_keyword:
	db	"TO "
rename_keyword_end:

; LOCK pattern [S]: S also hides the files.
lock_command:
	call	parse_pattern
	set	ATTRIBUTE_BIT,(ix+FCB_LOCKED)
	call	skip_spaces
	cp	'S'
	jr	nz,apply_attributes
	set	ATTRIBUTE_BIT,(ix+FCB_HIDDEN)
	jr	apply_attributes

; UNLOCK pattern: also shows hidden files again.
unlock_command:
	call	parse_pattern
apply_attributes:
	ld	c,F_ATTRIB
	jp	existing_file_call
