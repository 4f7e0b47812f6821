; Expressions. A value is a real in DEHL or, if is_string says so, the top work string, whose
; length is in L.

LEVEL_OR	equ	1
LEVEL_AND	equ	2
LEVEL_NOT	equ	3
LEVEL_RELATION	equ	4
LEVEL_SUM	equ	5
LEVEL_PRODUCT	equ	6
LEVEL_POWER	equ	7

OPERATOR_LEVEL	equ	0
OPERATOR_ROUTINE equ	1		; takes DEHL and the real at IX

operator macro	level, routine
	db	level
	dw	routine
	endm

; In the order of their tokens.
operators:
	operator LEVEL_SUM, op_add
	operator LEVEL_SUM, op_subtract
	operator LEVEL_POWER, op_power
	operator LEVEL_PRODUCT, op_multiply
	operator LEVEL_PRODUCT, op_divide
	operator LEVEL_PRODUCT, op_mod
	operator LEVEL_AND, op_and
	operator LEVEL_OR, op_or
	operator LEVEL_OR, op_xor
	operator LEVEL_RELATION, compare_reals
	operator LEVEL_RELATION, compare_reals
	operator LEVEL_RELATION, compare_reals
OPERATOR_COUNT	equ	($ - operators) / 3

; The outcomes that a relation accepts, in the order of their tokens.
WHEN_GREATER	equ	1
WHEN_EQUAL	equ	2
WHEN_LESS	equ	4
RELATIONS	equ	3

evaluate:
	ld	b,0
; Evaluates as far as the next operator of level B or lower.
evaluate_above:
	ld	hl,-(stack_bottom + STACK_MARGIN)
	add	hl,sp
	jp	nc,stack_error
	push	bc
	call	evaluate_operand
_operator:
	pop	bc
	call	peek_character
	sub	TOKEN_PLUS
	cp	OPERATOR_COUNT
	ret	nc
	push	bc
	ld	c,a
	add	a,a
	add	a,c
	ld	c,a
	ld	a,b
	ld	b,0
	ld	ix,operators
	add	ix,bc
	ld	b,(ix+OPERATOR_LEVEL)
	cp	b
	jr	nc,_done
	call	apply_operator
	jr	_operator
_done:	pop	bc
	ret

; Applies the operator at IX, whose level is B and whose offset in the table is C.
apply_operator:
	ld	a,b
	cp	LEVEL_RELATION
	jr	z,apply_relation
	inc	iy
	ld	a,(is_string)
	or	a
	jr	z,apply_to_numbers
	inc	c
	dec	c
	jp	z,concatenate
	jp	type_error

apply_to_numbers:
	ld	a,b
	ld	c,(ix+OPERATOR_ROUTINE)
	ld	b,(ix+OPERATOR_ROUTINE+1)
	push	bc
	push	de
	push	hl
	ld	b,a
	call	evaluate_number_above
	call	set_operand
	pop	hl
	pop	de
	pace	PACE_OPERATOR
	ret

apply_relation:
	ld	c,0
_sign:	call	peek_character
	sub	TOKEN_GREATER
	cp	RELATIONS
	jr	nc,_compare
	inc	iy
	add	a,a			; 0, 1, 2 to WHEN_GREATER, WHEN_EQUAL, WHEN_LESS
	cp	1
	adc	a,0
	xor	c
	cp	c
	jp	c,syntax_error		; the same sign twice
	ld	c,a
	jr	_sign
_compare:
	push	bc
	ld	a,(is_string)
	or	a
	jr	nz,_strings
	call	apply_to_numbers
	pace	PACE_RELATION
	jr	_outcome
_strings:
	call	compare_strings
_outcome:
	pop	bc
	or	a
	ld	a,WHEN_EQUAL
	jr	z,_test
	ld	a,WHEN_LESS
	jp	m,_test
	ld	a,WHEN_GREATER
_test:	and	c
	jp	z,zero_real
	ld	a,-1
	jp	signed_byte_to_real

evaluate_operand:
	xor	a
	ld	(is_string),a
	call	peek_character
	jp	z,operand_error
	call	is_letter
	jp	c,read_variable
	cp	'.'
	jp	z,read_decimal
	cp	'0'
	jr	c,_symbol
	cp	'9' + 1
	jp	c,read_decimal
_symbol:
	inc	iy
	cp	QUOTE
	jp	z,read_literal
	cp	'('
	jr	z,_bracket
	cp	'&'
	jp	z,read_hex
	cp	TOKEN_PLUS
	jr	z,evaluate_operand
	cp	TOKEN_MINUS
	jr	z,_negative
	sub	FIRST_FUNCTION
	ld	hl,functions
	cp	FUNCTION_COUNT
	jp	c,dispatch
	cp	TOKEN_EXTENDED - FIRST_FUNCTION
	ld	b,FIRST_EXTENDED + EXTENDED_FUNCTION
	jp	run_extended
_bracket:
	call	evaluate
	jp	expect_close
_negative:
	ld	b,LEVEL_PRODUCT
	call	evaluate_number_above
	jp	negate

op_subtract:
	call	subtract_reals
	jr	summed
op_add:	call	add_reals
summed:	ret

op_multiply:
	pace	PACE_MULTIPLY
	jp	multiply_reals

op_divide:
	pace	PACE_DIVIDE
	jp	divide_reals

; INT(a - b * INT(a / b))
op_mod:	pace	PACE_MOD
	push	de
	push	hl
	call	divide_reals
	call	floor
	call	multiply_reals
	call	set_operand
	pop	hl
	pop	de
	call	subtract_reals
	jp	floor

fn_not:	ld	b,LEVEL_NOT
	call	evaluate_number_above
	call	real_to_word
	call	negate_hl
	dec	hl
	jp	integer_to_real

op_and:	call	logic_operands
	and	e
	ld	l,a
	ld	a,h
	and	d
	jr	logic_result

op_or:	call	logic_operands
	or	e
	ld	l,a
	ld	a,h
	or	d
	jr	logic_result

op_xor:	call	logic_operands
	xor	e
	ld	l,a
	ld	a,h
	xor	d
logic_result:
	ld	h,a
	jp	integer_to_real

; DE and HL = the operands as words, and A = L.
logic_operands:
	pace	PACE_LOGIC
	call	real_to_word
	push	hl
	call	load_real
	call	real_to_word
	pop	de
	ld	a,l
	ret
