; The functions of numbers, and powers.

SQUARE_ROOT_ROUNDS equ	5
WHOLE_POWER_EXPONENT equ EXPONENT_BIAS + 8	; whole powers below 256 are multiplied out

fn_abs:	call	number_argument
	res	SIGN_BIT,e
	ret

fn_sgn:	call	number_argument
	call	sign_of
	jp	signed_byte_to_real

fn_int:	call	number_argument
	jp	floor

fn_pi:	ld	ix,real_pi
	jp	load_real

fn_rad:	call	closing_number
	ld	ix,real_degree
	jp	multiply_reals

fn_deg:	call	closing_number
	ld	ix,real_radian
	jp	multiply_reals

; Sums the series at BC, in powers of DEHL.
sum_series:
	ld	(series_argument),hl
	ld	(series_argument+REAL_HIGH),de
	call	zero_real
	ld	a,(bc)
	inc	bc
_term:	push	af
	push	bc
	ld	ix,series_argument
	call	multiply_reals
	pop	ix
	push	ix
	call	add_reals
	pop	bc
	rept	REAL_SIZE
	inc	bc
	endm
	pop	af
	dec	a
	jr	nz,_term
	ret

; DEHL times the series at BC in powers of its square.
sum_odd_series:
	push	de
	push	hl
	push	bc
	call	square
	pop	bc
	call	sum_series
; Multiplies by the real on the stack. To be jumped to.
multiply_by_pushed:
	call	set_operand
	pop	hl
	pop	de
	jp	multiply_reals

square:	call	set_operand
	jp	multiply_reals

reciprocal:
	ld	ix,real_one
; The real at IX, divided by DEHL.
divide_into:
	call	exchange_reals
	jp	divide_reals

; What is left when DEHL is rounded down.
fraction:
	push	de
	push	hl
	call	floor
	call	set_operand
	pop	hl
	pop	de
	jp	subtract_reals

; Exchanges DEHL with the real that the caller has pushed.
exchange_with_pushed:
	pop	ix
	pop	bc
	ex	de,hl
	ex	(sp),hl
	ex	de,hl
	push	hl
	ld	h,b
	ld	l,c
	jp	(ix)

; (x - 1) / (x + 1)
ratio_about_one:
	push	de
	push	hl
	ld	ix,real_one
	call	add_reals
	call	exchange_with_pushed
	ld	ix,real_one
	call	subtract_reals
; Divides by the real on the stack. To be jumped to.
divide_by_pushed:
	pop	bc
	ld	(operand),bc
	pop	bc
	ld	(operand+REAL_HIGH),bc
	ld	ix,operand
	jp	divide_reals

; Has the caller work on the size of DEHL, and negates its result if DEHL was negative.
odd_function:
	bit	SIGN_BIT,e
	ret	z
	res	SIGN_BIT,e
	ld	bc,negate
	pop	ix
	push	bc
	jp	(ix)

fn_tan:	call	number_argument
	push	de
	push	hl
	call	cosine
	call	exchange_with_pushed
	call	sine
	jr	divide_by_pushed

fn_cos:	call	number_argument
cosine:	res	SIGN_BIT,e
	ld	ix,real_two_pi
	call	divide_reals
	ld	ix,real_quarter
	call	add_reals
	jr	sine_of_turns

fn_sin:	call	number_argument
sine:	call	odd_function
	ld	ix,real_two_pi
	call	divide_reals
; The angle is folded into the first quarter of a turn, where the series is good.
sine_of_turns:
	pace	PACE_SINE
	call	fraction
	ld	a,d
	cp	EXPONENT_BIAS
	jr	c,_first_half
	ld	ix,real_half
	call	subtract_reals
	ld	bc,negate
	push	bc
_first_half:
	ld	a,d
	cp	EXPONENT_BIAS - 1
	ld	ix,real_half
	call	nc,subtract_from
	ld	bc,sine_series
	jp	sum_odd_series

fn_atn:	call	number_argument
	pace	PACE_ATN
	call	odd_function
	ld	a,d
	cp	EXPONENT_BIAS + 1
	jr	c,_below_one
	call	reciprocal
	call	_below_one
	ld	ix,real_half_pi
	jp	subtract_from
_below_one:
	ld	ix,real_tan_eighth
	call	compare_reals
	ld	bc,arctangent_series
	jp	m,sum_odd_series
	call	ratio_about_one
	ld	bc,arctangent_series
	call	sum_odd_series
	ld	ix,real_quarter_pi
	jp	add_reals

fn_log:	call	fn_ln
	ld	ix,real_ln_10
	jp	divide_reals

fn_ln:	call	number_argument
logarithm:
	call	sign_of
	dec	a
	jp	nz,quantity_error
	pace	PACE_LN
	ld	b,d
	ld	d,EXPONENT_BIAS
	ld	ix,real_root_half
	call	compare_reals
	jp	p,_near_one
	inc	d
_near_one:
	ld	a,b
	sub	d
	push	af
	call	ratio_about_one
	ld	bc,logarithm_series
	call	sum_odd_series
	pop	af
	push	de
	push	hl
	ld	l,a
	sbc	a,a
	ld	h,a
	call	integer_to_real
	ld	ix,real_ln_2
	call	multiply_reals
	call	set_operand
	pop	hl
	pop	de
	jp	add_reals

fn_exp:	call	number_argument
exponential:
	pace	PACE_EXP
	ld	a,d
	cp	EXPONENT_BIAS + 8
	jr	c,_in_range
	bit	SIGN_BIT,e
	jp	nz,zero_real
	jp	overflow_error
_in_range:
	ld	ix,real_ln_2
	call	divide_reals
	push	de
	push	hl
	ld	ix,real_half
	call	add_reals
	call	real_to_word		; the nearest power of two
	ld	(power_of_two),hl
	call	integer_to_real
	call	set_operand
	pop	hl
	pop	de
	call	subtract_reals
	ld	bc,exponential_series
	call	sum_series
	ld	bc,(power_of_two)
	ld	a,c
	rl	b
	jp	adjust_exponent

; By Newton's method, from the number with its exponent halved.
fn_sqr:	call	number_argument
	call	sign_of
	ret	z
	jp	m,quantity_error
	pace	PACE_SQR
	ld	(series_argument),hl
	ld	(series_argument+REAL_HIGH),de
	ld	a,d
	srl	a
	adc	a,EXPONENT_BIAS / 2
	ld	d,a
	ld	a,SQUARE_ROOT_ROUNDS
_round:	push	af
	ld	ix,series_argument
	call	divide_into		; which leaves the guess at IX
	call	add_reals
	dec	d
	pop	af
	dec	a
	jr	nz,_round
	ret

op_power:
	push	de
	push	hl
	call	load_real
	ld	(exponent),hl
	ld	(exponent+REAL_HIGH),de
	call	floor
	call	compare_reals
	jr	nz,_fractional
	ld	a,d
	cp	WHOLE_POWER_EXPONENT + 1
	jr	c,_whole
	dec	d			; a large whole power, which keeps the sign if it is odd
	call	fraction
	ld	a,d
	pop	hl
	pop	de
	or	a
	call	nz,odd_function
	res	SIGN_BIT,e
	jr	_by_logarithm
_fractional:
	pop	hl
	pop	de
_by_logarithm:
	ld	a,d
	or	a
	jr	z,_signed
	call	logarithm
	ld	ix,exponent
	call	multiply_reals
	jp	exponential
_whole:	res	SIGN_BIT,e
	call	real_to_word
	ld	a,l
	pop	hl
	pop	de
	pace	PACE_HALF_POWER
	pace	PACE_HALF_POWER
	call	whole_power
_signed:
	ld	ix,exponent
	bit	SIGN_BIT,(ix+REAL_HIGH)
	ret	z
	jp	reciprocal

; DEHL to the power A, by squaring.
whole_power:
	or	a
	ld	ix,real_one
	jp	z,load_real
	srl	a
	ret	z
	jr	c,_odd
_halved:
	push	af
	call	square
	pop	af
	jr	whole_power
_odd:	push	de
	push	hl
	call	_halved
	jp	multiply_by_pushed

fn_rnd:	call	number_argument
	call	real_to_size
	ld	a,h
	or	l
	ld	ix,last_random
	jp	z,load_real
	push	hl
	call	random_fraction
	pace	PACE_RND
	pop	bc
	ld	a,c
	dec	a
	or	b
	jr	z,_keep
	push	de
	push	hl
	ld	h,b
	ld	l,c
	call	word_to_real
	call	set_operand
	pop	hl
	pop	de
	call	multiply_reals
	call	floor
_keep:	ld	ix,last_random
	jp	store_real

RANDOM_TAPS	equ	0C5h		; x^32 + x^7 + x^6 + x^2 + 1, which has the longest period
RANDOM_STEPS	equ	32

; The refresh register is stirred in, so that the series depends on the player's timing.
random_fraction:
	ld	hl,(random_seed)
	ld	de,(random_seed+2)
	ld	a,r
	add	a,h
	ld	h,a
	ld	b,RANDOM_STEPS
_step:	add	hl,hl
	rl	e
	rl	d
	sbc	a,a
	and	RANDOM_TAPS
	xor	l
	ld	l,a
	djnz	_step
	ld	(random_seed),hl
	ld	(random_seed+2),de
	ld	a,l			; adding the halves hides the register's shifting
	add	hl,de
	add	a,d
	ld	e,a
	ld	c,b
	ld	d,EXPONENT_BIAS
	jp	normalise
