; Starting, resetting and leaving.

start:	ld	sp,stack_top
	ld	hl,last_tunes
	ld	b,CHANNELS * LAST_TUNE_SIZE
	call	clear_bytes
	ld	hl,TEXT_AREA
	ld	b,TEXT_END_SIZE
	call	clear_bytes
	ld	(variables_start),hl
	ld	hl,(BDOS + 1)
	dec	hl
	ld	(highest_limit),hl
	call	set_limit
	call	forget_variables
	call	exchange_dos_vectors
	call	enter_direct_statement
	call	do_rst
	call	print_inline
	db	"Free BASIC 1.0 for the Einstein", 0
	call	new_line
	ld	hl,COMMAND_TAIL
	ld	c,(hl)
	inc	c
_space:	inc	hl
	dec	c
	jr	z,_greet
	ld	a,(hl)
	cp	' '
	jr	z,_space
	call	name_system_file
	jp	run_file
_greet:	call	free_bytes
	call	print_decimal
	call	print_inline
	db	" bytes free", 0
	jp	direct_mode

do_rst:	ld	hl,default_settings
	ld	de,settings
	ld	bc,SETTINGS_SIZE
	ldir
	mcal	ZSRSRS
	ld	a,WHITE_ON_CLEAR
	ld	(MOS_TEXT_COLOUR),a
	ld	(MOS_GRAPHICS_COLOUR),a
	ld	hl,0
	ld	(MOS_ORIGIN_X),hl
	ld	(MOS_ORIGIN_Y),hl
	ld	hl,break_pressed
	ld	(MOS_BREAK_VECTOR),hl
	ld	hl,do_new
	ld	(MOS_COLD_VECTOR),hl
	ld	hl,direct_mode
	ld	(MOS_WARM_VECTOR),hl
	xor	a
	ld	(print_count),a
	ld	a,CLEAR_40
	call	screen_put
	ld	a,CURSOR_ON
	jp	screen_put

do_dos:	call	close_all_files
	call	exchange_dos_vectors
	ld	hl,WARM_START
	ld	(MOS_COLD_VECTOR),hl
	ld	(MOS_WARM_VECTOR),hl
	jp	(hl)

do_mos:	mcal	ZINIT
