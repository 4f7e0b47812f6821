; Numbers from the text, or from a string.

FULL_HIGH_BYTE	equ	19h		; from here up, ten times a 32-bit number may not fit
LARGEST_EXPONENT equ	63		; well beyond the range of reals

; The number after an &.
read_hex:
	call	peek_character
	ld	hl,0
_digit:	ld	a,(iy+0)
	call	hex_value
	jr	nc,_done
	inc	iy
	rept	4
	add	hl,hl
	endm
	or	l
	ld	l,a
	jr	_digit
_done:	jp	word_to_real

; Steps over a sign, as a token or not. Z if it is a minus. Keeps BC, DE and HL.
read_sign:
	accept	TOKEN_MINUS
	ret	z
	accept	'-'
	ret	z
	accept	TOKEN_PLUS
	jr	z,_plus
	accept	'+'
_plus:	or	1
	ret

; The number at the start of a string or a DATA item, or 0.
read_any_number:
	accept	'&'
	jr	z,read_hex
	call	read_sign
	jr	nz,read_decimal
	call	read_decimal
	jp	negate

; The digits are gathered as a whole number in DEHL, which is then scaled by a power of ten.
read_decimal:
	call	zero_real
	ld	b,d			; the power of ten
	ld	c,d			; what each digit adds to it: -1 after the point
_digit:	call	peek_digit
	jr	nc,_other
	inc	iy
	call	append_digit
	jr	nc,_counted
	inc	b
_counted:
	ld	a,b
	add	a,c
	ld	b,a
	inc	c
	dec	c
	jr	z,_digit
	pace	PACE_DECIMAL
	inc	a
	jr	z,_digit
	pace	PACE_FURTHER_DECIMAL
	jr	_digit
_other:	inc	c
	dec	c
	jr	nz,_exponent
	dec	c
	accept	'.'
	jr	z,_digit
_exponent:
	accept	'E'
	call	z,read_exponent
	push	bc
	ld	c,l
	ld	l,h
	ld	h,e
	ld	e,d
	ld	d,EXPONENT_BIAS + 32
	ld	b,0
	call	normalise
	pop	af

; Multiplies by ten to the power A, which is signed.
scale_by_ten:
	or	a
	ret	z
	ld	b,a
	jp	p,_size
	neg
_size:	cp	EXACT_POWERS
	jr	c,_step
	ld	a,EXACT_POWERS
_step:	ld	c,a
	push	bc
	add	a,a
	add	a,a
	ld	c,a
	ld	b,0
	ld	ix,powers_of_ten - REAL_SIZE
	add	ix,bc
	pop	bc
	ld	a,b
	or	a
	jp	m,_divide
	sub	c
	push	af
	call	multiply_reals
	jr	_rest
_divide:
	add	a,c
	push	af
	call	divide_reals
_rest:	pop	af
	jr	scale_by_ten

; DEHL = DEHL * 10 + A. Carry, and no change, if there is no room. Keeps BC.
append_digit:
	push	bc
	ld	c,a
	ld	a,d
	or	e
	or	h
	or	l
	jr	z,_add
	pace	PACE_FURTHER_DIGIT
	inc	c
	dec	c
	jr	z,_room
	pace	PACE_NONZERO_DIGIT
_room:	ld	a,FULL_HIGH_BYTE - 1
	cp	d
	jr	c,_done
	ld	a,c
	push	de
	push	hl
	call	_double
	call	_double
	pop	bc
	add	hl,bc
	pop	bc
	ex	de,hl
	adc	hl,bc
	ex	de,hl
	call	_double
	ld	c,a
_add:	ld	b,0
	add	hl,bc
	jr	nc,_done
	inc	de
	or	a
_done:	pop	bc
	ret
_double:
	add	hl,hl
	rl	e
	rl	d
	ret

; Adds the signed number after an E to B. Keeps DE and HL.
read_exponent:
	push	hl
	push	de
	call	read_sign
	push	af
	call	read_line_number
	ld	hl,LARGEST_EXPONENT
	call	compare_hl_de
	jr	c,_limited
	ex	de,hl
_limited:
	pop	af
	call	z,negate_hl
	ld	a,b
	add	a,l
	ld	b,a
	pop	de
	pop	hl
	ret
