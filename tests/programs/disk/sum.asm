; SUM file: reads a file through the DOS, and prints "Sum", its count of records and a checksum.
; For each byte the checksum is multiplied by three and the byte is added, so order matters.

	include	"interface.inc"

	org	PROGRAM_START
	ld	sp,stack
	ld	de,DEFAULT_FCB
	ld	c,F_OPEN
	call	BDOS
	inc	a
	jp	z,WARM_START

next_record:
	ld	de,DEFAULT_FCB
	ld	c,F_READ
	call	BDOS
	or	a
	jr	nz,report
	ld	hl,(records)
	inc	hl
	ld	(records),hl

	ld	hl,(checksum)
	ld	ix,DEFAULT_DMA
	ld	b,RECORD_SIZE
_byte:	ld	d,h
	ld	e,l
	add	hl,hl
	add	hl,de
	ld	d,0
	ld	e,(ix+0)
	add	hl,de
	inc	ix
	djnz	_byte
	ld	(checksum),hl
	jr	next_record

report:	ld	de,title
	call	print_text
	ld	hl,(records)
	call	print_word
	ld	hl,(checksum)
	call	print_word
	jp	WARM_START

	include	"print.inc"

title:		db	"Sum$"
records:	dw	0
checksum:	dw	0
stack		equ	$ + 64
