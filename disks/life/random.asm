; Random numbers from a 16-bit xorshift generator, with shifts of 7, 9 and 8.
; It passes through every value but 0.

WARM_UP_STEPS	equ	16		; so that neighbouring seeds give unlike first lines

; HL = the seed.
seed_random:
	ld	a,h
	or	l
	jr	nz,_store
	dec	hl
_store:	ld	(random_state),hl
	ld	b,WARM_UP_STEPS
_step:	call	random_byte
	djnz	_step
	ret

; A = a random byte. Keeps BC and DE.
random_byte:
	ld	hl,(random_state)
	ld	a,h			; x ^= x << 7, high byte; L's part waits in the carry
	rra
	ld	a,l
	rra
	xor	h
	ld	h,a
	ld	a,l
	rra
	ld	a,h			; x ^= x >> 9, together with that part
	rra
	xor	l
	ld	l,a
	xor	h			; x ^= x << 8
	ld	h,a
	ld	(random_state),hl
	ret

random_state:	dw	1
