; Single keys, and the function keys.

FUNCTION_KEYS		equ	16
UNSHIFTED_KEYS		equ	8
FUNCTION_KEY_SPACE	equ	128
LAST_CHARACTER		equ	80h	; added to the last of each definition

key_buffer	equ	system_file + FILE_BUFFER

; Latches any key. The MOS counts auto-repeat in polls, so their number sets its speed.
; An ignored SHIFT-BREAK returns from it with BC, DE and HL changed.
poll_keyboard:
	ld	(break_stack),sp
	mcal	ZRSCAN
	ret	z
	mcal	ZKEYIN
	ld	(latched_key),a
	ret

; A = a new key, or 0 for a SHIFT-BREAK that IOM has turned off. Keeps BC, DE and HL.
wait_for_key:
	push	bc
	push	de
	push	hl
	call	_wait
	pop	hl
	pop	de
	pop	bc
	ret
_wait:	ld	(break_stack),sp
	mcal	ZKEYIN
	ret

fn_kbd:	call	poll_keyboard
	pace	PACE_KBD
	accept	'$'
	ld	hl,latched_key
	ld	a,(hl)
	ld	(hl),0
	jp	nz,byte_to_real
	jp	character_to_string

fn_inch:
	accept	'$'
	jr	z,_string
	call	get_character
	jp	byte_to_real
_string:
	call	peek_character
	cp	'('
	jr	z,_several
	call	get_character
	jp	character_to_string
_several:
	call	byte_argument
	call	new_string
	ld	l,a
	ld	b,a
	inc	b
_key:	dec	b
	ret	z
	call	get_character
	call	echo
	ld	(de),a
	inc	de
	jr	_key

do_key:	accept	TOKEN_LIST
	jr	z,list_function_keys
	ld	c,FUNCTION_KEYS
	call	evaluate_index
	push	af
	call	expect_comma
	call	evaluate_string
	ld	a,l
	or	a
	jr	nz,_mark
	call	character_to_string	; an empty definition is a 0
_mark:	push	hl
	ld	hl,(work_top)
	dec	hl
	set	7,(hl)			; LAST_CHARACTER
	pop	hl
	call	pop_string
	pop	de
	call	gather_function_keys
	ld	bc,VRAM_FUNCTION_KEYS
	ld	hl,key_buffer
_write:	ld	a,(hl)
	mcal	ZVROUT
	inc	hl
	inc	c
	jr	nz,_write
	ret

; Fills key_buffer with the definitions, but the one at HL for key D, so that nothing changes
; unless they all fit.
gather_function_keys:
	ld	ix,key_buffer
	ld	bc,VRAM_FUNCTION_KEYS
	ld	e,0
	exx
	ld	hl,key_buffer
	ld	b,FUNCTION_KEY_SPACE
	ld	a,LAST_CHARACTER
	call	fill_bytes
	ld	b,FUNCTION_KEY_SPACE + 1
	exx
_key:	ld	a,e
	cp	d
	jr	z,_skip
_old:	call	next_key_character
	call	_add
	jr	c,_old
	jr	_next
_skip:	call	next_key_character
	jr	c,_skip
_new:	ld	a,(hl)
	inc	hl
	call	_add
	jr	c,_new
_next:	inc	e
	ld	a,e
	cp	FUNCTION_KEYS
	jr	c,_key
	ret
_add:	exx
	dec	b
	exx
	jp	z,range_error
	cp	LAST_CHARACTER
	jp	emit

list_function_keys:
	ld	bc,VRAM_FUNCTION_KEYS
	ld	e,0
_key:	ld	a,e
	cp	UNSHIFTED_KEYS
	ld	a,' '
	jr	c,_shift
	ld	a,'s'
_shift:	call	put_character
	ld	a,'F'
	call	put_character
	ld	a,e
	and	UNSHIFTED_KEYS - 1
	add	a,'0'
	call	put_character
	call	print_inline
	db	": ", 0
_character:
	call	next_key_character
	push	af
	and	LAST_CHARACTER - 1
	cp	' '
	jr	nc,_show
	or	80h			; the font has pictures of the control codes
_show:	call	put_character
	pop	af
	jr	c,_character
	call	new_line
	inc	e
	ld	a,e
	cp	FUNCTION_KEYS
	jr	c,_key
	ret

; A = the function keys' character at BC, which advances. Carry unless it ends a definition.
next_key_character:
	ld	a,c
	or	a
	ld	a,LAST_CHARACTER
	ret	z			; past the end of their space
	mcal	ZVRIN
	inc	c
	cp	LAST_CHARACTER
	ret
