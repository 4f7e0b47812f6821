; Sprites, and the patterns that they share with the font.

SPRITES		equ	32
SPRITE_SIZE	equ	4		; y, x, pattern, colour
MAGNIFICATIONS	equ	4
TOP_Y		equ	191
HIGHEST_Y	equ	223		; any higher, and no part of a sprite would show
HIDDEN_Y	equ	0C0h
EARLY_CLOCK	equ	80h		; in the colour: the sprite is EARLY_SHIFT further left
EARLY_SHIFT	equ	32

do_mag:	ld	c,MAGNIFICATIONS
	call	evaluate_byte_below
	or	VDP_DISPLAY_ON
	ld	b,VDP_MODE
	jp	write_vdp

do_shape:
	call	evaluate_byte
	ld	l,a
	ld	h,0
	rept	3
	add	hl,hl
	endm
	ld	de,VRAM_FONT
	add	hl,de
	push	hl
	call	expect_comma
	call	evaluate_text
	pop	de
_byte:	call	_digit
	ret	z
	rept	4
	add	a,a
	endm
	ld	b,a
	call	_digit
	jr	z,_bad
	or	b
	call	write_vram
	jr	_byte
; A = the next of the C digits at HL. Z if there is none.
_digit:	inc	c
	dec	c
	ret	z
	dec	c
	ld	a,(hl)
	inc	hl
	cp	' '
	jr	z,_digit
	call	hex_value
	ret	c
_bad:	jp	shape_error

; DE = the attributes of the sprite whose number is next.
read_sprite:
	ld	c,SPRITES
	call	evaluate_byte_below
	add	a,a
	add	a,a
	ld	e,a
	ld	d,high VRAM_SPRITES
	ret

do_sprite:
	accept	TOKEN_OFF
	jr	z,sprite_off
	pace	PACE_SPRITE
	call	read_sprite
	push	de
	call	expect_comma
	call	read_point
	call	place_sprite
	ex	de,hl
	pop	de
	ld	a,b
	call	write_vram
	ld	a,l
	call	write_vram
	push	de
	call	read_vram
	ld	l,a
	call	read_vram
	ld	h,a
	pop	de
	call	optional_argument
	ld	a,h
	call	nz,evaluate_byte
	and	COLOUR_MASK
	or	c
	ld	h,a
	call	optional_argument
	ld	a,l
	call	nz,evaluate_byte
	call	write_vram
	ld	a,h
	jp	write_vram

; For a sprite at DE, HL: B and E = its y and x for the VDP, and C = EARLY_CLOCK or 0.
place_sprite:
	ld	bc,(MOS_ORIGIN_Y)
	add	hl,bc
	ex	de,hl
	ld	bc,(MOS_ORIGIN_X)
	add	hl,bc
	ex	de,hl
	ld	bc,HIDDEN_Y * 256
	ld	a,d
	or	a
	jr	z,_height
	inc	a
	ret	nz
	ld	a,e
	add	a,EARLY_SHIFT
	ld	e,a
	ret	nc
	ld	c,EARLY_CLOCK
_height:
	ld	a,h
	or	a
	ret	nz
	ld	a,HIGHEST_Y
	cp	l
	ret	c
	ld	a,TOP_Y
	sub	l
	ld	b,a
	ret

sprite_off:
	ld	de,VRAM_SPRITES
	ld	b,SPRITES
	call	peek_character
	jr	z,_sprite
	call	read_sprite
	ld	b,1
_sprite:
	ld	a,HIDDEN_Y
	ld	c,SPRITE_SIZE
_byte:	call	write_vram
	xor	a
	dec	c
	jr	nz,_byte
	djnz	_sprite
	ret
