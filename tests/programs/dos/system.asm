; Page zero, the calling convention, and the calls about drives and users.
; Run as: SYSTEM 1:one.a t*.?x three. Drive 1 has a disk.

	include	"log.inc"

main:	note	"warm start"
	bytes	WARM_START, 3
	note	"iobyte, drive, entry"
	bytes	IOBYTE, 5
	note	"first name"
	bytes	DEFAULT_FCB, 1
	call	log_name
	bytes	DEFAULT_FCB + FCB_EXTENT, 1
	note	"second name"
	bytes	SECOND_FCB, 1
	call	log_name
	note	"tail"
	bytes	COMMAND_TAIL, 22

	note	"version in A, B, HL; then IX, IY"
	ld	ix,1234h
	ld	iy,5678h
	dos	S_BDOSVER, 9ABCh
	call	log_registers
	note	"the same after an open"
	dos	F_OPEN, missing
	call	log_registers
	try_word	"call 41", 41, 0
	try_word	"call 255", 255, 0
	try	"no password", F_PASSWORD, no_password

	dos	SET_IOBYTE, 95h
	try	"iobyte", GET_IOBYTE, 0
	bytes	IOBYTE, 1
	dos	SET_IOBYTE, 0

	try	"user", F_USERNUM, GET_USER
	dos	F_USERNUM, 5
	try	"user set to 5", F_USERNUM, GET_USER
	dos	F_USERNUM, 0

	try	"drive", DRV_GET, 0
	try_word	"logged in", DRV_LOGINVEC, 0
	try	"select 1", DRV_SET, 1
	try	"drive", DRV_GET, 0
	bytes	USER_AND_DRIVE, 1
	try_word	"logged in", DRV_LOGINVEC, 0
	note	"parameter block"
	dos	DRV_DPB, 0
	ld	b,DPB_SIZE
	call	log_bytes
	note	"empty disk's map"
	dos	DRV_ALLOCVEC, 0
	ld	b,12
	call	log_bytes
	try_word	"protected", DRV_ROVEC, 0
	try	"protect", DRV_SETRO, 0
	try_word	"protected", DRV_ROVEC, 0
	dos	DRV_SET, 0
	try	"reset drive 1", DRV_RESET, 2
	try_word	"protected", DRV_ROVEC, 0
	try_word	"logged in", DRV_LOGINVEC, 0
	dos	DRV_SET, 1
	dos	F_DMAOFF, BUFFER
	try	"reset all", DRV_ALLRESET, 0
	try	"drive", DRV_GET, 0
	try_word	"logged in", DRV_LOGINVEC, 0
	try	"search goes to 0080 again", F_SFIRST, any_file
	ld	hl,DEFAULT_DMA
	jp	log_name

log_registers:
	call	log_byte
	ld	a,b
	call	log_byte
	call	log_word
	push	ix
	pop	hl
	call	log_word
	push	iy
	pop	hl
	jp	log_word

no_password:	ds	NAME_LENGTH
missing:	fcb	"MISSING    "
any_file:	fcb	"???????????"
