; The console calls. A patched CONOUT logs what they print, and a patched CONST and CONIN
; feed them keys.

	include	"log.inc"

SET_CURSOR	equ	1Dh
BELL		equ	07h

; Gives CONIN the zero-ended keys that follow.
keys	macro
	call	queue_keys
	endm

main:	ld	a,CONOUT
	ld	bc,logged_output
	call	patch_bios
	ld	a,CONST
	ld	bc,queued_status
	call	patch_bios
	ld	a,CONIN
	ld	bc,queued_key
	call	patch_bios

	note	"write"
	dos	C_WRITE, 'A'
	dos	C_WRITE, BELL
	dos	C_WRITE, 'B' + 80h
	dos	C_WRITE, CR
	note	"write a tab"
	dos	C_WRITE, 'A'
	dos	C_WRITE, TAB
	dos	C_WRITE, CR
	note	"a tab as a coordinate"
	dos	C_WRITE, SET_CURSOR
	dos	C_WRITE, TAB
	dos	C_WRITE, TAB
	dos	C_WRITE, CR
	note	"string"
	dos	C_WRITESTR, string
	note	"raw write"
	dos	C_RAWIO, TAB
	dos	C_RAWIO, BELL
	dos	C_RAWIO, 'C'

	try	"status with no key", C_STAT, 0
	try	"raw status", C_RAWIO, RAW_STATUS
	try	"raw read", C_RAWIO, RAW_READ
	keys
	db	"ab", 0
	try	"raw read", C_RAWIO, RAW_READ
	try	"status with a key", C_STAT, 0
	try	"status again", C_STAT, 0
	try	"read", C_READ, 0
	keys
	db	BELL, 0
	try	"read a control code", C_READ, 0
	keys
	db	CR, 0
	try	"read ENTER", C_READ, 0
	keys
	db	"k", 0
	note	"a key pressed during output"
	dos	C_WRITE, '1'
	dos	C_WRITE, '2'
	try	"is kept", C_READ, 0
	keys
	db	CTRL_S, "q", 0
	note	"CTRL-S takes the next key"
	dos	C_WRITE, '3'
	try	"status", C_STAT, 0

	keys
	db	"Ab c", CR, 0
	call	log_line_input
	keys
	db	CR, 0
	call	log_line_input
	keys
	db	"123456", 0
	call	log_line_input
	keys
	db	BACKSPACE, "ab", BACKSPACE, "cd", DELETE, CR, 0
	call	log_line_input
	keys
	db	"ab", CTRL_X, "c", CR, 0
	call	log_line_input
	keys
	db	"a", CTRL_C, BELL, CURSOR_ON, TAB, CR, 0
	call	log_line_input
	keys
	db	"a", TAB, BELL, DELETE, DELETE, "b", CR, 0
	call	log_line_input
	keys
	db	"a", LF, CR, 0
log_line_input:
	note	"line echo"
	dos	C_READSTR, line
	note	"line"
	ld	hl,line + 1
	ld	b,(hl)
	inc	b
	jp	log_bytes

queue_keys:
	pop	hl
	ld	(next_key),hl
_skip:	ld	a,(hl)
	inc	hl
	or	a
	jr	nz,_skip
	jp	(hl)

queued_status:
	ld	hl,(next_key)
	ld	a,(hl)
	ld	(MOS_PENDING_KEY),a
	or	a
	ret	z
	or	0FFh
	ret

; Gives ENTER when the keys have run out.
queued_key:
	push	hl
	ld	hl,(next_key)
	ld	a,(hl)
	inc	hl
	or	a
	jr	z,_none
	ld	(next_key),hl
	pop	hl
	ret
_none:	pop	hl
	or	CR
	ret

logged_output:
	ld	a,c
	call	log_byte
	mcal	ZOUTC
	ret

next_key:	dw	no_keys
no_keys:	db	0
string:		db	"a", BELL, BACKSPACE, TAB, 1Bh, LF, TAB, CR, "$"
line:		db	6
		ds	8
