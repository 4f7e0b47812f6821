; Arrays. Subscripts wait on the stack, the last on top, while their array is found or made.

do_dim:	call	read_name
	jr	z,_array
	call	make_variable
	jr	_next
_array:	call	push_subscripts
	call	find_array
	jp	z,dimension_error
	ld	hl,0
	add	hl,sp
	push	bc
	call	make_array
	pop	bc
_drop:	pop	hl
	djnz	_drop
_next:	call	accept_comma
	jr	z,do_dim
	ret

; Reads the subscripts, and leaves B of them on the stack. Keeps `name`, and sets C from it.
push_subscripts:
	ld	b,0
_subscript:
	inc	iy			; the bracket or comma
	ld	hl,(name)
	push	hl
	ld	hl,(name+2)
	push	hl
	push	bc
	call	evaluate_number
	call	real_to_size
	pace	PACE_SUBSCRIPT
	pop	bc
	pop	de
	ld	(name+2),de
	pop	de
	ld	(name),de
	ld	c,e
	ex	(sp),hl			; under the return address
	push	hl
	inc	b
	call	peek_character
	cp	','
	jr	z,_subscript
	jp	expect_close

; HL = the array called `name`, with Z. Keeps BC.
find_array:
	ld	hl,(arrays_start)
_next:	ld	de,(arrays_end)
	call	compare_hl_de
	jr	z,_missing
	call	is_named
	ret	z
	call	skip_array
	jr	_next
_missing:
	or	1
	ret

; Moves HL to the next array. Keeps BC.
skip_array:
	push	hl
	ld	de,ARRAY_SIZE
	add	hl,de
	ld	e,(hl)
	inc	hl
	ld	d,(hl)
	pop	hl
	add	hl,de
	ret

; Adds the array `name`, of B dimensions. HL points to their bounds, or is 0 for the defaults.
make_array:
	push	hl
	push	bc
	push	hl
	call	element_size
	ld	l,a
	ld	h,0
_size:	ex	(sp),hl
	call	next_extent
	ex	(sp),hl
	call	multiply_words
	jr	c,_large
	djnz	_size
	pop	de
	pop	bc
	push	bc
	ld	e,b
	ld	d,0
	ex	de,hl
	add	hl,hl
	ld	bc,ARRAY_EXTENTS
	add	hl,bc
	add	hl,de
	jr	c,_large
	ld	b,h
	ld	c,l
	ld	de,(arrays_end)
	add	hl,de
_large:	jp	c,range_error
	ex	de,hl
	push	bc
	ld	a,IN_ARRAYS
	call	add_named_block
	ex	de,hl
	pop	de
	call	store_de
	pop	bc
	ld	(hl),b
	inc	hl
_extent:
	ex	(sp),hl
	call	next_extent
	ex	(sp),hl
	call	store_de
	djnz	_extent
	pop	hl
	ret

; DE = one more than the bound at HL, which advances, or than the default if HL is 0.
next_extent:
	ld	de,DEFAULT_BOUND + 1
	ld	a,h
	or	a
	ret	z
	ld	e,(hl)
	inc	hl
	ld	d,(hl)
	inc	hl
	inc	de
	ld	a,d
	or	e
	ret	nz
	jp	range_error

; Takes in hand the element of the array `name` whose subscripts are next in the text.
find_element:
	call	push_subscripts
_find:	call	find_array
	jr	z,_found
	push	bc
	ld	hl,0
	call	make_array
	pop	bc
	jr	_find
_found:	ld	de,ARRAY_RANK
	add	hl,de
	ld	a,(hl)
	cp	b
	jp	nz,range_error
	inc	hl
	push	hl
	pop	ix
	ld	hl,0
_dimension:
	ld	e,(ix+0)
	ld	d,(ix+1)
	inc	ix
	inc	ix
	ex	(sp),hl
	call	compare_hl_de
	jp	nc,range_error
	ex	(sp),hl
	ex	de,hl
	call	multiply_words
	pop	de
	add	hl,de
	djnz	_dimension
	add	hl,hl
	bit	INTEGER_BIT,c
	jr	nz,_offset
	add	hl,hl
_offset:
	ex	de,hl
	add	ix,de
	ret
