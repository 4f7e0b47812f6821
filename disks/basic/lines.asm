; The program's lines: finding, changing and listing them. HL is a line's record.

; Z if HL is at the end of the text.
at_text_end:
	ld	a,(hl)
	inc	hl
	or	(hl)
	dec	hl
	ret

; Moves HL to the next line. Keeps the flags but carry, and DE. BC = the length passed.
next_line:
	ld	c,(hl)
	inc	hl
	ld	b,(hl)
	dec	hl
	add	hl,bc
	ret

; The flags of the line's number less DE. Changes only A.
compare_line_number:
	push	hl
	inc	hl
	inc	hl
	call	load_hl
	call	compare_hl_de
	pop	hl
	ret

; DE = the line's number.
number_of_line:
	push	hl
	inc	hl
	inc	hl
	call	load_hl
	ex	de,hl
	pop	hl
	ret

; Moves HL on to line DE, with Z and no carry, if there is one. Lines may be out of order.
find_line:
	ld	c,(hl)
	inc	hl
	ld	b,(hl)
	inc	hl
	ld	a,(hl)
	cp	e
	jr	z,_candidate
_other:	pace	PACE_LINE_PASSED
	dec	hl
	dec	hl
	add	hl,bc
	ld	a,b
	or	c
	jr	nz,find_line
	inc	a
	ret
_candidate:
	ld	a,b
	or	c
	jr	z,_other
	inc	hl
	ld	a,(hl)
	dec	hl
	cp	d
	jr	nz,_other
	dec	hl
	dec	hl
	ret

; As seek_line, from the first line in view.
seek_in_view:
	ld	hl,(view_start)
; Moves HL on to the first line numbered DE or more, or the end. Z if it is line DE.
seek_line:
	call	at_text_end
	jr	z,_end
	call	compare_line_number
	ret	nc
	call	next_line
	jr	seek_line
_end:	inc	a
	ret

; Moves HL on to the first line numbered above DE, or the end.
seek_past_line:
	call	seek_line
	ret	nz
	jr	next_line

; Makes the BC bytes at HL line DE. If there are none, that line is deleted.
store_line:
	push	hl
	push	bc
	call	seek_in_view
	pop	bc
	push	af
	ld	a,b
	or	c
	jr	nz,_replace
	pop	af
	jp	nz,branch_error
	pop	af
	jr	delete_line
_replace:
	push	hl
	ld	hl,EMPTY_LINE_SIZE
	add	hl,bc
	ld	b,h
	ld	c,l
	pop	hl
	ld	a,IN_TEXT
	push	de
	call	open_gap		; before the old line goes, in case there is no room
	ld	d,b
	ld	e,c
	call	store_de
	pop	de
	call	store_de
	ex	de,hl
	pop	af
	pop	hl
	push	af
	rept	LINE_TEXT
	dec	bc
	endm
	ldir
	ex	de,hl
	pop	af
	jp	nz,reset_control
delete_line:
	push	hl
	call	next_line
	pop	hl
	call	close_gap
	jp	reset_control

; Deletes the text from DE up to HL. BC = its length.
delete_text:
	call	distance
	ex	de,hl
	jp	close_gap

; Deletes the lines in view. HL = where they were.
delete_view:
	call	text_end
	ld	de,(view_start)
	jr	delete_text

; HL = the 0 length that ends the text.
text_end:
	ld	hl,(variables_start)
	dec	hl
	dec	hl
	ret

do_new:	call	clear_variables
	call	delete_view
	call	remove_traps
text_changed:
	call	reset_control
	jp	direct_mode

do_del:	call	line_or_zero
	push	hl
	call	accept_comma
	call	z,line_or_zero
	pop	de
	push	hl
	call	seek_in_view
	pop	de
	push	hl
	call	seek_past_line
	pop	de
	call	compare_hl_de
	jp	z,range_error
	push	hl
	push	de
	call	clear_variables
	pop	de
	pop	hl
	call	delete_text
	jr	text_changed

; HL = a line's number, or 0 if it is left out. 10-20 is no range, but negative and an error.
line_or_zero:
	ld	hl,0
	call	argument_given
	ret	z
	call	evaluate_number
	jp	real_to_size

do_list:
	accept	'P'
	ld	hl,(output_channel)
	push	hl
	jr	nz,_range
	ld	hl,DEVICE_PRINTER
	ld	(output_channel),hl
_range:	call	list_range
	pop	hl
	ld	(output_channel),hl
	ret

; Reads the first line, the page length and the last line, and lists that much.
list_range:
	call	line_or_zero
	ex	de,hl
	call	optional_argument
	jr	z,_last
	call	evaluate_byte
	ld	(page_length),a
_last:	ld	hl,DIRECT_LINE
	call	optional_argument
	call	nz,evaluate_word
	push	hl
	call	seek_in_view
	pop	de
	push	hl
	call	seek_past_line
	ex	de,hl
	pop	hl
; Lists from HL up to DE. On the screen it waits after each page, and ESC ends it.
list_lines:
	ld	a,(page_length)
	ld	b,a
_line:	call	compare_hl_de
	ret	nc
	push	de
	push	bc
	push	hl
	call	poll_keyboard
	pop	hl
	call	list_line
	pop	bc
	pop	de
	djnz	_line
	call	compare_hl_de
	ret	nc
	push	hl
	call	is_screen_selected
	pop	hl
	jr	nz,list_lines
	call	wait_for_key
	cp	ESCAPE
	jr	nz,list_lines
	ret
