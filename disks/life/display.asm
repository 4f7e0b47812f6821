; Shows the line, at about seven lines a second. The MOS's own speed sets the pace: printing a
; line takes half of that time, and scrolling the other half.

SCROLL_MILLISECONDS	equ	65
LOOPS_PER_MILLISECOND	equ	154	; of 26 T-states, at 4 MHz

show_line:
	ld	hl,cells
	ld	b,CELLS
_cell:	ld	a,(hl)
	cp	ALIVE
	ld	a,'*'
	jr	z,_print
	ld	a,' '
_print:	mcal	ZOUTC
	inc	hl
	djnz	_cell
	ld	a,(MOS_ROW)
	cp	LAST_ROW
	call	nz,wait_for_a_scroll
	ld	a,CR
	mcal	ZOUTC
	ld	a,LF
	mcal	ZOUTC
	ret

; Until the screen is full, takes the time that a scroll would.
wait_for_a_scroll:
	ld	bc,SCROLL_MILLISECONDS * LOOPS_PER_MILLISECOND
_loop:	dec	bc
	ld	a,b
	or	c
	jr	nz,_loop
	ret
