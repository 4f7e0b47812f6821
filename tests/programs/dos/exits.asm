; Writes NOTE.TXT, then ends in the way that its argument's first letter names.

	include	"mos.inc"
	include	"interface.inc"

TEXT_SIZE	equ	8

	org	PROGRAM_START
	ld	a,(DEFAULT_FCB + FCB_NAME)
	push	af
	ld	c,F_DELETE
	call	file_call
	ld	c,F_MAKE
	call	file_call
	ld	hl,closed_text
	call	write_text
	ld	c,F_CLOSE
	call	file_call
	pop	af
	cp	'R'			; RET
	ret	z
	cp	'J'			; jump to 0000
	jp	z,WARM_START
	ld	c,P_TERMCPM
	cp	'C'			; call 0
	jp	z,BDOS
	ld	c,S_MONITOR
	cp	'M'			; the monitor
	jp	z,BDOS
	ld	hl,(WARM_START + 1)
	cp	'W'			; BIOS WBOOT
	jr	z,jump_hl
	cp	'U'
	jr	z,unclosed_write
	cp	'O'
	jr	z,overwrite_memory
	ld	l,0			; B: BIOS BOOT
jump_hl:
	jp	(hl)

unclosed_write:
	xor	a
	ld	(file + FCB_RECORD),a
	ld	hl,changed_text
write_text:
	ld	de,DEFAULT_DMA
	ld	bc,TEXT_SIZE
	ldir
	ld	c,F_WRITE
file_call:
	ld	de,file
	jp	BDOS

; Uses all the memory that a program may, and waits for a key so that a test can change the disk.
overwrite_memory:
	ld	sp,PROGRAM_START
	ld	hl,(BDOS + 1)
	ld	de,program_end + 1
	or	a
	sbc	hl,de
	ld	b,h
	ld	c,l
	ld	hl,program_end
	ld	(hl),h
	ldir
	ld	de,overwritten_text
	ld	c,C_WRITESTR
	call	BDOS
	mcal	ZKEYIN
	jp	WARM_START

closed_text:		db	"Closed.", END_OF_TEXT
changed_text:		db	"Changed", END_OF_TEXT
overwritten_text:	db	"Overwritten$"
file:			db	0, "NOTE    TXT"
			ds	FCB_SIZE - FCB_EXTENT
program_end:
