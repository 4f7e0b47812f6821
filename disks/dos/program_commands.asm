; Loading, running and saving programs.

program_type:
	db	"COM"

; NAME [arguments]. The type is COM unless another is given.
run_program:
	call	refuse_wildcards
	ld	hl,program_type
	ld	de,shell_fcb + FCB_TYPE
	ld	bc,TYPE_LENGTH
	ld	a,(de)
	cp	' '
	jr	nz,_load
	ldir
_load:	call	load_file
; GO [arguments]
go_command:
	ld	hl,DEFAULT_FCB
	ld	b,PROGRAM_START - DEFAULT_FCB
	call	clear_bytes
	ld	hl,(line_pointer)
	ld	de,COMMAND_TAIL + 1
	jr	_tail
_copy:	ldi
_tail:	ld	a,(hl)
	or	a
	jr	nz,_copy
	ld	a,e
	sub	COMMAND_TAIL + 1
	ld	(COMMAND_TAIL),a
	ld	ix,DEFAULT_FCB
	call	parse_name
	ld	ix,SECOND_FCB
	call	parse_name
	ld	de,DEFAULT_DMA
	ld	c,F_DMAOFF
	call	dos_entry
	ld	sp,shell_stack
	ld	hl,program_returned
	push	hl
	jp	PROGRAM_START

; LOAD name
load_command:
	call	parse_file
	call	load_file
	dec	hl			; a part of a page counts as one
	ld	l,h
	ld	h,0
	call	print_number
	call	print_inline
	db	" page(s)", 0
	ret

; Reads the file named in shell_fcb to PROGRAM_START. HL = the address after it.
load_file:
	ld	(ix+FCB_RECORD),0
	ld	c,F_OPEN
	call	existing_file_call
	ld	hl,PROGRAM_START
_record:
	push	hl
	ld	a,h
	cp	high SHELL_START
	jr	c,_read
	ld	hl,DEFAULT_DMA		; memory is full: see whether the file goes on
_read:	ld	(dma_address),hl
	ld	c,F_READ
	call	file_call
	pop	hl
	or	a
	ret	nz
	ld	a,h
	ld	de,RECORD_SIZE
	add	hl,de
	cp	high SHELL_START
	jr	c,_record
	call	complain
	db	"Too big for memory", 0

; SAVE pages name
save_command:
	call	parse_number
	jr	nc,_name
	call	complain
	db	"Use: SAVE pages name", 0
_name:	push	af
	call	parse_file
	pop	af
	push	af
	call	require_room
	ld	c,F_DELETE
	call	file_call
	ld	c,F_MAKE
	call	file_call
	jr	z,disk_full
	pop	bc
	inc	b			; B = the page to stop at
	ld	hl,PROGRAM_START
_record:
	ld	a,h
	cp	b
	ld	c,F_CLOSE
	jp	z,existing_file_call
	ld	(dma_address),hl
	ld	de,RECORD_SIZE
	add	hl,de
	push	hl
	push	bc
	ld	c,F_WRITE
	call	file_call
	pop	bc
	pop	hl
	or	a
	jr	z,_record
	ld	c,F_DELETE
	call	file_call
disk_full:
	call	complain
	db	"No room on the disk", 0

; Ends the command, while the old file is still whole, unless A pages will fit in its place.
require_room:
	push	af
	ld	hl,0
	ld	(blocks_counted),hl
	call	find_file
	jr	_entry
_count:	call	count_entry_blocks
	call	find_next
_entry:	jr	nc,_count
	call	count_free_blocks
	ld	de,(blocks_counted)
	add	hl,de
	rept	3			; eight pages to a block
	add	hl,hl
	endm
	pop	af
	ld	e,a
	ld	d,0
	or	a
	sbc	hl,de
	ret	nc
	jr	disk_full
