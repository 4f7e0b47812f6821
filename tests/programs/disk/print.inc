; Printing through the DOS.

; Prints the text at DE, which ends in a dollar sign.
print_text:
	ld	c,C_WRITESTR
	jp	BDOS

; Prints a space, then HL in hex.
print_word:
	push	hl
	ld	a,' '
	call	print_character
	pop	hl
	push	hl
	ld	a,h
	call	print_byte
	pop	hl
	ld	a,l
	; Falls through.

; Prints A in hex.
print_byte:
	push	af
	rrca
	rrca
	rrca
	rrca
	call	_digit
	pop	af
_digit:	and	0Fh
	add	a,'0'
	cp	'9' + 1
	jr	c,print_character
	add	a,'A' - '9' - 1
	; Falls through.

print_character:
	ld	e,a
	ld	c,C_WRITE
	jp	BDOS
