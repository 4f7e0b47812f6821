; Asks for a name, and starts a game with three lives. It has a planted fault, which
; docs/walkthrough.md finds.

DOS		equ	5
READ_KEY	equ	1
PRINT_CHARACTER	equ	2
PRINT_TEXT	equ	9
CR		equ	13
LF		equ	10
NAME_SIZE	equ	8

	org	100h
start:	ld	a,3
	ld	(lives),a
	call	ask_name
	call	show_status
	ret

; Reads keys into `name`, up to ENTER or as many as fit, and ends them with a zero.
ask_name:
	ld	de,question
	call	print_text
	ld	hl,name
	ld	b,NAME_SIZE
next_key:
	call	read_key
	cp	CR
	jr	z,end_name
	ld	(hl),a
	inc	hl
	djnz	next_key
end_name:
	ld	(hl),0
	ret

show_status:
	ld	de,lives_text
	call	print_text
	ld	a,(lives)
	add	a,'0'
	ld	e,a
	ld	c,PRINT_CHARACTER
	jp	DOS

; Keeps BC and HL.
read_key:
	push	bc
	push	hl
	ld	c,READ_KEY
	call	DOS
	pop	hl
	pop	bc
	ret

print_text:
	ld	c,PRINT_TEXT
	jp	DOS

question:
	db	"Your name? $"
lives_text:
	db	CR, LF, "Lives: $"
name:	ds	NAME_SIZE
lives:	db	0
