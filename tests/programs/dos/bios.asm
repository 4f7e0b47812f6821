; The BIOS table, and the calls for the printer and the serial port.
; When it asks, the test types K, then L, and sends RS to the serial port.

	include	"log.inc"

SPARE_TRACK	equ	30
DIRECTORY_TRACK	equ	2

main:	note	"CONST with no key"
	bios	CONST, 0
	call	log_byte
	bios	CONOUT, '>'
	say	"First key"
_wait:	bios	CONST, 0
	or	a
	jr	z,_wait
	note	"CONST, CONIN"
	call	log_byte
	bios	CONIN, 0
	call	log_byte
	say	"Second key"
	note	"CONIN waits"
	bios	CONIN, 0
	call	log_byte

	bios	LIST, 'P'
	dos	L_WRITE, 'Q'
	bios	PUNCH, 'S'
	dos	A_WRITE, 'T'
	say	"Serial"
	note	"READER"
	bios	READER, 0
	call	log_byte
	try	"call 3", A_READ, 0

	note	"SELDSK 4"
	bios	SELDSK, 4
	call	log_word
	note	"SELDSK 0: skew table, directory buffer, parameters"
	bios	SELDSK, 0
	ld	b,2
	call	log_bytes
	ld	de,DPH_DPB - 2
	add	hl,de
	call	log_bytes
	inc	hl
	inc	hl
	ld	a,(hl)
	inc	hl
	ld	h,(hl)
	ld	l,a
	ld	b,DPB_SIZE
	call	log_bytes

	bios	SETDMA, BUFFER
	bios	SETTRK, DIRECTORY_TRACK
	bios	SETSEC, 0
	note	"READ the directory"
	bios	READ, READ_BUFFERED
	call	log_byte
	ld	hl,BUFFER
	call	log_name

	bios	SETTRK, SPARE_TRACK
	bios	SETSEC, 39
	ld	a,5Ah
	call	fill_buffer
	note	"WRITE"
	bios	WRITE, WRITE_DEFERRED
	call	log_byte
	bios	HOME, 0
	bios	SETSEC, 0
	note	"READ after HOME"
	bios	READ, READ_BUFFERED
	call	log_byte
	bytes	BUFFER, 4
	bios	SETTRK, SPARE_TRACK
	bios	SETSEC, 39
	note	"READ it back"
	bios	READ, READ_BUFFERED
	call	log_buffer

	dos	F_DMAOFF, BUFFER + RECORD_SIZE
	dos	DRV_SET, 1
	bios	SETTRK, DIRECTORY_TRACK
	bios	SETSEC, 0
	note	"READ follows calls 14 and 26"
	bios	READ, READ_BUFFERED
	bytes	BUFFER + RECORD_SIZE, 2

	note	"LISTST"
	bios	LISTST, 0
	jp	log_byte
