; The calls that work on a file's directory entries. IX is the caller's FCB.

; F_OPEN
open_file:
	call	select_fcb_drive
	call	distrust_map
	ld	(ix+FCB_MODULE),0
	call	want_fcb_extent
	call	find_first
	jp	c,return_failed
	call	load_extent
; The result of a call that found an entry is the entry's place in its directory record.
return_entry:
	ld	a,(entry_number)
	and	ENTRIES_PER_RECORD - 1
	jp	return_a

; F_CLOSE
close_file:
	call	select_fcb_drive
	call	flush_sector
	bit	UNCHANGED_BIT,(ix+FCB_MODULE)
	ret	nz
	call	close_extent
	jr	nc,return_entry
	jp	return_failed

; F_MAKE
make_file:
	call	select_fcb_drive
	call	distrust_map
	ld	(ix+FCB_MODULE),0
	call	want_fcb_extent
	call	make_extent
	jr	nc,return_entry
	jp	return_failed

; F_SFIRST. A search keeps its own place, so other calls may come between its steps.
search_first:
	ld	(search_fcb),ix
	ld	a,BEFORE_FIRST_ENTRY
	ld	(search_entry),a
; F_SNEXT
search_next:
	ld	ix,(search_fcb)
	call	select_fcb_drive
	call	want_fcb_extent
	xor	a
	ld	(wanted_module),a
	ld	a,(search_entry)
	call	resume_directory
	ld	a,(ix+FCB_DRIVE)
	cp	WILDCARD		; asks for every entry, in use or not
	jr	z,_any
	call	find_next
	jr	_found
_any:	call	next_entry
_found:	ld	a,(entry_number)
	ld	(search_entry),a
	jp	c,return_failed
	ld	hl,DIRECTORY_BUFFER
	ld	de,(dma_address)
	ld	bc,RECORD_SIZE
	ldir
	jr	return_entry

; F_DELETE
delete_file:
	ld	hl,delete_entry
	jr	change_unlocked_file

; F_RENAME
rename_file:
	ld	hl,rename_entry
; As change_file, but a locked file needs the user's consent.
change_unlocked_file:
	push	hl
_restart:
	call	find_file
	jr	_check
_next:	call	find_next
_check:	jr	c,_unlocked
	ld	de,FCB_LOCKED
	ex	de,hl
	add	hl,de
	bit	ATTRIBUTE_BIT,(hl)
	jr	z,_next
	ex	de,hl
	call	offer_to_unlock
	jr	_restart
_unlocked:
	pop	hl
	jr	change_file

; F_ATTRIB
set_file_attributes:
	ld	hl,copy_attributes
; Calls the routine at HL on each entry that matches the FCB, and writes the entry back.
change_file:
	ld	(entry_action),hl
	call	return_failed
	call	find_file
_entry:	ret	c
	call	require_writable_drive
	call	_act
	call	write_directory
	xor	a
	call	return_a
	call	find_next
	jr	_entry
_act:	ld	de,(entry_action)
	push	de
	ret

; The actions. HL is the entry.
delete_entry:
	ld	(hl),FREE_ENTRY
	jp	free_blocks

rename_entry:
	ex	de,hl
	inc	de
	ld	a,FCB_NEW_NAME
	call	fcb_field
	ld	bc,FULL_NAME
	ldir
	ret

; Only the attribute bits are copied, so a wildcard cannot get into a name.
copy_attributes:
	push	ix
	pop	de
	ld	b,FULL_NAME
_next:	inc	de
	inc	hl
	ld	a,(de)
	rl	(hl)
	rla
	rr	(hl)
	djnz	_next
	ret

; F_SIZE
get_file_size:
	xor	a
	ld	(ix+FCB_RANDOM),a
	ld	(ix+FCB_RANDOM+1),a
	ld	(ix+FCB_RANDOM+2),a
	call	find_file
_entry:	jp	c,return_failed		; XtalDOS's result, even when it finds the file
	push	hl
	ex	(sp),ix
	ld	a,(ix+FCB_COUNT)
	call	record_number
	pop	ix
	ld	a,l
	sub	(ix+FCB_RANDOM)
	ld	a,h
	sbc	a,(ix+FCB_RANDOM+1)
	ld	a,c
	sbc	a,(ix+FCB_RANDOM+2)
	call	nc,store_random_record
	call	find_next
	jr	_entry

; F_RANDREC
get_random_record:
	ld	a,(ix+FCB_RECORD)
	call	record_number
store_random_record:
	ld	(ix+FCB_RANDOM),l
	ld	(ix+FCB_RANDOM+1),h
	ld	(ix+FCB_RANDOM+2),c
	ret

; CHL = the number within its file of record A of the extent at IX.
record_number:
	ld	e,a
	ld	d,0
	ld	c,d
	ld	a,(ix+FCB_MODULE)
	rept	4			; a module is 1000h records
	add	a,a
	endm
	ld	b,a
	ld	a,(ix+FCB_EXTENT)
	ld	l,d
	srl	a			; an extent is 80h
	rr	l
	add	a,b
	ld	h,a
	add	hl,de
	rl	c
	ret
