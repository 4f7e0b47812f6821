; The seven error vectors after the DOS's entry. A patched BIOS READ supplies the disk errors.

	include	"log.inc"

VECTORS		equ	7
STUB_SIZE	equ	3

; Makes a call that should reach a handler. The handler comes back here without returning.
provoke	macro	text, function, argument
	note	text
	ld	c,function
	ld	de,argument
	call	guarded_call
	endm

main:	ld	hl,(BDOS + 1)
	inc	hl
	inc	hl
	ld	de,stubs
	ld	b,VECTORS
_hook:	inc	hl
	ld	(hl),e
	inc	hl
	ld	(hl),d
	rept	STUB_SIZE
	inc	de
	endm
	djnz	_hook

	provoke	"select drive 7", DRV_SET, 7
	dos	DRV_ALLRESET, 0
	dos	F_MAKE, file
	dos	F_ATTRIB, locked
	provoke	"delete a locked file", F_DELETE, file
	provoke	"rename it", F_RENAME, renaming
	dos	F_OPEN, locked
	provoke	"write to it", F_WRITE, locked

	ld	a,READ
	ld	bc,failing_read
	call	patch_bios
	ld	(real_read),de
	ld	a,DISK_BAD_DATA
_error:	ld	(error),a
	note	"disk error"
	call	log_byte
	ld	c,F_OPEN
	ld	de,file
	call	guarded_call
	ld	a,(error)
	inc	a
	cp	DISK_NO_DRIVE + 1
	jr	c,_error

	ld	hl,(BDOS + 1)
	ld	de,3
	add	hl,de
	ld	(hl),low retry
	inc	hl
	ld	(hl),high retry
	ld	a,DISK_BAD_DATA
	ld	(error),a
	try	"a handler asks for a retry", F_OPEN, file
	provoke	"open on an empty drive", F_OPEN, on_drive_2
	ret

retry:	xor	a
	ld	(error),a
	ret

guarded_call:
	ld	(guarded_stack),sp
	call	BDOS
	note	"returned"
	jp	log_byte

stubs:	rept	VECTORS
	call	handler
	endm

handler:
	pop	hl
	ld	sp,(guarded_stack)
	ld	a,l
	sub	low stubs
	ld	b,-1
_which:	inc	b
	sub	STUB_SIZE
	jr	nz,_which
	ld	a,'#'
	call	log_spaced
	ld	a,b
	jp	log_digits

failing_read:
	ld	a,(error)
	or	a
	ret	nz
	ld	hl,(real_read)
	jp	(hl)

error:		db	0
real_read:	dw	0
guarded_stack:	dw	0
file:		fcb	"FILE    TXT"
locked:		db	0, "FILE    ", 'T' + (1 shl ATTRIBUTE_BIT), "XT"
		ds	FCB_SIZE - FCB_EXTENT
renaming:	db	0, "FILE    TXT", 0, 0, 0, 0
		fcb	"NEW     TXT"
on_drive_2:	db	3, "FILE    TXT"
		ds	FCB_SIZE - FCB_EXTENT
