; The screen. BASIC keeps its own cursor and copy of the text, as Xtal BASIC does, so programs
; that poke the MOS's cursor or width still find POS, SCRN$ and @ where they expect.

; Prints A, or obeys it. Keeps IX and IY.
screen_put:
	pace	PACE_CHARACTER
	ld	c,a
	ld	a,(MOS_SCREEN_FLAGS)
	bit	ADDRESSING_BIT,a
	jp	nz,pass_to_mos
	ld	a,c
	cp	' '
	jr	c,screen_control
	mcal	ZOUTC
	call	cursor_cell
	ld	(hl),c
	ld	hl,cursor_column
	inc	(hl)
	ld	a,(columns)
	dec	a
	cp	(hl)
	ret	nc
	ld	(hl),0
	inc	hl
	ld	a,(hl)
	inc	(hl)
	cp	LAST_ROW
	jr	c,_link
	dec	(hl)
	call	scroll_copy
_link:	call	row_link
	ld	(hl),h			; anything but 0
	ret

screen_control:
	cp	CLEAR_80
	ret	z			; BASIC has no 80 columns
	ld	b,WIDE_COLUMNS
	cp	CLEAR_40
	jr	z,_set_width
	ld	b,NARROW_COLUMNS
	cp	CLEAR_32
	jr	z,_set_width
	cp	CLEAR_SCREEN
	jr	z,_clear
	ld	hl,inert_codes
	call	is_listed
	jr	z,_inert
	call	place_cursor
	ld	hl,editing_codes
	call	is_listed
	jr	z,_edit
	ld	a,(cursor_row)
	cp	LAST_ROW
	jr	nz,pass_to_mos
	call	pass_to_mos
	ld	a,c
	cp	LF
	jr	z,scroll_copy
	cp	CURSOR_RIGHT
	ret	nz
	ld	a,(cursor_column)
	or	a
	jr	z,scroll_copy
	ret
_inert:	ld	a,c
	mcal	ZOUTC
	ret
_edit:	call	pass_to_mos
	jr	read_back_screen
_set_width:
	ld	a,b
	ld	(columns),a
_clear:	ld	hl,row_links
	ld	b,ROWS
	call	clear_bytes
	push	bc
	ld	hl,(screen_copy)
	ld	bc,SCREEN_SIZE
	ld	a,' '
	call	fill_block
	pop	bc

; Gives code C to the MOS, and follows its cursor. Keeps C.
pass_to_mos:
	ld	a,c
	mcal	ZOUTC
	ld	hl,(MOS_COLUMN)
	ld	(cursor),hl
	ld	a,l
	ld	(print_count),a
	ret

scroll_copy:
	ld	hl,row_links + 1
	ld	de,row_links
	ld	bc,ROWS
	ldir
	ld	hl,LAST_ROW * 256
	call	cell_address
	push	hl
	ld	de,(screen_copy)
	call	distance
	ld	h,d
	ld	l,e
	ld	a,(columns)
	call	add_hl_a
	ldir
	pop	hl
	ld	a,(columns)
	ld	b,a
	ld	a,' '
	jp	fill_bytes

; After a code that erases or shifts text, the MOS's own map says what is left.
read_back_screen:
	ld	hl,(screen_copy)
	ld	bc,VRAM_CHARACTERS
	mcal	ZVRIN
	ld	bc,SCREEN_SIZE
_cell:	ld	(hl),a
	cpi
	in	a,(PORT_VRAM)
	jp	pe,_cell
	ret

; Codes that leave the text and the cursor alone, and codes that change the text.
inert_codes:
	db	1, 2, 3, 5, BELL, TAB, CURSOR_ON, 12h, 13h, CURSOR_OFF, 17h, ESCAPE, 1Ch, 1Fh, 0
editing_codes:
	db	DELETE_HERE, ERASE_TO_RIGHT, ERASE_BELOW, ERASE_ROW, DELETE, INSERT, 0

; Z if C is in the list at HL, the 0 at its end included. Keeps BC and DE.
is_listed:
	ld	a,(hl)
	inc	hl
	cp	c
	ret	z
	or	a
	jr	nz,is_listed
	inc	a
	ret

; Moves the cursor to column L of row H.
move_cursor:
	ld	(cursor),hl
place_cursor:
	ld	hl,(cursor)
	ld	(MOS_COLUMN),hl
	ret

; HL = the cursor's place in the copy. Keeps BC.
cursor_cell:
	ld	hl,(cursor)
; The same, for column L of row H.
cell_address:
	push	hl
	ld	l,h
	ld	h,0
	rept	3
	add	hl,hl
	endm
	ld	d,h
	ld	e,l
	add	hl,hl
	add	hl,hl
	ld	a,(columns)
	cp	NARROW_COLUMNS
	jr	z,_row
	add	hl,de
_row:	ld	de,(screen_copy)
	add	hl,de
	pop	de
	ld	a,e
	jp	add_hl_a

; HL = the link of the cursor's row. Keeps BC and DE.
row_link:
	ld	a,(cursor_row)
; The same, for row A.
link_of_row:
	ld	hl,row_links
	jp	add_hl_a

do_cls:	call	peek_character
	ld	a,CLEAR_SCREEN
	jr	z,_print
	call	evaluate_byte
	cp	WIDE_COLUMNS
	ld	b,CLEAR_40
	jr	z,_width
	cp	NARROW_COLUMNS
	jp	nz,syntax_error
	ld	b,CLEAR_32
_width:	ld	a,b
_print:	jp	put_character

fn_pos:	ld	c,3
	call	index_argument
	ld	hl,print_count
	or	a
	jr	z,_value
	ld	hl,cursor_column - 1
	call	add_hl_a
_value:	ld	a,(hl)
	jp	byte_to_real

fn_scrn:
	ld	c,ROWS
	call	index_argument
	ld	h,a
	ld	l,0
	call	cell_address
	ld	a,(columns)
	jp	push_string
