; REDIRECT 0|B: points the warm start at itself, in page zero or in the BIOS's table, and goes
; there. It then prints "Back again", puts the jump back, and ends through it.

	include	"interface.inc"

	org	PROGRAM_START
	ld	hl,WARM_START
	ld	a,(DEFAULT_FCB + FCB_NAME)
	cp	'B'
	jr	nz,_chosen
	ld	hl,(WARM_START + 1)
_chosen:
	inc	hl
	ld	(operand),hl
	ld	de,restarted
	call	exchange
	ld	(original),de
	jp	WARM_START

restarted:
	ld	de,message
	ld	c,C_WRITESTR
	call	BDOS
	ld	de,(original)
	call	exchange
	jp	WARM_START

; Exchanges DE with the jump's target.
exchange:
	ld	hl,(operand)
	ld	a,(hl)
	ld	(hl),e
	ld	e,a
	inc	hl
	ld	a,(hl)
	ld	(hl),d
	ld	d,a
	ret

message:	db	"Back again$"
operand:	dw	0
original:	dw	0
