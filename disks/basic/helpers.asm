; Small jobs that the whole interpreter shares.

; Uses up the time given after the call, in turns of its loop. Keeps everything.
pace_inline:
	ex	(sp),hl
	push	af
	push	bc
	ld	c,(hl)
	inc	hl
	ld	b,(hl)
	inc	hl
_turn:	dec	bc
	ld	a,b
	or	c
	jr	nz,_turn
	pop	bc
	pop	af
	ex	(sp),hl
	ret

; Goes to entry A of the table of addresses at HL.
dispatch:
	add	a,a
	call	add_hl_a
	call	load_hl
jump_hl:
	jp	(hl)

; HL = the word at HL. Keeps the flags, BC and DE.
load_hl:
	ld	a,(hl)
	inc	hl
	ld	h,(hl)
	ld	l,a
	ret

; HL = IX + A. Keeps BC and DE.
field_address:
	push	ix
	pop	hl
; HL = HL + A. Keeps BC and DE.
add_hl_a:
	add	a,l
	ld	l,a
	ret	nc
	inc	h
	ret

; The flags of HL - DE. Changes only A.
compare_hl_de:
	ld	a,h
	sub	d
	ret	nz
	ld	a,l
	sub	e
	ret

; BC = HL - DE, with the flags of that. Keeps DE and HL.
distance:
	push	hl
	or	a
	sbc	hl,de
	ld	b,h
	ld	c,l
	pop	hl
	ret

; Keeps BC and DE.
negate_hl:
	xor	a
	sub	l
	ld	l,a
	sbc	a,a
	sub	h
	ld	h,a
	ret

; HL = HL * DE, with carry if that overflows. Keeps BC.
multiply_words:
	push	bc
	ld	b,h
	ld	c,l
	ld	hl,0
_bit:	srl	d
	rr	e
	jr	nc,_double
	add	hl,bc
	jr	c,_done
_double:
	ld	a,d
	or	e
	jr	z,_done
	sla	c
	rl	b
	jr	nc,_bit
_done:	pop	bc
	ret

; A = A mod C, where C is not 0.
remainder:
	sub	c
	jr	nc,remainder
	add	a,c
	ret

; Zeroes B bytes from HL, and leaves HL after them.
clear_bytes:
	xor	a
; The same, with A.
fill_bytes:
	ld	(hl),a
	inc	hl
	djnz	fill_bytes
	ret

; Zeroes BC bytes from HL, which may be none.
clear_block:
	xor	a
; The same, with A. Keeps DE.
fill_block:
	inc	c
	dec	c
	jr	nz,_fill
	inc	b
	dec	b
	ret	z
_fill:	ld	(hl),a
	cpi
	jp	pe,_fill
	ret

; As LDIR, but BC may be 0.
copy_block:
	ld	a,b
	or	c
	ret	z
	ldir
	ret

; Exchanges the bytes from HL up to DE with those from DE up to BC, in place.
rotate:	push	hl
	push	bc
	push	de
	call	reverse
	pop	hl
	pop	de
	push	de
	call	reverse
	pop	de
	pop	hl
; Reverses the bytes from HL up to DE. Keeps BC.
reverse:
	dec	de
	call	compare_hl_de
	ret	nc
	call	exchange_byte
	jr	reverse

; Exchanges the bytes at HL and DE, and advances HL. Keeps BC.
exchange_byte:
	push	bc
	ld	a,(de)
	ld	c,(hl)
	ld	(hl),a
	ld	a,c
	ld	(de),a
	inc	hl
	pop	bc
	ret

; Exchanges B bytes at HL and DE, and advances both.
exchange_bytes:
	call	exchange_byte
	inc	de
	djnz	exchange_bytes
	ret

; HL = entry A of the list of words at HL, and A its first character: 0 if there are too few.
find_word:
	ld	b,a
	inc	b
_word:	ld	a,(hl)
	dec	b
	ret	z
	call	skip_word
	jr	_word

; Moves HL to the next word of a list, unless it is at the 0 after the last.
skip_word:
	ld	a,(hl)
	or	a
	ret	z
	inc	hl
	cp	WORD_END
	jr	nz,skip_word
	ret

; BC = the length of the word at HL, and A too. Keeps HL.
measure_word:
	push	hl
	ld	d,h
	ld	e,l
	call	skip_word
	dec	hl
	call	distance
	pop	hl
	ld	a,c
	ret
