; Evaluating the arguments of statements and functions, each as its kind.

next_number:
	call	expect_comma
evaluate_number:
	ld	b,0
evaluate_number_above:
	call	evaluate_above
require_number:
	ld	a,(is_string)
	or	a
	ret	z
	jp	type_error

; Leaves the string as the top work string, with its length in L.
evaluate_string:
	ld	b,0
evaluate_string_above:
	call	evaluate_above
require_string:
	ld	a,(is_string)
	or	a
	ret	nz
	jp	type_error

; HL = a string's characters, which last until the next is made. BC and A = its length; Z if 0.
evaluate_text:
	call	evaluate_string
	jp	pop_string

next_word:
	call	expect_comma
; HL = a number from -65535 to 65535, as a word. Keeps BC and DE.
evaluate_word:
	push	bc
	push	de
	call	evaluate_number
	call	real_to_word
	pop	de
	pop	bc
	ret

next_byte:
	call	expect_comma
; A = a number from 0 to 255. Keeps BC, DE and HL.
evaluate_byte:
	push	hl
	call	evaluate_word
	ld	a,h
	or	a
	ld	a,l
	pop	hl
	ret	z
	jp	quantity_error

next_byte_below:
	call	expect_comma
; A = a number that must be below C, or it is a Qty error. Keeps BC, DE and HL.
evaluate_byte_below:
	call	evaluate_byte
	cp	c
	ret	c
	jp	quantity_error

; The same, with a Range error.
evaluate_index:
	call	evaluate_byte
	cp	c
	ret	c
	jp	range_error

; A function's only argument, in brackets. The closing_ ones are for tokens that hold the "(".
number_argument:
	call	expect_open
closing_number:
	call	evaluate_number
	pace	PACE_FUNCTION
	jp	expect_close

word_argument:
	call	expect_open
closing_word:
	call	closing_number
	jp	real_to_word

byte_argument:
	call	expect_open
	call	evaluate_byte
closing_byte:
	push	af
	pace	PACE_FUNCTION
	call	expect_close
	pop	af
	ret

; A = an argument that must be below C.
index_argument:
	call	expect_open
closing_index:
	call	evaluate_index
	jr	closing_byte

; As evaluate_text.
text_argument:
	call	expect_open
	call	evaluate_string
	call	closing_byte
	jp	pop_string
