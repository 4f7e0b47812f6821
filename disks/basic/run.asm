; The statement loop. A statement's routine starts after its token, and returns at its end.

; After a statement, which must have ended.
statement_done:
	call	peek_character
	jp	nz,syntax_error
; A is the character that ended it.
statement_ended:
	inc	iy
	cp	':'
	jr	z,run_statement
	or	a
	jr	z,run_line
	call	skip_line		; an ELSE, met by running into it
	inc	iy

; Runs the line whose record is at IY.
run_line:
	ld	a,(iy+LINE_LENGTH)
	or	(iy+LINE_LENGTH+1)
	jp	z,direct_mode
	ld	l,(iy+LINE_NUMBER)
	ld	h,(iy+LINE_NUMBER+1)
	ld	(line_number),hl
	ld	de,LINE_TEXT
	add	iy,de
; For debuggers: passed once as each line of a program starts. HL = (line_number).
line_start:
	pace	PACE_LINE

run_statement:
	ld	(statement_start),iy
	ld	sp,stack_top
	call	poll_keyboard
	pace	PACE_STATEMENT
run_without_poll:
	call	peek_character
	jr	z,statement_ended
	ld	hl,statement_done
	push	hl
	sub	FIRST_STATEMENT
	jp	c,do_let
	inc	iy
	ld	hl,statements
	cp	STATEMENT_COUNT
	jp	c,dispatch
	cp	TOKEN_EXTENDED - FIRST_STATEMENT
	ld	b,FIRST_EXTENDED
; Runs the keyword of the second series that is next, if Z. B is the first token of its kind.
run_extended:
	jp	nz,syntax_error
	ld	a,(iy+0)
	inc	iy
	sub	b
	cp	EXTENDED_COUNT
	jp	nc,syntax_error
	ld	hl,extended_routines
	jp	dispatch

; Carry if the statement being run is a direct command. Changes DE and HL.
is_direct:
	ld	hl,(statement_start)
	ld	de,TEXT_AREA
	jp	compare_hl_de

do_stop:
	ld	a,ERROR_BREAK
	call	note_error
	call	allow_resume
	jp	report_break

do_end:	call	allow_resume
	jp	direct_mode

; Lets CONT go on from IY, unless this is a direct command.
allow_resume:
	call	is_direct
	ret	c
	ld	(resume_text),iy
	ld	hl,(line_number)
	ld	(resume_line),hl
	ret

do_cont:
	ld	hl,(resume_text)
	ld	a,h
	or	a
	jp	z,continue_error
	call	go_to_text
	ld	hl,(resume_line)
	ld	(line_number),hl
	call	forbid_resume
	jr	run_statement

forbid_resume:
	ld	hl,0
	ld	(resume_text),hl
	ret

do_run:	call	choose_start
	jr	nc,run_afresh
; Runs the program named in system_file.
run_file:
	call	open_system_file
	call	clear_variables		; first, as the program may need their room
	call	load_to_run
; Runs from the line whose record is at HL.
run_afresh:
	push	hl
	call	clear_variables
	pop	hl
	jr	start_at

do_chain:
	call	choose_start
	jr	nc,start_at
	call	open_system_file
	call	load_to_run
start_at:
	call	go_to_text
	call	reset_control
	jp	run_line

; Reads the argument of RUN or CHAIN. Carry if it names a file; else HL = the line to start at.
choose_start:
	call	peek_character
	ld	hl,(view_start)
	ret	z
	call	peek_digit
	jp	c,read_target
	call	read_file_name
	scf
	ret

; Loads system_file, and brings any held lines back into view. HL = the file's first line.
load_to_run:
	call	load_program
	ld	hl,(view_start)
	ld	de,(text_start)
	ld	(view_start),de
	ret
