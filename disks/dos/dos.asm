; The free DOS: CP/M 2.2's calls as XtalDOS 1.31 presents them, at the same addresses.
; This file is the memory map. Assembled, it is the system area from track 0 sector 0.
;
; Naming: labels of code and data are lower_case and constants are UPPER_CASE.
; A routine may change AF, BC, DE and HL unless it says that it keeps them.

	include	"mos.inc"
	include	"interface.inc"

SYSTEM_START	equ	0E100h
SHELL_START	equ	0E300h		; a program's file must end below this
SHELL_VARIABLES	equ	0E900h
RESIDENT_START	equ	0EC00h		; a running program may use everything below this
EXTENTS_START	equ	0F20Fh		; keeps program_returned, which a program finds in HL, in its place
FIRST_BLOCKS	equ	0F9FCh		; the disk tool and the emulator know this address
BIOS_START	equ	0FA00h
SYSTEM_END	equ	0FB00h

; Pads up to an address. pasmo would let a backward ORG overwrite code without a word.
pad_to	macro	address
	if	$ > address
	.error	The code before this address has outgrown its space
	endif
	ds	address - $
	endm

; Used once, at a cold start.
	org	SYSTEM_START
	include	"boot.asm"

; The command processor, or shell. It is read back from the disk if a program overwrites it.
	pad_to	SHELL_START
	include	"command_line.asm"
shell_code:
	include	"shell.asm"
	include	"parse.asm"
	include	"program_commands.asm"
	include	"file_commands.asm"
	include	"dir_command.asm"
shell_code_end:

; The shell's variables are outside its checksum. An FCB that crossed a page would be slower to use.
	pad_to	SHELL_VARIABLES
line_pointer:	dw	0
blocks_counted:	dw	0
shell_fcb:	ds	FCB_SIZE
chosen_fcb:	ds	FCB_EXTENT

; A program starts on this stack. If it needs more, it only costs a reload of the shell.
SHELL_STACK_SIZE	equ	64
	pad_to	RESIDENT_START - SHELL_STACK_SIZE
	ds	SHELL_STACK_SIZE
shell_stack:

; Always in memory.
	include	"dispatch.asm"
	include	"console.asm"
	include	"line_input.asm"
	include	"drives.asm"
	include	"files.asm"
	include	"records.asm"
	pad_to	EXTENTS_START
	include	"extents.asm"
	include	"directory.asm"
	include	"allocation.asm"
	include	"transfer.asm"
	include	"errors.asm"
	include	"restart.asm"
	include	"variables.asm"
	include	"disk_change.asm"
	include	"measure.asm"
	include	"blocks.asm"

; The block with which each drive's directory is expected to start. See disk_change.asm.
	pad_to	FIRST_BLOCKS
first_blocks:
	ds	DRIVES, 1

	pad_to	BIOS_START
	include	"bios.asm"
	include	"formats.asm"
	pad_to	SYSTEM_END
