; Errors: raising them, the program's traps, and the messages.

ERROR_BREAK		equ	0
ERROR_END_OF_TEXT	equ	21

error_names:
	db	"Break,Next,Syntax,Return,Data,Qty,Ovfl,Mem Full,Branch,Range,"
	db	"Dimension,Division,Stack Full,Type,Cmd,Str Ovfl,Str Complex,Cont,Fn Defn,Operand,"
	db	"Bad Data,End of Text,File,Drive Select,File Type,No File,File Exists,File Locked,"
	db	"Disc Locked,Disc Seek,Disc Full,Dir Full,Key Defn,Shape Defn,Write Protect,"
	db	"Scrambled or Damaged File,", 0

raise	macro	number
	ld	a,number
	jr	raise_error
	endm

next_error:		raise	1
syntax_error:		raise	2
return_error:		raise	3
data_error:		raise	4
quantity_error:		raise	5
overflow_error:		raise	6
memory_error:		raise	7
branch_error:		raise	8
range_error:		raise	9
dimension_error:	raise	10
division_error:		raise	11
stack_error:		raise	12
type_error:		raise	13
long_string_error:	raise	15
continue_error:		raise	17
function_error:		raise	18
operand_error:		raise	19
bad_data_error:		raise	20
end_of_text_error:	raise	ERROR_END_OF_TEXT
file_error:		raise	22
drive_error:		raise	23
file_type_error:	raise	24
no_file_error:		raise	25
file_exists_error:	raise	26
file_locked_error:	raise	27
disk_locked_error:	raise	28
seek_error:		raise	29
disk_full_error:	raise	30
directory_full_error:	raise	31
shape_error:		raise	33
protected_error:	raise	34
scrambled_error:	raise	35

; Abandons the statement with error A.
raise_error:
	ld	sp,stack_top
	call	note_error
	call	drop_work_strings
	call	abandon_loading
	ld	iy,(statement_start)
	call	is_direct
	jr	c,_untrapped
	ld	a,(error_number)
	cp	ERROR_END_OF_TEXT
	ld	hl,end_trap
	call	z,spring_trap
	ld	hl,error_trap
	call	spring_trap
_untrapped:
	ld	a,(error_number)
	or	a
	jr	nz,report_error
	call	allow_resume

report_break:
	call	print_error_name
	jr	finish_report

; For debuggers: reached when error A, which is never 0, is about to stop the program.
; (error_line) is its line, or DIRECT_LINE.
report_error:
	call	abandon_program
	call	print_error_name
	call	print_inline
	db	" Error", 0
finish_report:
	call	is_direct
	jr	c,_done
	call	print_inline
	db	" in ", 0
	ld	a,(io_modes)
	bit	IOM_SPACE_BEFORE,a
	call	nz,put_space
	ld	hl,(error_line)
	call	print_decimal
_done:	jp	direct_mode

; SHIFT-BREAK comes here from inside the MOS, with the stack lost.
break_pressed:
	ld	sp,(break_stack)
	ld	a,(io_modes)
	and	1 shl IOM_BREAK
	ret	z			; as from a keyboard call that found no key
	ld	a,(statement_start+1)
	or	a
	jp	z,direct_mode
	ld	a,ERROR_BREAK
	jr	raise_error

note_error:
	ld	(error_number),a
	ld	hl,(line_number)
	ld	(error_line),hl
	ret

; Returns only if the trap at HL is not set. A trap works once.
spring_trap:
	ld	a,(hl)
	or	a
	ret	z
	ld	(hl),0
	inc	hl
	ld	e,(hl)
	inc	hl
	ld	d,(hl)
	jp	jump_by_token

print_error_name:
	call	use_console
	call	fresh_line
	call	find_error_name
	jp	print_characters

; HL and BC = the last error's name and its length, which is also in A.
find_error_name:
	ld	a,(error_number)
	ld	hl,error_names
	call	find_word
	jp	measure_word

fn_err:	accept	'$'
	ld	a,(error_number)
	jp	nz,byte_to_real
	call	find_error_name
	jp	push_string

fn_erl:	ld	hl,(error_line)
	jp	word_to_real
