; Data files. An open one lives in its string variable, so it moves when garbage is collected.

; FILE_FLAGS.
BUFFER_READ_BIT	equ	0		; the buffer holds the FCB's random record
ON_DISK_BIT	equ	1		; which exists, or will
DIRTY_BIT	equ	2
JUST_WROTE_BIT	equ	3		; a sequential file ends where writing stopped
CHANGED_BIT	equ	4

do_create:
	ld	hl,create_file
	jr	open_variable

do_open:
	ld	hl,open_file
; Reads the name, the variable and the record length, and opens the file with the routine at HL.
; IX = the open file.
open_variable:
	push	hl
	call	read_file_name
	call	expect_comma
	call	read_file_variable
	push	ix
	ld	hl,0
	call	optional_argument
	call	nz,evaluate_word
	ld	(system_file + FILE_RECORD_LENGTH),hl
	pop	ix
	push	ix
	call	close_variable
	pop	hl
	ex	(sp),hl
	ld	ix,system_file
	call	jump_hl
	pop	ix
	ld	a,FILE_SIZE
	call	resize_string
	inc	(ix+STRING_IS_FILE)
	push	hl
	ex	de,hl
	ld	hl,system_file
	ld	bc,FILE_SIZE
	ldir
	pop	ix
	ret

do_append:
	call	do_open
	ld	c,F_SIZE
	call	directory_call
	ld	l,(ix+FCB_RANDOM)
	ld	h,(ix+FCB_RANDOM+1)
	ld	a,h
	or	l
	ret	z
	dec	hl
	call	set_record
_byte:	call	peek_byte
	ret	z
	call	advance_file
	jr	_byte

; IX = the string variable named in the text.
read_file_variable:
	call	read_target_variable
	bit	STRING_BIT,c
	ret	nz
	jp	type_error

; The same, where it must hold an open file. HL = IX.
read_open_variable:
	call	read_file_variable
	ld	a,(ix+STRING_IS_FILE)
	or	a
	jp	z,file_error
	push	ix
	pop	hl
	ret

; HL = the channel named after a #. A file moves to the record that follows, if one does.
read_channel:
	call	peek_character
	call	is_letter
	jr	nc,_device
	push	iy
	call	read_name
	pop	iy
	bit	STRING_BIT,c
	jr	nz,_file
_device:
	ld	c,DEVICES
	call	evaluate_index
	ld	l,a
	ld	h,0
	ret
_file:	call	read_open_variable
	call	accept_comma
	ret	nz
	push	hl
	push	hl
	call	evaluate_word
	ex	(sp),hl
	call	channel_file
	call	flush_file
	pop	de
	call	seek_record
	pop	hl
	ret

; IX = the file in the variable at HL.
channel_file:
	inc	hl
	ld	a,(hl)			; STRING_IS_FILE
	or	a
	jp	z,file_error		; the program has given the variable another value
	inc	hl
	ld	e,(hl)			; STRING_ADDRESS
	inc	hl
	ld	d,(hl)
	push	de
	pop	ix
	ret

; Moves to the program's record DE.
seek_record:
	ld	c,(ix+FILE_RECORD_LENGTH)
	ld	b,(ix+FILE_RECORD_LENGTH+1)
	ld	a,b
	or	c
	jr	nz,_multiply
	ld	c,RECORD_SIZE
_multiply:
	ld	hl,0
	ld	a,16
_bit:	add	hl,hl			; DEHL = DE * BC
	rl	e
	rl	d
	jr	nc,_next
	add	hl,bc
	jr	nc,_next
	inc	de
_next:	dec	a
	jr	nz,_bit
	add	hl,hl
	rl	e
	jp	c,range_error
	inc	d
	dec	d
	jp	nz,range_error
	srl	l
	ld	(ix+FILE_OFFSET),l
	ld	l,h
	ld	h,e
; Moves to the DOS's record HL.
set_record:
	ld	(ix+FCB_RANDOM),l
	ld	(ix+FCB_RANDOM+1),h
	ld	a,(ix+FILE_FLAGS)
	and	1 shl CHANGED_BIT
	ld	(ix+FILE_FLAGS),a
	ret

; Writes A to the channel HL.
file_put:
	push	af
	call	channel_file
	call	current_byte
	pop	af
	ld	(hl),a
	call	mark_written
	call	advance_file
	set	JUST_WROTE_BIT,(ix+FILE_FLAGS)
	ret

mark_written:
	ld	(ix+FILE_FLAGS),0FFh - (1 shl JUST_WROTE_BIT)
	ret

; A = the next byte of the channel HL.
file_get:
	call	channel_file
	call	peek_byte
	jp	z,end_of_text_error
	res	JUST_WROTE_BIT,(ix+FILE_FLAGS)
	push	af
	call	advance_file
	pop	af
	ret

; A = the next byte. Z at the end of the file.
peek_byte:
	call	current_byte
	bit	ON_DISK_BIT,(ix+FILE_FLAGS)
	ret	z
	ld	a,(hl)
	cp	END_OF_TEXT
	ret

; HL = the next byte's place in the buffer, which is read if need be.
current_byte:
	bit	BUFFER_READ_BIT,(ix+FILE_FLAGS)
	call	z,read_buffer
	ld	a,(ix+FILE_OFFSET)
	add	a,FILE_BUFFER
	jp	field_address

read_buffer:
	ld	c,F_READRAND
	call	transfer_buffer
	call	file_call
	set	BUFFER_READ_BIT,(ix+FILE_FLAGS)
	ld	b,RECORD_SIZE
	jp	nz,clear_bytes
	set	ON_DISK_BIT,(ix+FILE_FLAGS)
	ret

; Points HL and the DMA address at the buffer. Keeps C.
transfer_buffer:
	push	bc
	ld	a,FILE_BUFFER
	call	field_address
	call	set_dma
	pop	bc
	ret

advance_file:
	inc	(ix+FILE_OFFSET)
	ret	p
	ld	(ix+FILE_OFFSET),0
	call	flush_file
	ld	l,(ix+FCB_RANDOM)
	ld	h,(ix+FCB_RANDOM+1)
	inc	hl
	jp	set_record

flush_file:
	bit	DIRTY_BIT,(ix+FILE_FLAGS)
	ret	z
	res	DIRTY_BIT,(ix+FILE_FLAGS)
	ld	c,F_WRITERAND
	call	transfer_buffer
	jp	write_record

do_close:
	call	peek_character
	jr	z,close_all_files
_file:	call	read_open_variable
	call	close_variable
	call	accept_comma
	jr	z,_file
	ret

; Closes the file in the string variable at IX, if it holds one, and empties it.
close_variable:
	ld	a,(ix+STRING_IS_FILE)
	or	a
	ret	z
	ld	(ix+STRING_IS_FILE),0	; first, so that a disk error is met only once
	call	use_console
	push	ix
	call	string_characters
	push	hl
	pop	ix
	call	close_file
	pop	ix
	jp	free_string

close_all_files:
	ld	bc,close_variable
	jp	for_each_string

close_file:
	bit	CHANGED_BIT,(ix+FILE_FLAGS)
	ret	z
	bit	JUST_WROTE_BIT,(ix+FILE_FLAGS)
	jr	z,_flush
	ld	a,(ix+FILE_RECORD_LENGTH)
	or	(ix+FILE_RECORD_LENGTH+1)
	jr	nz,_flush
	call	current_byte
	ld	a,RECORD_SIZE
	sub	(ix+FILE_OFFSET)
	ld	b,a
	ld	a,END_OF_TEXT
	call	fill_bytes
	call	mark_written
_flush:	call	flush_file
close_in_directory:
	ld	c,F_CLOSE
	jp	require_file
