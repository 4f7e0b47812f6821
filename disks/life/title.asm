; The title screen, whose count seeds the random numbers.

COUNT_DIGITS	equ	5

; Counts upwards, on the screen, until a key is pressed. HL = the count.
count_until_key:
	ld	hl,title_text
	call	print_text
	ld	de,0
_count:	inc	de
	call	step_count_text
	ld	hl,count_text
	call	print_text
	mcal	ZRSCAN
	jr	z,_count
	ex	de,hl
	ret

; Adds one to the decimal digits on show.
step_count_text:
	ld	hl,count_digits + COUNT_DIGITS
	ld	b,COUNT_DIGITS
_digit:	dec	hl
	inc	(hl)
	ld	a,(hl)
	cp	'9' + 1
	ret	c
	ld	(hl),'0'
	djnz	_digit
	ret

; Prints the zero-ended text at HL.
print_text:
	ld	a,(hl)
	or	a
	ret	z
	mcal	ZOUTC
	inc	hl
	jr	print_text

title_text:
	db	CLEAR_40, "1D Life", CR, LF, LF
	db	"Rule by Nakazoto, for the Centurion", CR, LF
	db	"First Einstein version by L. Boffin", CR, LF, LF
	db	"Press any key to start", CR, LF, LF, 0

count_text:
	db	CR
count_digits:
	ds	COUNT_DIGITS, '0'
	db	0
