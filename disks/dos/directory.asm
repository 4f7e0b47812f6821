; Walking and searching the selected drive's directory, a record at a time.

DIRECTORY_BUFFER	equ	0FD00h	; the MOS leaves this page to the DOS
BEFORE_FIRST_ENTRY	equ	0FFh

rewind_directory:
	ld	a,BEFORE_FIRST_ENTRY
; Goes back to entry A, so that next_entry gives the one after it.
resume_directory:
	ld	(entry_number),a
	cp	BEFORE_FIRST_ENTRY
	ret	z
read_directory_buffered:
	ld	c,READ_BUFFERED
	jr	read_directory

; HL = the next entry. Carry if there are no more.
next_entry:
	ld	hl,entry_number
	ld	a,(format + DPB_DRM)
	cp	(hl)
	scf
	ret	z
	inc	(hl)
	ld	a,(hl)
	or	a
	jp	z,first_entry		; the disk may have been changed since the last walk
	nop				; pad: see disk_change.asm
	ld	c,READ_BUFFERED
	and	ENTRIES_PER_RECORD - 1
	call	z,read_directory
; HL = the current entry. Clears the carry.
current_entry:
	ld	a,(entry_number)
	and	ENTRIES_PER_RECORD - 1
	rept	3			; times ENTRY_SIZE
	rrca
	endm
	ld	h,high DIRECTORY_BUFFER
	ld	l,a
	ret

; C = a READ_ mode.
read_directory:
	call	directory_record
	jp	read_disk_record

; Writes the current entry's record. Clears the carry.
write_directory:
	call	directory_record
	ld	c,WRITE_AT_ONCE
	jp	write_disk_record

directory_record:
	ld	a,(entry_number)
	ld	l,a
	srl	l			; over ENTRIES_PER_RECORD
	srl	l
	ld	h,0
	ld	de,DIRECTORY_BUFFER
	ret

; As find_first, on the FCB's drive and for any extent.
find_file:
	call	select_fcb_drive
	ld	a,WILDCARD
	ld	(wanted_extent),a
; HL = the user's first entry with the name in the FCB at IX and the wanted extent.
; Carry if there is none.
find_first:
	call	rewind_directory
find_next:
	call	next_entry
	ret	c
	call	entry_matches
	jr	nz,find_next
	jr	current_entry

; Z if the entry at HL is one that find_first wants.
entry_matches:
	ld	a,(user)
	cp	(hl)
	ret	nz
	push	ix
	pop	de
	ld	b,FULL_NAME
_character:
	inc	de
	inc	hl
	ld	a,(de)
	and	CHARACTER_MASK
	cp	WILDCARD
	jr	z,_next
	xor	(hl)
	and	CHARACTER_MASK
	ret	nz
_next:	djnz	_character
	ld	a,(wanted_extent)
	cp	WILDCARD
	ret	z
	inc	hl
	cp	(hl)
	ret	nz
	inc	hl
	inc	hl
	ld	a,(wanted_module)
	xor	(hl)
	and	MODULE_MASK
	ret
