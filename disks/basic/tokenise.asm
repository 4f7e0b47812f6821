; Turning typed text into tokens, and lines back into text.

NUMBER_COLUMNS	equ	6

; Tokenises the text at HL in place. DE = the 0 at its new end.
tokenise:
	ld	d,h
	ld	e,l
_next:	ld	a,(hl)
	call	upper_case
	ld	(hl),a
	cp	QUOTE
	jr	z,_quoted
	cp	'?'
	ld	c,TOKEN_PRINT
	jr	z,_character
	cp	'*'			; EVAL needs speed, and no keyword starts with these
	jr	c,_plain
	cp	'.'
	jr	z,_plain
	sub	'0'
	cp	';' - '0' + 1
	jr	c,_plain
	ld	ix,extended_keywords	; first, as ORIGIN starts with OR
	ld	c,FIRST_EXTENDED
	call	match_keyword
	jr	c,_extended
	ld	ix,keywords
	ld	c,FIRST_TOKEN
	call	match_keyword
	jr	c,_token
_plain:	ld	a,(hl)
	ld	(de),a
	or	a
	ret	z
	ld	c,a
_character:
	inc	hl
_token:	ld	a,c
	ld	(de),a
	inc	de
	call	starts_plain_text
	jr	nz,_next
	ld	b,0
	call	copy_until
	jr	_next
_extended:
	ld	a,TOKEN_EXTENDED
	ld	(de),a
	inc	de
	dec	hl
	ld	a,(hl)
	inc	hl
	cp	'('
	ld	a,c
	jr	nz,_second
	add	a,EXTENDED_FUNCTION
_second:
	ld	(de),a
	inc	de
	jr	_next
_quoted:
	ldi
	ld	b,QUOTE
	call	copy_until
	jr	_next

; Z if the rest of the line after token A is kept as it was typed.
starts_plain_text:
	cp	TOKEN_DATA
	ret	z
	cp	TOKEN_REM
	ret

; Copies from HL to DE up to and including the character B, or up to the end.
copy_until:
	ld	a,(hl)
	or	a
	ret	z
	ld	(de),a
	inc	hl
	inc	de
	cp	b
	jr	nz,copy_until
	ret

; Carry if one of the words at IX starts at HL, which then moves past it. C counts up from the
; list's first token to that word's. Keeps DE.
match_keyword:
	push	de
	ex	de,hl
	push	ix
	pop	hl
_word:	ld	a,(de)
	cp	(hl)
	jr	nz,_skip
	push	de
_letter:
	ld	a,(hl)
	cp	WORD_END
	jr	z,_matched
	ld	a,(de)
	call	upper_case
	cp	(hl)
	inc	de
	inc	hl
	jr	z,_letter
	pop	de
_skip:	push	bc
	ld	b,h			; any large count
	ld	a,WORD_END
	cpir
	pop	bc
	inc	c
	ld	a,(hl)
	or	a
	jr	nz,_word
	jr	_done
_matched:
	pop	af
	scf
_done:	ex	de,hl
	pop	de
	ret

; Prints the line whose record is at HL, and moves HL to the next.
list_line:
	inc	hl
	inc	hl
	push	hl
	call	load_hl
	call	word_to_text
	push	bc
	ld	a,NUMBER_COLUMNS
	sub	c
	ld	c,' '
	call	put_repeated
	pop	bc
	call	print_characters
	call	put_space
	pop	hl
	inc	hl
	inc	hl
_next:	ld	a,(hl)
	inc	hl
	or	a
	jp	z,new_line
	cp	FIRST_TOKEN
	jr	nc,_token
	call	put_character
	cp	QUOTE
	call	z,list_quoted
	jr	_next
_token:	push	af
	call	list_token
	pop	af
	ld	b,0
	call	starts_plain_text
	call	z,list_until
	jr	_next

list_quoted:
	ld	b,QUOTE
; Prints from HL up to and including the character B, or up to the end.
list_until:
	ld	a,(hl)
	or	a
	ret	z
	inc	hl
	call	put_character
	cp	b
	jr	nz,list_until
	ret

; Prints the keyword of token A, taking a second byte from HL if it has one.
list_token:
	ld	de,keywords
	sub	FIRST_TOKEN
	cp	TOKEN_EXTENDED - FIRST_TOKEN
	jr	nz,_print
	ld	a,(hl)
	or	a
	ret	z
	inc	hl
	and	EXTENDED_FUNCTION - 1
	ld	de,extended_keywords
_print:	push	hl
	ex	de,hl
	call	find_word
	or	a
	call	nz,measure_word
	ld	c,a
	call	print_characters
	pop	hl
	ret
