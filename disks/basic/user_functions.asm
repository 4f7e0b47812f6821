; DEF FN, EVAL and VAL: evaluating text that lies outside the statement.

; Reads a function's name into `name`, and steps over its bracket. C = the name's first byte.
read_function_name:
	call	read_name
	jp	nz,syntax_error
	inc	iy
	ld	hl,name
	set	FUNCTION_BIT,(hl)
	ret

do_def:	expect	TOKEN_FN
	call	read_function_name
	call	make_variable
	push	iy
	pop	hl
	call	store_word		; FUNCTION_TEXT
	push	ix
	call	read_name
	call	make_variable		; now, as no variable may be made within an expression
	ex	(sp),ix
	pop	hl
	push	ix
	pop	de
	or	a
	sbc	hl,de
	ld	(ix+FUNCTION_PARAMETER),l
	ld	(ix+FUNCTION_PARAMETER+1),h
	call	expect_close
	expect	TOKEN_EQUAL
	jp	skip_statement

; The parameter is an ordinary variable, whose value is put back afterwards.
fn_user:
	call	read_function_name
	call	find_variable
	jp	nz,function_error
	push	bc			; the kind of result
	ld	l,(ix+FUNCTION_TEXT)
	ld	h,(ix+FUNCTION_TEXT+1)
	push	hl
	ex	(sp),iy
	call	read_name
	ld	e,(ix+FUNCTION_PARAMETER)
	ld	d,(ix+FUNCTION_PARAMETER+1)
	add	ix,de
	ld	c,(ix-NAME_SIZE)
	call	expect_close
	expect	TOKEN_EQUAL
	ex	(sp),iy
	push	bc
	call	load_value
	pop	bc
	ex	(sp),hl			; the old value goes under the body's address
	push	de
	push	ix
	push	bc
	push	hl
	call	evaluate_into
	call	expect_close
	ex	(sp),iy
	call	evaluate
	pop	iy
	pop	bc
	pop	ix
	ld	a,(is_string)
	and	l
	ld	b,a
	ex	de,hl			; the result changes places with the old value
	ex	(sp),hl
	ex	de,hl
	pop	af
	ex	(sp),hl
	push	af
	ld	a,(is_string)
	push	af
	call	restore_parameter
	pop	af
	ld	(is_string),a
	pop	de
	pop	hl
	pop	bc
	bit	STRING_BIT,c
	jp	nz,require_string
	call	require_number
	bit	INTEGER_BIT,c
	ret	z
	call	real_to_word
	jp	integer_to_real

; Gives the parameter in hand its old value, from DEHL. If that is a string, it is first brought
; up from under the result, which has B characters.
restore_parameter:
	bit	STRING_BIT,c
	jp	z,store_number
	push	hl
	ld	e,l
	ld	d,0
	ld	c,b
	ld	b,d
	ld	hl,(work_top)
	push	hl
	or	a
	sbc	hl,bc
	push	hl
	sbc	hl,de
	pop	de
	pop	bc
	call	rotate
	pop	hl
	jp	store_string

fn_eval:
	call	expect_open
	call	evaluate_string
	call	expect_close
	ld	a,l
	or	a
	jp	z,type_error
	push	iy
	push	hl
	call	read_from_string
	push	iy
	pop	hl
	call	tokenise
	call	evaluate_number
; Ends EVAL or VAL, which have pushed IY and the string's length.
finish_reading_string:
	ex	(sp),hl
	call	pop_string
	ld	hl,(work_top)
	dec	hl			; the 0 that was added
	ld	(work_top),hl
	pop	hl
	pop	iy
	ret

fn_val:	call	expect_open
	call	evaluate_string
	call	expect_close
; The number at the start of the top work string, which is dropped.
string_to_real:
	push	iy
	push	hl
	call	read_from_string
	call	read_any_number
	jr	finish_reading_string

; Ends the top work string with a 0, and points IY at its start.
read_from_string:
	ld	a,1
	call	new_string
	xor	a
	ld	(de),a
	ld	h,a
	call	negate_hl
	add	hl,de
	jp	go_to_text
