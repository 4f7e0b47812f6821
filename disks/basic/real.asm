; Floating-point arithmetic. Each operation takes DEHL and the real at IX, and gives DEHL rounded
; to the nearest, with halves away from zero. All keep IY, and change BC and the alternate set.
;
; Within them a mantissa is EHLC, of which C is kept for rounding, and the sign is in B.

; Stores DEHL as the operand, and points IX at it. Keeps DEHL.
set_operand:
	ld	(operand),hl
	ld	(operand+REAL_HIGH),de
	ld	ix,operand
	ret

; Exchanges DEHL with the real at IX, which is left as it was: IX is moved to a copy.
exchange_reals:
	push	de
	push	hl
	call	load_real
	pop	bc
	ld	(operand),bc
	pop	bc
	ld	(operand+REAL_HIGH),bc
	ld	ix,operand
	ret

load_real:
	ld	l,(ix+REAL_LOW)
	ld	h,(ix+REAL_MIDDLE)
	ld	e,(ix+REAL_HIGH)
	ld	d,(ix+REAL_EXPONENT)
	ret

; A = -1, 0 or 1 as DEHL is below, equal to or above the real at IX, with S and Z to match.
; Keeps the other registers.
compare_reals:
	ld	a,(ix+REAL_EXPONENT)
	or	a
	jr	z,sign_of
	ld	a,(ix+REAL_HIGH)
	cpl
	inc	d
	dec	d
	jr	z,sign_of_a
	xor	e
	jp	p,sign_of		; the signs differ
	ld	a,d
	sub	(ix+REAL_EXPONENT)
	jr	nz,_differ
	ld	a,e
	sub	(ix+REAL_HIGH)
	jr	nz,_differ
	ld	a,h
	sub	(ix+REAL_MIDDLE)
	jr	nz,_differ
	ld	a,l
	sub	(ix+REAL_LOW)
	ret	z
_differ:
	rra
	xor	e
	jr	sign_of_a

; The same, against zero.
sign_of:
	ld	a,d
	or	a
	ret	z
	ld	a,e
sign_of_a:
	rla
	sbc	a,a
	or	1
	ret

; The real at IX, less DEHL.
subtract_from:
	call	negate
	jr	add_reals

subtract_reals:
	call	subtract_from
negate:	ld	a,e
	xor	SIGN_MASK
	ld	e,a
	ret

; May move IX.
add_reals:
	ld	a,(ix+REAL_EXPONENT)
	sub	d
	jr	nc,_align
	call	exchange_reals
	jr	add_reals
_align:	inc	d
	dec	d
	jr	z,load_real
	ld	b,e
	call	shift_mantissa
	ld	a,b
	ld	b,(ix+REAL_HIGH)
	xor	b
	push	de
	ld	a,e
	ld	e,(ix+REAL_LOW)
	ld	d,(ix+REAL_MIDDLE)
	jp	m,_opposed
	add	hl,de
	pop	de
	ld	e,b
	set	SIGN_BIT,e
	adc	a,e
	ld	e,a
	ld	d,(ix+REAL_EXPONENT)
	jr	nc,round
	rr	e
	rr	h
	rr	l
	rr	c
	inc	d
	jr	nz,round
	jp	overflow_error
_opposed:
	ex	de,hl
	xor	a
	sub	c
	ld	c,a
	sbc	hl,de
	pop	de
	ld	a,b
	set	SIGN_BIT,a
	sbc	a,e
	ld	e,a
	ld	d,(ix+REAL_EXPONENT)
	jr	nc,normalise
	ld	a,b			; the exponents were equal, so C is 0
	cpl
	ld	b,a
	push	de
	ex	de,hl
	xor	a
	ld	h,a
	ld	l,a
	sbc	hl,de
	pop	de
	sbc	a,e
	ld	e,a

; Makes a real of the mantissa, the exponent D and the sign in B.
normalise:
	ld	a,e
	or	h
	or	l
	or	c
	jr	z,zero_real
_byte:	ld	a,e
	or	a
	jp	m,round
	jr	nz,_bit
	ld	e,h
	ld	h,l
	ld	l,c
	ld	c,a
	ld	a,d
	sub	8
	ld	d,a
	jr	c,zero_real
	jr	nz,_byte
	jr	zero_real
_bit:	dec	d
	jr	z,zero_real
	sla	c
	adc	hl,hl
	rl	e
	jp	p,_bit
round:	sla	c
	jr	nc,_sign
	inc	l
	jr	nz,_sign
	inc	h
	jr	nz,_sign
	inc	e
	jr	nz,_sign
	inc	d
	jp	z,overflow_error
_sign:	rl	e
	rl	b
	rr	e
	ret

zero_real:
	ld	hl,0
	ld	d,h
	ld	e,h
	ret

; Makes a mantissa of EHL, shifted right by A bits. If any are lost, the last bit is set.
; Keeps B and D.
shift_mantissa:
	set	SIGN_BIT,e
	ld	c,0
_byte:	cp	8
	jr	c,_bits
	sub	8
	inc	c
	dec	c
	ld	c,l
	ld	l,h
	ld	h,e
	ld	e,0
	jr	z,_byte
	set	0,c
	jr	_byte
_bits:	or	a
	ret	z
_bit:	srl	e
	rr	h
	rr	l
	rr	c
	jr	nc,_kept
	set	0,c
_kept:	dec	a
	jr	nz,_bit
	ret

; Keeps IX.
multiply_reals:
	ld	a,(ix+REAL_EXPONENT)
	or	a
	jr	z,zero_real
	sub	EXPONENT_BIAS
	call	start_product
	xor	a
	ld	h,a
	ld	l,a
	exx
	ld	c,MANTISSA_BITS
_bit:	srl	e
	rr	h
	rr	l
	exx
	jr	nc,_shift
	add	hl,de
	adc	a,b
_shift:	rra
	rr	h
	rr	l
	rr	c
	exx
	dec	c
	jr	nz,_bit
	ld	e,a
	exx
	push	hl
	ld	a,c
	exx
	pop	hl
	ld	c,a
	jp	normalise

; Keeps IX.
divide_reals:
	ld	a,(ix+REAL_EXPONENT)
	or	a
	jp	z,division_error
	ld	a,EXPONENT_BIAS + 1
	sub	(ix+REAL_EXPONENT)
	call	start_product
	exx
	push	bc
	ld	b,MANTISSA_BITS + 8
	ld	a,e
	push	hl
	exx
	pop	hl			; AHL is the remainder, with the carry above it
	exx
	or	a
_bit:	exx
	jr	c,_large
	sbc	hl,de
	sbc	a,b
	jr	nc,_quotient
	add	hl,de
	adc	a,b
	jr	_quotient
_large:	or	a
	sbc	hl,de
	sbc	a,b
	or	a
_quotient:
	ccf
	exx
	rl	c
	adc	hl,hl
	rl	e
	exx
	add	hl,hl
	rla
	exx
	djnz	_bit
	ld	a,c
	pop	bc
	ld	c,a
	jp	normalise

; Adds the signed nine bits in carry and A to the exponent, finds the sign, and unpacks both
; mantissas. Returns in the alternate set, with that of the real at IX in BDE. If the result
; is zero, it returns for its caller.
start_product:
	call	adjust_exponent
	jr	z,_zero
	ld	a,e
	xor	(ix+REAL_HIGH)
	ld	b,a
	set	SIGN_BIT,e
	exx
	ld	e,(ix+REAL_LOW)
	ld	d,(ix+REAL_MIDDLE)
	ld	b,(ix+REAL_HIGH)
	set	SIGN_BIT,b
	ret
_zero:	pop	af
	ret

; Adds the signed nine bits in carry and A to the exponent. Z if the result is zero.
adjust_exponent:
	ld	c,a
	sbc	a,a
	ld	b,a
	ld	a,d
	or	a
	ret	z
	add	a,c
	ld	d,a
	ld	a,b
	adc	a,0
	call	m,zero_real
	dec	a
	jp	z,overflow_error
	ld	a,d
	or	a
	ret

; Rounds down to a whole number. Keeps IX.
floor:	ld	a,d
	cp	INTEGER_EXPONENT
	ret	nc
	call	whole_part
	ld	d,INTEGER_EXPONENT
	jp	normalise

; EHL = the size of DEHL rounded down, and B its sign. C = 0. D must be below INTEGER_EXPONENT.
whole_part:
	ld	b,e
	ld	c,0
	ld	a,d
	or	a
	jp	z,zero_real
	ld	a,INTEGER_EXPONENT
	sub	d
	call	shift_mantissa
	ld	a,c
	ld	c,0
	or	a
	ret	z
	bit	SIGN_BIT,b
	ret	z
	inc	l
	ret	nz
	inc	h
	ret	nz
	inc	e
	ret

; HL = DEHL rounded down, which must be from -65535 to 65535. Keeps IX.
real_to_word:
	ld	a,d
	cp	INTEGER_EXPONENT
	jp	nc,quantity_error
	call	whole_part
	ld	a,e
	or	a
	jp	nz,quantity_error
	bit	SIGN_BIT,b
	ret	z
	jp	negate_hl

; The same, but it must not be negative.
real_to_size:
	call	sign_of
	jp	p,real_to_word
	jp	quantity_error

signed_byte_to_real:
	ld	l,a
	rla
	sbc	a,a
	ld	h,a
integer_to_real:
	ld	b,h
	bit	SIGN_BIT,h
	call	nz,negate_hl
	jr	size_to_real

byte_to_real:
	ld	l,a
	ld	h,0
word_to_real:
	ld	b,0
size_to_real:
	ld	e,h
	ld	h,l
	ld	l,0
	ld	c,l
	ld	d,EXPONENT_BIAS + 16
	jp	normalise
