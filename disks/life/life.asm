; 1D Life: a one-dimensional cellular automaton whose history scrolls up the screen.
; The rule is Nakazoto's, from a BASIC program for the Centurion. L. Boffin wrote the first
; version for the Einstein.
;
; A colony is 22 lines: one random line, then 21 generations. Then the next colony starts.
;
; Naming: labels of code and data are lower_case and constants are UPPER_CASE.

	include	"mos.inc"

PROGRAM_START	equ	0100h
CELLS		equ	39
GENERATIONS	equ	21
EMPTY		equ	0
ALIVE		equ	1

	org	PROGRAM_START

start:	ld	sp,stack_top
	call	count_until_key
	call	seed_random
	ld	a,CLEAR_40
	mcal	ZOUTC
new_colony:
	call	random_line
	call	show_line
	ld	b,GENERATIONS
_generation:
	push	bc
	call	next_generation
	call	show_line
	pop	bc
	djnz	_generation
	jr	new_colony

	include	"title.asm"
	include	"colony.asm"
	include	"random.asm"
	include	"display.asm"

	ds	64			; with room for the clock's interrupt
stack_top:
