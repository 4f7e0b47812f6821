; SAVER file [NONSTOP]: saves the file over and over, for ever. Round n fills its 2 KiB with the byte n,
; prints "Saved" and n, and then leaves the drive alone for two seconds unless told not to stop.

	include	"interface.inc"

RECORDS		equ	16
PAUSE_TURNS	equ	5		; of 65,536 times 26 T-states

	org	PROGRAM_START
	ld	sp,stack
	ld	a,(SECOND_FCB + FCB_NAME)
	ld	(option),a

next_round:
	ld	hl,round
	inc	(hl)
	ld	a,(hl)
	ld	hl,DEFAULT_DMA
	ld	b,RECORD_SIZE
_fill:	ld	(hl),a
	inc	hl
	djnz	_fill

	xor	a
	ld	(DEFAULT_FCB + FCB_RECORD),a
	ld	c,F_OPEN
	call	file_call
	inc	a
	ld	c,F_MAKE
	call	z,file_call
	ld	b,RECORDS
_write:	ld	c,F_WRITE
	call	file_call
	djnz	_write
	ld	c,F_CLOSE
	call	file_call

	ld	de,title
	call	print_text
	ld	hl,(round)
	call	print_word

	ld	a,(option)
	cp	' '
	jr	nz,next_round
	ld	b,PAUSE_TURNS
	ld	hl,0
_pause:	dec	hl
	ld	a,h
	or	l
	jr	nz,_pause
	djnz	_pause
	jr	next_round

; Makes call C on the file, and keeps B.
file_call:
	push	bc
	ld	de,DEFAULT_FCB
	call	BDOS
	pop	bc
	ret

	include	"print.inc"

title:	db	13, 10, "Saved$"
round:	dw	0
option:	db	0
stack	equ	$ + 64
