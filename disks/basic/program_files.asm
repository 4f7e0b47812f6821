; LOAD, SAVE and VERIFY: programs, listings and blocks of memory.

; Makes system_file a channel, as a string variable would.
system_channel:
	db	FILE_SIZE, 1
	dw	system_file

do_load:
	call	read_file_name
	call	open_file
	ld	hl,object_type
	call	has_type
	jr	z,load_object
	call	load_program
	jp	text_changed

; Reads the open system_file into the memory above the limit.
load_object:
	ld	de,(memory_limit)
_record:
	call	read_system_record
	push	af
	ld	hl,(highest_limit)
	or	a
	sbc	hl,de
	ld	bc,RECORD_SIZE - 1
	jr	c,_checked
	sbc	hl,bc
_checked:
	inc	bc
	jr	c,_no_room
	pop	af
	jr	nz,_end
	ld	hl,system_file + FILE_BUFFER
	ldir
	jr	_record
_end:	ex	de,hl
	jp	clear_block
_no_room:
	pop	af
	ret	nz
	jp	memory_error

; Reads the next record of system_file into its buffer, at HL. NZ at the end. Keeps DE.
read_system_record:
	ld	ix,system_file
	ld	c,F_READ
	call	transfer_buffer
	jp	file_call

; Reads the open system_file: a program replaces the lines in view, and a listing joins them.
; The variables stay.
load_program:
	ld	hl,listing_type
	call	has_type
	jp	z,load_listing
	ld	hl,program_type
	call	has_type
	jp	nz,file_type_error
	call	reset_control
	call	collect_garbage
	call	enter_direct_statement	; the line being run is about to go
	call	delete_view
	push	hl
	call	free_bytes
	ld	b,h
	ld	c,l
	pop	hl
	ld	a,IN_TEXT
	call	open_gap
	ld	(load_end),hl
_record:
	call	read_system_record
	jr	nz,_read
	ld	hl,(variables_start)	; the text's old end may be overwritten by its new one
	ld	de,(load_end)
	call	distance
	ld	hl,RECORD_SIZE
	sbc	hl,bc
	push	af
	jr	nc,_copy
	ld	bc,RECORD_SIZE
_copy:	ld	hl,system_file + FILE_BUFFER
	call	copy_block
	ld	(load_end),de
	pop	af
	jr	c,_record
	call	finish_loading
	ret	z
	jp	memory_error
_read:	call	finish_loading
	ret	z
	jp	scrambled_error

; After an error: gives back the memory taken for a program that was being read.
abandon_loading:
	ld	a,(load_end+1)
	or	a
	ret	z
; Keeps as many whole lines as were read. Z if that is all of them.
finish_loading:
	ld	hl,(view_start)
_line:	call	check_line
	jr	c,_end
	jr	nz,_line
_end:	sbc	a,a
	push	af
	ex	de,hl
	call	text_end
	ld	(hl),0
	inc	hl
	ld	(hl),0
	dec	hl
	call	delete_text
	ld	hl,0
	ld	(load_end),hl
	pop	af
	ret

; Moves HL over a line that has been read whole, with NZ. Z if the text ends here instead, and
; carry if it does neither.
check_line:
	ex	de,hl
	ld	hl,(load_end)
	scf
	sbc	hl,de			; the bytes from here, less one
	ex	de,hl
	ret	c
	ld	a,d
	or	e
	scf
	ret	z
	call	at_text_end
	ret	z
	push	hl
	call	load_hl
	ld	bc,-EMPTY_LINE_SIZE
	add	hl,bc
	ccf
	jr	c,_bad
	sbc	hl,bc
	dec	de			; the next line's length must have been read too
	ex	de,hl
	call	compare_hl_de
	jr	c,_bad
	pop	hl
	push	hl
	add	hl,de
	dec	hl
	xor	a
	sub	(hl)			; a line ends with a 0
	jr	c,_bad
	inc	hl
	pop	de
	or	1
	ret
_bad:	pop	hl
	ret

load_listing:
	ld	hl,system_channel
	ld	(input_channel),hl
	call	enter_direct_statement
_line:	ld	ix,system_file
	call	peek_byte
	jp	z,use_console
	cp	' '
	jr	nc,_read
	call	advance_file
	jr	_line
_read:	call	read_plain_line
	jp	c,long_string_error
	call	take_line
	jr	c,_line
	ld	a,(iy+0)
	or	a
	jr	z,_line
	jp	syntax_error

do_save:
	call	read_file_name
	ld	hl,listing_type
	call	has_type
	jr	z,save_listing
	ld	hl,object_type
	call	has_type
	ld	de,(view_start)
	ld	hl,(variables_start)
	jr	nz,_save
	call	next_word
	ex	de,hl
	call	next_word
_save:	push	hl
	push	de
	call	create_system_file
	pop	hl
	pop	de
_record:
	call	compare_hl_de
	jr	nc,_close
	call	set_dma
	ld	c,F_WRITE
	call	write_record
	ld	bc,RECORD_SIZE
	add	hl,bc
	jr	nc,_record
_close:	jp	close_in_directory

create_system_file:
	ld	ix,system_file
	jp	create_file

; LIST's arguments follow the name, with no comma between.
save_listing:
	call	create_system_file
	ld	hl,(output_channel)
	push	hl
	ld	hl,system_channel
	ld	(output_channel),hl
	call	list_range
	pop	hl
	ld	(output_channel),hl
	ld	ix,system_file
	jp	close_file

; Only sees that the file can be read.
do_verify:
	call	read_file_name
	call	open_file
_record:
	call	read_system_record
	jr	z,_record
	ret
