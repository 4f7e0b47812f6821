; Drives the WD1770 through its ports: formats track 39 of drive 1 with one sector, numbered 77, then
; writes the bytes 0 to 255 to it twice over, in a loop that takes 124 T-states a byte as the original
; ROM's does. Prints "Status" and how each of the two commands ended.

	include	"mos.inc"
	include	"interface.inc"

FDC_COMMAND	equ	18h
FDC_STATUS	equ	18h
FDC_SECTOR	equ	1Ah
FDC_DATA	equ	1Bh
RESTORE		equ	00h
SEEK		equ	10h
WRITE_SECTOR	equ	0A0h
WRITE_TRACK	equ	0F0h
BUSY_BIT	equ	0
DRQ_BIT		equ	1

SYNC		equ	0F5h
CRC		equ	0F7h
ID_MARK		equ	0FEh
GAP		equ	4Eh
SIZE_512	equ	2

DRIVE_1		equ	02h
TRACK		equ	39
SECTOR		equ	77

	org	PROGRAM_START
	di
	ld	a,DRIVE_1
	out	(PORT_DRIVE),a
	ld	a,RESTORE
	call	command
	call	wait
	ld	a,TRACK
	out	(FDC_DATA),a
	ld	a,SEEK
	call	command
	call	wait

	ld	a,WRITE_TRACK
	call	command
	ld	hl,layout
	ld	b,layout_end - layout
	call	send
	ld	d,a

	ld	a,SECTOR
	out	(FDC_SECTOR),a
	ld	e,0
	ld	a,WRITE_SECTOR
	call	command
_poll:	in	a,(FDC_STATUS)		; 11
	bit	BUSY_BIT,a		; 8
	jr	z,_done			; 7
	bit	DRQ_BIT,a		; 8
	jr	z,_poll			; 7
	ld	a,e			; 4
	out	(FDC_DATA),a		; 11
	inc	e			; 4
	rept	13
	nop				; 52
	endm
	jr	_poll			; 12
_done:	ld	e,a

	ei
	push	de
	ld	de,title
	call	print_text
	pop	hl
	call	print_word
	jp	WARM_START

; Gives command A, and waits the 32 microseconds after which the status is valid.
command:
	out	(FDC_COMMAND),a
	ld	b,10
	djnz	$
	ret

wait:	in	a,(FDC_STATUS)
	bit	BUSY_BIT,a
	jr	nz,wait
	ret

; Sends B bytes from HL, then gap bytes until the command ends. A = the status.
send:	ld	c,FDC_DATA
_byte:	in	a,(FDC_STATUS)
	bit	DRQ_BIT,a
	jr	z,_byte
	outi
	jr	nz,_byte
	ld	b,GAP
_gap:	in	a,(FDC_STATUS)
	bit	BUSY_BIT,a
	ret	z
	bit	DRQ_BIT,a
	jr	z,_gap
	out	(c),b
	jr	_gap

	include	"print.inc"

; The data field is left to Write Sector.
layout:	ds	32, GAP
	ds	12, 0
	db	SYNC, SYNC, SYNC, ID_MARK, TRACK, 0, SECTOR, SIZE_512, CRC
layout_end:

title:	db	"Status$"
