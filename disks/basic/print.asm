; PRINT, and the settings that shape it.

do_print:
	accept	'#'
	jr	nz,_list
	call	read_channel
	ld	(output_channel),hl
	call	is_screen_selected
	call	z,turn_echo_on
	call	peek_character
	ret	z
	expect	';'
_list:	call	peek_character
	jp	z,new_line
_item:	call	print_item
	push	af
	call	peek_character
	pop	bc
	jr	nz,_item
	push	bc
	pop	af
	ret	nz
	jp	new_line

; Prints the item or separator that starts with A. Z if a line that ends here is to be ended.
print_item:
	inc	iy
	cp	';'
	jp	z,_open
	cp	','
	jr	z,_comma
	cp	'@'
	jr	z,_at
	cp	TOKEN_TAB
	jr	z,_tab
	cp	TOKEN_SPC
	jr	z,_spaces
	dec	iy
	call	evaluate
	ld	a,(is_string)
	or	a
	push	af
	call	z,real_to_string
	call	pop_string
	call	print_characters
	pop	af
	jr	nz,_closed
	ld	a,(io_modes)
	bit	IOM_SPACE_AFTER,a
	call	nz,put_space
_closed:
	xor	a
	ret
_comma:	call	put_tab
	jr	_open
_spaces:
	call	evaluate_byte
	ld	c,' '
	jr	_pad
_tab:	call	evaluate_byte
	ld	b,a
	call	accept_comma
	jr	nz,_count
	call	evaluate_byte
	ld	(tab_character),a
_count:	ld	a,(tab_character)
	ld	c,a
	ld	hl,print_count
	ld	a,b
	scf
	sbc	a,(hl)
	jr	nc,_pad
	xor	a
_pad:	push	af
	call	expect_close
	pop	af
	call	put_repeated
	jr	_open
_at:	call	evaluate_byte
	ld	bc,(columns)
	call	remainder
	ld	l,a
	call	next_byte
	ld	c,ROWS
	call	remainder
	ld	h,a
	ld	a,l
	ld	(print_count),a
	call	move_cursor
	pace	PACE_PRINT_AT
	call	accept_comma
_open:	or	1
	ret

do_fmt:	call	evaluate_byte
	ld	l,a
	ld	c,MOST_FMT_DIGITS + 1
	call	next_byte_below
	ld	h,a
	ld	a,l
	cp	ALWAYS_EXPONENT
	jr	nz,_sum
	ld	a,1
_sum:	cp	c
	jr	nc,_wide
	add	a,h
	cp	c
_wide:	jp	nc,quantity_error
	ld	(format_places),hl
	ret

do_zone:
	call	evaluate_byte
	ld	l,a
	call	next_byte
	ld	h,a
	ld	(zone_limit),hl
	ret

fn_zone:
	ld	c,2
	call	index_argument
	ld	hl,zone_limit
	call	add_hl_a
	jr	get_setting

; A statement that sets a byte, and the function of the same name that reads it back.
setting	macro	statement, function, variable
statement:
	ld	hl,variable
	jr	set_setting
function:
	ld	hl,variable
	jr	get_setting
	endm

	setting	do_sep, fn_sep, separator
	setting	do_null, fn_null, null_count
	setting	do_speed, fn_speed, print_speed
	setting	do_width, fn_width, print_width

set_setting:
	call	evaluate_byte
	ld	(hl),a
	ret

fn_tempo:
	ld	hl,tempo
get_setting:
	ld	a,(hl)
	jp	byte_to_real

do_iom:	ld	c,IOM_BITS
	call	evaluate_index
	call	find_io_mode
	call	expect_comma
	ld	c,2
	call	evaluate_index
	neg
	xor	(hl)
	and	b
	xor	(hl)
	ld	(hl),a
	ret

fn_iom:	ld	c,IOM_BITS
	call	index_argument
	call	find_io_mode
	ld	a,(hl)
	and	b
	cp	1
	sbc	a,a
	inc	a
	jp	byte_to_real

; HL = the byte that holds IOM bit A, and B = its mask.
find_io_mode:
	ld	hl,io_modes
	cp	8
	jr	c,_mask
	inc	hl
_mask:	ld	b,80h
_turn:	rlc	b
	dec	a
	jp	p,_turn
	ret

default_settings:
	dw	0FFFFh - (1 shl IOM_SCREEN_EDITOR)	; which is off while a program runs
	db	0, 0			; FMT
	db	','			; SEP
	db	28, 10			; ZONE
	db	0			; WIDTH
	db	255			; SPEED
	db	' '			; for TAB
