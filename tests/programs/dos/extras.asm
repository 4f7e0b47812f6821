; Where the free DOS follows CP/M and XtalDOS 1.31 does not. The test types K when asked.

	include	"log.inc"

SECTRAN	equ	16

main:	dos	F_DMAOFF, BUFFER
	say	"Key"
_wait:	dos	C_RAWIO, RAW_STATUS
	or	a
	jr	z,_wait
	try	"the key behind a raw status", C_RAWIO, RAW_READ
	note	"SECTRAN"
	bios	SECTRAN, 39
	call	log_word

	note	"entries of any kind"
	ld	b,-1
	ld	c,F_SFIRST
_entry:	inc	b
	push	bc
	ld	de,every_entry
	call	BDOS
	pop	bc
	ld	c,F_SNEXT
	inc	a
	jr	nz,_entry
	ld	a,b
	call	log_byte

	try	"write to a block that is off the disk", F_WRITE, forged
	dos	DRV_SETRO, 0
	say	"Finished"
	dos	F_MAKE, file
	note	"made a file on a protected drive"
	ret

file:		fcb	"FILE       "
every_entry:	db	"?????????????", 0, 0, 0
forged:		db	0, "FORGED     ", 0, 0, 0, 0
		dw	0FFFFh
		ds	FCB_SIZE - FCB_BLOCKS - 2
