; Direct mode: commands, and the typing of a program.

FIRST_NUMBER	equ	10		; for AUTO and RENUM, and their step too

; For debuggers: reached whenever BASIC is about to say Ready.
direct_mode:
	ld	sp,stack_top
	call	use_console
	ld	hl,0
	ld	(auto_step),hl
	call	fresh_line
	call	print_inline
	db	"Ready", 0
	call	new_line

next_command:
	ld	sp,stack_top
	call	enter_direct_statement
	call	read_command
	call	take_line
	jr	c,next_command
	ld	a,(iy+0)
	or	a
	jr	z,next_command
	ld	hl,(input_buffer)
	ld	de,direct_line
	ld	b,LONGEST_TYPED_LINE
_copy:	ld	a,(hl)			; so that INPUT can have the buffer
	or	a
	jr	z,_copied
	ld	(de),a
	inc	hl
	inc	de
	djnz	_copy
_copied:
	ex	de,hl
	ld	b,TEXT_END_SIZE
	call	clear_bytes
	ld	iy,direct_line
	jp	run_statement

; From here on, an error belongs to no statement.
enter_direct_statement:
	ld	hl,DIRECT_LINE
	ld	(line_number),hl
	inc	hl
	ld	(statement_start),hl
	ret

; HL = a typed line. If IOM has the editors switched, only commands get the screen editor.
read_command:
	ld	hl,io_modes
	bit	IOM_SWITCH_EDITOR,(hl)
	jr	z,_chosen
	res	IOM_SCREEN_EDITOR,(hl)
	jr	_screen
_chosen:
	bit	IOM_SCREEN_EDITOR,(hl)
	jr	nz,_screen
	ld	a,']'
	call	put_character
	jp	read_plain_line
_screen:
	ld	hl,(cursor)
	push	hl
	call	offer_line_number
	pop	hl
	jp	edit_after_prompt

; Prints AUTO's next number, if it is at work.
offer_line_number:
	ld	de,(auto_step)
	ld	a,d
	or	e
	ret	z
	ld	hl,(auto_line)
	push	hl
	add	hl,de
	ld	(auto_line),hl
	jr	nc,_print
	ld	hl,0			; the numbers have run out
	ld	(auto_step),hl
_print:	pop	hl
	call	print_decimal
	jp	put_space

do_auto:
	call	read_first_and_step
	ld	(auto_line),hl
	ld	(auto_step),de
	ld	hl,io_modes
	set	IOM_SCREEN_EDITOR,(hl)	; the line editor could not take the number from the screen
	jp	next_command

; HL and DE = the arguments of AUTO or RENUM.
read_first_and_step:
	ld	hl,FIRST_NUMBER
	push	hl
	call	argument_given
	call	nz,evaluate_word
	ex	(sp),hl
	call	optional_argument
	call	nz,evaluate_word
	ld	a,h
	or	l
	jp	z,quantity_error
	ex	de,hl
	pop	hl
	ret

; Tokenises the line at HL. If it has a number, it goes into the program, with carry.
; Otherwise IY is at its start.
take_line:
	call	go_to_text
	call	peek_digit
	jr	c,_numbered
	call	tokenise
	call	peek_character
	or	a
	ret
_numbered:
	call	read_line_number
	push	de
	push	iy
	pop	hl
	push	hl
	call	tokenise
	ex	de,hl
	pop	de
	call	distance
	ex	de,hl
	pop	de
	call	store_line
	scf
	ret
