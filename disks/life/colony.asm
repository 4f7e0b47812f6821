; The line of cells, and the rule.

REACH		equ	2		; neighbours on each side
ALIVE_CHANCE	equ	154		; in 256: six in ten

random_line:
	ld	de,cells
	ld	b,CELLS
_cell:	call	random_byte
	cp	ALIVE_CHANCE
	sbc	a,a
	and	ALIVE
	ld	(de),a
	inc	de
	djnz	_cell
	ret

; The cells within REACH of an end are never worked out: they stay empty in next_cells.
next_generation:
	ld	ix,cells + REACH
	ld	de,next_cells + REACH
	ld	b,CELLS - 2 * REACH
_cell:	ld	hl,birth_rule
	ld	a,(ix+0)
	cp	ALIVE
	jr	nz,_count
	ld	hl,survival_rule
_count:	ld	a,(ix-2)
	add	a,(ix-1)
	add	a,(ix+1)
	add	a,(ix+2)
	push	de
	ld	e,a
	ld	d,0
	add	hl,de
	pop	de
	ld	a,(hl)
	ld	(de),a
	inc	de
	inc	ix
	djnz	_cell
	ld	hl,next_cells
	ld	de,cells
	ld	bc,CELLS
	ldir
	ret

; Living neighbours:	0      1      2      3      4
birth_rule:	db	EMPTY, EMPTY, ALIVE, ALIVE, EMPTY
survival_rule:	db	EMPTY, EMPTY, ALIVE, EMPTY, ALIVE

cells:		ds	CELLS, EMPTY
next_cells:	ds	CELLS, EMPTY
