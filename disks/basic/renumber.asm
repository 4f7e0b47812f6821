; RENUM. The references are corrected first, while the lines still have their old numbers.

; The tokens that a line number may follow.
jump_tokens:
	db	TOKEN_GOTO, TOKEN_GOSUB, TOKEN_THEN, TOKEN_ELSE, TOKEN_RESTORE, TOKEN_RUN
	db	TOKEN_CHAIN, 0

do_renum:
	call	read_first_and_step
	ld	(auto_line),hl
	ld	(auto_step),de
	call	text_end
	ld	de,(view_start)
	call	compare_hl_de
	jp	z,direct_mode
	call	number_lines_up_to	; only to see that the numbers fit
	ld	hl,(text_start)
_line:	push	hl
	call	renumber_references
	pop	hl
	call	next_line
	call	at_text_end
	jr	nz,_line
	ld	hl,(view_start)
	ld	de,(auto_line)
_number:
	push	hl
	inc	hl
	inc	hl
	call	store_de
	ld	hl,(auto_step)
	add	hl,de
	ex	de,hl
	pop	hl
	call	next_line
	call	at_text_end
	jr	nz,_number
	jp	text_changed

; HL = the new number of the line before the record at HL.
number_lines_up_to:
	ex	de,hl
	ld	ix,(auto_line)
	ld	hl,(view_start)
_line:	call	next_line
	call	compare_hl_de
	jr	z,_done
	ld	bc,(auto_step)
	add	ix,bc
	jr	nc,_line
	jp	quantity_error
_done:	push	ix
	pop	hl
	ret

; Corrects the references in the line at HL. Those to lines that are not in view stay.
renumber_references:
	ld	(renumbered_line),hl
	ld	de,LINE_TEXT
	add	hl,de
	call	go_to_text
_token:	call	scan_token
	ret	z
	ld	c,a
	ld	hl,jump_tokens
	call	is_listed
	jr	nz,_token
_reference:
	call	peek_digit
	jr	nc,_token
	push	iy
	call	read_line_number
	ld	hl,(view_start)
	call	find_line
	pop	de
	call	z,replace_reference
	call	accept_comma
	jr	z,_reference
	jr	_token

; Replaces the digits from DE up to IY with the new number of the line at HL.
replace_reference:
	push	de
	call	next_line
	call	number_lines_up_to
	call	word_to_text
	ex	(sp),hl
	ld	a,IN_TEXT
	call	open_gap
	ex	de,hl
	pop	hl
	push	bc
	ldir
	push	iy
	pop	hl
_space:	dec	hl			; spaces after the old number stay
	ld	a,(hl)
	cp	' '
	jr	z,_space
	inc	hl
	call	delete_text
	pop	hl
	or	a
	sbc	hl,bc
	ex	de,hl
	ld	hl,(renumbered_line)
	push	hl
	ld	bc,(view_start)
	or	a
	sbc	hl,bc
	jr	nc,_resize
	ld	h,b			; a hidden line has changed its length
	ld	l,c
	add	hl,de
	ld	(view_start),hl
_resize:
	pop	hl
	push	hl
	call	load_hl
	add	hl,de
	ex	de,hl
	pop	hl
	jp	store_de
