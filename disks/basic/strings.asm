; String operators and functions.

; The string after an opening quote. The end of the line closes it too.
read_literal:
	push	iy
	ld	bc,0
_character:
	ld	a,(iy+0)
	or	a
	jr	z,_ended
	inc	iy
	cp	QUOTE
	jr	z,_ended
	inc	c
	jr	nz,_character
	jp	long_string_error
_ended:	pop	hl
	ld	a,c
	jp	push_string

; Joins the string in hand to the operand of level B that follows.
concatenate:
	push	hl
	call	evaluate_string_above
	pop	de
	ld	a,l
	add	a,e
	jp	c,long_string_error
	ld	l,a
	pace	PACE_CONCATENATE
	ret

; As compare_reals, for the string in hand and the operand of level B that follows.
compare_strings:
	push	hl
	call	evaluate_string_above
	call	pop_string
	ex	de,hl
	pop	hl
	push	af
	call	pop_string
	pop	af
	ld	b,a			; C characters at HL, against B at DE
	ex	de,hl
_character:
	ld	a,c
	or	a
	jr	z,_ended
	inc	b
	dec	b
	jr	z,_ended
	ld	a,(de)
	sub	(hl)
	jr	nz,_differ
	inc	hl
	inc	de
	dec	c
	dec	b
	jr	_character
_ended:	sub	b
	ret	z
_differ:
	sbc	a,a
	or	1
	ret

fn_len:	call	text_argument
	jp	byte_to_real

fn_asc:	call	text_argument
	jr	z,_code
	ld	a,(hl)
_code:	jp	byte_to_real

fn_chr:	call	byte_argument
	pace	PACE_CHR
; Makes a string of the character A.
character_to_string:
	ld	l,a
	ld	a,1
	call	new_string
	ex	de,hl
	ld	(hl),e
	ld	l,a
	ret

fn_str:	call	number_argument
	jp	real_to_string

; Reads "(string, count". L = the string's length, and A the count.
string_and_count:
	call	expect_open
	call	evaluate_string
; A = the low byte of the next argument, which must not be negative. Keeps HL.
next_count:
	push	hl
	call	next_number
	call	real_to_size
	ld	a,l
	pop	hl
	ret

fn_left:
	call	string_and_count
	ld	h,0
	jr	keep_part

fn_right:
	call	string_and_count
	ld	e,a
	ld	a,l
	sub	e
	jr	nc,_start
	xor	a
_start:	ld	h,a
	ld	a,e
	jr	keep_part

fn_mid:	call	string_and_count
	sub	1
	jp	c,quantity_error
	ld	h,a
	call	peek_character
	cp	','
	ld	a,0FFh
	call	z,next_count

; Cuts the top work string, of length L, to at most A characters from offset H.
keep_part:
	ld	e,a
	ld	d,h
	call	expect_close
	call	pop_string
	sub	d
	jr	nc,_left
	xor	a
_left:	cp	e
	jr	c,_length
	ld	a,e
_length:
	ld	e,d
	ld	d,b
	add	hl,de
	jp	push_string

fn_mul:	call	expect_open
	call	evaluate_string
	call	next_byte
	ld	e,a
	call	expect_close
	pace	PACE_MUL
	call	pop_string
	push	hl
	push	bc
	ld	h,b
	ld	l,c
	ld	d,b
	call	multiply_words
	ld	a,h
	or	a
	jp	nz,long_string_error
	ld	a,l
	call	new_string		; which starts with the old one
	pop	hl
	sub	l
	pop	de
	push	bc
	jr	c,_done
	add	hl,de
	ex	de,hl
	ld	c,a
	ld	b,0
	call	copy_block		; overlapping, so it repeats
_done:	pop	hl
	ret

fn_hex:	call	expect_open
	ld	bc,4 * 256 + 4
	jr	word_to_digits

fn_bin:	ld	bc,1 * 256 + 16
; Reads a word and perhaps a count, and gives at most C digits of B bits each.
word_to_digits:
	call	evaluate_word
	call	accept_comma
	jr	nz,_convert
	inc	c
	call	evaluate_byte_below
	or	a
	jp	z,quantity_error
	ld	c,a
_convert:
	call	expect_close
	push	bc
	ld	a,c
	call	new_string
	ld	de,(work_top)
	pop	bc
	push	bc
_digit:	push	bc
	xor	a
	ld	c,1
_bit:	srl	h
	rr	l
	jr	nc,_clear
	or	c
_clear:	sla	c
	djnz	_bit
	cp	10
	jr	c,_store
	add	a,'A' - '0' - 10
_store:	add	a,'0'
	dec	de
	ld	(de),a
	pop	bc
	dec	c
	jr	nz,_digit
	pop	hl
	ret
