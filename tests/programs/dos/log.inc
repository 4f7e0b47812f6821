; The start of each conformance program. The program writes what the DOS does, as lines of text,
; to memory from LOG, where the test reads it. NAME.txt is the log that XtalDOS 1.31 gives.

	include	"mos.inc"
	include	"interface.inc"

LOG		equ	4000h		; ended by a zero
TEST_STACK	equ	LOG
BUFFER		equ	3000h

; Entries of the BIOS table.
BOOT	equ	0
WBOOT	equ	1
CONST	equ	2
CONIN	equ	3
CONOUT	equ	4
LIST	equ	5
PUNCH	equ	6
READER	equ	7
HOME	equ	8
SELDSK	equ	9
SETTRK	equ	10
SETSEC	equ	11
SETDMA	equ	12
READ	equ	13
WRITE	equ	14
LISTST	equ	15

; Starts a line.
note	macro	text
	call	log_line
	db	text, 0
	endm

; Makes a call.
dos	macro	function, argument
	ld	c,function
	ld	de,argument
	call	BDOS
	endm

; Makes a call, and logs its result in A.
try	macro	text, function, argument
	note	text
	dos	function, argument
	call	log_byte
	endm

; The same for a result in HL.
try_word	macro	text, function, argument
	note	text
	dos	function, argument
	call	log_word
	endm

; Adds memory to the line.
bytes	macro	address, count
	ld	hl,address
	ld	b,count
	call	log_bytes
	endm

; Calls a BIOS entry, with its argument in BC.
bios	macro	entry, argument
	ld	bc,argument
	ld	a,entry
	call	call_bios
	endm

; Prints text, without the DOS.
say	macro	text
	call	say_inline
	db	text, 0
	endm

fcb	macro	name
	db	0, name
	ds	FCB_SIZE - FCB_EXTENT
	endm

	org	PROGRAM_START
	ld	sp,TEST_STACK
	call	main
	say	"Finished"
	jr	$

; The log_ routines keep every register.
log_line:
	ex	(sp),hl
	push	af
	ld	a,LF
_next:	call	log_character
	ld	a,(hl)
	inc	hl
	or	a
	jr	nz,_next
	ld	a,':'
	call	log_character
	pop	af
	ex	(sp),hl
	ret

log_word:
	push	af
	ld	a,h
	call	log_byte
	ld	a,l
	call	log_digits
	pop	af
	ret

log_bytes:
	push	af
	push	bc
	push	hl
_next:	ld	a,(hl)
	call	log_byte
	inc	hl
	djnz	_next
	pop	hl
	pop	bc
	pop	af
	ret

; Logs the extent, record count and current record of the FCB at IX.
log_position:
	push	af
	ld	a,'@'
	call	log_spaced
	ld	a,(ix+FCB_EXTENT)
	call	log_byte
	ld	a,(ix+FCB_COUNT)
	call	log_byte
	ld	a,(ix+FCB_RECORD)
	call	log_byte
	pop	af
	ret

; Logs the name in the FCB or entry at HL, with a ' after each character whose top bit is set.
log_name:
	push	af
	push	bc
	push	hl
	ld	a,'"'
	call	log_spaced
	ld	b,FULL_NAME
_next:	inc	hl
	ld	a,(hl)
	and	CHARACTER_MASK
	call	log_character
	ld	a,"'"
	bit	ATTRIBUTE_BIT,(hl)
	call	nz,log_character
	djnz	_next
	ld	a,'"'
	call	log_character
	pop	hl
	pop	bc
	pop	af
	ret

log_byte:
	call	log_space
log_digits:
	push	af
	rept	4
	rrca
	endm
	call	_digit
	pop	af
_digit:	push	af
	and	0Fh
	cp	10
	jr	c,_decimal
	add	a,'A' - '0' - 10
_decimal:
	add	a,'0'
	call	log_character
	pop	af
	ret

log_space:
	push	af
	ld	a,' '
	call	log_character
	pop	af
	ret

log_spaced:
	call	log_space
log_character:
	push	hl
	ld	hl,(log_end)
	ld	(hl),a
	inc	hl
	ld	(hl),0
	ld	(log_end),hl
	pop	hl
	ret

log_end:	dw	LOG

say_inline:
	pop	hl
_next:	ld	a,(hl)
	inc	hl
	or	a
	jr	z,jump_hl
	mcal	ZOUTC
	jr	_next

; HL = the address of BIOS entry A.
bios_entry:
	ld	hl,(WARM_START + 1)
	dec	a
	ld	e,a
	add	a,a
	add	a,e
	add	a,l
	ld	l,a
	ret

call_bios:
	call	bios_entry
jump_hl:
	jp	(hl)

; Points BIOS entry A at BC. DE = where it pointed.
patch_bios:
	call	bios_entry
	inc	hl
	ld	e,(hl)
	ld	(hl),c
	inc	hl
	ld	d,(hl)
	ld	(hl),b
	ret

; Fills the record at BUFFER with A. Keeps A and BC.
fill_buffer:
	push	bc
	ld	hl,BUFFER
	ld	b,RECORD_SIZE
_next:	ld	(hl),a
	inc	hl
	djnz	_next
	pop	bc
	ret

; Logs the first and last bytes of the record at BUFFER.
log_buffer:
	ld	a,'['
	call	log_spaced
	ld	a,(BUFFER)
	call	log_digits
	ld	a,(BUFFER + RECORD_SIZE - 1)
	call	log_byte
	ld	a,']'
	jp	log_character

; Makes call C on the FCB at IX.
file_call:
	push	ix
	pop	de
	jp	BDOS

; Zeroes the FCB at IX from its extent on.
rewind:	push	ix
	pop	hl
	ld	de,FCB_EXTENT
	add	hl,de
	ld	b,FCB_SIZE - FCB_EXTENT
_next:	ld	(hl),0
	inc	hl
	djnz	_next
	ret

; Makes a call on the FCB at IX, and logs its result and the FCB's position.
try_file	macro	text, function
	note	text
	ld	c,function
	call	file_call
	call	log_byte
	call	log_position
	endm
