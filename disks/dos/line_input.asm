; C_READSTR: reads a line into the buffer at IX, which is its capacity, its length and its text.
; While it runs, B is the length and HL points at the last character.

LINE_MAXIMUM	equ	0
LINE_COUNT	equ	1

read_line:
	ld	a,(column)
	ld	(line_start_column),a
	ex	de,hl
	inc	hl
	ld	b,0
_key:	ld	a,b
	cp	(ix+LINE_MAXIMUM)
	jr	nc,_done
	call	wait_key
	cp	CR
	jr	z,_done
	cp	LF
	jr	z,_done
	call	edit_line
	jr	_key
_done:	ld	(ix+LINE_COUNT),b
	ld	a,CR
	jp	put_character

; Acts on key A.
edit_line:
	or	a
	ret	z			; an empty function key
	cp	BACKSPACE
	jr	z,rub_out
	cp	DELETE
	jr	z,rub_out
	cp	CTRL_X
	jr	z,cancel_line
	cp	CURSOR_ON
	jr	c,_store
	cp	CURSOR_OFF + 1		; the cursor's and the printer echo's switches
	jp	c,put_expanded
_store:	inc	hl
	ld	(hl),a
	inc	b
	cp	TAB
	jr	z,_echo
	cp	' '
	jr	nc,_echo
	ld	a,'^'
	call	put_character
	ld	a,(hl)
	add	a,'@'
_echo:	call	put_expanded
	ld	a,(hl)
	cp	CTRL_C
	ret	nz
	ld	a,b
	dec	a
	ret	nz
	jp	bios_wboot

cancel_line:
	call	rub_out
	inc	b
	djnz	cancel_line
	ret

rub_out:
	inc	b
	dec	b
	ret	z
	dec	b
	dec	hl
	call	line_end_column
_erase:	call	print_inline
	db	BACKSPACE, " ", BACKSPACE, 0
	ld	a,(column)
	cp	c
	jr	nz,_erase
	ret

; C = the column in which the echo of the line ends. Keeps B and HL.
line_end_column:
	push	ix
	pop	de
	inc	de
	ld	a,(line_start_column)
	ld	c,a
	ld	a,b
	or	a
	ret	z
_next:	push	af
	inc	de
	ld	a,(de)
	cp	' '
	jr	nc,_cell
	inc	c			; for the ^
	cp	TAB
	jr	nz,_cell
	dec	c
	ld	a,c
	or	TAB_WIDTH - 1
	ld	c,a
_cell:	inc	c
	pop	af
	dec	a
	jr	nz,_next
	ret
