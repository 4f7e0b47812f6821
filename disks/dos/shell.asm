; The shell's loop: prompt, read a line, and hand it to a command or a program.

shell:	ld	sp,shell_stack
	call	fresh_line
	ld	a,(current_drive)
	call	print_drive
	ld	hl,line_buffer
	ld	(hl),LINE_CAPACITY
	ex	de,hl
	ld	c,C_READSTR
	call	dos_entry
	call	new_line
run_line:
	call	prepare_line
	call	skip_spaces
	jr	z,shell
	sub	CLEAR_40		; CTRL-N, CTRL-O and CTRL-P choose the width, as under XtalDOS
	cp	CLEAR_80 - CLEAR_40 + 1
	jr	nc,_name
	ld	a,(hl)
	call	put_character
	jr	shell
_name:	ld	ix,shell_fcb
	call	parse_name
	ld	hl,shell
	push	hl			; commands end with RET
	ld	a,(shell_fcb + FCB_NAME)
	cp	' '
	jp	z,drive_prefix
	call	find_command
	jp	nz,run_program
	jp	(hl)

; Z and HL = its routine, if shell_fcb names a built-in command. With a drive or a type, the
; name is a program's.
find_command:
	ld	a,(shell_fcb + FCB_DRIVE)
	or	a
	ret	nz
	ld	a,(shell_fcb + FCB_TYPE)
	cp	' '
	ret	nz
	ld	hl,commands
_command:
	ld	de,shell_fcb + FCB_NAME
	ld	bc,COMMAND_LENGTH * 256
_letter:
	ld	a,(de)
	xor	(hl)
	or	c
	ld	c,a			; stays 0 while the letters agree
	inc	de
	inc	hl
	djnz	_letter
	jp	z,load_hl
	inc	hl
	inc	hl
	ld	a,(hl)
	or	a
	jr	nz,_command
	inc	a
	ret

COMMAND_LENGTH	equ	7		; the longest name and a space

command	macro	name, routine
	db	name
	dw	routine
	endm

commands:
	command	"DIR    ", dir_command
	command	"DISP   ", disp_command
	command	"DRIVE  ", drive_command
	command	"ERA    ", era_command
	command	"GO     ", go_command
	command	"LOAD   ", load_command
	command	"LOCK   ", lock_command
	command	"MOS    ", enter_monitor
	command	"REN    ", ren_command
	command	"SAVE   ", save_command
	command	"UNLOCK ", unlock_command
	db	0

; "1:" on its own.
drive_prefix:
	ld	a,(shell_fcb + FCB_DRIVE)
	or	a
	jr	z,bad_name
	dec	a
	jr	change_drive

; DRIVE n
drive_command:
	call	parse_number
	jr	nc,change_drive
	call	complain
	db	"Use: DRIVE 0-3", 0

; Reads the directory first, so that an empty drive never becomes the current one.
change_drive:
	call	select_drive
	call	rewind_directory
	call	next_entry
	ld	a,(drive)
	ld	(current_drive),a
	ld	hl,USER_AND_DRIVE
	xor	(hl)
	and	DRIVE_NIBBLE
	xor	(hl)
	ld	(hl),a
	ret

; Makes DOS call C on shell_fcb. Z if it returned FAILED.
file_call:
	ld	de,shell_fcb
	call	dos_entry
	cp	FAILED
	ret

; The same, but a failure ends the command.
existing_file_call:
	call	file_call
	ret	nz
	call	complain
	db	"No such file", 0

bad_name:
	call	complain
	db	"Bad file name", 0

; Prints the text after the call and abandons the command.
complain:
	pop	hl
	call	print_text
	jp	shell
