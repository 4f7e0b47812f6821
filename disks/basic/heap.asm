; Where strings are kept.
;
; Those being worked on are stacked above the arrays, end to end, so joining two costs nothing.
; A variable's string is its own copy in the heap. Garbage there is always zeros, which lets
; the collector find the live strings in one pass with no bytes spent on headers.

; Adds a work string of A characters. DE = where they go, and BC = A. Keeps A and HL.
new_string:
	ld	c,a
	ld	b,0
	call	require_room
	push	hl
	ld	hl,is_string
	ld	(hl),0FFh
	ld	hl,(work_top)
	ld	d,h
	ld	e,l
	add	hl,bc
	ld	(work_top),hl
	pop	hl
	ret

; Makes the A characters at HL the value in hand. They must not be in the heap.
push_string:
	call	new_string
; Copies BC characters from HL to DE, and leaves their count in L.
fill_string:
	push	bc
	call	copy_block
	pop	hl
	ret

; Drops the top work string, of length L. HL = its characters, BC and A = its length; Z if 0.
; Keeps DE.
pop_string:
	ld	c,l
	xor	a
	ld	b,a
	ld	(is_string),a
	ld	hl,(work_top)
	sbc	hl,bc
	ld	(work_top),hl
	or	c
	ret

; Makes the string variable at IX the value in hand.
load_string:
	ld	a,(ix+STRING_LENGTH)
	call	new_string
	call	string_characters
	jr	fill_string

; HL = the characters of the string variable at IX. Carry if they are in the variable itself.
; Keeps BC and DE.
string_characters:
	ld	l,(ix+STRING_ADDRESS)
	ld	h,(ix+STRING_ADDRESS+1)
	ld	a,(ix+STRING_LENGTH)
	cp	SHORTEST_IN_HEAP
	ret	nc
	ld	a,STRING_ADDRESS
	call	field_address
	scf
	ret

; Moves the top work string, of length L, to the variable at IX.
store_string:
	push	hl
	ld	a,l
	call	resize_string
	ex	de,hl
	pop	hl
	call	pop_string
	jp	copy_block

; Gives the string variable at IX room for A characters, in place of those it has. HL = the room.
resize_string:
	push	af
	call	free_string
	pop	af
	cp	SHORTEST_IN_HEAP
	jr	c,_placed
	ld	c,a
	ld	b,0
	call	require_room
	ld	hl,(heap_bottom)
	or	a
	sbc	hl,bc
	ld	(heap_bottom),hl
	ld	(ix+STRING_ADDRESS),l
	ld	(ix+STRING_ADDRESS+1),h
_placed:
	ld	(ix+STRING_LENGTH),a
	jr	string_characters

; Empties the string variable at IX.
free_string:
	call	string_characters
	ld	b,(ix+STRING_LENGTH)
	ld	(ix+STRING_LENGTH),0
	ld	(ix+STRING_IS_FILE),0
	ret	c
	ld	de,(heap_bottom)
	call	compare_hl_de
	jp	nz,clear_bytes
	ld	a,b			; the latest string leaves no garbage
	call	add_hl_a
	ld	(heap_bottom),hl
	ret

; Calls the routine at BC for each string variable and element, with IX at its value.
for_each_string:
	ld	hl,(variables_start)
_variable:
	ld	de,(arrays_start)
	call	compare_hl_de
	jr	z,_array
	ld	a,(hl)
	and	1 shl STRING_BIT or 1 shl FUNCTION_BIT
	cp	1 shl STRING_BIT
	ld	de,NAME_SIZE
	add	hl,de			; which leaves Z alone
	call	z,_visit
	add	hl,de			; VALUE_SIZE
	jr	_variable
_array:	ld	de,(arrays_end)
	call	compare_hl_de
	ret	z
	push	hl
	call	skip_array
	ex	de,hl
	pop	hl
	bit	STRING_BIT,(hl)
	jr	z,_passed
	ld	a,ARRAY_RANK
	call	add_hl_a
	ld	a,(hl)
	scf
	adc	a,a
	call	add_hl_a
_element:
	call	_visit
	rept	VALUE_SIZE
	inc	hl
	endm
	call	compare_hl_de
	jr	c,_element
_passed:
	ex	de,hl
	jr	_array
_visit:	push	hl
	push	de
	push	bc
	push	hl
	pop	ix
	ld	h,b
	ld	l,c
	call	jump_hl
	pop	bc
	pop	de
	pop	hl
	ret

; Packs the live strings against the top of the heap.
collect_garbage:
	ld	bc,tag_string
	call	for_each_string
	ld	hl,(heap_top)
	ld	d,h
	ld	e,l			; the packed strings start at DE
_next:	ld	bc,(heap_bottom)
	or	a
	sbc	hl,bc
	add	hl,bc			; which leaves Z alone
	jr	z,_done
	dec	hl
	ld	a,(hl)
	or	a
	jr	z,_next
	call	untag_string
	dec	de
	lddr
	inc	hl
	inc	de
	ld	(ix+STRING_ADDRESS),e
	ld	(ix+STRING_ADDRESS+1),d
	jr	_next
_done:	ld	(heap_bottom),de
	ret

; Writes the address of the variable at IX, and then the length, over the end of its string.
; The three characters that were there wait in the variable.
tag_string:
	call	string_characters
	ret	c
	ld	c,(ix+STRING_LENGTH)
	ld	b,0
	add	hl,bc
	push	ix
	pop	de
	dec	hl
	ld	a,(hl)
	ld	(hl),c
	ld	(ix+STRING_LENGTH),a
	dec	hl
	ld	a,(hl)
	ld	(hl),d
	ld	(ix+STRING_ADDRESS+1),a
	dec	hl
	ld	a,(hl)
	ld	(hl),e
	ld	(ix+STRING_ADDRESS),a
	ret

; Undoes that for the string that ends at HL. IX = its variable, and BC its length. Keeps DE, HL.
untag_string:
	dec	hl
	ld	b,(hl)
	dec	hl
	ld	c,(hl)
	push	bc
	pop	ix
	ld	a,(ix+STRING_ADDRESS)
	ld	(hl),a
	inc	hl
	ld	a,(ix+STRING_ADDRESS+1)
	ld	(hl),a
	inc	hl
	ld	c,(hl)
	ld	b,0
	ld	a,(ix+STRING_LENGTH)
	ld	(hl),a
	ld	(ix+STRING_LENGTH),c
	ret
