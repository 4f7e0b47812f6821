; Variables: their names, finding them, and their values.
; A variable in hand is the address of its value in IX, and the first byte of its name in C.

NAME_CHARACTER_BITS equ	6

; Reads a name from the text into `name`. C = its first byte. Z if a bracket follows.
read_name:
	call	peek_character
	call	is_letter
	jp	nc,syntax_error
	and	LETTER_MASK
	ld	c,a
	ld	hl,0
	ld	e,h
	ld	d,NAME_CHARACTERS
_character:
	call	next_character
	call	is_letter
	jr	c,_more
	cp	'0'
	jr	c,_type
	cp	'9' + 1
	jr	nc,_store
_more:	dec	d
	jr	nz,_significant
	inc	d
	jr	_character
_significant:
	ld	b,NAME_CHARACTER_BITS
_shift:	add	hl,hl
	rl	e
	djnz	_shift
	sub	'0' - 1
	or	l
	ld	l,a
	jr	_character
_type:	ld	b,1 shl STRING_BIT
	cp	'$'
	jr	z,_typed
	ld	b,1 shl INTEGER_BIT
	cp	'%'
	jr	nz,_store
_typed:	ld	a,c
	or	b
	ld	c,a
	call	next_character
_store:	ld	d,e
	ld	e,c
	ld	(name),de
	ld	(name+2),hl
	cp	'('
	ret

; Z if the name at HL is `name`. Keeps BC and HL.
is_named:
	push	hl
	ld	de,name
	rept	NAME_SIZE - 1
	ld	a,(de)
	cp	(hl)
	jr	nz,name_compared
	inc	hl
	inc	de
	endm
	ld	a,(de)
	cp	(hl)
name_compared:
	pop	hl
	ret

; IX = the value of the variable called `name`, with Z. If there is none, it is an empty value,
; and HL is where the variable would go. Keeps C.
find_variable:
	ld	hl,(variables_start)
_next:	ld	de,(arrays_start)
	call	compare_hl_de
	jr	z,_missing
	call	is_named
	ld	de,NAME_SIZE
	add	hl,de			; which leaves Z alone
	jr	z,_found
	add	hl,de			; VALUE_SIZE
	jr	_next
_found:	push	hl
	pop	ix
	ret
_missing:
	ld	ix,empty_value
	or	1
	ret

empty_value:
	ds	VALUE_SIZE

; The variable or array element named in the text, which is made if it is new.
read_target_variable:
	call	read_name
	jp	z,find_element
; As find_variable, but a new one is made.
make_variable:
	call	find_variable
	ret	z
	push	bc
	ld	bc,VARIABLE_SIZE
	ld	a,IN_VARIABLES
	call	add_named_block
	push	de
	pop	ix
	pop	bc
	ret

; Opens BC bytes at HL in the part that A names, and fills them with `name` and zeros.
; DE = just after the name.
add_named_block:
	call	open_gap
	push	hl
	call	clear_block
	pop	de
	ld	hl,name
	ld	c,NAME_SIZE
	ldir
	ret

; The value of the variable or array element named in the text.
read_variable:
	call	read_name
	jr	z,_element
	call	find_variable
	jr	load_value
_element:
	call	find_element
; The value of the variable in hand.
load_value:
	bit	STRING_BIT,c
	jp	nz,load_string
load_number:
	bit	INTEGER_BIT,c
	jp	z,load_real
	ld	l,(ix+0)
	ld	h,(ix+1)
	jp	integer_to_real

do_let:	call	read_target_variable
; Gives the variable in hand the value after the = in the text.
assign:	expect	TOKEN_EQUAL
	pace	PACE_ASSIGN
evaluate_into:
	push	ix
	push	bc
	call	evaluate
	pop	bc
	pop	ix
; Stores the value in hand in the variable in hand.
store_value:
	bit	STRING_BIT,c
	jr	z,_number
	call	require_string
	jp	store_string
_number:
	call	require_number
store_number:
	bit	INTEGER_BIT,c
	jr	z,store_real
	call	real_to_word
	jr	store_word
store_real:
	ld	(ix+REAL_HIGH),e
	ld	(ix+REAL_EXPONENT),d
store_word:
	ld	(ix+0),l
	ld	(ix+1),h
	ret

do_swap:
	call	read_target_variable
	push	bc
	push	ix
	ld	hl,(arrays_start)
	push	hl
	call	expect_comma
	call	read_target_variable
	pop	de
	pop	hl
	call	compare_hl_de
	jr	c,_in_place
	or	a			; a new second variable moves the arrays
	sbc	hl,de
	ld	de,(arrays_start)
	add	hl,de
_in_place:
	pop	de
	ld	a,e
	xor	c
	and	TYPE_MASK
	jp	nz,type_error
	push	ix
	pop	de
	call	element_size
	ld	b,a
	jp	exchange_bytes

; A = the bytes in a value of the kind in C.
element_size:
	ld	a,VALUE_SIZE
	bit	INTEGER_BIT,c
	ret	z
	ld	a,2
	ret
