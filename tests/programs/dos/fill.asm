; Fills the current disk with FULL.DAT, each record starting with its own number, and reads it back.

	include	"log.inc"

main:	dos	F_DMAOFF, BUFFER
	ld	ix,file
	dos	F_MAKE, file
	ld	hl,0
_write:	ld	(BUFFER),hl
	dos	F_WRITE, file
	ld	hl,(BUFFER)
	inc	hl
	or	a
	jr	z,_write
	note	"stopped by"
	call	log_byte
	dos	F_CLOSE, file
	note	"records"
	dos	F_SIZE, file
	ld	hl,(file + FCB_RANDOM)
	call	log_word

	call	rewind
	dos	F_OPEN, file
	ld	hl,-1
_read:	inc	hl
	push	hl
	dos	F_READ, file
	pop	hl
	or	a
	jr	nz,_done
	ld	de,(BUFFER)
	ex	de,hl
	sbc	hl,de
	ex	de,hl
	jr	z,_read
_done:	note	"read back"
	jp	log_word

file:	fcb	"FULL    DAT"
