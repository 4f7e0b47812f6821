; Reading the text, to which IY points. These routines keep BC, DE and HL unless they say not.

; As peek_character, for the one after.
next_character:
	inc	iy
; A = the next character that is not a space. Z if it ends the statement.
peek_character:
	ld	a,(iy+0)
	cp	' '
	jr	z,next_character
	or	a
	ret	z
	cp	':'
	ret	z
	cp	TOKEN_ELSE
	ret

; Steps over the character that follows the call, if it is next in the text. Z if it was.
accept_inline:
	call	peek_character
	ex	(sp),hl
	cp	(hl)
	inc	hl
	ex	(sp),hl
	ret	nz
	inc	iy
	ret

accept_comma:
	accept	','
	ret

; The same, but the character must be there.
expect_inline:
	call	peek_character
	ex	(sp),hl
	cp	(hl)
	inc	hl
	ex	(sp),hl
	inc	iy
	ret	z
	jp	syntax_error

expect_comma:
	expect	','
	ret

expect_open:
	expect	'('
	ret

expect_close:
	expect	')'
	ret

; Steps over a comma before an argument that may be left out. Z if it has been.
optional_argument:
	call	accept_comma
	jr	z,argument_given
	xor	a
	ret

; Z if the argument here has been left out.
argument_given:
	call	peek_character
	ret	z
	cp	','
	ret

; Carry, and its value in A, if the next character is a digit.
peek_digit:
	call	peek_character
	sub	'0'
	cp	10
	ret

; Carry if A is a capital letter. Keeps A.
is_letter:
	cp	'A'
	ccf
	ret	nc
	cp	'Z' + 1
	ret

upper_case:
	cp	'a'
	ret	c
	cp	'z' + 1
	ret	nc
	sub	'a' - 'A'
	ret

; Carry, and its value in A, if A is a hex digit of either case.
hex_value:
	call	upper_case
	sub	'0'
	cp	10
	ret	c
	sub	'A' - '0'
	cp	6
	ret	nc
	add	a,10
	scf
	ret

; DE = the line number here, or 0 if there are no digits. Changes HL.
read_line_number:
	ld	de,0
_digit:	call	peek_digit
	ret	nc
	inc	iy
	ld	hl,65535 - 65535 / 10
	add	hl,de
	jr	c,_large
	ld	h,d
	ld	l,e
	add	hl,hl
	add	hl,hl
	add	hl,de
	add	hl,hl
	ld	e,a
	ld	d,0
	add	hl,de
	ex	de,hl
	jr	nc,_digit
_large:	jp	quantity_error

; Moves to the 0 that ends the line. Z, with HL there too.
skip_line:
	push	iy
	pop	hl
	dec	hl
_next:	inc	hl
	ld	a,(hl)
	or	a
	jr	nz,_next
; IY = HL.
go_to_text:
	push	hl
	pop	iy
	ret

; Moves past the closing quote, or to the end of the line.
skip_quoted:
	ld	a,(iy+0)
	or	a
	ret	z
	inc	iy
	cp	QUOTE
	jr	nz,skip_quoted
	ret

; A = the next character or token, moving past it and any text that belongs to it.
; Z at the end of the line, where it stays. Changes HL.
scan_token:
	ld	a,(iy+0)
	or	a
	ret	z
	inc	iy
	jp	m,_token
	cp	QUOTE
	ret	nz
	call	skip_quoted
	jr	scan_token
_token:	cp	TOKEN_DATA
	jr	z,skip_line
	cp	TOKEN_REM
	jr	z,skip_line
	cp	TOKEN_EXTENDED
	ret	nz
	ld	a,(iy+0)
	or	a
	ret	z
	inc	iy
	jr	scan_token

; Moves to the colon or the 0 that ends the statement. Changes HL.
skip_statement:
	call	scan_token
	ret	z
	cp	':'
	jr	nz,skip_statement
	dec	iy
	ret
