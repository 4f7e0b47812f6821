; Numbers as text. A real is first laid out as a long binary number, so its digits are exact.

SHOWN_DIGITS	equ	6
ALWAYS_EXPONENT	equ	15		; as the first number of FMT
SMALLEST_PLAIN	equ	-1		; the decimal exponent of .01

; Makes a work string of DEHL as PRINT shows it, less the space after it.
real_to_string:
	ld	(series_argument),hl
	ld	(series_argument+REAL_HIGH),de
	ld	ix,number_text
	call	sign_of
	ld	a,'-'
	jp	m,_sign
	ld	a,(io_modes)
	and	1 shl IOM_SPACE_BEFORE
	jr	z,_unsigned
	ld	a,' '
_sign:	call	emit
_unsigned:
	call	emit_size
	push	ix
	pop	hl
	ld	de,number_text
	call	distance
	ex	de,hl
	ld	a,c
	jp	push_string

emit_size:
	call	expand_real
	ld	bc,(format_places)	; and the decimals in B
	ld	a,b
	or	c
	jr	z,emit_freely
	ld	a,c
	cp	ALWAYS_EXPONENT
	jr	z,round_and_emit_exponent
	push	bc
	ld	a,(decimal_exponent)
	add	a,b
	call	round_digits
	pop	bc
	ld	a,(decimal_exponent)
	ld	d,a
	or	a
	jp	p,_whole_digits
	xor	a
_whole_digits:
	ld	e,a
	ld	a,c
	sub	e
	jr	c,_too_wide
	jr	z,emit_plainly
	ld	c,a
_pad:	ld	a,' '
	dec	c
	jr	nz,_emit
	inc	e
	dec	e
	jr	nz,_emit
	ld	a,'0'
_emit:	call	emit
	inc	c
	dec	c
	jr	nz,_pad
	jr	emit_plainly
_too_wide:
	call	expand_real
	ld	b,SHOWN_DIGITS - 1
; With B decimals.
round_and_emit_exponent:
	push	bc
	ld	a,b
	inc	a
	call	round_digits
	pop	bc
	jr	emit_with_exponent

; With as many digits as it needs.
emit_freely:
	ld	a,SHOWN_DIGITS
	call	round_digits
	ld	b,SHOWN_DIGITS - 1
_trim:	ld	a,b
	call	digit_at
	or	a
	jr	nz,_trimmed
	djnz	_trim
_trimmed:
	ld	a,(decimal_exponent)
	ld	d,a
	sub	SMALLEST_PLAIN
	cp	SHOWN_DIGITS - SMALLEST_PLAIN + 1
	jr	nc,emit_with_exponent
	ld	a,b
	inc	a
	sub	d
	ld	b,a
	jp	p,emit_plainly
	ld	b,0

; Emits the digits at HL with the point after D of them, which may be negative, and B decimals.
emit_plainly:
	ld	e,0
_whole:	ld	a,e
	cp	d
	jp	p,_point
	call	emit_digit_at
	inc	e
	jr	_whole
_point:	inc	b
	dec	b
	ret	z
	ld	a,'.'
	call	emit
_decimal:
	ld	a,d
	call	emit_digit_at
	inc	d
	djnz	_decimal
	ret

; The digits at HL with B decimals, and then the power of ten.
emit_with_exponent:
	ld	d,1
	call	emit_plainly
	ld	a,'E'
	call	emit
	ld	a,(decimal_exponent)
	dec	a
	ld	c,'+'
	jp	p,_sign
	neg
	ld	c,'-'
_sign:	ld	b,a
	ld	a,c
	call	emit
	ld	a,b
	ld	b,-1
_tens:	inc	b
	sub	10
	jr	nc,_tens
	add	a,10
	ld	c,a
	ld	a,b
	call	emit_digit
	ld	a,c
	jr	emit_digit

emit_digit_at:
	call	digit_at
emit_digit:
	add	a,'0'
; Adds A to the text at IX.
emit:	ld	(ix+0),a
	inc	ix
	ret

; A = digit A of those at HL, or 0 if A is negative. Keeps the rest.
digit_at:
	or	a
	jp	m,_before
	push	hl
	call	add_hl_a
	ld	a,(hl)
	pop	hl
	ret
_before:
	xor	a
	ret

; Rounds the digits at HL to A of them, which may be none or fewer. HL may move back.
round_digits:
	or	a
	jp	p,_some
	ld	(hl),0			; nothing is left, even after rounding
	xor	a
_some:	cp	MOST_FMT_DIGITS + 1
	ret	nc			; too wide for FMT, whatever the rounding
	push	hl
	call	add_hl_a
	ld	c,(hl)
	push	hl
	ld	b,MOST_FMT_DIGITS + 1
	call	clear_bytes
	pop	hl
	ld	a,c
	cp	5
	jr	c,_rounded
_carry:	ld	(hl),0
	dec	hl
	inc	(hl)
	ld	a,(hl)
	cp	10
	jr	z,_carry
_rounded:
	pop	hl
	dec	hl
	ld	a,(hl)
	or	a
	jr	nz,_longer
	inc	hl
	ret
_longer:
	ld	a,(decimal_exponent)
	inc	a
	ld	(decimal_exponent),a
	ret

; Finds the digits of series_argument. HL = the first, which follows a 0; the number is
; 0.ddd times ten to the decimal_exponent. Keeps IX.
expand_real:
	ld	hl,long_number
	ld	b,NUMBER_SCRATCH_SIZE
	call	clear_bytes
	ld	de,(series_argument+REAL_HIGH)
	ld	a,d
	or	a
	ld	hl,fraction_digits
	ld	c,1
	jr	z,_done
	ld	hl,(series_argument)
	call	place_mantissa
	call	find_whole_digits
	push	de
	ld	hl,fraction_digits
	call	distance
	ld	b,MOST_FMT_DIGITS + 1
_digit:	call	next_fraction_digit
	ld	(hl),a
	or	a
	jr	nz,_keep
	call	compare_hl_de		; a zero before any other digit only lowers the exponent
	jr	nz,_keep
	dec	c
	jr	_digit
_keep:	inc	hl
	djnz	_digit
	pop	hl
_done:	ld	a,c
	ld	(decimal_exponent),a
	ret

; Puts the size of DEHL in long_number, where it is the mantissa shifted left by the exponent.
place_mantissa:
	set	SIGN_BIT,e
	ld	c,0
	ld	a,d
_bit:	and	7
	jr	z,_place
	add	hl,hl
	rl	e
	rl	c
	dec	a
	jr	_bit
_place:	push	hl
	ld	a,d
	rept	3
	srl	a
	endm
	ld	hl,long_number
	call	add_hl_a
	ld	a,e
	pop	de
	call	store_de
	ld	(hl),a
	inc	hl
	ld	(hl),c
	ret

; Divides the whole part by ten until it is gone. DE = the first of its digits.
find_whole_digits:
	ld	de,fraction_digits
_digit:	ld	hl,long_number + FRACTION_BYTES + WHOLE_BYTES - 1
	ld	b,WHOLE_BYTES
	xor	a
_zero:	cp	(hl)
	jr	nz,_byte
	dec	hl
	djnz	_zero
	ret
_byte:	ld	c,8
_bit:	sla	(hl)
	rla
	cp	10
	jr	c,_next
	sub	10
	inc	(hl)
_next:	dec	c
	jr	nz,_bit
	dec	hl
	djnz	_byte
	dec	de
	ld	(de),a
	pace	PACE_WHOLE_DIGIT
	jr	_digit

; Multiplies the fraction by ten. A = the digit that comes out. Keeps BC, DE and HL.
next_fraction_digit:
	exx
	ld	hl,long_number
	ld	b,FRACTION_BYTES
	xor	a
_zero:	cp	(hl)
	jr	nz,_byte
	inc	hl
	djnz	_zero
	jr	_done
_byte:	ld	e,(hl)
	ld	d,0
	push	hl
	ld	h,d
	ld	l,e
	add	hl,hl
	add	hl,hl
	add	hl,de
	add	hl,hl
	ld	e,a
	add	hl,de
	ld	a,h
	ld	e,l
	pop	hl
	ld	(hl),e
	inc	hl
	or	a
	jr	z,_ended
	djnz	_byte
	jr	_done
_ended:	djnz	_zero
_done:	exx
	ret

; Writes the digits of HL in number_text. HL = the first, and BC and A their count.
word_to_text:
	ld	de,number_text + WORD_DIGITS
	ld	c,0
_digit:	xor	a
	ld	b,16
_bit:	add	hl,hl
	rla
	cp	10
	jr	c,_next
	sub	10
	inc	l
_next:	djnz	_bit
	add	a,'0'
	dec	de
	ld	(de),a
	inc	c
	ld	a,h
	or	l
	jr	nz,_digit
	ex	de,hl
	ld	a,c
	ret
