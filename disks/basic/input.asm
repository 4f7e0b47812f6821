; INPUT and READ, which split lines into fields in the same way.

; A = the next character from the input channel. Keeps BC, DE and HL.
get_character:
	push	hl
	push	de
	push	bc
	push	ix
	call	_get
	pop	ix
	pop	bc
	pop	de
	pop	hl
	ret
_get:	ld	hl,(input_channel)
	ld	a,h
	or	a
	jp	nz,file_get
	ld	a,l
	cp	DEVICE_SERIAL
	jp	nz,wait_for_key
	mcal	ZSRLIN
	ret

; Makes HL the input channel. IOM's echo is turned on for a device, and off for a file.
select_input:
	ld	(input_channel),hl
	ld	a,h
	or	a
	ld	hl,io_modes
	res	IOM_ECHO,(hl)
	ret	nz
turn_echo_on:
	ld	hl,io_modes
	set	IOM_ECHO,(hl)
	ret

; Prints A if IOM has input echoed. Keeps all but F.
echo:	push	hl
	ld	hl,io_modes
	bit	IOM_ECHO,(hl)
	pop	hl
	ret	z
	jp	put_character

; Reads a line with whichever editor IOM selects. HL = the line, ended by a 0.
read_line:
	ld	hl,(input_channel)
	ld	a,h
	or	l
	jr	nz,read_plain_line
	ld	a,(io_modes)
	bit	IOM_SCREEN_EDITOR,a
	jp	nz,edit_screen

; The line editor, which also reads files. Carry if characters were lost for want of room.
read_plain_line:
	ld	hl,(input_buffer)
	ld	bc,0			; B counts the characters, and C is 1 once one is lost
_key:	call	get_character
	cp	CR
	jr	z,_end
	cp	BACKSPACE
	jr	z,_rub_out
	cp	DELETE
	jr	z,_rub_out
	cp	' '
	jr	c,_key
	ld	(hl),a
	ld	a,(input_length)
	cp	b
	jr	z,_full
	ld	a,(hl)
	call	echo
	inc	hl
	inc	b
	jr	_key
_full:	ld	c,1
	jr	_key
_rub_out:
	inc	b
	dec	b
	jr	z,_key
	dec	b
	dec	hl
	ld	a,BACKSPACE
	call	echo
	ld	a,' '
	call	echo
	ld	a,BACKSPACE
	call	echo
	jr	_key
_end:	ld	(hl),0
	ld	a,(io_modes)
	bit	IOM_ECHO,a
	call	nz,new_line
	ld	hl,(input_buffer)
	rr	c
	ret

do_input:
	accept	'#'
	jr	nz,_prompt
	call	read_channel
	call	select_input
	call	peek_character
	ret	z
	expect	';'
_prompt:
	accept	QUOTE
	jr	nz,_ask
	call	read_literal
	call	pop_string
	call	print_characters
	expect	';'
	jr	_read
_ask:	ld	a,'?'
	call	echo
_read:	call	read_line
_field:	push	hl
	call	read_target_variable
	pop	hl
	call	read_field
	call	accept_comma
	ld	a,(hl)
	inc	hl
	jr	nz,_last
	or	a
	jr	nz,_field
	jr	_ask
_last:	or	a
	ret	z
	call	print_inline
	db	"Extra ignored", 0
	jp	new_line

do_read:
	call	read_target_variable
	push	bc
	call	find_data
	pop	bc
	dec	hl
_space:	inc	hl
	ld	a,(hl)
	cp	' '
	jr	z,_space
	call	read_field
	ld	(data_pointer),hl
	call	accept_comma
	jr	z,do_read
	ret

; HL = the next DATA item. Items run to the end of their line, colons and all.
find_data:
	ld	hl,(data_pointer)
	ld	a,(hl)
	inc	hl
	or	a
	ret	nz
	dec	hl
	push	hl
	ex	(sp),iy
_token:	call	peek_character
	cp	TOKEN_DATA
	jr	z,_found
	call	skip_statement
	ld	a,(iy+0)
	inc	iy
	or	a
	jr	nz,_token
	ld	a,(iy+LINE_LENGTH)
	or	(iy+LINE_LENGTH+1)
	jp	z,data_error
	ld	de,LINE_TEXT
	add	iy,de
	jr	_token
_found:	ex	(sp),iy
	pop	hl
	inc	hl
	ret

do_restore:
	call	peek_character
	jr	z,restore_data
	call	read_line_number
	push	iy
	call	find_target
	pop	iy
	jr	restore_to_line
restore_data:
	ld	hl,(view_start)
restore_to_line:
	dec	hl
	ld	(data_pointer),hl
	ret

; Stores the field at HL in the variable in hand. A field ends at the separator or a 0, and HL
; is left there. Quotes at its start protect separators.
read_field:
	ld	a,(hl)
	cp	QUOTE
	jr	z,_quoted
	push	hl
	call	find_field_end
	ld	d,h
	ld	e,l
	jr	_store
_quoted:
	inc	hl
	push	hl
	dec	hl
_inside:
	inc	hl
	ld	a,(hl)
	cp	QUOTE
	jr	z,_closed
	or	a
	jr	nz,_inside
_closed:
	ld	d,h
	ld	e,l
	call	find_field_end
_store:	ex	(sp),hl			; the characters are from HL up to DE
	ld	a,e
	sub	l
	push	ix
	push	bc
	call	push_string
	pop	bc
	push	bc
	bit	STRING_BIT,c
	call	z,string_to_real
	pop	bc
	pop	ix
	call	store_value
	pop	hl
	ret

find_field_end:
	dec	hl
_next:	inc	hl
	ld	a,(hl)
	or	a
	ret	z
	ld	a,(separator)
	cp	(hl)
	jr	nz,_next
	ret
