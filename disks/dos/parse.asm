; Takes the command line apart. line_pointer is the next character to read.

; Folds the line to upper case, ends it with a zero and points line_pointer at its start.
prepare_line:
	ld	hl,line_text
	ld	(line_pointer),hl
	ld	a,(line_length)
	and	LINE_CAPACITY		; the disk's autorun length may be anything
	jr	z,_end
	ld	b,a
_fold:	ld	a,(hl)
	call	upper_case
	ld	(hl),a
	inc	hl
	djnz	_fold
_end:	ld	(hl),0
	ret

; A = the next character that is not a space, and HL points at it. Z at the end of the line.
skip_spaces:
	ld	hl,(line_pointer)
	dec	hl
_next:	inc	hl
	ld	a,(hl)
	cp	' '
	jr	z,_next
	ld	(line_pointer),hl
	or	a
	ret

; A = a decimal number. Carry if there is none, or it is over 255.
parse_number:
	call	skip_spaces
	ld	c,0
_digit:	ld	a,(hl)
	sub	'0'
	cp	10
	ccf
	ret	c
	ld	b,10
_times_ten:
	add	a,c
	ret	c
	djnz	_times_ten
	ld	c,a
	inc	hl
	ld	(line_pointer),hl
	ld	a,(hl)
	call	is_delimiter
	jr	nz,_digit
	ld	a,c
	ret

; Fills the first 16 bytes of the FCB at IX from [drive:]name[.type]. Any part may be missing.
parse_name:
	call	skip_spaces
	push	ix
	pop	de
	ld	c,0
	sub	'0'
	cp	10
	jr	nc,_drive
	ld	b,a
	inc	hl
	ld	a,(hl)
	dec	hl
	cp	':'
	jr	nz,_drive
	inc	hl
	inc	hl
	ld	c,b
	inc	c
_drive:	ld	a,c
	ld	(de),a
	inc	de
	ld	b,NAME_LENGTH
	call	parse_field
	cp	'.'
	jr	nz,_type
	inc	hl
_type:	ld	b,TYPE_LENGTH
	call	parse_field
	ld	(line_pointer),hl
	ex	de,hl
	ld	b,FCB_BLOCKS - FCB_EXTENT
	jp	clear_bytes

; Copies a field from HL to the B bytes at DE: padded, cut short, or filled with ? after a *.
; A = the delimiter, and HL points at it.
parse_field:
	ld	a,(hl)
	call	is_delimiter
	ld	c,' '
	jr	z,_store
	cp	'*'
	ld	c,WILDCARD
	jr	z,_store
	ld	c,a
	inc	hl
_store:	ld	a,c
	ld	(de),a
	inc	de
	djnz	parse_field
_excess:
	ld	a,(hl)
	call	is_delimiter
	ret	z
	inc	hl
	jr	_excess

; Z, and no carry, if A ends a name. Keeps A, BC, DE and HL.
is_delimiter:
	push	hl
	push	bc
	ld	hl,delimiters
	ld	bc,delimiters_end - delimiters
	or	a
	cpir
	pop	bc
	pop	hl
	ret

delimiters:
	db	0, " .,:;=<>"
delimiters_end:

; Parses a name, which may have wildcards but must be there, into a fresh shell_fcb.
parse_pattern:
	ld	ix,shell_fcb
	ld	(ix+FCB_RECORD),0
parse_required_name:
	call	parse_name
	ld	a,(ix+FCB_NAME)
	cp	' '
	ret	nz
	jp	bad_name

; The same for the name of one file.
parse_file:
	call	parse_pattern
refuse_wildcards:
	push	ix
	pop	hl
	inc	hl
	ld	bc,FULL_NAME
	ld	a,WILDCARD
	cpir
	ret	nz
	jp	bad_name
