; Prints for a second, during which the test presses a key; then reads it, each time another way.

	include	"log.inc"

main:	call	print_for_a_while
	try	"call 1", C_READ, 0
	call	print_for_a_while
	try	"call 6", C_RAWIO, RAW_READ
	call	print_for_a_while
	note	"CONST and CONIN"
	bios	CONST, 0
	call	log_byte
	bios	CONIN, 0
	call	log_byte
	call	print_for_a_while
	note	"ZKEYIN"
	mcal	ZKEYIN
	call	log_byte
	call	print_for_a_while
	note	"call 10"
	dos	C_READSTR, line
	bytes	line + 1, 2
	ret

print_for_a_while:
	ld	b,60
_next:	push	bc
	dos	C_WRITESTR, text
	pop	bc
	djnz	_next
	ld	hl,round
	inc	(hl)
	ret

text:	db	CR, "Round "
round:	db	"0$"
line:	db	1, 0, 0
