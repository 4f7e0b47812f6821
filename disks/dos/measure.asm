; Finding a disk's format from its sector IDs. The MOS would take ten seconds over each sector
; that is not there, so this asks the controller itself.

FDC_COMMAND		equ	18h
FDC_STATUS		equ	18h
FDC_DATA		equ	1Bh
FDC_SEEK		equ	18h	; these two do not wait for the motor
FDC_READ_ADDRESS	equ	0C8h
FDC_FORCE_INTERRUPT	equ	0D0h
FDC_DRQ			equ	02h

SECTORS_PER_SIDE	equ	10	; side 1 numbers its sectors from here
BEYOND_40_TRACKS	equ	48	; no 40-track drive steps this far
ID_TRACK		equ	1	; places in an ID
ID_SECTOR		equ	3
ID_TIMEOUT		equ	8000	; polls: 100 ms, in which five IDs pass
COMMAND_DELAY		equ	8	; 32 us, after which the status is valid (data sheet)

; Gives the selected drive the format of its disk, which the MOS has just read. For A = 0, the
; tracks are counted only if the number of sides has changed.
measure_disk:
	ld	d,a
	ld	a,(drive_bit)
	ld	c,a
	or	SIDE_1
	out	(PORT_DRIVE),a
	ld	b,ID_SECTOR
	ld	e,SECTORS_PER_SIDE
	call	test_id
	or	d
	ld	a,c
	out	(PORT_DRIVE),a
	ret	z
	rept	DRIVES			; to the drive's bit for 80 tracks
	rlca
	endm
	ld	c,a
	ld	a,e
	and	format_40_double - format_40_single
	ld	d,a
	ld	a,BEYOND_40_TRACKS
	ld	e,a
	out	(FDC_DATA),a
	ld	a,(MOS_STEP_RATE)
	or	FDC_SEEK
	call	fdc_command
_seek:	in	a,(FDC_STATUS)
	rra				; FDC_BUSY
	jr	c,_seek
	ld	b,ID_TRACK
	call	test_id
	ld	a,e
	and	format_80_single - format_40_single
	add	a,d
	add	a,low format_40_single
	push	af
	mcal	ZHMDSC
	ld	a,(drive)
	ld	c,a
	mcal	ZSLDSC
	ld	de,DPH_DPB
	add	hl,de
	pop	af
	ld	(hl),a
	ld	a,(drive)
	jp	select_drive

; Sets bit C of MOS_DRIVE_FORMATS if byte B of the next ID is at least E, and clears it if that
; is less or no ID comes. E = FFh if it is set, else 0; A = 0 unless it changed. Keeps C and D.
test_id:
	di
	ld	a,FDC_READ_ADDRESS
	call	fdc_command
	ld	hl,ID_TIMEOUT
_poll:	dec	hl
	ld	a,h
	or	l
	jr	z,_compare
	in	a,(FDC_STATUS)
	and	FDC_DRQ
	jr	z,_poll
	in	a,(FDC_DATA)
	djnz	_poll
_compare:
	ei
	cp	e
	ccf
	sbc	a,a
	ld	e,a
	ld	a,FDC_FORCE_INTERRUPT
	call	fdc_command
	ld	hl,MOS_DRIVE_FORMATS
	ld	b,(hl)
	ld	a,e
	xor	b
	and	c
	xor	b
	ld	(hl),a
	xor	b
	ret

; Gives the controller command A. Keeps BC, DE and HL.
fdc_command:
	out	(FDC_COMMAND),a
	ld	a,COMMAND_DELAY
_wait:	dec	a
	jr	nz,_wait
	ret
