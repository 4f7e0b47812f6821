; The screen editor. A line is a row and those that printing has wrapped into.

; Lets the user edit until ENTER. HL = the line under the cursor, ended by a 0.
edit_screen:
	ld	hl,(cursor)
; The same, where what comes before column L of row H is a prompt.
edit_after_prompt:
	push	hl
_key:	call	wait_for_key
	cp	CR
	jr	z,_enter
	call	obey_editing_key
	jr	_key
_enter:	call	find_line_rows
	pop	de
	push	bc
	ld	h,c
	ld	l,0
	ld	a,d
	cp	h
	jr	nz,_take
	ld	l,e
_take:	call	cell_address
	push	hl
	call	line_end
	pop	de
	call	copy_to_input
	pop	hl
	ld	l,0
	call	move_cursor
	call	new_line
	ld	hl,(input_buffer)
	or	a
	ret

; Copies the text from DE up to HL to the input buffer, less the spaces at its end.
copy_to_input:
	call	compare_hl_de
	jr	z,_trimmed
	dec	hl
	ld	a,(hl)
	cp	' '
	jr	z,copy_to_input
	inc	hl
_trimmed:
	call	distance
	ld	hl,(input_length)
	or	a
	sbc	hl,bc
	jr	nc,_copy
	ld	bc,(input_length)
_copy:	ex	de,hl
	ld	de,(input_buffer)
	call	copy_block
	xor	a
	ld	(de),a
	ret

; C and B = the first and last rows of the cursor's line.
find_line_rows:
	ld	a,(cursor_row)
	ld	b,a
	ld	c,a
	call	link_of_row
	push	hl
	xor	a
_up:	cp	c
	jr	z,_top
	cp	(hl)
	jr	z,_top
	dec	hl
	dec	c
	jr	_up
_top:	pop	hl
_down:	inc	hl
	cp	(hl)
	ret	z
	inc	b
	jr	_down

; HL = the cell after row B. Keeps BC.
line_end:
	ld	h,b
	inc	h
	ld	l,0
	jp	cell_address

obey_editing_key:
	cp	INSERT
	jr	z,insert_space
	cp	DELETE_HERE
	jr	z,delete_character
	cp	DELETE
	jp	nz,screen_put
	ld	hl,(cursor)
	ld	a,h
	or	l
	ret	z
	ld	a,BACKSPACE
	call	screen_put

delete_character:
	call	find_line_rows
	call	line_end
	push	hl
	call	cursor_cell
	pop	bc
	ld	(hl),' '
	ld	d,h
	ld	e,l
	inc	de
	jr	rotate_line

; A full line grows into the next row if that is blank. Otherwise nothing is inserted.
insert_space:
	call	find_line_rows
	call	line_end
	dec	hl
	ld	a,(hl)
	cp	' '
	jr	z,_room
	ld	a,b
	cp	LAST_ROW
	ret	z
	ld	a,(columns)
	ld	c,a
_blank:	inc	hl
	ld	a,(hl)
	cp	' '
	ret	nz
	dec	c
	jr	nz,_blank
	push	hl
	ld	a,b
	inc	a
	call	link_of_row
	ld	(hl),h			; anything but 0
	pop	hl
_room:	push	hl
	call	cursor_cell
	pop	de
	ld	b,d
	ld	c,e
	inc	bc

; Rotates the cells from the cursor's at HL up to BC, so that the one at DE comes first, and
; draws them again.
rotate_line:
	push	bc
	call	rotate
	call	cursor_cell
	pop	de
	ld	bc,(cursor)
_draw:	ld	(MOS_COLUMN),bc
	ld	a,(hl)
	mcal	ZVOUT
	inc	c
	ld	a,(columns)
	cp	c
	jr	nz,_next
	ld	c,0
	inc	b
_next:	inc	hl
	call	compare_hl_de
	jr	c,_draw
	jp	place_cursor
