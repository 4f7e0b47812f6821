; The interpreter's own variables. Programs peek and poke the three at fixed addresses.

	fixed_at 0106h
text_start:	dw	TEXT_AREA + 1
view_start:	dw	TEXT_AREA + 1	; the first line that HOLD has not hidden

; The boundaries that move when memory is opened below them, from the highest.
work_top:	dw	0
arrays_end:	dw	0
arrays_start:	dw	0
variables_start: dw	0

heap_bottom:	dw	0
heap_top:	dw	0		; also the floor of the frames
screen_copy:	dw	0		; also the top of the frames
memory_limit:	dw	0
highest_limit:	dw	0
frame_space:	dw	LEAST_FRAME_SPACE
top_frame:	dw	0

input_buffer:	dw	COMMAND_TAIL
input_length:	dw	LONGEST_TYPED_LINE
page_length:	dw	15
user_routine:	dw	function_error	; for CALL(x)
unused_pointer:	dw	0		; stands for the pointers that have no meaning here
text_area:	dw	TEXT_AREA
line_number:	dw	0		; of the line being run, or DIRECT_LINE

	fixed_at 012Eh
; The settings that RST restores, in the order of default_settings.
settings:
io_modes:	dw	0
format_places:	db	0
format_decimals: db	0
separator:	db	0
zone_limit:	db	0
zone_width:	db	0
print_width:	db	0
print_speed:	db	0
tab_character:	db	0
SETTINGS_SIZE	equ	$ - settings

null_count:	db	0
tempo:		db	4
print_count:	db	0
is_string:	db	0		; FFh if the value in hand is a string
error_number:	db	0

	fixed_at 013Dh
latched_key:	db	0

statement_start: dw	0		; 0 between commands
data_pointer:	dw	0		; just after the last item read
resume_line:	dw	0
resume_text:	dw	0		; for CONT; 0 if it cannot
error_line:	dw	0
break_stack:	dw	0		; where an ignored SHIFT-BREAK returns
own_stack:	dw	0		; while machine code runs on another
load_end:	dw	0		; while a program is being read, the end of what has come
renumbered_line: dw	0
auto_line:	dw	0		; with auto_step, also the arguments of RENUM
auto_step:	dw	0		; 0 unless AUTO is offering numbers

; A trap is TOKEN_GOTO, TOKEN_GOSUB or 0, and then a line number.
error_trap:	ds	3
end_trap:	ds	3

output_channel:	dw	DEVICE_CONSOLE
input_channel:	dw	DEVICE_CONSOLE

cursor:
cursor_column:	db	0
cursor_row:	db	0
columns:	db	WIDE_COLUMNS
row_links:	ds	ROWS + 1	; not 0 if the row continues the one above; the last never does

mixer:		db	7Fh		; as MUSIC last wrote it: at first, all off
channels_playing: db	0

name:		ds	NAME_SIZE	; the last one read from the text
operand:	ds	REAL_SIZE
series_argument: ds	REAL_SIZE
exponent:	ds	REAL_SIZE	; the right side of ^
power_of_two:	dw	0
random_seed:	db	5Ah, 0C3h, 96h, 3Ch
last_random:	ds	REAL_SIZE
decimal_exponent: db	0		; of the number being read or written
