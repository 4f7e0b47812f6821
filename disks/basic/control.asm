; Jumps, subroutines, conditions and loops.

; As find_target, for the line number in the text.
read_target:
	call	read_line_number
; HL = the record of line DE, which must exist. No carry.
find_target:
	ld	hl,(line_number)
	call	compare_hl_de
	jr	nc,_from_start
	call	skip_line		; a line further on is sought from here
	inc	hl
	call	find_line
	ret	z
_from_start:
	ld	hl,(view_start)
	call	find_line
	ret	z
	jp	branch_error

do_gosub:
	call	read_line_number
; Calls line DE. RETURN will go to the end of the statement in which IY is.
call_line:
	push	de
	ld	de,0
	ld	bc,GOSUB_FRAME_SIZE
	call	push_frame
	pop	de
	jr	go_to_line

do_goto:
	call	read_line_number
go_to_line:
	call	find_target
	call	go_to_text
	jp	run_line

do_return:
	call	do_pop
	call	resume_frame
	jp	skip_statement

; Drops the last GOSUB's frame, and the loops that came after it. IX = that frame.
do_pop:	ld	de,0
	call	find_frame
	jp	nc,return_error
	ld	bc,GOSUB_FRAME_SIZE
; Drops the frame at IX, of BC bytes, and all later ones.
drop_frame:
	push	ix
	pop	hl
	add	hl,bc
	ld	(top_frame),hl
	ret

; IX = a new frame of BC bytes, for the variable at DE and the present place in the text.
push_frame:
	push	de
	ld	hl,(top_frame)
	or	a
	sbc	hl,bc
	ld	de,(heap_top)
	call	compare_hl_de
	jp	c,stack_error
	ld	(top_frame),hl
	pop	de
	call	store_de
	ld	de,(line_number)
	call	store_de
	push	iy
	pop	de
	ld	ix,(top_frame)
; Stores DE at HL, and advances HL.
store_de:
	ld	(hl),e
	inc	hl
	ld	(hl),d
	inc	hl
	ret

; Goes back to the place in the frame at IX.
resume_frame:
	ld	l,(ix+FRAME_LINE)
	ld	h,(ix+FRAME_LINE+1)
	ld	(line_number),hl
	ld	l,(ix+FRAME_TEXT)
	ld	h,(ix+FRAME_TEXT+1)
	jp	go_to_text

; IX = the latest frame of the variable at DE, or of a GOSUB if DE = 0. Carry if there is one.
; The search stops at a GOSUB. Keeps DE.
find_frame:
	ld	hl,(top_frame)
_frame:	ld	bc,(screen_copy)
	or	a
	sbc	hl,bc
	ret	nc
	add	hl,bc
	push	hl
	pop	ix
	call	load_hl
	call	compare_hl_de
	scf
	ret	z
	ld	a,h
	or	a
	ret	z
	ld	a,FOR_FRAME_SIZE
	call	field_address
	jr	_frame

do_for:	call	read_name
	bit	STRING_BIT,c
	jp	nz,type_error
	call	make_variable
	push	ix
	call	assign
	expect	TOKEN_TO
	call	evaluate_number
	pop	bc
	push	de
	push	hl
	push	bc
	ld	ix,real_one
	call	load_real
	accept	TOKEN_STEP
	call	z,evaluate_number
	pop	ix
	bit	INTEGER_BIT,(ix-NAME_SIZE)
	call	nz,floor
	push	de
	push	hl
	push	ix
	pop	de
	call	find_frame
	ld	bc,FOR_FRAME_SIZE
	call	c,drop_frame
	ld	bc,FOR_FRAME_SIZE
	call	push_frame
	ld	b,2 * REAL_SIZE / 2	; the step and the limit, a word at a time
_word:	pop	de
	call	store_de
	djnz	_word
	ret

do_next:
	call	peek_character
	jr	nz,_named
	ld	hl,(top_frame)
	ld	e,(hl)
	inc	hl
	ld	d,(hl)
	jr	_find
_named:	call	read_name
	call	find_variable
	push	ix
	pop	de
_find:	ld	a,d
	or	a
	call	nz,find_frame
	jp	nc,next_error
	ld	(top_frame),ix
	pace	PACE_NEXT
	call	step_loop
	ld	ix,(top_frame)
	jp	nz,resume_frame
	ld	bc,FOR_FRAME_SIZE
	call	drop_frame
	call	accept_comma
	jr	z,_named
	ret

; Steps the top frame's variable, which is at DE. Z if it has passed the limit.
step_loop:
	push	de
	pop	ix
	ld	c,(ix-NAME_SIZE)
	push	ix
	push	bc
	call	load_number
	ld	ix,(top_frame)
	ld	bc,FRAME_STEP
	add	ix,bc
	call	add_reals
	pop	bc
	pop	ix
	push	de
	push	hl
	call	store_number
	pop	hl
	pop	de
	ld	ix,(top_frame)
	ld	bc,FRAME_LIMIT
	add	ix,bc
	call	compare_reals
	ld	b,a
	ld	e,(ix-(FRAME_LIMIT-FRAME_STEP-REAL_HIGH))
	ld	d,(ix-(FRAME_LIMIT-FRAME_STEP-REAL_EXPONENT))
	call	sign_of
	cp	b
	ret

do_if:	call	evaluate_number
	call	peek_character
	cp	TOKEN_GOTO
	jr	z,_test
	expect	TOKEN_THEN
_test:	ld	a,d
	or	a
	jr	nz,_branch
	push	iy			; most lines have no ELSE, and need no careful reading
	pop	hl
	dec	hl
_glance:
	inc	hl
	ld	a,(hl)
	or	a
	jp	z,go_to_text
	cp	TOKEN_ELSE
	jr	nz,_glance
_skip:	call	scan_token
	ret	z
	cp	TOKEN_ELSE
	jr	nz,_skip
_branch:
	call	peek_digit
	jp	c,do_goto
	pop	hl
	jp	run_without_poll

do_on:	call	accept_trap
	jr	z,set_trap
	call	evaluate_byte
	ld	b,a
	call	read_jump_token
	ld	c,a
_choice:
	call	read_line_number
	dec	b
	ld	a,c
	jr	z,jump_by_token
	call	accept_comma
	jr	z,_choice
	ret

; Goes to line DE, or calls it, as token A says.
jump_by_token:
	cp	TOKEN_GOTO
	jp	z,go_to_line
	jp	call_line

; A = the GOTO or GOSUB that must be next.
read_jump_token:
	accept	TOKEN_GOTO
	ret	z
	expect	TOKEN_GOSUB
	ret

; Steps over ERR or EOF, if that is next. Z if so, with HL at its trap.
accept_trap:
	ld	hl,error_trap
	accept	TOKEN_ERR
	ret	z
	ld	hl,end_trap
	accept	TOKEN_EOF
	ret

set_trap:
	call	read_jump_token
	push	af
	push	hl
	call	read_line_number
	pop	hl
	pop	af
	ld	(hl),a
	inc	hl
	call	store_de
	jp	skip_statement

do_off:	call	accept_trap
	jp	nz,syntax_error
	ld	(hl),0
	ret

remove_traps:
	xor	a
	ld	(error_trap),a
	ld	(end_trap),a
	ret
