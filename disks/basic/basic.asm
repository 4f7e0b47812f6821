; The free BASIC, which runs the programs of Xtal BASIC 4.2. This file is its memory map.
;
; Naming: labels of code and data are lower_case and constants are UPPER_CASE. do_ routines are
; statements, and fn_ routines are functions.
; IY points into the text throughout. A routine may change AF, BC, DE, HL, IX and the alternate
; set unless it says that it keeps them.

	include	"mos.inc"
	include	"dos/interface.inc"
	include	"machine.inc"
	include	"layout.inc"
	include	"tokens.inc"
	include	"pace.inc"

; Pads up to an address that programs rely on.
fixed_at macro	address
	if	$ > address
	.error	What comes before this address has outgrown its space
	endif
	ds	address - $
	endm

; Real programs poke three bytes at an address, to change Xtal BASIC. What is laid over it here,
; from `first`, must hold nothing that lasts.
covers	macro	first, address
	if	(first > address) or ($ < address + 3)
	.error	Reorder the files so that this buffer covers its address again
	endif
	endm

; Z, and steps over it, if the character is next in the text.
accept	macro	character
	call	accept_inline
	db	character
	endm

; Steps over the character, which must be next.
expect	macro	character
	call	expect_inline
	db	character
	endm

PACE_CALL	equ	126		; T-states
PACE_TURN	equ	26

; Uses up that many T-states, and changes nothing.
pace	macro	time
	call	pace_inline
	dw	(time - PACE_CALL) / PACE_TURN
	endm

	org	PROGRAM_START
	jp	start
	jp	direct_mode

	include	"variables.asm"
	include	"start.asm"
	include	"run.asm"
	include	"control.asm"
	include	"errors.asm"
	include	"scan.asm"

system_file:	ds	FILE_SIZE	; for the statements that name a file but keep none open
	covers	system_file, 0955h

	include	"helpers.asm"
	include	"expression.asm"
	include	"arguments.asm"
	include	"arrays.asm"

	include	"number_buffers.asm"
	covers	long_number, 0DCBh

	include	"keywords.asm"
	include	"names.asm"
	include	"user_functions.asm"
	include	"memory.asm"
	include	"heap.asm"
	include	"strings.asm"
	include	"real.asm"
	include	"constants.asm"
	include	"maths.asm"
	include	"read_number.asm"
	include	"write_number.asm"
	include	"screen.asm"
	include	"output.asm"
	include	"print.asm"
	include	"keyboard.asm"
	include	"input.asm"
	include	"editor.asm"
	include	"direct.asm"
	include	"tokenise.asm"
	include	"lines.asm"
	include	"hold.asm"
	include	"renumber.asm"
	include	"file_names.asm"
	include	"data_files.asm"
	include	"program_files.asm"
	include	"disk_commands.asm"
	include	"machine.asm"
	include	"graphics.asm"
	include	"sprites.asm"
	include	"music.asm"
	include	"notes.asm"

; The rest is not in the file.
STACK_MARGIN	equ	64		; for the routines that do not look
LEAST_STACK	equ	256
SPARE_BYTE	equ	3D5Eh		; a real program keeps a byte here

last_tunes	equ	$
stack_bottom	equ	last_tunes + CHANNELS * LAST_TUNE_SIZE
stack_top	equ	SPARE_BYTE
direct_line	equ	TEXT_AREA - LONGEST_TYPED_LINE - TEXT_END_SIZE

	if	stack_bottom + LEAST_STACK > stack_top
	.error	The interpreter has outgrown its space
	endif
