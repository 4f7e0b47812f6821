; The statements that work on the directory.

PASSWORD_LENGTH	equ	8

any_file:	db	"*.*"
ANY_FILE_LENGTH	equ	$ - any_file

do_dir:	call	peek_character
	ld	c,0
	call	nz,evaluate_text
	call	parse_drive
	inc	c
	dec	c
	jr	nz,_pattern
	ld	hl,any_file
	ld	c,ANY_FILE_LENGTH
_pattern:
	call	parse_name
	call	print_inline
	db	"Drive ", 0
	ld	a,(ix+FCB_DRIVE)
	ld	c,DRV_GET
	dec	a
	call	m,dos_call
	add	a,'0'
	call	put_character
	ld	d,0			; counts the files
	ld	c,F_SFIRST
_file:	call	directory_call
	jp	z,new_line
	dec	a
	rrca				; times ENTRY_SIZE
	rrca
	rrca
	ld	hl,system_file + FILE_BUFFER
	call	add_hl_a
	push	hl
	ex	(sp),ix
	bit	ATTRIBUTE_BIT,(ix+FCB_HIDDEN)
	call	z,print_entry
	pop	ix
	ld	c,F_SNEXT
	jr	_file

; Prints the directory entry at HL and IX, two to a row as D counts them.
print_entry:
	inc	d
	bit	0,d
	call	nz,new_line
	call	print_inline
	db	" :", 0
	ld	a,' '
	bit	ATTRIBUTE_BIT,(ix+FCB_LOCKED)
	jr	z,_mark
	ld	a,'*'
_mark:	call	put_character
	ld	b,NAME_LENGTH
	call	_field
	ld	a,'.'
	call	put_character
	ld	b,TYPE_LENGTH
_field:	inc	hl
	ld	a,(hl)
	and	CHARACTER_MASK
	call	put_character
	djnz	_field
	ret

do_era:	call	read_pattern
	ld	c,F_SFIRST
	call	require_file
	ld	c,F_DELETE
	jp	directory_call

do_lock:
	call	read_pattern
	ld	a,1 shl ATTRIBUTE_BIT
	jr	set_attribute

do_unlock:
	call	read_pattern
	xor	a
set_attribute:
	push	af
	ld	c,F_SFIRST
	call	require_file
	pop	af
	or	(ix+FCB_LOCKED)
	ld	(ix+FCB_LOCKED),a
	ld	c,F_ATTRIB
	jp	directory_call

do_ren:	call	evaluate_string
	push	hl
	expect	TOKEN_TO
	call	read_file_name
	ld	hl,system_file
	ld	de,long_number		; idle until the old name is in its place
	ld	bc,FCB_EXTENT
	ldir
	pop	hl
	call	pop_string
	call	name_system_file
	ld	c,F_SFIRST
	call	require_file
	ld	a,(ix+FCB_DRIVE)
	ld	hl,long_number
	ld	(hl),a
	ld	de,system_file + FCB_NEW_NAME - FCB_NAME
	ld	bc,FCB_EXTENT
	ldir
	ld	b,FCB_SIZE - FCB_EXTENT
	call	clear_bytes
	ld	ix,long_number
	ld	c,F_SFIRST
	call	directory_call
	jp	nz,file_exists_error
	ld	ix,system_file
	ld	c,F_RENAME
	jp	directory_call

do_drive:
	call	evaluate_byte
	cp	DRIVES
	jp	nc,drive_error
	push	af
	call	find_io_mode		; for its mask
	ld	e,b
	ld	d,0
	ld	c,DRV_RESET		; so that a changed disk is noticed
	call	dos_call
	pop	af
	ld	e,a
	ld	c,DRV_SET
	jp	dos_call

; Scrambling is the DOS's work, if it has any.
do_psw:	call	peek_character
	ld	de,empty_value
	jr	z,_set
	call	evaluate_text
	cp	PASSWORD_LENGTH
	jp	c,syntax_error
	ex	de,hl
_set:	ld	c,F_PASSWORD
	jp	dos_call
