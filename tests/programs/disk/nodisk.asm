; Reads a record from the empty drive 2 and then one from drive 0, through the firmware. Prints
; "Errors" and the two results. The first read leaves the controller busy, looking for an ID.

	include	"mos.inc"
	include	"interface.inc"

DIRECTORY_TRACK	equ	2

	org	PROGRAM_START
	ld	c,2
	call	read_record
	push	af
	ld	c,0
	call	read_record
	pop	hl
	ld	l,a
	push	hl
	ld	de,title
	call	print_text
	pop	hl
	call	print_word
	jp	WARM_START

; Reads from drive C. A = the error, or 0.
read_record:
	mcal	ZSLDSC
	ld	c,DIRECTORY_TRACK
	mcal	ZSETRK
	ld	c,0
	mcal	ZSETSC
	ld	bc,DEFAULT_DMA
	mcal	ZSETBF
	ld	c,READ_AFRESH
	mcal	ZRD128
	ret

	include	"print.inc"

title:	db	"Errors$"
