; DIR [pattern]: the names, then the space that they take and the space left.

DIR_COLUMN_WIDTH	equ	FULL_NAME + 4	; with the lock mark, the dot and a gap

dir_command:
	ld	ix,shell_fcb
	call	parse_name
	ld	hl,shell_fcb + FCB_NAME
	ld	a,(hl)
	cp	' '
	jr	nz,_list
	ld	b,NAME_LENGTH
	ld	a,(shell_fcb + FCB_TYPE)
	cp	' '
	jr	nz,_any
	ld	b,FULL_NAME
_any:	ld	(hl),WILDCARD
	inc	hl
	djnz	_any
_list:	ld	hl,0
	ld	(blocks_counted),hl
	call	find_file
	jr	nc,_entry
	call	print_inline
	db	"No files", 0
	jr	_totals
_entry:	call	list_entry
	call	find_next
	jr	nc,_entry
_totals:
	call	fresh_line
	ld	hl,(blocks_counted)
	call	print_blocks
	call	print_inline
	db	" listed, ", 0
	call	count_free_blocks
	call	print_blocks
	call	print_inline
	db	" free of ", 0
	ld	hl,(format + DPB_DSM)
	inc	hl
; Prints HL blocks in kilobytes.
print_blocks:
	add	hl,hl
	call	print_number
	ld	a,'K'
	jp	print_character

; Unless the entry at HL is hidden, counts its blocks, and prints its name if it starts a file.
list_entry:
	push	hl
	pop	iy
	bit	ATTRIBUTE_BIT,(iy+FCB_HIDDEN)
	ret	nz
	call	count_entry_blocks
	ld	a,(iy+FCB_MODULE)
	and	MODULE_MASK
	or	(iy+FCB_EXTENT)
	ret	nz
	ld	a,(MOS_COLUMN)
	add	a,DIR_COLUMN_WIDTH
	ld	hl,MOS_COLUMNS
	cp	(hl)
	call	nc,new_line
	bit	ATTRIBUTE_BIT,(iy+FCB_LOCKED)
	ld	a,' '
	jr	z,_mark
	ld	a,'*'
_mark:	call	print_character
	push	iy
	pop	hl
	call	print_padded_name
	call	print_inline
	db	"  ", 0
	ret

; Prints the name of the entry at HL as NAME    .TYP.
print_padded_name:
	ld	b,NAME_LENGTH
	call	_field
	ld	a,'.'
	call	print_character
	ld	b,TYPE_LENGTH
_field:	inc	hl
	ld	a,(hl)
	and	CHARACTER_MASK
	call	print_escaped
	djnz	_field
	ret

; Adds the blocks of the entry at HL to blocks_counted.
count_entry_blocks:
	ld	de,FCB_BLOCKS
	add	hl,de
	ld	de,(blocks_counted)
	ld	b,BLOCKS_PER_EXTENT
_slot:	ld	a,(hl)
	inc	hl
	or	(hl)
	inc	hl
	jr	z,_next
	inc	de
_next:	djnz	_slot
	ld	(blocks_counted),de
	ret

; HL = the free blocks on the selected drive.
count_free_blocks:
	call	rebuild_map
	ld	de,(format + DPB_DSM)
	ld	bc,0
_block:	call	locate_block_bit
	and	(hl)
	jr	nz,_next
	inc	bc
_next:	dec	de
	ld	a,d
	or	e
	jr	nz,_block
	ld	h,b
	ld	l,c
	ret

; Prints HL in decimal.
print_number:
	ld	bc,-10
	ld	de,-1
_divide:
	inc	de
	add	hl,bc
	jr	c,_divide
	ld	a,l
	add	a,'0' + 10
	push	af
	ex	de,hl
	ld	a,h
	or	l
	call	nz,print_number
	pop	af
	jp	print_character
